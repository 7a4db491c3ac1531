"""Each thing that a house rule can change: its name in the model, its label, and how it is read."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from delveclock.rules.errors import RuleError
from delveclock.rules.procedure import TIERS
from delveclock.ui.kit.widgets import whole_number


def words(text: str, what: str) -> str:
    return text.strip()


def switched(text: str, what: str) -> bool:
    return bool(text)


def number(text: str, what: str) -> int:
    """Left empty, it is 0. The validator refuses a sign where none belongs."""
    text = text.strip().removesuffix("%") or "0"
    size = whole_number(text[1:] if text[0] in "+-−–" else text, what)
    return -size if text[0] in "-−–" else size


def numbers(text: str, what: str) -> tuple[int, ...]:
    """A list as people type it: d6, d8, d10 or 6 8 10."""
    parts = text.lower().replace(",", " ").replace(";", " ").split()
    digits = [part.removeprefix("1d").removeprefix("d") for part in parts]
    if not all(part.isdecimal() for part in digits):
        raise RuleError(f"{what} must be a list with commas or spaces between, such as 6, 8, 10.")
    return tuple(whole_number(part, what) for part in digits)


class Field(NamedTuple):
    name: str
    label: str
    read: Callable[[str, str], object]
    choices: Mapping[str, str] | None = None
    note: str = ""


NAME = Field("name", "Name", words)
PROCEDURE = (
    Field("degeneration", "Degeneration, %", number, note="Off the best pile on each trip out."),
    Field("omens_foretell", "Omens foretell the next encounter", switched),
)

_LADDER = Field("ladder", "Die ladder", numbers, note="Up to 8 dice, from d2 to d100.")
COUNTDOWN = (
    Field("start", "Start", number, note="From 4 to 200."),
    _LADDER,
    Field("bounce", "Bounce to", number, note="0 makes exactly 0 an encounter."),
    Field("shadowing", "Shadowing at", number, note="0 for only after a bounce."),
    Field("explodes", "The die explodes on its top face", switched),
    Field("read_each_die", "Read the clock after each die of an explosion", switched),
    Field("rest_die", "A finished rest steps the die up", switched),
    Field("highest_load_only", "Only the highest encumbrance counts", switched),
)
EVENT_DIE = (
    Field("interval", "Minutes between rolls", number, note="A turn is 10."),
    _LADDER,
    Field("rest_due", "Minutes until a rest is due", number, note="0 for never."),
    Field("zone_step", "Steps up for a new zone", number),
    Field("snuffs_a_light", "A duration puts out one light at random", switched),
    Field("players_choose_treasure", "Players choose a step up or a new d4", switched),
)

_OUTCOMES = {
    "nothing": "Nothing",
    "encounter": "Encounter",
    "omen": "Omen",
    "duration": "Duration",
    "treasure": "Treasure",
    "text": "Text only",
}
_TIERS = {"0": "Zone’s", **{str(n): f"Tier {tier}" for n, tier in enumerate(TIERS, 1)}}
FACE = (
    Field("outcome", "Result", words, _OUTCOMES),
    Field("text", "Your text", words),
    Field("tier", "Table", number, _TIERS),
    Field("only", "Only effects", words),
    Field("table", "Named table", words),
)

_ROLES = {
    "": "Anything else",
    "new_room": "A new room",
    "known_room": "A known room",
    "rest": "A rest",
    "violence": "Violence",
}
ACTION = (
    Field("label", "Button", words),
    Field("role", "Counts as", words, _ROLES),
    Field("rolls", "Rolls", number),
    Field("minutes", "Minutes", number),
    Field("step", "Die step", number),
    Field("every", "Every", number),
    Field("lengths", "Minutes to choose from", numbers),
)

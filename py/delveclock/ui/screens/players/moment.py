"""What has just happened: the dice as they land, and what they brought."""

from functools import lru_cache
from zlib import crc32

from markupsafe import Markup

from delveclock.rules.events import OMENS, URGENT, Entry, Kind, gravest
from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, tag
from delveclock.views.players import Moment
from delveclock.views.secrecy import sentence

_MOST_DICE = 8
_MOST_ASIDES = 6
_ROLLS = ("clock", "face", "found")
_TOLD_LARGE = ("action", "encounter", "duration", "night", *_ROLLS, *OMENS)
_TITLES: dict[Kind, str] = {
    "entered": "Into the dark",
    "left": "Daylight",
    "night": "A night's sleep",
    "over": "It is over",
    "claimed": "Treasure",
    "rested": "Rested",
    "breather": "Rested",
}


def kind_of(moment: Moment) -> str:
    kind = gravest(moment.entry)
    return "encounter" if moment.encounter else "none" if kind == "encounter" else kind


def _key(*shown: object) -> str:
    """Part of an id. A new id makes a new element, whose animation starts afresh."""
    return f"{crc32(ascii(shown).encode()):x}"


@lru_cache(maxsize=16)
def draw(moment: Moment) -> Markup:
    entry, kind, key = moment.entry, kind_of(moment), _key(moment.entry, moment.repeats)
    title, lead = _title(moment, kind), _lead(moment)
    action = entry[0].text if entry and entry[0].kind == "action" else ""
    dice = _dice(moment)
    # An encounter arrives once, whatever else is tapped while it lasts.
    arrival, telling = (kind, _key(lead)) if moment.encounter else (key, key)
    return tag(
        "div.moment",
        tag("div.landing", action != title and action and tag("p", action), dice, id=f"dice-{key}"),
        tag("h2", title, id=f"title-{arrival}"),
        lead and tag("p.told", lead, id=f"told-{telling}", data_size=size_of(lead)),
        tag("div.asides", _asides(moment), id=f"asides-{key}"),
        role="status",
        aria_label="Result",
        data_kind=kind,
        tabindex=0,
    )


def size_of(text: str) -> str:
    """Longer text is set smaller, since nobody can scroll a TV."""
    return "short" if len(text) <= 90 else "long" if len(text) <= 220 else "longest"


def _dice(moment: Moment) -> Child:
    dice = []
    for event in (event for event in moment.entry if event.kind in _ROLLS):
        explodes = moment.explodes and event.kind == "clock"
        dice += [
            die_shape(event.sides, face, "exploded" * (explodes and face == event.sides))
            for face in event.faces
        ] or [die_shape(0, "?").replace("d0", "A hidden roll")]
    earlier = len(dice) - _MOST_DICE
    more = earlier > 0 and tag("span", f"{earlier} more, then")
    return bool(dice) and tag("div.thrown", more, dice[-_MOST_DICE:])


def _title(moment: Moment, kind: str) -> str:
    entry = moment.entry
    if kind != "none":
        return kind.capitalize()
    if titles := [_TITLES[event.kind] for event in entry if event.kind in _TITLES]:
        return titles[0]
    if _happenings(entry):
        return entry[0].text
    if any(event.kind in _ROLLS for event in entry):
        return "All quiet"
    if entry and entry[0].kind == "action":
        return entry[0].text
    return "In the dungeon" if moment.delving else "The dungeon waits"


def _happenings(entry: Entry) -> list[str]:
    return [event.text for event in entry if event.kind in ("face", "found") and event.text]


def _lead(moment: Moment) -> str:
    if moment.encounter:
        return moment.revealed or "Something has found you."
    omens = [event.text or "Something is near." for event in moment.entry if event.kind in OMENS]
    told = " ".join(dict.fromkeys(omens or _happenings(moment.entry)[-1:]))
    return told or "Lights and spells burn down." * (kind_of(moment) == "duration")


def _asides(moment: Moment) -> list[Markup]:
    """The pressing things first."""
    events = [event for event in moment.entry if event.kind not in _TOLD_LARGE]
    if moment.encounter:  # it takes the large type, from an omen or a find too
        events += [event for event in moment.entry if event.kind in ("found", *OMENS)]
    events.sort(key=lambda event: event.kind not in URGENT)
    said = {sentence(event): event.kind in URGENT for event in events}
    lines = [tag("p.urgent" if urgent else "p", words) for words, urgent in said.items() if words]
    return lines[:_MOST_ASIDES]

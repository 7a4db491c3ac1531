"""What the Odds screen is comparing, and the questions that it has been asked."""

from typing import NamedTuple

from markupsafe import Markup

from delveclock.formats.procedure_validator import check_procedure, require_within
from delveclock.odds.pacing import paced
from delveclock.odds.waits import Unit
from delveclock.rules.presets import EVERY_ROOM, PRESETS, UNDERCLOCK
from delveclock.rules.procedure import Countdown, Procedure
from delveclock.ui.kit.html import tag
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import labelled, whole_number
from delveclock.ui.screens.odds.charts import badge
from delveclock.views.wording import shortened

_LONGEST_NAME = 40


class Slot(NamedTuple):
    """One of the procedures, as chosen and typed."""

    name: str = ""  # "" follows the game
    start: str = ""  # "" keeps the procedure's own
    die: str = ""


class Series(NamedTuple):
    number: int
    name: str
    procedure: Procedure

    @property
    def title(self) -> Markup:
        return tag("span.series", badge(self.number), " ", tag("span", self.name))


class Comparison:
    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.unit: Unit = "rooms"
        self.answers = {"rooms": "20", "rests": "2", "hours": "12", "pace": "8"}
        self.drafted: Procedure | None = None  # sent over from the house-rules editor


def slots_of(session: Session) -> list[Slot]:
    """Until the referee chooses, the rules in play stand beside the classic 1-in-6."""
    other = UNDERCLOCK if session.procedure == EVERY_ROOM else EVERY_ROOM
    return session.scratch(Comparison).slots or [Slot(), Slot(other.name)]


def offered(session: Session) -> dict[str, Procedure]:
    choices = dict(PRESETS)
    house_rules = {
        "in play": session.procedure,
        "this dungeon’s": session.dungeon.procedure,
        "draft": session.scratch(Comparison).drafted,
    }
    for whose, procedure in house_rules.items():
        if procedure and procedure not in choices.values():
            choices[f"{shortened(procedure.name, _LONGEST_NAME)} ({whose})"] = procedure
    return choices


def name_among(choices: dict[str, Procedure], procedure: Procedure) -> str:
    return next(name for name, choice in choices.items() if choice == procedure)


def series_of(number: int, slot: Slot, name: str, procedure: Procedure) -> Series:
    """The procedure with the slot's start and die. Raises if those are refused."""
    rules = procedure.engine
    if not isinstance(rules, Countdown):
        return Series(number, name, procedure)
    start = whole_number(slot.start.strip() or str(rules.start), "The start")
    die = whole_number(slot.die.strip().lstrip("dD") or str(rules.ladder[0]), "The die")
    changed = check_procedure(paced(procedure, start, die))
    return Series(number, name if changed == procedure else f"{name}, d{die} from {start}", changed)


@on_tap
def answer(session: Session, tap: Tap) -> None:
    session.scratch(Comparison).answers[tap.arg] = tap.value


def question(session: Session, label: str, name: str) -> Markup:
    value = session.scratch(Comparison).answers[name]
    return live_number(label, value, name_of(answer), name)


def answered(session: Session, name: str, low: int, high: int) -> int:
    what = f"The {name}"
    number = whole_number(session.scratch(Comparison).answers[name], what)
    require_within(what, number, low, high)
    return number


def live_number(label: str, value: str, does: str, arg: str, placeholder: str = "") -> Markup:
    field = tag(
        "input",
        value=value,
        placeholder=placeholder or None,
        inputmode="numeric",
        autocomplete="off",
        data_input=does,
        data_arg=arg,
    )
    return labelled(label, field, "narrow")


def refusal(error: Exception) -> Markup:
    return tag("p.warning", str(error), role="alert")

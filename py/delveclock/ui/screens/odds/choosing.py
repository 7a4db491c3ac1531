"""The cards where the referee picks what to compare."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from delveclock.authoring.house_rules import procedure_from
from delveclock.odds.waits import Unit
from delveclock.rules.errors import DelveclockError
from delveclock.rules.presets import EVERY_ROOM, PRESETS, UNDERCLOCK
from delveclock.rules.procedure import Procedure
from delveclock.ui.kit import procedures, revising
from delveclock.ui.kit.charts import LETTERS, badge
from delveclock.ui.kit.fields import field
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import Target, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, icon_button, refusal
from delveclock.views.comparison import MOST_COMPARED, Series, Slot, comparable, series_of


class Asked(NamedTuple):
    slots: tuple[Slot, ...] = ()
    unit: Unit = "rooms"
    answers: Mapping[str, str] = {"rooms": "20", "rests": "2", "hours": "12", "pace": "8"}
    draft_of: str = ""  # the dungeon whose house rules, as they are being typed, are on offer
    draft_in_play: bool = False  # the draft began from the party's rules, not from the dungeon's


DRAFT = Slot(whose="draft")


def _draft(session: Session) -> Procedure | None:
    """Once it is saved or discarded, it is the rules that House rules would then show."""
    asked = session.recall(Asked())
    with suppress(DelveclockError):
        if sheet := revising.rules_draft(session, asked.draft_of):
            return procedure_from(sheet)
        in_play = asked.draft_in_play and asked.draft_of == session.game.dungeon
        return session.procedure if in_play else session.stored_dungeon(asked.draft_of).procedure
    return None


def _own(session: Session) -> dict[str, Procedure | None]:
    return {
        "in play": session.procedure,
        "this dungeon’s": session.dungeon.procedure,
        "draft": _draft(session),
    }


def offered(session: Session) -> dict[str, Procedure]:
    return comparable(_own(session))


def name_among(session: Session, procedure: Procedure) -> str:
    return next(name for name, choice in offered(session).items() if choice == procedure)


def slot_for(session: Session, name: str) -> Slot:
    chosen = None if name in PRESETS else offered(session).get(name)
    owners = (whose for whose, rules in _own(session).items() if chosen and rules == chosen)
    return Slot(name, whose=next(owners, ""))


def _slots(session: Session) -> tuple[Slot, ...]:
    """Until the referee chooses, the rules in play stand beside the classic 1-in-6."""
    other = UNDERCLOCK if session.procedure == EVERY_ROOM else EVERY_ROOM
    return session.recall(Asked()).slots or (Slot(), Slot(other.name))


def put(session: Session, number: int, *slots: Slot) -> None:
    """Replace one slot with these. A number past the last adds them, or takes the fourth place."""
    number, old = min(number, MOST_COMPARED - 1), _slots(session)
    session.remember(
        session.recall(Asked())._replace(slots=(*old[:number], *slots, *old[number + 1 :]))
    )


@on_tap
def choose(session: Session, tap: Tap) -> None:
    """With no choice, the slot is taken out."""
    put(session, int(tap.arg), *[slot_for(session, tap.value)] * bool(tap.value))


@on_tap
def adjust(session: Session, tap: Tap) -> None:
    number, name = tap.arg.split()
    put(session, int(number), _slots(session)[int(number)]._replace(**{name: tap.value}))


@on_tap
def add(session: Session, tap: Tap) -> None:
    shown = {series.procedure for series in cards(session)[0]}
    put(session, MOST_COMPARED, Slot(next(name for name, p in PRESETS.items() if p not in shown)))


def live_number(label: str, value: str, does: Target, arg: str, usual: str | None = None) -> Markup:
    return field(
        label, value, does, arg, "narrow", live=True, inputmode="numeric", placeholder=usual
    )


def cards(session: Session) -> tuple[tuple[Series, ...], Child]:
    """The procedures that can be charted, and a card for each slot."""
    choices, slots, compared, drawn = offered(session), _slots(session), [], []
    for number, slot in enumerate(slots):
        if (name := slot.name) not in choices:
            name = name_among(session, _own(session).get(slot.whose) or session.procedure)
        letter, rules = LETTERS[number], choices[name].engine
        start = live_number("Start", slot.start, adjust, f"{number} start", str(rules.start))
        die = live_number("Die", slot.die, adjust, f"{number} die", f"d{rules.ladder[0]}")
        parts = [
            badge(number),
            procedures.chooser(f"Procedure {letter}", choices, name, choose, number, "unlabelled"),
            icon_button(f"Remove {letter}", choose, number, "i-x", disabled=len(slots) == 1),
            tag("div.setup", start, die)
            if rules.start
            else tag("p.setup.hint", rules.setup(choices[name].actions).capitalize()),
        ]
        try:
            compared.append(series_of(number, slot._replace(name=name), choices[name]))
        except DelveclockError as error:
            parts.append(refusal(error))
        drawn.append(
            tag(
                f"div.panel.slot.series-{number}", parts, role="group", aria_label=f"Rules {letter}"
            )
        )
    more = len(slots) < MOST_COMPARED and button("Add a procedure", add, symbol="i-plus")
    return tuple(compared), (drawn, more)

"""The cards where the referee picks what to compare."""

from delveclock.rules.errors import DelveclockError
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Countdown, Procedure
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, icon_button, select
from delveclock.ui.screens.odds.charts import LETTERS, badge
from delveclock.ui.screens.odds.comparison import (
    Comparison,
    Series,
    Slot,
    live_number,
    name_among,
    offered,
    refusal,
    series_of,
    slots_of,
)


def put(session: Session, number: int, *slots: Slot) -> None:
    """Replace one slot with these. A number past the last adds them, or takes the fourth place."""
    number, chosen = min(number, len(LETTERS) - 1), list(slots_of(session))
    chosen[number : number + 1] = slots
    session.scratch(Comparison).slots = chosen


@on_tap
def choose(session: Session, tap: Tap) -> None:
    put(session, int(tap.arg), Slot(tap.value))


@on_tap
def adjust(session: Session, tap: Tap) -> None:
    number, field = tap.arg.split()
    put(session, int(number), slots_of(session)[int(number)]._replace(**{field: tap.value}))


@on_tap
def add(session: Session, tap: Tap) -> None:
    shown = {series.procedure for series in cards(session)[0]}
    put(session, len(LETTERS), Slot(next(name for name, p in PRESETS.items() if p not in shown)))


@on_tap
def remove(session: Session, tap: Tap) -> None:
    put(session, int(tap.arg))


def cards(session: Session) -> tuple[tuple[Series, ...], Child]:
    """The procedures that can be charted, and a card for each slot."""
    choices, slots = offered(session), slots_of(session)
    compared, drawn = [], []
    for number, slot in enumerate(slots):
        name = slot.name if slot.name in choices else name_among(choices, session.procedure)
        letter, problem = LETTERS[number], None
        try:
            compared.append(series_of(number, slot, name, choices[name]))
        except DelveclockError as error:
            problem = refusal(error)
        drawn.append(
            tag(
                f"div.panel.slot.series-{number}",
                badge(number),
                select(f"Procedure {letter}", list(choices), name, choose, number, "unlabelled"),
                icon_button(f"Remove {letter}", remove, number, "i-x", disabled=len(slots) == 1),
                _setup(number, slot, choices[name]),
                problem,
                role="group",
                aria_label=f"Rules {letter}",
            )
        )
    more = len(slots) < len(LETTERS) and button("Add a procedure", add, symbol="i-plus")
    return tuple(compared), (drawn, more)


def _setup(number: int, slot: Slot, procedure: Procedure) -> Child:
    rules, does = procedure.engine, name_of(adjust)
    if not isinstance(rules, Countdown):
        return tag("p.setup.hint", f"A d{rules.ladder[0]} every {rules.interval:,} minutes")
    return tag(
        "div.setup",
        live_number("Start", slot.start, does, f"{number} start", str(rules.start)),
        live_number("Die", slot.die, does, f"{number} die", f"d{rules.ladder[0]}"),
    )

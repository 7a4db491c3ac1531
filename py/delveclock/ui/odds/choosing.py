"""The cards where the referee picks what to compare."""

from delveclock.rules.errors import DelveclockError
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Countdown, Procedure
from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.odds.charts import LETTERS, badge
from delveclock.ui.odds.comparison import (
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
from delveclock.ui.registry import name_of, on_tap
from delveclock.ui.widgets import button, icon_button, select


def put(desk: Desk, number: int, *slots: Slot) -> None:
    """Replace one slot with these. A number past the last adds them, or takes the fourth place."""
    number, chosen = min(number, len(LETTERS) - 1), list(slots_of(desk))
    chosen[number : number + 1] = slots
    desk.scratch(Comparison).slots = chosen


@on_tap
def choose(desk: Desk, tap: Tap) -> None:
    put(desk, int(tap.arg), Slot(tap.value))


@on_tap
def adjust(desk: Desk, tap: Tap) -> None:
    number, field = tap.arg.split()
    put(desk, int(number), slots_of(desk)[int(number)]._replace(**{field: tap.value}))


@on_tap
def add(desk: Desk, tap: Tap) -> None:
    shown = {series.procedure for series in cards(desk)[0]}
    put(desk, len(LETTERS), Slot(next(name for name, p in PRESETS.items() if p not in shown)))


@on_tap
def remove(desk: Desk, tap: Tap) -> None:
    put(desk, int(tap.arg))


def cards(desk: Desk) -> tuple[tuple[Series, ...], Child]:
    """The procedures that can be charted, and a card for each slot."""
    choices, slots = offered(desk), slots_of(desk)
    compared, drawn = [], []
    for number, slot in enumerate(slots):
        name = slot.name if slot.name in choices else name_among(choices, desk.procedure)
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

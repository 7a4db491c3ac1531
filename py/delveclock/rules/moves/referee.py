"""The referee's own hand: setting the clock or the die, notes, and rolls of any kind."""

from dataclasses import replace
from typing import Literal

from delveclock.rules.drawing import draw, show_roll
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import (
    NO_TEXT,
    ClockPut,
    Drawn,
    Noted,
)
from delveclock.rules.expression import parse_expression
from delveclock.rules.game import LONGEST_NAME, LONGEST_NOTE, Draw
from delveclock.rules.phrases import span, typed
from delveclock.rules.results import draw_event
from delveclock.rules.table import Table
from delveclock.rules.turn import Turn, move

WhichTime = Literal["elapsed", "since_rest", "next_roll"]
TIMES = {
    "elapsed": "Time in the dungeon",
    "since_rest": "Time since a rest",
    "next_roll": "Time to the next roll",
}
MOST_BONUS = 10_000
_MOST_MINUTES = 1_000_000


@move("set_clock")
def set_clock(turn: Turn, clock: int) -> None:
    """No event comes of it, and no time passes."""
    state = turn.delve.state
    if not turn.engine.start:
        raise RuleError(f"{turn.procedure.name} has no clock.")
    within("The clock", clock, 1, turn.engine.dial(state, turn.game.party).whole)
    turn.delve = replace(turn.delve, state=state.set_to(clock))
    turn.tell(ClockPut(clock, "clock_set"))


@move("set_die")
def set_die(turn: Turn, sides: int) -> None:
    if sides not in turn.engine.ladder:
        raise RuleError(f"{turn.procedure.name} cannot be set to {turn.engine.named(sides)}.")
    turn.put_die(sides, "die_set")


@move("set_time")
def set_time(turn: Turn, which: WhichTime, minutes: int) -> None:
    """Nothing is rolled for it, and nothing burns down."""
    delve, minutes = turn.delve, within("The minutes", minutes, 0, _MOST_MINUTES)
    if which == "elapsed":
        turn.delve, turn.minutes = replace(delve, minutes=minutes), minutes - delve.minutes
    elif which == "since_rest":
        turn.delve = replace(delve, since_rest=minutes)
    else:
        turn.delve = replace(delve, state=turn.engine.due_in(delve.state, minutes))
    turn.tell(Noted(f"{TIMES[which]} is set to {span(minutes)}", "set"))


@move("set_uses")
def set_uses(turn: Turn, action_id: str, uses: int) -> None:
    """The count toward a cost that falls only on every so-many-th use."""
    action = turn.procedure.action(action_id)
    counts = {**turn.delve.counts, action_id: within("The count", uses, 0, action.every - 1)}
    turn.delve = replace(turn.delve, counts=counts)
    turn.tell(Noted(f"The count for {action.label} is set to {uses} of {action.every}", "set"))


@move("note", is_play=False)
def note(turn: Turn, text: str) -> None:
    turn.tell(Noted(typed(text, "the note", LONGEST_NOTE), "note"))


@move("roll_dice")
def roll_dice(turn: Turn, written: str) -> None:
    written = typed(written, "the dice", LONGEST_NAME)
    rolled = parse_expression(written).roll(turn.dice, written)
    turn.tell(Drawn(f"{rolled.total:,}", show_roll(written, rolled), NO_TEXT, kind="rolled"))


@move("roll_table")
def roll_table(turn: Turn, table_id: int, row: int = 0, bonus: int = 0) -> None:
    table = turn.table(table_id)
    drawn = _draw_with(turn, table, bonus) if bonus else draw(turn, table, table.row(row))
    if drawn is None:
        raise RuleError(f"{table.name} has no row left to roll.")
    turn.tell(draw_event("rolled", drawn))


def _draw_with(turn: Turn, table: Table, bonus: int) -> Draw | None:
    """A total past either end, in a gap or on a struck row takes the nearest row that is left."""
    within("The bonus", bonus, -MOST_BONUS, MOST_BONUS)
    rows = zip(turn.wear.stocked(table), table.ranges, strict=True)
    if not (live := [(row, low, high) for row, (low, high) in rows if row]):
        return None
    rolled = table.expression.roll(turn.dice, table.name)
    total = rolled.total + bonus
    nearest, _, _ = min(live, key=lambda each: max(each[1] - total, total - each[2], 0))
    drawn = draw(turn, table, nearest)
    working = f"{table.name}, {show_roll(table.die_name, rolled)} {bonus:+} is {total}"
    return drawn and replace(drawn, working="; ".join(filter(None, (working, drawn.working))))

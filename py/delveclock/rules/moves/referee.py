"""The referee's own hand: setting the clock or the die, notes, and rolls of any kind."""

from dataclasses import replace

from delveclock.rules.drawing import draw, show_roll
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import (
    NO_TEXT,
    ClockPut,
    Drawn,
    Noted,
)
from delveclock.rules.expression import parse_expression
from delveclock.rules.results import draw_event
from delveclock.rules.turn import Turn, move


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
        raise RuleError(f"{turn.procedure.name} has no d{sides}.")
    turn.step_die(sides=sides)


@move("note")
def note(turn: Turn, text: str) -> None:
    if not text.strip():
        raise RuleError("Type the note first.")
    turn.tell(Noted(text.strip(), "note"))


@move("roll_dice")
def roll_dice(turn: Turn, written: str) -> None:
    written = written.strip()
    rolled = parse_expression(written).roll(turn.dice, written)
    turn.tell(Drawn(f"{rolled.total:,}", show_roll(written, rolled), NO_TEXT, "rolled"))


@move("roll_table")
def roll_table(turn: Turn, table_id: int, row: int = 0) -> None:
    table = turn.table(table_id)
    drawn = draw(turn, table, table.row(row))
    if drawn is None:
        raise RuleError(f"{table.name} has no row left to roll.")
    turn.tell(draw_event("rolled", drawn))

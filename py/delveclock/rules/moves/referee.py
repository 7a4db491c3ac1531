"""The referee's own hand: setting the clock or the die, notes, and rolls of any kind."""

from dataclasses import replace

from delveclock.rules.drawing import draw, show_roll
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Event
from delveclock.rules.expression import parse_expression
from delveclock.rules.procedure import Countdown
from delveclock.rules.results import draw_event
from delveclock.rules.turn import Turn, move, within


@move
def set_clock(turn: Turn, clock: int) -> None:
    """No event comes of it, and no time passes."""
    engine = turn.engine
    if not isinstance(engine, Countdown):
        raise RuleError(f"{turn.procedure.name} has no clock.")
    turn.delve = replace(turn.delve, clock=within("The clock", clock, 1, engine.start))
    turn.tell(Event("clock_set", value=clock))


@move
def set_die(turn: Turn, sides: int) -> None:
    if sides not in turn.engine.ladder:
        raise RuleError(f"{turn.procedure.name} has no d{sides}.")
    turn.set_die(sides)


@move
def note(turn: Turn, text: str) -> None:
    if not text.strip():
        raise RuleError("Type the note first.")
    turn.tell(Event("note", hidden=text.strip()))


@move
def roll_dice(turn: Turn, written: str) -> None:
    written = written.strip()
    rolled = parse_expression(written).roll(turn.dice, written)
    turn.tell(Event("rolled", working=show_roll(written, rolled), hidden=f"{rolled.total:,}"))


@move
def roll_table(turn: Turn, table_id: int, index: int | None = None) -> None:
    table = turn.table(table_id)
    drawn = draw(turn, table, index)
    if drawn is None:
        raise RuleError(f"{table.name} has no row left to roll.")
    turn.tell(draw_event("rolled", drawn))

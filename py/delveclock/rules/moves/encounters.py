"""Calling, changing, following up and ending an encounter."""

from bisect import bisect_left
from dataclasses import replace

from delveclock.rules.drawing import draw, show_roll
from delveclock.rules.errors import RuleError
from delveclock.rules.events import (
    NO_TEXT,
    ClockPut,
    Drawn,
    Ending,
    Happened,
    Public,
    Said,
)
from delveclock.rules.expression import parse_expression
from delveclock.rules.game import LONGEST_NAME, LONGEST_NOTE, Encounter, state_of
from delveclock.rules.moves.fighting import slay_all
from delveclock.rules.phrases import typed
from delveclock.rules.results import begin_encounter, open_encounter, show_omen
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import Turn, move

FOLLOW_UPS = ("Reaction", "Distance", "Surprise")
_REACTIONS = ("hostile", "unfriendly", "uncertain", "willing to talk", "friendly")
_REACTION_TOPS = (2, 5, 8, 11, 12)
_SURPRISED_ON = 2
SURPRISES = ("neither side", "the party", "the creatures", "both sides")


@move("call_encounter")
def call_encounter(turn: Turn) -> None:
    """An encounter now, which leaves the clock alone."""
    if turn.delve.encounter:
        raise RuleError("There is already an encounter.")
    open_encounter(turn, turn.dungeon.zone_table(turn.game.zone))


@move("call_omen")
def call_omen(turn: Turn) -> None:
    show_omen(turn, "omen", turn.dungeon.zone_table(turn.game.zone))


@move("redraw_omen")
def redraw_omen(turn: Turn, table_id: int, row: int = 0) -> None:
    """A fresh omen from this table, rolled or picked, in place of what was foretold."""
    turn.delve = replace(turn.delve, foretold=None)
    table = turn.table(table_id)
    show_omen(turn, "other_omen", table, table.row(row))


@move("dismiss_foretold")
def dismiss_foretold(turn: Turn) -> None:
    turn.delve = replace(turn.delve, foretold=None)
    turn.tell(Happened("dismissed"))


@move("redraw_encounter")
def redraw_encounter(turn: Turn, table_id: int, row: int = 0) -> None:
    """Roll or pick the open encounter again, from any table. With none open, this calls one."""
    table = turn.table(table_id)
    _put_instead(turn, Encounter(draw(turn, table, table.row(row)), table_id))


@move("type_encounter")
def type_encounter(turn: Turn, text: str) -> None:
    """The referee's own words, rolled as a row would be, in place of any open encounter."""
    row = Row(typed(text, "who they meet", LONGEST_NOTE))
    _put_instead(turn, Encounter(draw(turn, Table(0), row)))


def _put_instead(turn: Turn, encounter: Encounter) -> None:
    met = turn.delve.encounter
    if met and met.has_begun:
        turn.tell(met.faced)
    begin_encounter(turn, encounter, "redrawn" if met and not met.has_begun else "encounter")


@move("reveal")
def reveal(turn: Turn, line: str = "") -> None:
    """The row's number and name alone, or else the referee's own line."""
    encounter = turn.encounter
    shown = Public(typed(line, "the line", LONGEST_NAME)) if line else encounter.line
    turn.encounter = replace(encounter, revealed=True, shown=shown)
    turn.tell(Said(shown, "revealed"))


@move("follow_up")
def follow_up(turn: Turn, name: str = "") -> None:
    """Roll one of FOLLOW_UPS, or else all three."""
    for each in (name,) if name else FOLLOW_UPS:
        _follow_up(turn, each)


def _follow_up(turn: Turn, name: str) -> None:
    encounter = turn.encounter
    if name not in FOLLOW_UPS:
        raise RuleError(f"“{name}” is not one of {', '.join(FOLLOW_UPS)}.")
    rolled = parse_expression("2d6").roll(turn.dice, name.lower())
    working = show_roll("2d6", rolled)
    if name == "Reaction":
        result = _REACTIONS[bisect_left(_REACTION_TOPS, rolled.total)]
    elif name == "Distance":
        result = f"{rolled.total * 10} ft"
    else:
        party, creatures = rolled.faces
        result = SURPRISES[(party <= _SURPRISED_ON) + 2 * (creatures <= _SURPRISED_ON)]
        working = f"party {party}, creatures {creatures}"
    follow_ups = {**encounter.follow_ups, name: result}
    turn.encounter = replace(encounter, follow_ups=follow_ups)
    turn.tell(Drawn(f"{name}: {result}", working, NO_TEXT, kind="follow_up"))


@move("end_encounter")
def end_encounter(turn: Turn, ending: Ending = "") -> None:
    """The referee need not say how. A clock that ran out returns to its maximum."""
    drawn, held = turn.encounter.draw, turn.delve.clock
    if ending == "slain":
        slay_all(turn)
    faced = turn.encounter.faced
    turn.delve = replace(turn.delve, encounter=None, last_met=drawn.row if drawn else 0)
    turn.tell(ClockPut(0 if held else state_of(turn.game, turn.dungeon).clock, "over"))
    if ending:
        turn.tell(Happened(ending))
    turn.tell(faced._replace(toll="", shown_toll=NO_TEXT) if ending == "slain" else faced)

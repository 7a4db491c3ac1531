"""Carrying out what an engine's step brings."""

from dataclasses import replace

from delveclock.rules.action import Action, Aside, Face
from delveclock.rules.drawing import draw, sign_of, with_sign
from delveclock.rules.durations import duration, pass_time
from delveclock.rules.engines.protocol import State
from delveclock.rules.events import (
    NO_TEXT,
    DieStepped,
    Drawing,
    Drawn,
    Event,
    FaceRolled,
    Public,
    Treasure,
)
from delveclock.rules.game import Draw, Encounter, foretold
from delveclock.rules.table import Row, Table
from delveclock.rules.treasure_dice import steppable, with_treasure
from delveclock.rules.turn import Turn


def run_engine(turn: Turn, action: Action) -> None:
    for step in turn.engine.spend(turn.delve.state, turn.game.party, action, turn.dice):
        if isinstance(step, State):
            turn.delve = replace(turn.delve, state=step)
        elif isinstance(step, Face):
            carry_out(turn, step)
        elif isinstance(step, int):
            pass_time(turn, step)
        else:
            _tell(turn, step)


def _tell(turn: Turn, event: Event) -> None:
    """A pool that fills all along a journey is told of once, as it ends up."""
    if turn.growth and isinstance(event, DieStepped | FaceRolled):
        turn.events.remove(turn.growth)
        turn.growth = None
    if isinstance(event, DieStepped):
        turn.growth = event
    turn.tell(event)


def carry_out(turn: Turn, face: Face, warning: Drawing | None = None) -> None:
    game, dungeon = turn.game, turn.dungeon
    table = dungeon.tier_table(face.tier) if face.tier else dungeon.zone_table(game.zone)
    named = dungeon.table_for(face) if face.table else None
    if face.outcome == "encounter":
        open_encounter(turn, named or table)
    elif face.outcome == "omen":
        show_omen(turn, warning or turn.engine.warning, named or table)
    elif drawn := draw(turn, named):
        turn.tell(draw_event("rolled", drawn))
    if face.outcome == "duration":
        duration(turn, face)
    elif face.outcome == "treasure":
        if turn.engine.players_choose_treasure and steppable(game.treasure_dice):
            turn.game = replace(game, treasure_choices=game.treasure_choices + 1)
            turn.tell(Treasure(0, 0))
        else:
            gain_treasure(turn, new_die=False)


def roll_aside(turn: Turn, which: Aside) -> None:
    """The haven or combat roll, if the rules have one. It leaves the clock and the die alone."""
    if faces := getattr(turn.procedure, which):
        number = turn.dice.roll(len(faces), f"{which} roll", seen=True)
        face = faces[number - 1]
        turn.tell(FaceRolled(len(faces), (number,), Public(face.text), face.outcome, kind=which))
        carry_out(turn, face, "omen")


def gain_treasure(turn: Turn, *, new_die: bool) -> None:
    held = turn.game.treasure_dice
    growing = 0 if new_die else steppable(held)
    turn.game = replace(turn.game, treasure_dice=with_treasure(held, growing))
    turn.tell(Treasure(growing, max(with_treasure((growing,), growing))))


def draw_event(kind: Drawing, drawn: Draw | None) -> Drawn:
    return Drawn(drawn.text if drawn else "", drawn.working if drawn else "", NO_TEXT, kind=kind)


def _as_foretold(turn: Turn) -> Draw | None:
    drawn, shown = foretold(turn.game, turn.dungeon), turn.delve.foretold
    return (
        draw(turn, *turn.dungeon.row(drawn.row))
        if drawn and shown and drawn.text != shown.text
        else drawn
    )


def show_omen(turn: Turn, kind: Drawing, table: Table | None, row: Row | None = None) -> None:
    drawn = _as_foretold(turn) or draw(turn, table, row)
    turn.delve = replace(turn.delve, foretold=drawn if turn.procedure.omens_foretell else None)
    sign = sign_of(turn, drawn.omen if drawn else "")
    turn.tell(with_sign(draw_event(kind, drawn), sign, turn.dungeon))


def open_encounter(turn: Turn, table: Table | None) -> None:
    if drawn := _as_foretold(turn):
        table = turn.dungeon.home(drawn.row)
    drawn = drawn or draw(turn, table)
    turn.delve = replace(turn.delve, foretold=None)
    begin_encounter(turn, Encounter(drawn, table.id if table else 0))


def begin_encounter(turn: Turn, encounter: Encounter, kind: Drawing = "encounter") -> None:
    turn.delve = replace(turn.delve, encounter=encounter, last_met=0)
    turn.tell(draw_event(kind, encounter.draw))

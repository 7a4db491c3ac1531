"""Entering and leaving the dungeon, and what the party does on the surface."""

from dataclasses import replace

from delveclock.rules.durations import pass_time, put_out
from delveclock.rules.engines.protocol import State
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import Arrived, Entered, Happened, Public, Said, Time
from delveclock.rules.game import Delve, state_of
from delveclock.rules.haul import too_many
from delveclock.rules.moves.piles import degenerate, deposit
from delveclock.rules.party import UNDERWORLD_LADDER
from delveclock.rules.presets import title_of
from delveclock.rules.procedure import Procedure
from delveclock.rules.results import roll_aside
from delveclock.rules.turn import Turn, move

NIGHT_MINUTES = 8 * 60
MOST_SHARES = 999


def _require_surface(turn: Turn) -> None:
    if turn.game.delve:
        raise RuleError("The party must leave the dungeon first.")


@move("enter")
def enter(turn: Turn, room_id: int = 0) -> None:
    """By this room of a keyed dungeon, or else by the usual entrance."""
    _require_surface(turn)
    game, state, layout = turn.game, state_of(turn.game, turn.dungeon), turn.layout
    room = layout.room(room_id) if room_id else layout.usual_entrance(turn.explored)
    zone = turn.dungeon.zone((room and room.zone) or game.zone)
    here = zone.id if zone else 0
    turn.game = replace(
        game,
        zone=here,
        delve=Delve(state, visited=(here,)),
        delves=game.delves + 1,
        haven_rolled=False,
    )
    size = turn.engine.die(state, game.party)
    turn.tell(Entered(turn.dungeon.public_name, state.clock, size, turn.engine.pool))
    if room:
        is_new = room.id not in turn.explored.been_to
        turn.tell(Arrived(room.title, int(is_new), room_id=room.id, kind="placed"))
        turn.place(room)
        turn.explored = replace(turn.explored, entrance=room.id)
    if left_behind := too_many(game.haul):
        deposit(turn, left_behind)


@move("leave")
def leave(turn: Turn) -> None:
    turn.tell(Time(turn.delve.minutes, "left"))
    if met := turn.delve.encounter:
        turn.tell(met.faced)
    turn.game = replace(turn.game, delve=None)
    degenerate(turn)


@move("bank")
def bank(turn: Turn, shares: int = 1, kept: tuple[int, ...] = ()) -> None:
    """All that has been appraised, but for the finds with these serials."""
    _require_surface(turn)
    staying = set(kept)
    if not (finds := [f for f in turn.game.haul if f.appraised and f.serial not in staying]):
        raise RuleError("There is nothing to bank. A find must be appraised first.")
    deposit(turn, finds, within("The number of shares", shares, 1, MOST_SHARES))


@move("sleep")
def sleep(turn: Turn) -> None:
    """A night on the surface. The party's Underworld die steps down under any procedure."""
    _require_surface(turn)
    turn.tell(Happened("night"))
    if turn.engine.rest_die:
        turn.step_die(-1)
    else:
        party = turn.game.party
        calmer = max((d for d in UNDERWORLD_LADDER[1:] if d < party.underworld_die), default=0)
        turn.game = replace(turn.game, party=replace(party, underworld_die=calmer))
    put_out(turn, (effect for effect in turn.game.effects if effect.fuel))
    pass_time(turn, NIGHT_MINUTES)
    if turn.procedure.haven and not turn.game.haven_rolled:
        _roll_haven(turn)


@move("roll_haven")
def roll_haven(turn: Turn) -> None:
    """A stay's first night makes this roll, unless the referee has. A long stay may want more."""
    _require_surface(turn)
    if not turn.procedure.haven:
        raise RuleError("These rules have no haven roll.")
    _roll_haven(turn)


def _roll_haven(turn: Turn) -> None:
    turn.game = replace(turn.game, haven_rolled=True)
    roll_aside(turn, "haven")


@move("go_to_zone")
def go_to_zone(turn: Turn, zone_id: int) -> None:
    turn.enter_zone(zone_id)


@move("go_to_dungeon")
def go_to_dungeon(turn: Turn, dungeon_id: str, name: Public) -> None:
    """The party keeps its dice and haul, and plays by the new dungeon's procedure."""
    _require_surface(turn)
    turn.game = replace(turn.game, dungeon=dungeon_id, zone=0, procedure=None)
    turn.tell(Said(name, "new_dungeon"))


@move("change_procedure")
def change_procedure(turn: Turn, procedure: Procedure, *, afresh: bool = True) -> None:
    """Starts the new clock or die afresh, unless told not to, and keeps everything else."""
    turn.game = replace(turn.game, procedure=procedure)
    if afresh and turn.game.delve:
        turn.delve = replace(turn.delve, state=State(), counts={})
    turn.tell(Said(Public(title_of(procedure)), "procedure"))

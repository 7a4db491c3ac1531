"""Entering and leaving the dungeon, and what the party does on the surface."""

from dataclasses import replace

from delveclock.rules.durations import pass_time
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Event
from delveclock.rules.game import Delve
from delveclock.rules.moves.piles import degenerate
from delveclock.rules.procedure import Countdown, EventDie, Procedure
from delveclock.rules.turn import Turn, die_in_use, move

NIGHT_MINUTES = 8 * 60


def _require_surface(turn: Turn) -> None:
    if turn.game.delve:
        raise RuleError("The party must leave the dungeon first.")


def _drop_rest_die(turn: Turn) -> None:
    """Where nothing grows the die, one that grew under other rules does not count."""
    engine, stepped = turn.engine, any(action.step for action in turn.procedure.actions)
    if isinstance(engine, Countdown) and not engine.rest_die and not stepped:
        turn.game = replace(turn.game, underworld_die=0)


@move
def enter(turn: Turn) -> None:
    _require_surface(turn)
    _drop_rest_die(turn)
    game, engine = turn.game, turn.engine
    clock = engine.start if isinstance(engine, Countdown) else 0
    turn.game = replace(game, delve=Delve(clock, visited=(game.zone,)), delves=game.delves + 1)
    turn.tell(Event("entered", turn.dungeon.name, clock, sides=die_in_use(game, engine)))


@move
def leave(turn: Turn) -> None:
    turn.tell(Event("left", value=turn.delve.minutes))
    turn.game = replace(turn.game, delve=None)
    degenerate(turn)


@move
def sleep(turn: Turn) -> None:
    """A night on the surface. The party's Underworld die steps down under any procedure."""
    _require_surface(turn)
    turn.tell(Event("night"))
    if isinstance(turn.engine, Countdown):
        turn.step_die(-1)
    else:
        ladder = Countdown().ladder[1:]
        calmer = max((die for die in ladder if die < turn.game.underworld_die), default=0)
        turn.game = replace(turn.game, underworld_die=calmer)
    pass_time(turn, NIGHT_MINUTES)


@move
def go_to_zone(turn: Turn, zone_id: int) -> None:
    zone, engine, delve = turn.dungeon.zone(zone_id), turn.engine, turn.game.delve
    if zone is None or zone.id != zone_id:
        raise RuleError("That zone is no longer in the dungeon.")
    turn.game = replace(turn.game, zone=zone_id)
    turn.tell(Event("moved", hidden=zone.name))
    if delve and zone_id not in delve.visited:
        turn.delve = replace(delve, visited=(*delve.visited, zone_id))
        turn.step_die(engine.zone_step if isinstance(engine, EventDie) else 0)


@move
def go_to_dungeon(turn: Turn, dungeon_id: str, name: str) -> None:
    """The party keeps its dice and haul, and plays by the new dungeon's procedure."""
    _require_surface(turn)
    turn.game = replace(turn.game, dungeon=dungeon_id, zone=0, procedure=None)
    turn.tell(Event("new_dungeon", name))


@move
def change_procedure(turn: Turn, procedure: Procedure) -> None:
    """Starts the new clock or die afresh, and keeps everything else."""
    own = None if procedure == turn.dungeon.procedure else procedure
    turn.game = replace(turn.game, procedure=own)
    _drop_rest_die(turn)
    if delve := turn.game.delve:
        turn.delve = replace(delve, clock=0, alarm_die=0, spare_minutes=0, counts={})
    turn.tell(Event("procedure", procedure.name))

"""Entering and leaving the dungeon, and what the party does on the surface."""

from dataclasses import replace

from delveclock.rules.durations import pass_time, put_out
from delveclock.rules.engines.protocol import State
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entered, Happened, Noted, Public, Said, Time
from delveclock.rules.game import Delve, state_of
from delveclock.rules.moves.piles import degenerate
from delveclock.rules.party import UNDERWORLD_LADDER
from delveclock.rules.presets import title_of
from delveclock.rules.procedure import Procedure
from delveclock.rules.turn import Turn, move

NIGHT_MINUTES = 8 * 60


def _require_surface(turn: Turn) -> None:
    if turn.game.delve:
        raise RuleError("The party must leave the dungeon first.")


@move("enter")
def enter(turn: Turn) -> None:
    _require_surface(turn)
    game, state, zone = (
        turn.game,
        state_of(turn.game, turn.dungeon),
        turn.dungeon.zone(turn.game.zone),
    )
    here = zone.id if zone else 0
    turn.game = replace(
        game, zone=here, delve=Delve(state, visited=(here,)), delves=game.delves + 1
    )
    turn.tell(Entered(turn.dungeon.public_name, state.clock, turn.engine.die(state, game.party)))


@move("leave")
def leave(turn: Turn) -> None:
    turn.tell(Time(turn.delve.minutes, "left"))
    turn.game = replace(turn.game, delve=None)
    degenerate(turn)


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


@move("go_to_zone")
def go_to_zone(turn: Turn, zone_id: int) -> None:
    zone, delve = turn.dungeon.zone(zone_id), turn.game.delve
    if zone is None or zone.id != zone_id:
        raise RuleError("That zone is no longer in the dungeon.")
    turn.game = replace(turn.game, zone=zone_id)
    turn.tell(Noted(zone.name, "moved"))
    if delve and zone_id not in delve.visited:
        turn.delve = replace(delve, visited=(*delve.visited, zone_id))
        turn.step_for_zone(turn.engine.zone_step, "chosen")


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

"""The risk that the Table shows on each action."""

from delveclock.rules.action import Action
from delveclock.rules.costs import is_zone_step, zone_steps
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game, procedure_of, state_of
from delveclock.rules.procedure import Procedure


def free_uses(game: Game, action: Action) -> int:
    """How many more times it can be done before its cost falls."""
    return max(action.every - game.delve.counts.get(action.id, 0) - 1, 0) if game.delve else 0


def steps_now(game: Game, procedure: Procedure, action: Action) -> int:
    return zone_steps(game, procedure, "tapped") if is_zone_step(procedure, action) else action.step


def encounter_chance(game: Game, dungeon: Dungeon, action: Action, minutes: int = 0) -> float:
    """The chance that this action brings an encounter now, which would interrupt a rest.

    `minutes` is the length chosen for a short activity, or 0 for the action's own.
    """
    if game.delve is None or free_uses(game, action):
        return 0.0
    procedure, state = procedure_of(game, dungeon), state_of(game, dungeon)
    engine, steps = procedure.engine, steps_now(game, procedure, action)
    sides = step_die(engine.ladder, engine.die(state, game.party), steps)
    return engine.risk(state, game.party, action.lasting(minutes), sides)

"""The risk that the Table shows on each action."""

from dataclasses import replace

from delveclock.rules.action import Action
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game, procedure_of, state_of


def free_uses(game: Game, action: Action) -> int:
    """How many more times it can be done before its cost falls."""
    return max(action.every - game.delve.counts.get(action.id, 0) - 1, 0) if game.delve else 0


def encounter_chance(game: Game, dungeon: Dungeon, action: Action, minutes: int = 0) -> float:
    """The chance that this action brings an encounter now, which would interrupt a rest.

    `minutes` is the length chosen for a short activity, or 0 for the action's own.
    """
    if game.delve is None or free_uses(game, action):
        return 0.0
    engine, state = procedure_of(game, dungeon).engine, state_of(game, dungeon)
    # Choosing the zone has just made the step that New zone would.
    stepped = action.id == "new_zone" and engine.zone_step and game.delve.new_zone == "chosen"
    sides = step_die(engine.ladder, engine.die(state, game.party), 0 if stepped else action.step)
    timed = replace(action, minutes=action.length(minutes)) if action.lengths else action
    return engine.risk(state, game.party, timed, sides)

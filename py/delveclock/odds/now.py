"""The risk that the Table shows on each action."""

from dataclasses import replace

from delveclock.rules.action import Action
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.engines.protocol import Engine
from delveclock.rules.game import Game, procedure_of, state_of


def free_uses(game: Game, action: Action) -> int:
    """How many more times it can be done before its cost falls."""
    return max(action.every - game.delve.counts.get(action.id, 0) - 1, 0) if game.delve else 0


def steps_now(game: Game, engine: Engine, action: Action) -> int:
    """New zone makes none where choosing the zone has just made it."""
    chosen = game.delve and game.delve.new_zone == "chosen"
    return 0 if chosen and engine.zone_step and action.id == "new_zone" else action.step


def encounter_chance(game: Game, dungeon: Dungeon, action: Action, minutes: int = 0) -> float:
    """The chance that this action brings an encounter now, which would interrupt a rest.

    `minutes` is the length chosen for a short activity, or 0 for the action's own.
    """
    if game.delve is None or free_uses(game, action):
        return 0.0
    engine, state = procedure_of(game, dungeon).engine, state_of(game, dungeon)
    sides = step_die(engine.ladder, engine.die(state, game.party), steps_now(game, engine, action))
    timed = replace(action, minutes=action.length(minutes)) if action.lengths else action
    return engine.risk(state, game.party, timed, sides)

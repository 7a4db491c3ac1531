"""The odds that the Table shows. These run on every tap, so they are cached and import little."""

from collections import Counter
from functools import lru_cache

from delveclock.odds.clock import mean_rolls, met_within
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.event_die import rolls_due
from delveclock.rules.game import Game
from delveclock.rules.procedure import Action, Countdown, EventDie, Outcome
from delveclock.rules.turn import die_in_use, engine_of


def encounter_chance(game: Game, dungeon: Dungeon, action: Action, minutes: int = 0) -> float:
    """The chance that this action brings an encounter now, which would interrupt a rest.

    `minutes` is the length chosen for a short activity, or 0 for the action's own.
    """
    delve = game.delve
    if delve is None or delve.counts.get(action.id, 0) + 1 < action.every:
        return 0.0
    rules = engine_of(game, dungeon)
    sides = step_die(rules.ladder, die_in_use(game, rules), action.step)
    if isinstance(rules, EventDie):
        due, _ = rolls_due(rules, delve.spare_minutes, action.length(minutes))
        return 1 - quiet(rules, sides) ** (action.rolls + due)
    # A clock that has run out is wound up again before the party can act.
    clock = delve.clock or rules.start
    return min(met_within(rules, sides, action.rolls)[clock], 1.0) if action.rolls else 0.0


@lru_cache(maxsize=64)
def pace(rules: Countdown, sides: int) -> float:
    """The mean number of rolls to an encounter, from the start."""
    return mean_rolls(rules, sides)[rules.start]


def mix(rules: EventDie, sides: int) -> dict[Outcome, float]:
    """The chance of each outcome that this die can show."""
    faces = Counter([face.outcome for face in rules.faces[:sides]])
    return {outcome: count / sides for outcome, count in faces.items()}


def quiet(rules: EventDie, sides: int) -> float:
    """The chance that one roll is not an encounter."""
    return 1 - mix(rules, sides).get("encounter", 0.0)

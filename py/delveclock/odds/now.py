"""The odds that the Table shows. These run on every tap, so they are cached and import little."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from delveclock.odds.clock import mean_rolls, met_within
from delveclock.rules.countdown import encumbered
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.event_die import read_face, rolls_due
from delveclock.rules.game import Game
from delveclock.rules.procedure import Action, Countdown, EventDie, Outcome


def encounter_chance(game: Game, dungeon: Dungeon, action: Action, minutes: int = 0) -> float:
    """The chance that this action brings an encounter now, which would interrupt a rest.

    `minutes` is the length chosen for a short activity, or 0 for the action's own.
    """
    delve, rules = game.delve, (game.procedure or dungeon.procedure).engine
    if delve is None or delve.counts.get(action.id, 0) + 1 < action.every:
        return 0.0
    if isinstance(rules, EventDie):
        sides = step_die(rules.ladder, delve.alarm_die, action.step)
        due, _ = rolls_due(rules, delve.spare_minutes, minutes or action.minutes)
        return 1 - (1 - mix(rules, sides).get("encounter", 0.0)) ** (action.rolls + due)
    if not action.rolls:
        return 0.0
    rules = encumbered(rules, game.party.load(highest_only=rules.highest_load_only))
    # An open encounter has to end before the action, and that winds the clock up.
    clock = delve.clock or rules.start
    if clock > rules.start:
        rules = replace(rules, start=clock)
    sides = step_die(rules.ladder, game.underworld_die, action.step)
    return min(met_within(rules, sides, action.rolls)[clock], 1.0)


@lru_cache(maxsize=64)
def pace(rules: Countdown, sides: int) -> float:
    """The mean number of rolls to an encounter, from the start."""
    return mean_rolls(rules, sides)[rules.start]


def mix(rules: EventDie, sides: int) -> dict[Outcome, float]:
    """The chance of each outcome that this die can show."""
    faces = Counter(read_face(rules, face).outcome for face in range(1, sides + 1))
    return {outcome: count / sides for outcome, count in faces.items()}

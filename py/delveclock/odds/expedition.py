"""What hours under a growing event die bring: encounters by table, and Treasure Dice."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from delveclock.odds.evening import usual_rest
from delveclock.rules.action import TIERS
from delveclock.rules.dice import step_die
from delveclock.rules.engines.protocol import Engine
from delveclock.rules.procedure import Procedure
from delveclock.rules.treasure_dice import TREASURE_LADDER

MOST_HOURS = 48


class Manner(NamedTuple):
    name: str
    raises_every: int  # hours; the die steps up once that hour's rolls are made
    rests_every: int  # hours, the last of which is the rest; 0 for never


CAUTIOUS = Manner("Cautious", raises_every=3, rests_every=6)
RECKLESS = Manner("Reckless", raises_every=1, rests_every=0)


class Expedition(NamedTuple):
    encounters: tuple[float, ...]  # the mean from the zone's table, then from tiers I to IV
    treasures: float  # the mean number of Treasure results
    best_die: dict[int, float]  # the chance of each largest Treasure Die; 0 is none


def dice_rolled(rules: Engine, rest_step: int, manner: Manner, hours: int) -> Counter[int]:
    """How often each die is rolled."""
    rolled: Counter[int] = Counter()
    sides, spare = rules.ladder[0], 0
    for hour in range(1, hours + 1):
        resting = manner.rests_every and hour % manner.rests_every == 0
        sides = step_die(rules.ladder, sides, rest_step if resting else 0)
        due, spare = rules.rolls_due(spare, 60)
        rolled[sides] += due
        if not resting and hour % manner.raises_every == 0:
            sides = step_die(rules.ladder, sides, 1)
    return rolled


@lru_cache(maxsize=16)
def expedition(procedure: Procedure, manner: Manner, hours: int) -> Expedition:
    """For a party that enters with no Treasure Dice, and always steps up the one that it has."""
    rules, rest = procedure.engine, usual_rest(procedure)
    encounters, treasures = [0.0] * (len(TIERS) + 1), 0.0
    # The chance of 0, 1, 2... Treasure results. The last is enough for a d20, or more.
    results = [1.0] + [0.0] * len(TREASURE_LADDER)
    for sides, rolls in dice_rolled(rules, rest.step if rest else 0, manner, hours).items():
        for face in rules.faces[:sides]:
            encounters[face.tier] += rolls / sides * (face.outcome == "encounter")
        chance = rules.mix(sides).get("treasure", 0.0)
        treasures += rolls * chance
        for _ in range(rolls):
            for count in reversed(range(len(TREASURE_LADDER))):
                results[count + 1] += results[count] * chance
                results[count] *= 1 - chance
    best_die = dict(zip((0, *TREASURE_LADDER), results, strict=True))
    return Expedition(tuple(encounters), treasures, best_die)

"""What hours under a growing event die bring: encounters by table, and Treasure Dice."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from delveclock.odds.evening import usual_rest
from delveclock.odds.now import mix
from delveclock.rules.dice import step_die
from delveclock.rules.event_die import TREASURE_LADDER, rolls_due, with_treasure
from delveclock.rules.procedure import TIERS, EventDie, Procedure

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


def dice_rolled(rules: EventDie, rest_step: int, manner: Manner, hours: int) -> Counter[int]:
    """How often each die is rolled."""
    rolled: Counter[int] = Counter()
    sides, spare = rules.ladder[0], 0
    for hour in range(1, hours + 1):
        resting = manner.rests_every and hour % manner.rests_every == 0
        sides = step_die(rules.ladder, sides, rest_step if resting else 0)
        due, spare = rolls_due(rules, spare, 60)
        rolled[sides] += due
        if not resting and hour % manner.raises_every == 0:
            sides = step_die(rules.ladder, sides, 1)
    return rolled


@lru_cache(maxsize=16)
def expedition(procedure: Procedure, manner: Manner, hours: int) -> Expedition:
    """For a party that enters with no Treasure Dice, and always steps up the one that it has."""
    rules, rest = procedure.engine, usual_rest(procedure)
    assert isinstance(rules, EventDie)
    encounters, treasures = [0.0] * (len(TIERS) + 1), 0.0
    # The chance of 0, 1, 2... Treasure results. The last is enough for a d20, or more.
    results = [1.0] + [0.0] * len(TREASURE_LADDER)
    for sides, rolls in dice_rolled(rules, rest.step if rest else 0, manner, hours).items():
        for face in rules.faces[:sides]:
            encounters[face.tier] += rolls / sides * (face.outcome == "encounter")
        chance = mix(rules, sides).get("treasure", 0.0)
        treasures += rolls * chance
        for _ in range(rolls):
            for count in reversed(range(len(TREASURE_LADDER))):
                results[count + 1] += results[count] * chance
                results[count] *= 1 - chance
    best_die: dict[int, float] = {}
    held: tuple[int, ...] = ()
    for chance in results:
        best_die[max(held, default=0)] = chance
        held = with_treasure(held)
    return Expedition(tuple(encounters), treasures, best_die)

"""The wait for an encounter under an event die, whose rolls fall at times known in advance."""

from collections.abc import Callable
from math import gcd

from delveclock.odds.now import quiet
from delveclock.odds.repeats import climb
from delveclock.rules.event_die import rolls_due
from delveclock.rules.procedure import Action, EventDie


def in_uses(rules: EventDie, action: Action) -> tuple[float, Callable[[int], float]]:
    """The mean uses of this action to an encounter, and the chance of one within so many."""
    early, settled = climb(rules.ladder, action)
    misses = [quiet(rules, sides) for sides in early]
    settled_miss = quiet(rules, settled)

    def rolls(costs: int) -> int:
        return costs * action.rolls + rolls_due(rules, 0, costs * action.minutes)[0]

    def unmet(costs: int) -> float:
        chance, paid = 1.0, 0
        for paid, miss in enumerate(misses[:costs], 1):
            chance *= miss ** (rolls(paid) - rolls(paid - 1))
        return chance * settled_miss ** (rolls(costs) - rolls(paid))

    # Once the die has settled, the rolls repeat each time that the spare minutes come round.
    cycle = rules.interval // gcd(rules.interval, action.minutes)
    opening = sum(map(unmet, range(len(early))))
    first_cycle = sum(map(unmet, range(len(early), len(early) + cycle)))
    mean = opening + first_cycle / (1 - settled_miss ** rolls(cycle))
    return mean * action.every, lambda uses: 1 - unmet(uses // action.every)

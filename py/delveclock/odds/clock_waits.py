"""The wait for an encounter under a countdown: in uses of an action, and in minutes."""

from collections.abc import Callable
from itertools import accumulate
from math import cos, sin, tau

from delveclock.odds.clock import Worth, before_rolls, mean_rolls, sweep
from delveclock.odds.repeats import climb
from delveclock.rules.countdown import MINUTES_PER_POINT, Tick, tick
from delveclock.rules.procedure import Action, Countdown

NEGLIGIBLE = 1e-15


def in_uses(rules: Countdown, action: Action) -> tuple[float, Callable[[int], float]]:
    """The mean uses of this action to an encounter, and the chance of one within so many."""
    early, settled = climb(rules.ladder, action)
    # The chance of no encounter from each clock, after so many costs on the settled die.
    unmet: list[Worth] = [[0.0] + [1.0] * rules.start]

    def within(uses: int) -> float:
        costs = uses // action.every
        late = max(costs - len(early), 0)
        while len(unmet) <= late and max(unmet[-1]) > NEGLIGIBLE:
            unmet.append(before_rolls(rules, settled, action.rolls, unmet[-1]))
        worth = unmet[min(late, len(unmet) - 1)]
        for sides in reversed(early[:costs]):
            worth = before_rolls(rules, sides, action.rolls, worth)
        return 1 - worth[rules.start]

    return mean_uses(rules, action)[rules.start], within


def mean_uses(rules: Countdown, action: Action) -> list[float]:
    """The mean uses of this action to an encounter, from each clock."""
    early, settled = climb(rules.ladder, action)
    costs = _mean_batches(rules, settled, action.rolls)
    for sides in reversed(early):
        costs = [1 + later for later in before_rolls(rules, sides, action.rolls, [0, *costs[1:]])]
    return [cost * action.every for cost in costs]


def _mean_batches(rules: Countdown, sides: int, size: int) -> list[float]:
    """The mean of T / size rounded up, where T is the number of rolls to an encounter.

    The rounding repeats every `size` rolls, so it is a short Fourier series in T. Adding up the
    chances instead would take thousands of rolls for a long clock and a small die.
    """
    batches = [(rolls + (size - 1) / 2) / size for rolls in mean_rolls(rules, sides)]
    for wave in range(1, size // 2 + 1):
        root = complex(cos(tau * wave / size), sin(tau * wave / size))
        weight = (1 if 2 * wave == size else 2) / size / (root - 1)  # with its mirror image
        powers = _mean_power(rules, sides, root)
        batches = [b + (weight * power).real for b, power in zip(batches, powers, strict=True)]
    return batches


def _mean_power(rules: Countdown, sides: int, base: complex) -> list[complex]:
    """The mean of `base` to the power of the rolls to an encounter, from each clock."""

    def gain(step: Tick) -> complex:
        return base * step.encounter

    def keep(step: Tick) -> complex:
        return 1 if step.again else base

    low, high = (sweep(rules, sides, gain, keep, at) for at in (0, 1))
    bounce = low[rules.bounce] / (1 - high[rules.bounce] + low[rules.bounce])
    return [a + (b - a) * bounce for a, b in zip(low, high, strict=True)]


def in_minutes(rules: Countdown) -> tuple[float, Callable[[int], float]]:
    """The mean minutes of rolling to an encounter, and the chance of one within so many."""
    bounces, ends = _fall(rules, rules.start)
    bounces_again, later_ends = _fall(rules, rules.bounce) if bounces else (0.0, [0.0])
    ended, later_ended = list(accumulate(ends)), list(accumulate(later_ends))

    def within(minutes: int) -> float:
        points = minutes // MINUTES_PER_POINT
        chance, bounced = ended[min(points, len(ended) - 1)], bounces
        points -= rules.start
        while points > 0 and bounced > NEGLIGIBLE:
            chance += bounced * later_ended[min(points, len(later_ended) - 1)]
            points, bounced = points - rules.bounce, bounced * bounces_again
        return chance

    first, later = (sum(n * chance for n, chance in enumerate(e)) for e in (ends, later_ends))
    from_bounce = (later + bounces_again * rules.bounce) / (1 - bounces_again)
    return (first + bounces * (rules.start + from_bounce)) * MINUTES_PER_POINT, within


def _fall(rules: Countdown, clock: int) -> tuple[float, list[float]]:
    """One fall of the clock: the chance that it bounces, and of an encounter by points rolled."""
    sides = rules.ladder[0]
    bounces, ends = 0.0, [0.0]
    rolling = [0.0] * (sides - 1) + [1.0]  # the chance that a die is rolled, by points so far
    while sum(window := rolling[-sides:]) > NEGLIGIBLE:
        left = clock - len(ends)
        rolling.append(0.0)
        ends.append(0.0)
        for face, chance in ((1, sum(window[1:]) / sides), (sides, window[0] / sides)):
            step = tick(rules, left + face, sides, face)
            if step.bounced:
                bounces += chance
            else:
                (ends if step.encounter else rolling)[-1] += chance
    return bounces, ends

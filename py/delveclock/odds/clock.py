"""Sums over every way that a countdown can fall.

A *worth* is a list with one number for each reading of the clock, such as the chance of an
encounter from there. Index 0 is the encounter itself.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub

from delveclock.rules.countdown import Tick, tick
from delveclock.rules.procedure import Countdown

Worth = Sequence[float]
Score = Callable[[Tick], complex]


@lru_cache(maxsize=8)
def _ticks(rules: Countdown) -> tuple[list[Tick], list[Tick]]:
    """What a lower face does, and what the top face does, when it leaves -1, 0, 1, 2...

    A step depends on nothing else, so one table from a d2 serves every die.
    """
    left = range(-1, rules.start)
    return [tick(rules, n + 1, 2, 1) for n in left], [tick(rules, n + 2, 2, 2) for n in left]


@lru_cache(maxsize=32)
def _landings(rules: Countdown, sides: int) -> tuple[list[int], list[int]]:
    """Where the lower faces land, and where the top face lands, from each clock.

    From clock c the lower faces land on `lower[c : c + sides - 1]`, and the top on `top[c]`.
    A roll that is still exploding at 0 or below can only end in an encounter.
    """
    lower, top = ([t.clock if t.clock > 0 else 0 for t in ticks] for ticks in _ticks(rules))
    return lower[:1] * (sides - 2) + lower, top[:1] * (sides - 1) + top


def before_roll(rules: Countdown, sides: int, after: Worth) -> list[float]:
    """What each clock is worth before one whole roll, given what it is worth after."""
    lower, top = _landings(rules, sides)
    sums = [0.0, *accumulate(map(after.__getitem__, lower))]
    lower_faces = list(map(sub, sums[sides - 1 :], sums))  # their total worth, from each clock
    before = list(after)
    goes_on = before if rules.explodes else after
    if rules.explodes and rules.bounce:
        before[rules.bounce] = _from_bounce(rules.bounce, sides, lower_faces, top, after[0])
    for clock in range(1, rules.start + 1):
        before[clock] = (lower_faces[clock] + goes_on[top[clock]]) / sides
    return before


def before_rolls(rules: Countdown, sides: int, rolls: int, after: Worth) -> Worth:
    """The same for several rolls, which stop at an encounter."""
    for _ in range(rolls):
        after = before_roll(rules, sides, after)
    return after


def _from_bounce(bounce: int, sides: int, lower_faces: Worth, top: list[int], met: float) -> float:
    """Follow a run of top faces from the bounce. It may come round again, as a d3 does at 3."""
    clock, reached, worth = bounce, 1.0, 0.0
    while True:
        reached /= sides
        worth += reached * lower_faces[clock]
        clock = top[clock]
        if clock == 0:
            return worth + reached * met
        if clock == bounce:
            return worth / (1 - reached)


@lru_cache(maxsize=256)
def met_within(rules: Countdown, sides: int, rolls: int) -> Worth:
    """The chance of an encounter within a few rolls, from each clock."""
    if rolls == 0:
        return [1.0] + [0.0] * rules.start
    return before_roll(rules, sides, met_within(rules, sides, rolls - 1))


def sweep(rules: Countdown, sides: int, gain: Score, keep: Score, bounce: complex) -> list[complex]:
    """What each clock is worth in the long run, if a bounce is worth this much.

    A face is worth its `gain`, plus `keep` times the worth of the clock that it leaves. Only a
    bounce moves the clock up, so one pass from the bottom is enough.
    """
    worth: list[complex] = [0]
    met = gain(Tick(0, encounter=True))

    def through(step: Tick) -> complex:
        if step.clock <= 0:
            return met
        return gain(step) + keep(step) * (bounce if step.bounced else worth[step.clock])

    lower, top = _ticks(rules)
    sums: list[complex] = [0, met]
    for clock in range(1, rules.start + 1):
        sums.append(sums[-1] + through(lower[clock]))
        lowest = clock - sides + 2  # where the largest of the lower faces is, in `lower`
        if lowest > 0:
            worth.append((sums[-1] - sums[lowest] + through(top[lowest - 1])) / sides)
        else:
            worth.append((sums[-1] + (1 - lowest) * met) / sides)
    return worth


def expected(rules: Countdown, sides: int, gain: Score, keep: Score = lambda _: 1) -> list[float]:
    """The mean sum of a real `gain` over the faces rolled until an encounter, from each clock."""
    # The bounce's worth is the one unknown. It rides along as the imaginary unit.
    worth = sweep(rules, sides, gain, keep, 1j)
    bounce = worth[rules.bounce].real / (1 - worth[rules.bounce].imag)
    return [w.real + w.imag * bounce for w in worth]


def mean_rolls(rules: Countdown, sides: int) -> list[float]:
    return expected(rules, sides, lambda step: not step.again)

"""Sums over every way that a countdown can fall.

A *worth* is a list with one number for each reading of the clock, such as the chance of an
encounter from there. Index 0 is the encounter itself.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter, sub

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
def _landings(rules: Countdown, sides: int) -> tuple[Callable[[Worth], Worth], list[int]]:
    """Where the lower faces land, and where the top face lands, from each clock.

    From clock c the lower faces are worth `lower(worth)[c : c + sides - 1]`, and the top face
    lands on `top[c]`. A roll still exploding at 0 or below can only end in an encounter.
    """
    lower, top = ([t.clock if t.clock > 0 else 0 for t in ticks] for ticks in _ticks(rules))
    return itemgetter(*lower[:1] * (sides - 2), *lower), top[:1] * (sides - 1) + top


def before_roll(rules: Countdown, sides: int, after: Worth) -> list[float]:
    """What each clock is worth before one whole roll, given what it is worth after."""
    lower, top = _landings(rules, sides)
    sums = [0.0, *accumulate(lower(after))]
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


@lru_cache(maxsize=8)
def _scored(rules: Countdown, gain: Score, keep: Score) -> list[list[tuple[complex, complex, int]]]:
    """Each of `_ticks` as its gain, its keep, and the clock that it leaves (-1 for a bounce)."""
    met = (gain(Tick(0, encounter=True)), 0, 0)
    return [
        [(gain(t), keep(t), -1 if t.bounced else t.clock) if t.clock > 0 else met for t in ticks]
        for ticks in _ticks(rules)
    ]


def sweep(rules: Countdown, sides: int, gain: Score, keep: Score, bounce: complex) -> list[complex]:
    """What each clock is worth in the long run, if a bounce is worth this much.

    A face is worth its `gain`, plus `keep` times the worth of the clock that it leaves. Only a
    bounce moves the clock up, so one pass from the bottom is enough.
    """
    lower, top = _scored(rules, gain, keep)
    top = top[:1] * (sides - 1) + top
    worth = [0j] * (rules.start + 1) + [bounce]
    window = [lower[0][0]] * (sides - 1)  # the worth of each lower face, as the clock rises
    lower_faces = sum(window)
    for clock in range(1, rules.start + 1):
        gained, kept, left = lower[clock]
        window.append(entering := gained + kept * worth[left])
        lower_faces += entering - window[clock - 1]
        gained, kept, left = top[clock]
        worth[clock] = (lower_faces + gained + kept * worth[left]) / sides
    return worth[:-1]


def expected(rules: Countdown, sides: int, gain: Score, keep: Score = lambda _: 1) -> list[float]:
    """The mean sum of a real `gain` over the faces rolled until an encounter, from each clock."""
    # The bounce's worth is the one unknown. It rides along as the imaginary unit.
    worth = sweep(rules, sides, gain, keep, 1j)
    bounce = worth[rules.bounce].real / (1 - worth[rules.bounce].imag)
    return [w.real + w.imag * bounce for w in worth]


def _ends_a_roll(step: Tick) -> bool:
    return not step.again


def mean_rolls(rules: Countdown, sides: int) -> list[float]:
    return expected(rules, sides, _ends_a_roll)

"""Whether an encounter comes with warning, or on the heels of the last."""

from functools import lru_cache
from typing import NamedTuple

from delveclock.odds.clock import expected, met_within
from delveclock.odds.now import mix
from delveclock.rules.countdown import Tick, tick
from delveclock.rules.procedure import Countdown, EventDie


class Warnings(NamedTuple):
    """Chances for one encounter, on the ladder's first die. A warning is a shadowing or omen."""

    warned: float  # there is a warning at some point before it
    straight: float  # it comes straight after a warning
    back_to_back: float  # it comes on the first roll, as it would right after another


@lru_cache(maxsize=32)
def warnings(rules: Countdown | EventDie) -> Warnings:
    sides = rules.ladder[0]
    if isinstance(rules, EventDie):
        chances = mix(rules, sides)
        omen, encounter = chances.get("omen", 0.0), chances["encounter"]
        return Warnings(omen / (omen + encounter), omen, encounter)

    def ends_next(step: Tick) -> float:
        """After a shadowing, the chance that the clock's next reading is an encounter."""
        if not step.shadowing:
            return 0.0
        if not rules.read_each_die:
            return met_within(rules, sides, 1)[step.clock]
        faces = range(1, sides + 1)
        return sum(tick(rules, step.clock, sides, face).encounter for face in faces) / sides

    return Warnings(
        expected(rules, sides, lambda t: t.shadowing, lambda t: not t.shadowing)[rules.start],
        expected(rules, sides, ends_next)[rules.start],
        met_within(rules, sides, 1)[rules.start],
    )

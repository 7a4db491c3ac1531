"""The countdown engine's step for one face. Play feeds it dice, and the odds feed it every face."""

from dataclasses import replace
from typing import NamedTuple

from delveclock.rules.procedure import Countdown

MINUTES_PER_POINT = 3
LOWEST_MAXIMUM = 4


class Tick(NamedTuple):
    clock: int
    again: bool = False  # the die exploded, and the same roll goes on
    shadowing: bool = False
    bounced: bool = False
    encounter: bool = False


def tick(rules: Countdown, clock: int, sides: int, face: int) -> Tick:
    """Subtract one face, and read the clock."""
    clock -= face
    again = rules.explodes and face == sides
    if again and not rules.read_each_die:
        return Tick(clock, again)
    if clock == 0 and rules.bounce:
        return Tick(rules.bounce, again, shadowing=True, bounced=True)
    if clock <= 0:
        return Tick(clock, encounter=True)
    return Tick(clock, again, shadowing=clock == rules.shadowing)


def encumbered(rules: Countdown, load: int) -> Countdown:
    """The rules for a party with this much encumbrance."""
    if not load:
        return rules
    start = max(rules.start - load, LOWEST_MAXIMUM)
    return replace(rules, start=start, bounce=min(rules.bounce, start))

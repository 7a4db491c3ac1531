"""How long a party goes without an encounter, from the start of a delve."""

from bisect import bisect_left
from functools import lru_cache
from math import ceil
from typing import Literal

from delveclock.rules.action import Action
from delveclock.rules.engines.protocol import Wait, Warnings
from delveclock.rules.procedure import Procedure

Unit = Literal["rooms", "rolls", "minutes"]

MOST_BARS = 40
_ONE_ROLL = Action("roll", "Roll", rolls=1)
_WIDTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]
# Whole points of the clock, and from 30 whole turns too, so that no bar is short of its share.
_MINUTE_WIDTHS = [6, 30, *(60 * hours for hours in _WIDTHS)]


@lru_cache(maxsize=32)
def wait(procedure: Procedure, unit: Unit) -> Wait | None:
    """The wait in this unit. There is none in rooms if new rooms never bring a roll."""
    if unit == "minutes":
        return procedure.engine.wait_in_minutes()
    action = _ONE_ROLL if unit == "rolls" else procedure.action_for("new_room")
    return procedure.engine.wait(action) if action else None


@lru_cache(maxsize=32)
def warnings(procedure: Procedure) -> Warnings:
    return procedure.engine.warnings()


def bar_ends(unit: Unit, mean: float, most: int = MOST_BARS) -> range:
    """Where each bar of a histogram ends, to show nine in ten of the waits with this mean."""
    span = max(2.2 * mean, 10)
    widths = _MINUTE_WIDTHS if unit == "minutes" else _WIDTHS
    width = widths[bisect_left(widths, span / most)]
    return range(width, (ceil(span / width) + 1) * width, width)


def bars(waiting: Wait, ends: range) -> list[tuple[float, float]]:
    """For each bar, the chance that the encounter comes in it, and that it has come by its end."""
    so_far = [min(waiting.within(end), 1.0) for end in ends]
    return [(max(by - before, 0.0), by) for before, by in zip([0.0, *so_far], so_far, strict=False)]


def quantile(waiting: Wait, chance: float) -> int:
    """The shortest wait that brings an encounter with at least this chance."""
    enough = stride = ceil(waiting.mean / 2)
    while waiting.within(enough) < chance:
        enough += stride
    return bisect_left(range(enough), chance, key=waiting.within)

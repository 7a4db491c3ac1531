"""How long a party goes without an encounter, from the start of a delve.

Every figure is for the same party: one that repeats the `routine`, at all that it costs.
"""

from bisect import bisect_left
from functools import lru_cache
from math import ceil
from typing import Literal

from delveclock.rules.action import MOST_MINUTES, Action
from delveclock.rules.engines.protocol import State, Wait, Warnings
from delveclock.rules.party import Party
from delveclock.rules.procedure import Procedure

Unit = Literal["rooms", "rolls", "minutes"]

MOST_BARS = 40
_WIDTHS = [step * 10**power for power in range(8) for step in (1, 2, 5)]
# Whole points of the clock, and from 30 whole turns too, so that no bar is short of its share.
_MINUTE_WIDTHS = [6, 30, *(60 * hours for hours in _WIDTHS)]


def rolling_room(procedure: Procedure) -> Action | None:
    """The new room, if repeating it ever brings a roll."""
    room = procedure.action_for("new_room")
    return room if room and procedure.engine.rolls_in(room, MOST_MINUTES) else None


def routine(procedure: Procedure) -> Action:
    """What the party does over and over: a new room, or else it waits for the next roll."""
    engine = procedure.engine
    return rolling_room(procedure) or engine.idling(engine.fitted(State(), Party()), MOST_MINUTES)


@lru_cache(maxsize=32)
def wait(procedure: Procedure, unit: Unit) -> Wait | None:
    """None in rooms if they bring no roll, and in minutes as `Engine.wait_in_minutes` says."""
    engine, action = procedure.engine, routine(procedure)
    if unit == "rooms":
        return engine.wait(action) if rolling_room(procedure) else None
    return engine.wait_in_rolls(action) if unit == "rolls" else engine.wait_in_minutes(action)


@lru_cache(maxsize=32)
def warnings(procedure: Procedure) -> Warnings:
    return procedure.engine.warnings(routine(procedure))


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

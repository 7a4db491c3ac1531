"""Pacing in reverse: from the rooms wanted between encounters to a start and a die."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from delveclock.odds.clock_waits import mean_uses
from delveclock.rules.countdown import LOWEST_MAXIMUM
from delveclock.rules.procedure import Countdown, Procedure

_USUAL_DICE = (4, 6, 8, 10, 12, 20)


class Proposal(NamedTuple):
    start: int
    die: int
    rooms: float  # the mean that these give


def starting_on(ladder: tuple[int, ...], die: int) -> tuple[int, ...]:
    """The ladder with this die at its foot. It grows by a rung at most, and never past eight."""
    return (die, *(sides for sides in ladder if sides > die))[:8]


def paced(procedure: Procedure, start: int, die: int) -> Procedure:
    """The countdown with this start and die."""
    rules = procedure.engine
    assert isinstance(rules, Countdown)
    ladder = starting_on(rules.ladder, die)
    return replace(procedure, engine=replace(rules, start=start, ladder=ladder))


def proposals(procedure: Procedure, rooms: float, highest_start: int) -> list[Proposal]:
    """For each usual die, the start that comes nearest to an encounter in so many rooms.

    The first is the one to offer: on the procedure's own die, if that comes within half a room.
    """
    rules = procedure.engine
    if not isinstance(rules, Countdown):
        return []
    starts = range(max(LOWEST_MAXIMUM, rules.bounce, rules.shadowing + 1), highest_start + 1)
    found = []
    for die, means in _means(procedure, highest_start).items():
        _, start = min((abs(means[start] - rooms), start) for start in starts)
        found.append(Proposal(start, die, means[start]))
    return sorted(
        found, key=lambda p: (max(abs(p.rooms - rooms), 0.5), abs(p.die - rules.ladder[0]))
    )


@lru_cache(maxsize=8)
def _means(procedure: Procedure, highest_start: int) -> dict[int, list[float]]:
    """The mean rooms from every start at once: a clock falls alike wherever it began."""
    rules, room = procedure.engine, procedure.action_for("new_room")
    if not (isinstance(rules, Countdown) and room and room.rolls):
        return {}
    longest = replace(rules, start=highest_start)
    return {
        die: mean_uses(replace(longest, ladder=starting_on(rules.ladder, die)), room)
        for die in sorted({rules.ladder[0], *_USUAL_DICE})
    }

"""Pacing in reverse: from the rooms wanted between encounters to a start and a die."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from delveclock.rules.engines.countdown import HIGHEST_START
from delveclock.rules.procedure import Procedure

_USUAL_DICE = (4, 6, 8, 10, 12, 20)


class Proposal(NamedTuple):
    start: int
    die: int
    rooms: float  # the mean that these give


def paced(procedure: Procedure, start: int | None, die: int | None) -> Procedure:
    """With this start of its clock and this first die, where they are given."""
    engine: Any = procedure.engine if die is None else procedure.engine.starting_on(die)
    return replace(procedure, engine=engine if start is None else replace(engine, start=start))


def proposals(procedure: Procedure, rooms: float) -> list[Proposal]:
    """For each usual die, the start that comes nearest to an encounter in so many rooms.

    The first is the one to offer: on the procedure's own die, if that comes within half a room.
    """
    own, found = procedure.engine.ladder[0], []
    for die, means in _means(procedure).items():
        _, start = min((abs(mean - rooms), start) for start, mean in means.items())
        found.append(Proposal(start, die, means[start]))
    return sorted(found, key=lambda p: (max(abs(p.rooms - rooms), 0.5), abs(p.die - own)))


@lru_cache(maxsize=8)
def _means(procedure: Procedure) -> dict[int, dict[int, float]]:
    engine, room = procedure.engine, procedure.action_for("new_room")
    return {
        die: means
        for die in sorted({engine.ladder[0], *_USUAL_DICE})
        if room and (means := engine.starting_on(die).means_by_start(room, HIGHEST_START))
    }

"""Exits drawn as lines: from room to room, or as a stub that ends in the open."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import atan2, degrees, dist, hypot

from delveclock.rules.layout import Way
from delveclock.rules.rooms import Exit
from delveclock.views.map.chart import HALF_SIZES, STEPS, Link, Place, Point

_STUB = 22
_SPARE_SIDES = (0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)


def angle_of(across: float, down: float) -> int:
    return round(degrees(atan2(down, across)))


def side_towards(across: int, down: int) -> Point:
    """The nearest of the eight."""
    longest = max(abs(across), abs(down), 1)
    return round(across / longest), round(down / longest)


def edge(place: Place, across: int, down: int) -> Point:
    """Where a line from its middle leaves it."""
    _, _, width, height = place.boxes[0]
    wide, high = width / 2, height / 2
    if place.shape in ("box", "floor"):
        reach = max(abs(across) / wide, abs(down) / high) or 1
    else:
        reach = hypot(across / wide, down / high) or 1
    return place.x + round(across / reach), place.y + round(down / reach)


def along(door: Exit, line: Sequence[Point]) -> Link:
    """With its sign in the middle of the longest stretch."""
    (x, y), (to_x, to_y) = max(pairwise(line), key=lambda ends: dist(*ends))
    return Link(door, (x + to_x) // 2, (y + to_y) // 2, angle_of(to_x - x, to_y - y), tuple(line))


def straight(door: Exit, start: Place, end: Place) -> Link:
    across, down = end.x - start.x, end.y - start.y
    return along(door, (edge(start, across, down), edge(end, -across, -down)))


def stubs(
    place: Place, ways: Sequence[Way], places: Mapping[int, Place], labels: Mapping[int, str]
) -> Iterator[Link]:
    """For those of its ways that lead to no place. One with no direction takes a spare side."""
    if not (loose := [way for way in ways if way.to not in places]):
        return
    used = Counter(STEPS[way.direction] for way in ways if way.direction in STEPS)
    others = (places[way.to] for way in ways if way.to in places)
    used.update(side_towards(other.x - place.x, other.y - place.y) for other in others)
    wide, high = HALF_SIZES.get(place.shape, (1, 1))
    for way in loose:
        if not (side := STEPS.get(way.direction)):
            side = min(_SPARE_SIDES, key=used.__getitem__)
            used[side] += 1
        (across, down), reach = side, _STUB / hypot(*side)
        x, y = edge(place, across * wide, down * high)
        link = along(way.exit, ((x, y), (x + round(across * reach), y + round(down * reach))))
        yield link._replace(stub=True, label=label_of(way, labels))


def label_of(way: Way, labels: Mapping[int, str]) -> str:
    return "Out" if way.exit.outside else labels.get(way.to, "")

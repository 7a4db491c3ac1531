"""A map of the rooms that have pins, on the referee's picture or without it."""

from collections.abc import Sequence
from math import dist, sqrt

from delveclock.rules.rooms import Level, Room
from delveclock.views.map.chart import CELL, MARGIN, Chart, Ground, around, marker

_LEAST_SIDE, _SIDE_PER_ROOM = 36 * CELL, 7 * CELL
_SPACING, _SAMPLE = 4 * CELL, 12


def pinned(rooms: Sequence[Room], level: Level) -> Chart:
    pins = [room for room in rooms if room.pin]
    if level.picture:  # its scale must not change as the pins go in
        scale = max(_LEAST_SIDE, _SIDE_PER_ROOM * sqrt(len(rooms))) / max(*level.size, 1)
        size = round(level.size[0] * scale), round(level.size[1] * scale)
        ground = Ground(picture=level.picture, size=size, scale=scale)
    else:
        scale = _SPACING / _usual_gap(pins)
        ground = Ground(scale=scale)
    places = {
        r.id: marker(r, round(r.pin[0] * scale), round(r.pin[1] * scale), "pin") for r in pins
    }
    boxes = [place.boxes[0] for place in places.values()]
    extent = (
        around([*boxes, (0, 0, *ground.size)], CELL) if level.picture else around(boxes, MARGIN)
    )
    return Chart("picture", places, {}, extent, ground)


def _usual_gap(rooms: Sequence[Room]) -> float:
    """From a pin to its nearest neighbour."""
    pins = [*dict.fromkeys(room.pin for room in rooms)]
    gaps = (min((dist(a, b) for b in pins if b != a), default=_SPACING) for a in pins[:_SAMPLE])
    return sorted(gaps)[(min(len(pins), _SAMPLE) - 1) // 2]

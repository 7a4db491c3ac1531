"""A floor plan or a pinned map, with what it lacks sketched in: further rooms, and exits."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product

from delveclock.rules.layout import Layout, Way
from delveclock.rules.rooms import Exit, Room
from delveclock.views.map.chart import CELL, MARGIN, STEPS, Box, Chart, Point, around, marker
from delveclock.views.map.lines import straight, stubs

_REACH, _SPACING, _BLOCK_WIDTH = 5, 2 * CELL, 8


class Sketch:
    def __init__(self, chart: Chart, labels: Mapping[int, str], *, guessing: bool = True) -> None:
        """Unless it is `guessing`, a room with no place of its own is left off."""
        self._chart, self._labels, self._guessing = chart, labels, guessing
        self._places, self._links, self._extent = (
            dict(chart.places),
            dict(chart.links),
            chart.extent,
        )
        self._waiting: set[int] = set()  # in a block below, until an exit joins them on
        self._waited, self._lowest = 0, chart.extent[1] + chart.extent[3] + _SPACING
        self._marked: set[Point] = set()  # the squares that are too near a pin
        for place in chart.places.values():
            if place.shape in ("pin", "dot"):
                self._mark(place.x, place.y)
        self._seen: dict[int, list[Way]] = {}  # the ways between those

    def grow(self, layout: Layout, rooms: Iterable[Room], exits: Iterable[Exit]) -> None:
        places = self._places
        for room in rooms if self._guessing else ():
            if room.id not in places:
                row, column = divmod(self._waited, _BLOCK_WIDTH)
                x = self._chart.extent[0] + MARGIN + column * 3 * CELL
                self._put(room, x, self._lowest + (row + 1) * 3 * CELL)
                self._waiting.add(room.id)
                self._waited += 1
        touched: dict[int, None] = {}
        moved: list[int] = []
        for door in (each for each in exits if each.id not in self._chart.links):
            ends = [room for room in (door.start, door.end) if room in places]
            touched |= dict.fromkeys(ends)
            if len(ends) == 2 and len(anchors := set(ends) - self._waiting) == 1:
                moved += self._join_on(layout, anchors.pop(), door)
            elif len(ends) == 2 and not anchors:
                for end in ends:
                    self._seen.setdefault(end, []).append(layout.way(end, door.id))
        touched |= {way.to: None for n in moved for way in layout.ways(n) if way.to in places}
        for each in (*touched, *moved):
            self._draw_exits(layout, each)

    def chart(self, layout: Layout, spots: Mapping[int, Point]) -> Chart:
        places, links = dict(self._places), dict(self._links)
        waiting = (around(places[room].boxes, 2 * CELL) for room in self._waiting)
        extent = around((self._extent, *waiting))
        return self._chart._replace(places=places, links=links, extent=extent)

    def _join_on(self, layout: Layout, anchor: int, door: Exit) -> list[int]:
        """The room beyond the door, and those that waited on it."""
        moved, onward = [], deque([(anchor, layout.way(anchor, door.id))])
        while onward:
            start, way = onward.popleft()
            if way.to in self._waiting:
                self._waiting.remove(way.to)
                self._put(layout.rooms[way.to], *self._beside(start, way))
                moved.append(way.to)
                onward += ((way.to, each) for each in self._seen.get(way.to, ()))
        return moved

    def _beside(self, start: int, way: Way) -> Point:
        """The nearest clear ground, in the exit's direction if there is any. Or else on a floor."""
        place, ground = self._places[start], self._chart.ground
        steps = _nearby(STEPS.get(way.direction, (0, 0)))
        points = ((place.x + x * _SPACING, place.y + y * _SPACING) for x, y in steps)
        clear = [at for at in points if _square(*at) not in self._marked and at[1] < self._lowest]
        near = around([(place.x, place.y, 0, 0)], (_REACH + 1) * _SPACING)
        floors = [box for box in ground.floors + ground.ovals if _meet(box, near)]
        for x, y in clear:
            if not any(_meet(box, (x - 28, y - 28, 56, 56)) for box in floors):
                return x, y
        return clear[0] if clear else (self._extent[0] + self._extent[2], place.y)

    def _mark(self, x: int, y: int) -> None:
        column, row = _square(x, y)
        self._marked.update(product(range(column - 1, column + 2), range(row - 1, row + 2)))

    def _put(self, room: Room, x: int, y: int) -> None:
        self._places[room.id] = marker(room, x, y, "pin")._replace(
            loose=bool(self._chart.ground.picture)
        )
        if y < self._lowest:
            self._mark(x, y)
            self._extent = around((self._extent, around([(x, y, 0, 0)], MARGIN)))

    def _draw_exits(self, layout: Layout, room: int) -> None:
        places, drawn = self._places, self._chart.links
        ways = [way for way in layout.ways(room) if way.exit.id not in drawn]
        for door in (way.exit for way in ways if way.to in places):
            self._links[door.id] = straight(door, places[door.start], places[door.end])
        for stub in stubs(places[room], ways, places, self._labels):
            self._links[stub.exit.id] = stub


@cache
def _nearby(heading: Point) -> list[Point]:
    def cost(step: Point) -> int:
        onward = step[0] * heading[0] + step[1] * heading[1]
        return step[0] ** 2 + step[1] ** 2 - onward + 20 * (any(heading) and onward <= 0)

    span = range(_REACH, -_REACH - 1, -1)
    return sorted(filter(any, product(span, span)), key=cost)


def _square(x: int, y: int) -> Point:
    return x // _SPACING, y // _SPACING


def _meet(one: Box, other: Box) -> bool:
    return (
        one[0] < other[0] + other[2]
        and other[0] < one[0] + one[2]
        and one[1] < other[1] + other[3]
        and other[1] < one[1] + one[3]
    )

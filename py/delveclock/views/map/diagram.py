"""A map made from the exits alone: a box for each room, and a line for each exit."""

from collections.abc import Container, Iterable, Mapping
from itertools import groupby

from delveclock.rules.layout import Layout, Way
from delveclock.rules.rooms import Exit, Room
from delveclock.views.map.chart import MARGIN, STEPS, Chart, Link, Place, Point, around, marker
from delveclock.views.map.grid import Grid, bounds, with_spots
from delveclock.views.map.lines import along, edge, side_towards, straight, stubs

PITCH = 108, 80  # from one cell to the next
_LONGEST_STRAIGHT = 12  # cells


class Diagram:
    """It grows in play, and draws again only what that has touched."""

    def __init__(self, layout: Layout, rooms: Iterable[Room], labels: Mapping[int, str]) -> None:
        self._grid, self._labels = Grid(layout, {room.id: room for room in rooms}), labels
        self._cells: dict[int, Point] = {}  # as last drawn
        self._places: dict[int, Place] = {}
        self._links: dict[int, Link] = {}
        self._long: dict[int, Exit] = {}  # a room may come to stand in the way of these
        self._touched: set[int] = set()

    def grow(self, layout: Layout, rooms: Iterable[Room], exits: Iterable[Exit]) -> None:
        for room in rooms:
            self._grid.add(room.id)
        for door in exits:
            self._grid.join(door)
            self._touched |= {door.start, door.end}

    def chart(self, layout: Layout, spots: Mapping[int, Point]) -> Chart:
        places, links, cells = self._places, self._links, self._grid.cells
        cells = with_spots(cells, {room: spot for room, spot in spots.items() if room in cells})
        moved = dict(sorted(cells.items() - self._cells.items()))
        for room, (column, row) in moved.items():
            places[room] = marker(layout.rooms[room], column * PITCH[0], row * PITCH[1], "box")
        doors = dict(self._long)
        touched = sorted(moved.keys() | self._touched & cells.keys())
        ways = [way for room in touched for way in layout.ways(room) if way.to in cells]
        doors |= {way.exit.id: way.exit for way in ways}
        self._cells, self._touched, taken = cells, set(), set(cells.values())
        for door in doors.values():
            links[door.id] = self._link(layout, door, taken)
        for room in dict.fromkeys([*touched, *(way.to for way in ways)]):
            for stub in stubs(places[room], layout.ways(room), places, self._labels):
                links[stub.exit.id] = stub
        west, north, east, south = bounds(taken)
        corners = (
            (west * PITCH[0], north * PITCH[1], 0, 0),
            (east * PITCH[0], south * PITCH[1], 0, 0),
        )
        return Chart("diagram", dict(places), dict(links), around(corners, MARGIN + 24))

    def _link(self, layout: Layout, door: Exit, taken: Container[Point]) -> Link:
        start, end = self._cells[door.start], self._cells[door.end]
        across, down = end[0] - start[0], end[1] - start[1]
        towards = side_towards(across, down)
        side, steps = STEPS.get(door.direction, towards), max(abs(across), abs(down))
        if steps > 1:
            self._long[door.id] = door
        first, last = self._places[door.start], self._places[door.end]
        passed = (
            (round(start[0] + across * n / steps / 3), round(start[1] + down * n / steps / 3))
            for n in range(3 * steps)
        )
        is_clear = steps <= _LONGEST_STRAIGHT and (
            steps == 1 or not any(at in taken and at not in (start, end) for at in passed)
        )
        if is_clear and side == towards:
            return straight(door, first, last)
        back = -side[0], -side[1]
        if door.direction not in STEPS:
            side = _free_side(layout.ways(door.start), start, end, taken)
            back = _free_side(layout.ways(door.end), end, start, taken)
        ends = edge(first, *_scaled(side)), edge(last, *_scaled(back))
        line = ends[0], *map(_scaled, _between_rooms(start, end, side, back)), ends[1]
        return along(door, [point for point, _ in groupby(line)])


def _scaled(half_cells: Point) -> Point:
    return half_cells[0] * PITCH[0] // 2, half_cells[1] * PITCH[1] // 2


def _free_side(ways: Iterable[Way], cell: Point, goal: Point, taken: Container[Point]) -> Point:
    """The one that best faces the goal, of those where no other exit's sign is likely to be."""
    used = {STEPS.get(way.direction) for way in ways}

    def cost(side: Point) -> tuple[bool, int]:
        is_busy = side in used or (cell[0] + side[0], cell[1] + side[1]) in taken
        return is_busy, side[0] * (cell[0] - goal[0]) + side[1] * (cell[1] - goal[1])

    return min(((0, 1), (1, 0), (0, -1), (-1, 0)), key=cost)


def _between_rooms(start: Point, end: Point, side: Point, back: Point) -> list[Point]:
    """In half cells, from that side of one to that of the other, by the gaps: the odd numbers."""
    out = 2 * start[0] + side[0], 2 * start[1] + side[1]
    in_ = 2 * end[0] + back[0], 2 * end[1] + back[1]
    if (side[0] and out[0] == in_[0]) or (side[1] and out[1] == in_[1]):
        return [out, in_]
    first = _corner(out, in_)
    last = _corner(in_, first)
    return [out, first, (last[0], first[1]), last, in_]


def _corner(gap: Point, towards: Point) -> Point:
    x, y = (n if n % 2 else n + (1 if to > n else -1) for n, to in zip(gap, towards, strict=True))
    return x, y

"""Gives each room of a diagram a cell of its own.

Exits are taken in order, and each puts a room beside one that has its cell already. So a further
exit moves nothing but what it joins on. Rooms that are joined only to each other lie below as
islands, and below those is a block of the rooms that have no exit.
"""

from collections import deque
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from itertools import count, product
from math import isqrt

from delveclock.rules.layout import Layout
from delveclock.rules.rooms import OPPOSITE, Exit
from delveclock.views.map.chart import STEPS, Point

_SIDES = (1, 0), (0, 1), (0, -1), (-1, 0)
_NEAR = 3  # cells to search around, before striking out in a line
_RINGS = sorted(
    product(range(_NEAR, -_NEAR - 1, -1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2
)[1:]


def _outward(cell: Point) -> Iterator[Point]:
    yield from ((cell[0] + across, cell[1] + down) for across, down in _RINGS)
    yield from ((cell[0] + n, cell[1] - n // 2) for n in count(_NEAR + 1))


def with_spots(cells: Mapping[int, Point], spots: Mapping[int, Point]) -> dict[int, Point]:
    """A dragged room has its spot, and whatever was there steps aside."""
    placed = {**cells, **spots}
    if len(taken := set(placed.values())) < len(placed):
        owners = {cell: room for room, cell in spots.items()}
        for room, cell in placed.items():
            if owners.get(cell, room) != room:
                placed[room] = next(each for each in _outward(cell) if each not in taken)
                taken.add(placed[room])
    return placed


class Grid:
    def __init__(self, layout: Layout, rooms: Collection[int]) -> None:
        self.cells: dict[int, Point] = {}
        self._taken: set[Point] = set()
        self._exits: dict[int, list[Exit]] = {room: [] for room in rooms}
        self._loose: dict[int, tuple[int, ...]] = {}  # each room's island, until it is joined on
        self._headings: dict[int, Point] = {}
        self._block_top = 1 << 30
        exits = [e for e in layout.exits.values() if e.start in rooms and e.end in rooms]
        self._shelve(self._islands(exits))
        spots = {n: (spot[0], spot[1]) for n in rooms if (spot := layout.rooms[n].spot)}
        self.cells = with_spots(self.cells, spots)
        self._taken = set(self.cells.values())
        self._loose = {n: isle for n, isle in self._loose.items() if spots.keys().isdisjoint(isle)}
        waiting = [room for room in rooms if room not in self.cells]
        self._block_left = min((x for x, _ in self._taken), default=0)
        self._block_top = max((y for _, y in self._taken), default=0) + 2
        self._block_width, self._waited = max(4, isqrt(len(waiting))), 0
        for room in waiting:
            self.add(room)

    def add(self, room: int) -> None:
        """It waits in the block, and leaves a gap there when it goes."""
        row, column = divmod(self._waited, self._block_width)
        self.cells[room] = self._block_left + column, self._block_top + row
        self._exits[room], self._loose[room] = [], (room,)
        self._waited += 1

    def join(self, door: Exit) -> None:
        """An exit that was added in play."""
        start, end = door.start, door.end
        if start not in self.cells or end not in self.cells:
            return
        if start in self._loose and end in self._loose:
            for room in self._loose[start]:
                del self._loose[room]
            if self.cells[start][1] >= self._block_top:
                self._put(start, self._clearing())
        for room in self._loose.get(start) or self._loose.get(end) or ():
            self._taken.discard(self.cells.pop(room))
            del self._loose[room]
        self._follow(door)

    def _islands(self, exits: list[Exit]) -> Iterator[dict[int, Point]]:
        """The first is the one that the first exit belongs to."""
        for door in exits:
            if not self.cells:
                self._put(door.start, (0, 0))
            self._follow(door)
        done: set[int] = set()
        for door in exits:
            if not self.cells and door.start not in done:
                self._put(door.start, (0, 0))
                self._spread(door.start)
            if island := self.cells:
                done.update(island)
                self.cells, self._taken = {}, set()
                yield island

    def _shelve(self, islands: Iterable[dict[int, Point]]) -> None:
        cells, *others = [*islands] or [{}]
        left, _, right, bottom = bounds(cells.values())
        right, x, top = max(right, left + 2 * isqrt(len(others)) + 4), left, bottom + 2
        for island in others:
            west, north, east, south = bounds(island.values())
            if x > left and x + east - west > right:
                x, top = left, bottom + 2
            cells |= {n: (x + at[0] - west, top + at[1] - north) for n, at in island.items()}
            self._loose |= dict.fromkeys(island, tuple(island))
            x, bottom = x + east - west + 2, max(bottom, top + south - north)
        self.cells = cells

    def _follow(self, door: Exit) -> None:
        self._exits[door.start].append(door)
        self._exits[door.end].append(door)
        if placed := self._step(door):
            self._spread(placed)

    def _spread(self, room: int) -> None:
        """On through the exits that were waiting for one of their rooms to have a cell."""
        rooms = deque([room])
        while rooms:
            rooms += filter(None, map(self._step, self._exits[rooms.popleft()]))

    def _step(self, door: Exit) -> int:
        """The room that it placed, if it placed one."""
        start, end, direction = door.start, door.end, door.direction
        if (start in self.cells) == (end in self.cells):
            return 0
        if end in self.cells:
            start, end, direction = end, start, OPPOSITE[direction]
        (x, y), step, ahead = self.cells[start], STEPS.get(direction), self._headings.get(start)
        if not step and ahead and self._is_free((x + ahead[0], y + ahead[1])):
            step = ahead  # straight on leaves the most room for what the compass asks later
        elif step:
            self._headings[end] = step
        self._put(end, self._beside((x, y), step))
        return end

    def _beside(self, cell: Point, step: Point | None) -> Point:
        (x, y), taken = cell, self._taken
        if step:
            ray = ((x + n * step[0], y + n * step[1]) for n in count(1))
            if (free := next(at for at in ray if at not in taken))[1] < self._block_top:
                return free
        if sides := [at for across, down in _SIDES if self._is_free(at := (x + across, y + down))]:
            return min(sides, key=lambda at: 3 * _crowding(at, taken) + max(map(abs, at)))
        return next(filter(self._is_free, _outward(cell)))

    def _clearing(self) -> Point:
        """For a room that starts afresh, just above the block."""
        row = ((x, self._block_top - 2) for x in count(self._block_left))
        return next(at for at in row if at not in self._taken and not _crowding(at, self._taken))

    def _is_free(self, cell: Point) -> bool:
        return cell not in self._taken and cell[1] < self._block_top - 1

    def _put(self, room: int, cell: Point) -> None:
        self.cells[room] = cell
        self._taken.add(cell)


def _crowding(cell: Point, taken: Container[Point]) -> int:
    return sum((cell[0] + across, cell[1] + down) in taken for across, down in _SIDES)


def bounds(cells: Collection[Point]) -> tuple[int, int, int, int]:
    columns, rows = zip(*cells or [(0, 0)], strict=True)
    return min(columns), min(rows), max(columns), max(rows)

"""The players' map. What they know is first copied into a dungeon of its own, and that is drawn.

The copy is numbered in the order of their visits, and measured from the first room that they saw.
So nothing in the chart can depend on the rest of the real one.
"""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import Explored
from delveclock.rules.layout import Layout, Way, layout_of
from delveclock.rules.public_rooms import name_told
from delveclock.rules.rooms import Direction, Door, Exit, Level, Room
from delveclock.views.map.chart import CELL, Box, Chart, Point, around
from delveclock.views.map.plan import contacts, doorway_of, floors_of, place_of
from delveclock.views.map.referee import draft

_LEAST, _MOST = (300, 240), (560, 480)  # in view at once
_MANY = 80  # rooms and passages of a plan, beyond which the view keeps close to the party
_CLOSE, _REACH = (480, 440), (24, 18)  # that view, and the cells each way that are drawn for it
_TRIM = 24  # their stubs have no words to leave room for


class KnownMap(NamedTuple):
    chart: Chart
    explored: Explored  # by the chart's own ids
    here: int
    view: Box


def known_map(dungeon: Dungeon, explored: Explored, here: Room) -> KnownMap:
    """Of the level that the party is on."""
    layout, level = layout_of(dungeon, explored), dungeon.level_of(here)
    visited = (layout.rooms.get(each) for each in dict.fromkeys((*explored.visited, here.id)))
    rooms = [room for room in visited if room and dungeon.level_of(room) == level]
    numbers = {room.id: number for number, room in enumerate(rooms, 1)}
    if is_vast := bool(here.plan) and len(rooms) > _MANY:
        rooms = _near(here, rooms)
        numbers = {room.id: numbers[room.id] for room in rooms}
    corner = next((room.plan[:2] for room in rooms if room.plan), (0, 0))
    first_pin, shown = next((room.pin for room in rooms if room.pin), (0, 0)), set(explored.shown)
    copies = [
        Room(
            numbers[room.id],
            name=name_told(room, dungeon) if room.id in shown else "",
            passage=room.passage,
            plan=tuple(n - corner[at % 4] if at % 4 < 2 else n for at, n in enumerate(room.plan)),
            round=room.round,
            pin=_from(first_pin, room.pin),
        )
        for room in rooms
    ]
    seen = sorted(_exits(dungeon, explored, numbers, corner))
    exits = [each.exit(number) for number, each in enumerate(seen, 1)]
    known = Layout(copies, exits)
    chart = draft(known, copies, Level(0), {}, pinning=False).chart(known, {})
    marks = Explored(tuple(numbers.values()), found=tuple(e.id for e in exits if e.secret))
    party = chart.places[numbers[here.id]]
    extent = around([chart.extent], -_TRIM)
    if is_vast:
        extent = party.x - _CLOSE[0] // 2, party.y - _CLOSE[1] // 2, *_CLOSE
    return KnownMap(chart, marks, party.id, _view(extent, (party.x, party.y)))


def _near(here: Room, rooms: list[Room]) -> list[Room]:
    """Those that any shape of screen could show. The rest would only slow each move."""
    middle, (across, down) = place_of(here), _REACH
    x, y = middle.x // CELL, middle.y // CELL

    def is_near(plan: tuple[int, ...]) -> bool:
        for at in range(0, len(plan), 4):
            left, top, width, height = plan[at : at + 4]
            if -across - width < left - x < across and -down - height < top - y < down:
                return True
        return not plan

    return [room for room in rooms if room is here or is_near(room.plan)]


def _from(origin: tuple[int, ...], point: tuple[int, ...]) -> tuple[int, ...]:
    return point and (point[0] - origin[0], point[1] - origin[1])


class _Seen(NamedTuple):
    """An exit as they know it. It sorts so that each room is placed by the way that they came."""

    is_stub: bool
    later: int
    secret: bool
    added: int
    since: int  # visits from the earlier room to the later
    direction: Direction
    door: Door
    look: Literal["", "stairs", "bars"]
    at: tuple[int, ...]

    def exit(self, number: int) -> Exit:
        ends = (self.later, 0) if self.is_stub else (self.later - self.since, self.later)
        return Exit(
            number, *ends, self.direction, "", self.door, self.secret, look=self.look, at=self.at
        )


def _exits(
    dungeon: Dungeon, explored: Explored, numbers: Mapping[int, int], corner: tuple[int, ...]
) -> Iterator[_Seen]:
    layout = layout_of(dungeon, explored)
    added = {door.id: order for order, door in enumerate(explored.exits, 1)}
    for room, number in numbers.items():
        for way in layout.ways(room):
            door, beyond = way.exit, numbers.get(way.to, 0)
            # From its far end, a one-way exit is only seen by those who came through it.
            if explored.knows_of(door) and (beyond > number if beyond else way.allowed):
                yield _Seen(
                    not beyond,
                    beyond or number,
                    door.secret,
                    added.get(door.id, 0) if beyond else 0,
                    beyond and beyond - number,
                    way.direction,
                    "door" if door.door else "",
                    door.look,
                    _from(corner, door.at[:2] if beyond else _opening(dungeon, layout, room, way)),
                )


def _opening(dungeon: Dungeon, layout: Layout, room: int, way: Way) -> tuple[int, ...]:
    """A stub's cell. Where two floors abut, it is the one cell that is seen through the gap."""
    here, beyond = layout.rooms[room], layout.rooms.get(way.to)
    if not here.plan:
        return ()
    if way.exit.at:
        return doorway_of(here, way)
    if not beyond or dungeon.level_of(beyond) != dungeon.level_of(here):
        return ()
    floors = [(each.id, box) for each in (here, beyond) for box in floors_of(each)]
    for (across, down), (x, y, width, height) in contacts(floors).get((room, way.to), ()):
        return (x + width // 2 + across) // CELL, (y + height // 2 + down) // CELL
    return ()


def _view(extent: Box, party: Point) -> Box:
    """All of it while that can be read across a room, and then the part around the party."""
    spans = []
    for start, length, at, least, most in zip(
        extent, extent[2:], party, _LEAST, _MOST, strict=False
    ):
        span = min(max(length, least), most)
        near = min(max(at - span // 2, start), start + length - span)
        spans.append((near if span < length else start + (length - span) // 2, span))
    (x, width), (y, height) = spans
    return x, y, width, height

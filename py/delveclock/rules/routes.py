"""Finding the way: on through passages, to a room, and out."""

from collections.abc import Iterator, Set
from heapq import heappop, heappush

from delveclock.rules.costs import FEET_PER_ROOM
from delveclock.rules.explored import Explored
from delveclock.rules.layout import Layout, Way
from delveclock.rules.rooms import Room


def _has_feature(room: Room, explored: Explored) -> bool:
    untold = (room.aloud or room.text) and room.id not in explored.been_to
    return bool(untold or any(each.number for each in explored.denizens(room)))


def onward(layout: Layout, explored: Explored, way: Way) -> list[Way]:
    """This way, and on through passages until there is a choice, or a feature to describe."""
    ways, passed = [way], set[int]()
    while (room := layout.rooms[way.to]).passage and room.id not in passed:
        passed.add(room.id)
        others = [each for each in layout.ways(room.id) if each.exit is not way.exit]
        if len(others) != 1 or room.entrance or _has_feature(room, explored):
            break
        if not ((way := others[0]).to and way.allowed and explored.can_use(way.exit)):
            break
        ways.append(way)
    return ways


def route(layout: Layout, explored: Explored, start: int, goal: int) -> list[Way] | None:
    """By visited rooms, found exits and opened doors. The goal may be one tap beyond those."""
    return _nearest(layout, explored, start, {goal}, venturing=goal not in explored.been_to)


def way_out(layout: Layout, explored: Explored, start: int) -> list[Way] | None:
    """To the nearest visited entrance, or visited room with a known way outside."""
    goals = {room.id for room in layout.entrances}
    goals |= {each.start for each in layout.outward if explored.can_use(each)}
    return _nearest(layout, explored, start, goals & explored.been_to, venturing=False)


def within_reach(layout: Layout, explored: Explored, start: int) -> set[int]:
    """Every room to which there is a route."""
    return set(_spreading(layout, explored, start, {}, venturing=True))


def _nearest(
    layout: Layout, explored: Explored, start: int, goals: Set[int], *, venturing: bool
) -> list[Way] | None:
    came_by: dict[int, tuple[int, Way]] = {}
    for here in _spreading(layout, explored, start, came_by, venturing=venturing):
        if here in goals:
            return [*_back_from(here, came_by)][::-1]
    return None


def _spreading(
    layout: Layout,
    explored: Explored,
    start: int,
    came_by: dict[int, tuple[int, Way]],
    *,
    venturing: bool,
) -> Iterator[int]:
    """The rooms that can be reached, nearest first. It notes how in `came_by`."""
    been_to, rooms, frontier = explored.been_to, layout.rooms, [(0, start)]
    while frontier:
        feet, here = heappop(frontier)
        yield here
        is_known = here in been_to or here == start
        ways = layout.ways(here) if is_known else onward(layout, explored, came_by[here][1])[1:2]
        for way in ways:
            # What a room costs does not depend on the door, so the first way to it is the best.
            if (to := way.to) in came_by or to in (0, start):
                continue
            may_enter = is_known if to in been_to else venturing
            if may_enter and way.allowed and explored.can_use(way.exit):
                came_by[to], room = (here, way), rooms[to]
                heappush(frontier, (feet + (room.feet if room.passage else FEET_PER_ROOM), to))


def _back_from(room_id: int, came_by: dict[int, tuple[int, Way]]) -> Iterator[Way]:
    while room_id in came_by:
        room_id, way = came_by[room_id]
        yield way

"""A floor plan: floors, the doorways between them, and a wall wherever two only abut."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from delveclock.rules.layout import Layout, Way
from delveclock.rules.rooms import Room
from delveclock.views.map.chart import (
    CELL,
    STEPS,
    Box,
    Chart,
    Ground,
    Link,
    Place,
    Point,
    Shape,
    around,
)
from delveclock.views.map.lines import angle_of, label_of

Contacts = dict[tuple[int, int], list[tuple[Point, Box]]]
_MARGIN = 3 * CELL


def floors_of(room: Room) -> tuple[Box, ...]:
    numbers = iter([n * CELL for n in room.plan])
    return tuple(zip(numbers, numbers, numbers, numbers, strict=True))


def doorway_of(room: Room, way: Way) -> tuple[int, ...]:
    """Of an exit that leaves the map. An exit between levels may have a cell on only one."""
    cells = way.exit.at[:2], way.exit.at[2:]
    at = cells[0] if room.id == way.exit.start else cells[1] or cells[0]
    is_near = at and any(_holds(around([box], CELL), _cell(at)) for box in floors_of(room))
    return at if is_near else ()


def floor_plan(layout: Layout, rooms: Sequence[Room], labels: Mapping[int, str]) -> Chart:
    """`labels` has the rooms of other levels."""
    places = {room.id: place_of(room) for room in rooms if room.plan}
    doors: dict[int, tuple[int, Way, Box | None]] = {}
    for room in places:
        for way in layout.ways(room):
            if way.exit.start == room or way.to not in places:
                at = way.exit.at[:2] if way.to in places else doorway_of(layout.rooms[room], way)
                doors[way.exit.id] = room, way, _cell(at) if at else None
    # A doorway is known by its exit's id, made negative.
    floors = [(room, box) for room, place in places.items() for box in place.boxes]
    cells = [
        (-door, cell)
        for door, (room, _, cell) in doors.items()
        if cell and not any(_holds(box, cell) for box in places[room].boxes)
    ]
    touching, doorways = contacts(floors + cells), {-door for door, _ in cells}
    links, throats, open_ = {}, [], set[tuple[int, int]]()
    for door, (room, way, cell) in doors.items():
        beyond = -door if cell else way.to
        met = touching.get((room, beyond))
        if not (cell or met):
            continue  # it is sketched in as a line
        side, gap = met[0] if met else (STEPS.get(way.direction, (0, 1)), (0, 0, 0, 0))
        x, y, width, height = cell or gap
        x, y, is_stub = x + width // 2, y + height // 2, way.to not in places
        label = label_of(way, labels) * is_stub
        links[door] = Link(way.exit, x, y, angle_of(*side), (), door in doorways, is_stub, label)
        open_ |= {(room, beyond), (beyond, room), (way.to, beyond), (beyond, way.to)}
        ends = (places[end] for end in (room, way.to) if end in places)
        throats += [_throat(end, x, y) for end in ends if end.shape == "oval"]
    ground = Ground(
        (
            *(b for room, b in floors if places[room].shape != "oval"),
            *dict(cells).values(),
            *throats,
        ),
        tuple(place.boxes[0] for place in places.values() if place.shape == "oval"),
        tuple(
            gap
            for pair, met in touching.items()
            if pair[0] < pair[1] and pair not in open_
            for _, gap in met
        ),
    )
    return Chart("plan", places, links, around((b for _, b in floors + cells), _MARGIN), ground)


def contacts(floors: Iterable[tuple[int, Box]]) -> Contacts:
    """For each two owners: the edges that they share, and on which side of the first each is."""
    lines: dict[tuple[bool, int], tuple[list[tuple[int, int, int]], ...]]
    lines = defaultdict(lambda: ([], []))
    for owner, (x, y, width, height) in floors:
        lines[True, x + width][0].append((y, y + height, owner))
        lines[True, x][1].append((y, y + height, owner))
        lines[False, y + height][0].append((x, x + width, owner))
        lines[False, y][1].append((x, x + width, owner))
    found: Contacts = {}
    for (upright, at), (before, after) in lines.items():
        for first, second, low, high in _overlaps(sorted(before), sorted(after)):
            gap = (at, low, 0, high - low) if upright else (low, at, high - low, 0)
            found.setdefault((first, second), []).append(((1, 0) if upright else (0, 1), gap))
            found.setdefault((second, first), []).append(((-1, 0) if upright else (0, -1), gap))
    return found


def _overlaps(
    before: list[tuple[int, int, int]], after: list[tuple[int, int, int]]
) -> Iterator[tuple[int, int, int, int]]:
    while before and after:
        (low, high, first), (other_low, other_high, second) = before[-1], after[-1]
        if first != second and max(low, other_low) < min(high, other_high):
            yield first, second, max(low, other_low), min(high, other_high)
        (before if low > other_low else after).pop()


def place_of(room: Room) -> Place:
    boxes = (around(floors_of(room)),) if room.round else floors_of(room)
    boxes = tuple(sorted(boxes, key=lambda box: (-min(box[2:]), -box[2] * box[3])))
    x, y, width, height = boxes[0]
    middle = x + width // 2, y + height // 2
    shape: Shape = "oval" if room.round else "floor"
    return Place(room.id, *middle, shape, boxes, room.key, room.name, room.passage)


def _cell(at: tuple[int, ...]) -> Box:
    return at[0] * CELL, at[1] * CELL, CELL, CELL


def _holds(box: Box, cell: Box) -> bool:
    return box[0] <= cell[0] < box[0] + box[2] and box[1] <= cell[1] < box[1] + box[3]


def _throat(oval: Place, x: int, y: int) -> Box:
    """From a door to the middle of a round room, since the curve falls short of the door."""
    left, _, width, _ = oval.boxes[0]
    if left < x < left + width:
        return x - CELL // 2, min(y, oval.y), CELL, abs(y - oval.y)
    return min(x, oval.x), y - CELL // 2, abs(x - oval.x), CELL

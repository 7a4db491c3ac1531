"""A level's map as plain values, in units that are about a pixel at a comfortable zoom."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from delveclock.rules.rooms import COMPASS, Exit, Room

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # x, y, width and height
Shape = Literal["floor", "oval", "box", "pin", "dot"]

CELL = 20  # of a floor plan
MARGIN = 64  # leaves room for a stub and its words
_STEPS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
STEPS: dict[str, Point] = dict(zip(COMPASS, _STEPS, strict=True))
HALF_SIZES: dict[Shape, Point] = {"box": (38, 24), "pin": (16, 16), "dot": (6, 6)}


class Place(NamedTuple):
    """A room. Its key is written at `x` and `y`."""

    id: int
    x: int
    y: int
    shape: Shape
    boxes: tuple[Box, ...]  # the key is in the middle of the first
    key: str
    name: str
    passage: bool
    loose: bool = False  # on a picture, where its place is only a guess


class Link(NamedTuple):
    """An exit. Its sign is at `x` and `y`, and faces the way that it leads."""

    exit: Exit
    x: int
    y: int
    angle: int  # in degrees, clockwise from east
    line: tuple[Point, ...] = ()
    doorway: bool = False  # it has a cell of the floor plan to itself
    stub: bool = False  # its far side is not on this map
    label: str = ""  # where a stub leads


class Ground(NamedTuple):
    """What lies under the rooms, and never changes in play."""

    floors: tuple[Box, ...] = ()
    ovals: tuple[Box, ...] = ()
    walls: tuple[Box, ...] = ()  # of no thickness, between floors that abut
    picture: str = ""
    size: Point = (0, 0)  # of the picture, in the map's units
    scale: float = 1  # the map's units to one of its pixels


class Chart(NamedTuple):
    kind: Literal["plan", "picture", "diagram"]
    places: Mapping[int, Place]
    links: Mapping[int, Link]
    extent: Box
    ground: Ground = Ground()


def marker(room: Room, x: int, y: int, shape: Shape) -> Place:
    """For a room whose floor is not known."""
    shape = "dot" if room.passage else shape
    across, down = HALF_SIZES[shape]
    box = x - across, y - down, 2 * across, 2 * down
    return Place(room.id, x, y, shape, (box,), room.key, room.name, room.passage)


def around(boxes: Iterable[Box], margin: int = 0) -> Box:
    corners = [(x, y, x + width, y + height) for x, y, width, height in boxes] or [(0, 0, 0, 0)]
    lefts, tops, rights, bottoms = zip(*corners, strict=True)
    x, y = min(lefts) - margin, min(tops) - margin
    return x, y, max(rights) + margin - x, max(bottoms) + margin - y

"""A level's picture, and the pins that put its rooms on it."""

from dataclasses import replace

from delveclock.authoring.keys import keys_on, rooms_by_level
from delveclock.authoring.rooms import (
    room_in,
    with_new_room,
    with_room_changed,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.ids import unused_id
from delveclock.rules.rooms import Level, Room

Point = tuple[int, ...]


def level_in(dungeon: Dungeon, level_id: int) -> Level:
    """0 is the first. A dungeon with none has one all the same, whose id is 0."""
    for level in dungeon.levels or [Level(0)]:
        if level_id in (0, level.id):
            return level
    raise RuleError("That level is no longer in the dungeon.")


def rooms_to_pin(dungeon: Dungeon, level: Level) -> list[Room]:
    return [room for room in rooms_by_level(dungeon)[level.id] if not room.passage]


def next_to_pin(rooms: list[Room], after: int = 0) -> Room | None:
    """The first with no pin, after the room of that id."""
    start = next((at for at, room in enumerate(rooms, 1) if room.id == after), 0)
    return next((room for room in rooms[start:] if not room.pin), None)


def with_picture(dungeon: Dungeon, level_id: int, picture: str, size: Point) -> Dungeon:
    """The pins keep their places in proportion."""
    old = level_in(dungeon, level_id)
    pins = {room.id: room.pin for room in rooms_by_level(dungeon)[old.id] if room.pin}
    # Pins may have come with no size. They are then taken to be for this picture, if they fit it.
    reach = max(
        [1, *(n / side for pin in pins.values() for n, side in zip(pin, size, strict=True))]
    )
    was = old.size or [side * reach for side in size]

    def moved(pin: Point) -> Point:
        scaled = (int((n + 0.5) * new / side) for n, new, side in zip(pin, size, was, strict=True))
        return _within(tuple(scaled), size)

    rooms = (replace(r, pin=moved(r.pin)) if r.id in pins else r for r in dungeon.rooms)
    level = replace(old, id=old.id or unused_id(dungeon), picture=picture, size=size)
    return _with_level(replace(dungeon, rooms=tuple(rooms)), level)


def without_picture(dungeon: Dungeon, level_id: int) -> Dungeon:
    """The pins stay, and so does the size that they go by, for the next picture."""
    level = _pictured(dungeon, level_id)
    size = level.size if any(room.pin for room in rooms_by_level(dungeon)[level.id]) else ()
    return _with_level(dungeon, replace(level, picture="", size=size))


def with_pin(dungeon: Dungeon, room_id: int, point: Point) -> Dungeon:
    level = _pictured(dungeon, dungeon.level_of(room_in(dungeon, room_id)))
    return with_room_changed(dungeon, room_id, pin=_within(point, level.size))


def next_key(dungeon: Dungeon, level_id: int) -> str:
    """The one after the level's last or, if it has none, after the dungeon's."""
    rooms = (*dungeon.rooms, *rooms_by_level(dungeon)[level_id])
    last = next((room.key for room in reversed(rooms) if room.key), "")
    return keys_on(dungeon, level_id).free_after(last)


def with_next_room(dungeon: Dungeon, level_id: int) -> tuple[Dungeon, Room]:
    return with_new_room(dungeon, next_key(dungeon, level_id), level_id)


def nudged(level: Level, pin: Point, across: int, down: int) -> Point:
    """By so many hundredths of the picture. With no pin yet, it starts in the middle."""
    if not pin:
        return point_at(level, 50, 50)
    steps = (by * max(side // 100, 1) for by, side in zip((across, down), level.size, strict=True))
    return tuple(n + step for n, step in zip(pin, steps, strict=True))


def point_at(level: Level, across: float, down: float) -> Point:
    """From percentages of its picture."""
    return round(level.size[0] * across / 100), round(level.size[1] * down / 100)


def percentages(level: Level, point: Point) -> list[int]:
    return [round(100 * n / side) for n, side in zip(point, level.size, strict=True)]


def _within(point: Point, size: Point) -> Point:
    return tuple(min(max(n, 0), side - 1) for n, side in zip(point, size, strict=True))


def _pictured(dungeon: Dungeon, level_id: int) -> Level:
    if not (level := level_in(dungeon, level_id)).picture:
        raise RuleError("That level no longer has a picture.")
    return level


def _with_level(dungeon: Dungeon, level: Level) -> Dungeon:
    levels = tuple(level if each.id == level.id else each for each in dungeon.levels)
    return replace(dungeon, levels=levels or (level,))

"""Joining rooms, and changing an exit from either of its sides."""

from dataclasses import replace
from typing import Any

from delveclock.authoring.exit_line import Written, read_exits
from delveclock.authoring.keys import keys_on
from delveclock.authoring.rooms import room_in, with_new_room
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.ids import unused_id
from delveclock.rules.rooms import OPPOSITE, Direction, Exit, Room


def seen_from(door: Exit, room_id: int) -> Exit:
    """The same exit, starting in this room. If it is one-way, it now runs the other way."""
    if door.start == room_id:
        return door
    direction, at = OPPOSITE[door.direction], door.at[2:] + door.at[:2]
    return replace(door, start=room_id, end=door.start, direction=direction, at=at)


def with_exit_changed(dungeon: Dungeon, door: Exit, room_id: int, /, **fields: Any) -> Dungeon:
    """The fields are as seen from this room. The exit turns round only if they need it to."""
    was = seen_from(door, room_id)
    new = replace(was, **fields)
    if new.end != was.end:
        new = replace(new, at=new.at[:2], outside=new.outside and not new.end)
    elif not fields.get("one_way"):
        new = seen_from(new, door.start)
    return replace(dungeon, exits=tuple(new if e.id == door.id else e for e in dungeon.exits))


def exit_between(dungeon: Dungeon, one: int, other: int) -> Exit | None:
    return next((e for e in dungeon.exits if {e.start, e.end} == {one, other}), None)


def joined(dungeon: Dungeon, start: int, end: int) -> Dungeon:
    """By an open way, which leads up or down if they are on different levels."""
    levels = [level.id for level in dungeon.levels] or [0]
    here, there = (levels.index(dungeon.level_of(room_in(dungeon, n))) for n in (start, end))
    direction: Direction = "" if here == there else "down" if here < there else "up"
    return replace(dungeon, exits=(*dungeon.exits, Exit(unused_id(dungeon), start, end, direction)))


def led_to(dungeon: Dungeon, door: Exit, room_id: int, key: str) -> Dungeon:
    """With no key, it leads nowhere yet."""
    room, direction = room_in(dungeon, room_id), seen_from(door, room_id).direction
    dungeon, end = _reaching(dungeon, room, key.strip(), direction)
    return with_exit_changed(dungeon, door, room_id, end=end, outside=False)


def exits_typed(dungeon: Dungeon, room: Room, line: str) -> list[Written]:
    """Among rooms keyed E4, E5 is a key even before there is such a room."""
    keys, series = keys_on(dungeon, dungeon.level_of(room)), _series(room.key)
    written = read_exits(line, lambda key: keys.room(key) or "" != series == _series(key) != key)
    cased = str.upper if room.key[:1].isupper() and room.key == room.key.upper() else str
    return [each._replace(key=cased(each.key)) for each in written]


def _series(key: str) -> str:
    return key.rstrip("0123456789").casefold() if key[-1:].isdigit() else ""


def with_exits_typed(dungeon: Dungeon, room_id: int, line: str) -> Dungeon:
    """A key that is not there makes that room. An exit that is there already is not made twice."""
    room = room_in(dungeon, room_id)
    for written in exits_typed(dungeon, room, line):
        dungeon, end = _reaching(dungeon, room, written.key, written.direction)
        if door := _same_exit(dungeon, room_id, end, written):
            # What is written from both sides leads both ways.
            fields = {"one_way": door.one_way and door.start == room_id} | written.fields
            fields |= {"end": end} if end else {}
            dungeon = with_exit_changed(dungeon, door, room_id, **fields)
        else:
            new = Exit(unused_id(dungeon), room_id, end, **written.fields)
            dungeon = replace(dungeon, exits=(*dungeon.exits, new))
    return dungeon


def _reaching(dungeon: Dungeon, room: Room, key: str, direction: Direction) -> tuple[Dungeon, int]:
    if not key:
        return dungeon, 0
    keys = keys_on(dungeon, dungeon.level_of(room))
    if not (end := keys.room(key, direction)):
        level = keys.level_towards(direction)
        dungeon, end = with_new_room(dungeon, key, level, room if level == keys.level else None)
    if end.id == room.id:
        raise RuleError(f"An exit cannot lead from {room.key} to itself.")
    return dungeon, end.id


def _same_exit(dungeon: Dungeon, room_id: int, end: int, written: Written) -> Exit | None:
    """One to the same place that points no other way, or a loose end that points this way."""
    outside, direction = written.fields.get("outside", False), written.direction
    loose = None
    for door in dungeon.exits:
        if room_id in (door.start, door.end):
            seen = seen_from(door, room_id)
            agrees = seen.direction == direction or not (seen.direction and direction)
            if (end or outside) and (seen.end, seen.outside) == (end, outside) and agrees:
                return door
            is_loose = not (end or outside) or not (seen.end or seen.outside)
            if direction and seen.direction == direction and is_loose:
                loose = loose or door
    return loose

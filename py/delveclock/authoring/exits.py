"""Joining rooms, and changing an exit from either of its sides."""

from dataclasses import replace
from typing import Any

from delveclock.authoring.exit_line import Written, read_exit, split_exits
from delveclock.authoring.keys import keys_on
from delveclock.authoring.rooms import room_in, with_new_room
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import LimitError, RuleError
from delveclock.rules.ids import unused_id
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import Direction, Exit, Room

LONGEST_LINE, MOST_IN_A_LINE = 1_000, 30


def seen_from(door: Exit, room_id: int) -> Exit:
    return door if door.start == room_id else door.turned()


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
    if len(line) > LONGEST_LINE:
        raise LimitError(f"Keep a line of exits to {LONGEST_LINE:,} characters.")
    keys, series = keys_on(dungeon, dungeon.level_of(room)), _series(room.key)

    def is_key(key: str) -> object:
        is_next = "" != series == _series(key) != key
        return keys.room(key) or is_next or keys.named.get(key.casefold(), room.key) != room.key

    if len(clauses := list(split_exits(line, is_key))) > MOST_IN_A_LINE:
        raise LimitError(f"A line holds at most {MOST_IN_A_LINE} exits.")
    cased = str.upper if room.key[:1].isupper() and room.key == room.key.upper() else str
    exits = []
    for clause in clauses:
        each, quoted = read_exit(clause, is_key, new_keys=True), f"“{shortened(clause, 30)}”"
        if not each.is_understood:
            raise RuleError(f"{quoted} has no direction or key. Write exits as “n 4, e 5 locked”.")
        if each.key and each.fields.get("outside"):
            raise RuleError(f"{quoted} leads both outside and to {each.key}.")
        key = each.key if keys.room(each.key) else keys.named.get(each.key.casefold(), each.key)
        exits.append(each._replace(key=cased(key)))
    return exits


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

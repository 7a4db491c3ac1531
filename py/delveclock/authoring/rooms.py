"""Adding and changing rooms, and the creatures in them."""

import re
from dataclasses import replace
from typing import Any

from delveclock.authoring.keys import (
    is_blank,
    key_order,
    keys_on,
    rooms_by_level,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError, within
from delveclock.rules.ids import unused_id
from delveclock.rules.phrases import typed
from delveclock.rules.rooms import LONGEST_KEY, Creature, Denizens, Room
from delveclock.rules.validator import MOST_DENIZENS

_LONGEST_CREATURE = 200


def room_in(dungeon: Dungeon, room_id: int) -> Room:
    for room in dungeon.rooms:
        if room.id == room_id:
            return room
    raise RuleError("That room is no longer in the dungeon.")


def with_room_changed(dungeon: Dungeon, room_id: int, **fields: Any) -> Dungeon:
    room = replace(room_in(dungeon, room_id), **fields)
    return replace(dungeon, rooms=tuple(room if r.id == room_id else r for r in dungeon.rooms))


def with_new_room(
    dungeon: Dungeon, key: str, level_id: int, neighbour: Room | None = None
) -> tuple[Dungeon, Room]:
    """It stands where its key belongs, in the zone of its neighbour or else of the room before."""
    key, rooms = typed(key, "a key", LONGEST_KEY), dungeon.rooms
    others = [room for room in rooms_by_level(dungeon)[level_id] if room.key]
    before = next((r for r in reversed(others) if key_order(r.key) <= key_order(key)), None)
    ids = [room.id for room in rooms]
    at = ids.index(before.id) + 1 if before else ids.index(others[0].id) if others else len(ids)
    neighbour = neighbour or before
    level = before.level if before else level_id  # as theirs is, which for the first may be 0
    new = Room(unused_id(dungeon), key, zone=neighbour.zone if neighbour else 0, level=level)
    return replace(dungeon, rooms=(*rooms[:at], new, *rooms[at:])), new


def with_room_after(dungeon: Dungeon, room: Room) -> tuple[Dungeon, Room]:
    """It takes the next key that is free."""
    keys = keys_on(dungeon, dungeon.level_of(room))
    return with_new_room(dungeon, keys.free_after(room.key), keys.level, room)


def key_to_write(dungeon: Dungeon, level_id: int, last_written: int = 0) -> str:
    """The one after the room last written, or else the first blank room's, or else a new one."""
    keyed = [room for room in rooms_by_level(dungeon)[level_id] if room.key]
    last = next((room for room in keyed if room.id == last_written), None)
    if not last and (blank := next(filter(is_blank, keyed), None)):
        return blank.key
    last = last or next(reversed(keyed or dungeon.rooms), Room(0))
    return keys_on(dungeon, level_id).free_after(last.key, or_blank=True)


def with_written(
    dungeon: Dungeon, level_id: int, key: str, name: str, text: str
) -> tuple[Dungeon, Room]:
    """The words fill the blank room that has this key, or else make a new one."""
    keys = keys_on(dungeon, level_id)
    room = keys.room(key.strip())
    is_here = room and dungeon.level_of(room) == level_id
    if room and is_blank(room) and (is_here or not (room.plan or room.pin)):
        dungeon = on_level(dungeon, {room.id}, level_id)
    elif room and is_here:
        raise RuleError(f"Room {room.key} is already written. Open it, or give this another key.")
    else:
        dungeon, room = with_new_room(dungeon, key, level_id)
    dungeon = with_room_changed(dungeon, room.id, name=name.strip(), text=text.strip())
    return dungeon, room_in(dungeon, room.id)


def on_level(dungeon: Dungeon, room_ids: set[int], level_id: int) -> Dungeon:
    """A room that moves gives up its place on the map that it leaves."""
    moving = {r.id for r in dungeon.rooms if r.id in room_ids and dungeon.level_of(r) != level_id}
    rooms = (
        replace(r, level=level_id, plan=(), round=False, pin=(), spot=()) if r.id in moving else r
        for r in dungeon.rooms
    )
    exits = (replace(e, at=()) if {e.start, e.end} & moving else e for e in dungeon.exits)
    return replace(dungeon, rooms=tuple(rooms), exits=tuple(exits))


def with_denizens(dungeon: Dungeon, room_id: int, creature_id: int, number: int) -> Dungeon:
    """With none, the creature leaves the room."""
    numbers = {each.creature: each.number for each in room_in(dungeon, room_id).creatures}
    kept = (Denizens(*pair) for pair in (numbers | {creature_id: number}).items() if pair[1])
    return with_room_changed(dungeon, room_id, creatures=tuple(kept))


def with_creature_typed(dungeon: Dungeon, room_id: int, text: str) -> Dungeon:
    """Such as "3 ghouls". A name that the dungeon lacks makes that creature."""
    name, number = typed(text, "a creature", _LONGEST_CREATURE), 1
    if counted := re.fullmatch(r"([0-9]+)\s*[x×]?\s+(.+)", name):
        name, number = counted[2], within("The number", int(counted[1]), 1, MOST_DENIZENS)
    elif re.match(r"[0-9]+(d[0-9]|$)", name):
        raise RuleError("Type a number and a name, such as “3 ghouls”. Dice go in the room’s text.")
    alike = [each for each in dungeon.creatures if _forms(each.name) & _forms(name)]
    creature = min(alike, key=lambda each: each.name.casefold() != name.casefold(), default=None)
    if not creature:
        creature = Creature(unused_id(dungeon), name[0].upper() + name[1:])
        dungeon = replace(dungeon, creatures=(*dungeon.creatures, creature))
    return with_denizens(dungeon, room_id, creature.id, number)


def _forms(name: str) -> set[str]:
    name = name.casefold()
    return {name, name + "s", name + "es"}

"""Adding, moving and removing levels, with each room staying where it was."""

from dataclasses import replace

from delveclock.authoring.keys import rooms_by_level
from delveclock.authoring.rooms import on_level
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import unused_id
from delveclock.rules.rooms import Level


def with_new_level(dungeon: Dungeon) -> Dungeon:
    """The first time, the map that was there becomes a level too."""
    first, had = unused_id(dungeon), len(dungeon.levels)
    new = (Level(first + n, f"Level {had + n + 1}") for n in range(1 if had else 2))
    return replace(dungeon, levels=(*dungeon.levels, *new))


def with_levels_named(dungeon: Dungeon) -> Dungeon:
    """A room that names no level is on the first, whichever that comes to be."""
    rooms = (r if r.level else replace(r, level=dungeon.level_of(r)) for r in dungeon.rooms)
    return replace(dungeon, rooms=tuple(rooms))


def without_level(dungeon: Dungeon, level_id: int) -> Dungeon:
    """Its rooms go to the first level that is left. Their pins go with its picture."""
    rest = tuple(level for level in dungeon.levels if level.id != level_id)
    if not rest:
        rooms = tuple(replace(room, level=0, pin=()) for room in dungeon.rooms)
        return replace(dungeon, levels=(), rooms=rooms)
    stranded = {room.id for room in rooms_by_level(dungeon)[level_id]}
    return replace(on_level(dungeon, stranded, rest[0].id), levels=rest)

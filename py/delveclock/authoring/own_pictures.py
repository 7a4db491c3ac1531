"""A picture stays on its device. A link or a file only names it."""

from collections.abc import Container
from dataclasses import replace

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Level, Room


def pictures_of(dungeon: Dungeon) -> set[str]:
    return {level.picture for level in dungeon.levels if level.picture}


def with_only_pictures(dungeon: Dungeon, names: Container[str] = ()) -> Dungeon:
    """The pins stay, for when the referee adds the picture."""
    levels = (
        each if each.picture in names else Level(each.id, each.name) for each in dungeon.levels
    )
    return replace(dungeon, levels=tuple(levels))


def with_pictures_of(old: Dungeon, new: Dungeon) -> Dungeon:
    """A level that comes with no picture keeps the one that it had, and the pins placed on that.

    One that comes with the same picture keeps the pins of those rooms that come with none.
    """
    own = {level.id: level for level in old.levels if level.picture}
    if not new.levels and new.rooms and old.levels[:1] == tuple(own.values())[:1]:
        new = replace(new, levels=tuple(Level(each.id, each.name) for each in old.levels[:1]))
    kept = {each.id: own[each.id] for each in new.levels if each.id in own and not each.picture}
    alike = {
        each.id for each in new.levels if each.id in own and own[each.id].picture == each.picture
    }
    pins = {(room.id, old.level_of(room)): room.pin for room in old.rooms if room.pin}

    def pinned(room: Room) -> Room:
        level = new.level_of(room)
        is_own = level in kept or (level in alike and not room.pin)
        return replace(room, pin=pins.get((room.id, level), room.pin)) if is_own else room

    levels = (replace(kept.get(each.id, each), name=each.name) for each in new.levels)
    return replace(new, levels=tuple(levels), rooms=tuple(map(pinned, new.rooms)))

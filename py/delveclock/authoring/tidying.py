"""Taking away what points at a part that has been removed from a keyed dungeon."""

from dataclasses import replace

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Room


def tidied(dungeon: Dungeon) -> Dungeon:
    """An exit goes with either of its rooms. A pile stays, in no room."""
    zones, levels, creatures, rooms = (
        {0, *(part.id for part in parts)}
        for parts in (dungeon.zones, dungeon.levels, dungeon.creatures, dungeon.rooms)
    )

    def tidy(room: Room) -> Room:
        zone, level = room.zone * (room.zone in zones), room.level * (room.level in levels)
        kept = tuple(each for each in room.creatures if each.creature in creatures)
        same = (zone, level, kept) == (room.zone, room.level, room.creatures)
        return room if same else replace(room, zone=zone, level=level, creatures=kept)

    return replace(
        dungeon,
        piles=tuple(p if p.room in rooms else replace(p, room=0) for p in dungeon.piles),
        rooms=tuple(map(tidy, dungeon.rooms)),
        exits=tuple(each for each in dungeon.exits if each.start in rooms and each.end in rooms),
    )

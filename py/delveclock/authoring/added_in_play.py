"""Keeping in a dungeon what a party added in play. Ids are kept, so its memory still fits."""

from dataclasses import replace
from typing import NamedTuple

from delveclock.authoring.keys import keys_on
from delveclock.authoring.tidying import tidied
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import Explored
from delveclock.rules.layout import layout_of
from delveclock.rules.rooms import Exit, Room


class Added(NamedTuple):
    """What a game has and its dungeon lacks."""

    rooms: tuple[Room, ...]
    exits: tuple[Exit, ...]
    spots: dict[int, tuple[int, ...]]  # by room

    def only(self, part_id: int) -> "Added":
        """An exit with the rooms that it needs, or a room with its exits and its spot."""
        ends = {n for e in self.exits if e.id == part_id for n in (e.start, e.end)} or {part_id}
        return Added(
            tuple(room for room in self.rooms if room.id in ends),
            tuple(e for e in self.exits if part_id in (e.id, e.start, e.end)),
            {r.id: self.spots[r.id] for r in self.rooms if r.id in ends and r.id in self.spots},
        )


def added_in(dungeon: Dungeon, explored: Explored) -> Added:
    """Without an exit whose room has gone, or whose rooms the dungeon has since joined."""
    if not (explored.rooms or explored.exits or explored.annotations):
        return Added((), (), {})
    explored, layout = explored.without(dungeon.dropped), layout_of(dungeon)
    written = layout.rooms
    rooms = tuple(room for room in explored.rooms if room.id not in written)
    known = written | {room.id: room for room in rooms}
    exits = tuple(
        e
        for e in explored.exits
        if e.start in known and (e.end in known or not e.end)
        if e.id not in layout.exits and not layout.joins(e)
    )
    dragged = (each for each in explored.annotations if each.spot and each.room in known)
    return Added(rooms, exits, {a.room: a.spot for a in dragged if a.spot != known[a.room].spot})


def with_added(dungeon: Dungeon, added: Added) -> Dungeon:
    """A room whose key the dungeon has since used takes the next that is free."""
    spots, kept = added.spots, dungeon
    for room in added.rooms:
        keys = keys_on(kept, dungeon.level_of(room))
        free = replace(room, key=keys.free_after(room.key)) if keys.room(room.key) else room
        kept = replace(kept, rooms=(*kept.rooms, free))
    rooms = (
        replace(room, spot=spots[room.id]) if room.id in spots else room for room in kept.rooms
    )
    return tidied(replace(dungeon, rooms=tuple(rooms), exits=dungeon.exits + added.exits))

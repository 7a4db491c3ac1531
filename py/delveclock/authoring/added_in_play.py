"""Keeping in a dungeon what a party added in play. Ids are kept, so its memory still fits."""

from dataclasses import replace
from typing import NamedTuple

from delveclock.authoring.tidying import tidied
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import Explored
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
    written = {room.id: room for room in dungeon.rooms}
    rooms = tuple(room for room in explored.rooms if room.id not in written)
    known = written | {room.id: room for room in rooms}
    ids, joins = {e.id for e in dungeon.exits}, {frozenset((e.start, e.end)) for e in dungeon.exits}
    exits = tuple(
        e
        for e in explored.exits
        if e.start in known and (e.end in known or not e.end)
        if e.id not in ids and frozenset((e.start, e.end)) not in joins
    )
    dragged = (each for each in explored.annotations if each.spot and each.room in known)
    return Added(rooms, exits, {a.room: a.spot for a in dragged if a.spot != known[a.room].spot})


def with_added(dungeon: Dungeon, added: Added) -> Dungeon:
    rooms = (
        replace(room, spot=added.spots[room.id]) if room.id in added.spots else room
        for room in dungeon.rooms + added.rooms
    )
    return tidied(replace(dungeon, rooms=tuple(rooms), exits=dungeon.exits + added.exits))

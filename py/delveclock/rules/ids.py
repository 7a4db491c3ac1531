"""The ids by which a game remembers a dungeon's zones, tables, rows, piles, rooms and so on.

Each copy of a dungeon counts up from a random number of its own, so an id is never reused and
those of two copies never meet. An id below FIRST_ID only stands in until one is minted. Those
below 0 are the standard treasure tables', and are the same everywhere.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar
from zlib import crc32

from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.rooms import Creature, Denizens, Exit, Level, Room
from delveclock.rules.table import Row, Table

FIRST_ID = 1 << 32
Part = Zone | Table | Row | Pile | Level | Creature | Room | Exit
P = TypeVar("P", Zone, Pile, Level, Creature, Room, Exit)
Mint = Callable[[int], int]  # gives the first of so many ids in a row


def parts_of(dungeon: Dungeon) -> Iterator[Part]:
    """In the order that ids are minted and stored."""
    yield from dungeon.zones
    for table in dungeon.tables:
        yield table
        yield from table.rows + table.reserve
    yield from dungeon.piles
    yield from dungeon.levels
    yield from dungeon.creatures
    yield from dungeon.rooms
    yield from dungeon.exits


def words_of(part: Part) -> tuple[str, ...]:
    """Its texts, the one that it goes by first."""
    if isinstance(part, Row):
        return part.text, part.omen
    if isinstance(part, Room):
        return part.key, part.name, part.aloud, part.text
    if isinstance(part, Creature):
        return part.name, part.stats, part.notes
    return (part.words if isinstance(part, Exit) else part.name,)


def ids_of(dungeon: Dungeon) -> list[int]:
    return [dungeon.identity] + [part.id for part in parts_of(dungeon)]


def with_ids(dungeon: Dungeon, ids: Iterable[int]) -> Dungeon:
    """With these in place of its `ids_of`. What keeps its id stays the very same object."""
    next_id = iter(ids).__next__

    def rows(old: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(
            r if (new := next_id()) == r.id else Row(r.text, r.omen, r.weight, r.low, r.high, new)
            for r in old
        )

    def dealt(parts: tuple[P, ...]) -> tuple[list[tuple[P, int]], dict[int, int]]:
        pairs = [(part, next_id()) for part in parts]
        return pairs, {part.id: new for part, new in pairs}

    identity, (zones, zone_ids) = next_id(), dealt(dungeon.zones)
    tables, moved = [], {}
    for table in dungeon.tables:
        moved[table.id] = next_id()
        new = replace(table, id=moved[table.id], rows=rows(table.rows), reserve=rows(table.reserve))
        tables.append(table if new == table else new)
    (piles, _), (levels, level_ids) = dealt(dungeon.piles), dealt(dungeon.levels)
    (creatures, creature_ids), (rooms, room_ids) = dealt(dungeon.creatures), dealt(dungeon.rooms)

    def room(old: Room, new: int) -> Room:
        kept = (Denizens(creature_ids.get(d.creature, d.creature), d.number) for d in old.creatures)
        zone, level = zone_ids.get(old.zone, old.zone), level_ids.get(old.level, old.level)
        return _changed(old, id=new, zone=zone, level=level, creatures=tuple(kept))

    return replace(
        dungeon,
        identity=identity,
        zones=tuple(_changed(z, id=new, table=moved.get(z.table, z.table)) for z, new in zones),
        tables=tuple(tables),
        piles=tuple(_changed(p, id=new, room=room_ids.get(p.room, p.room)) for p, new in piles),
        tiers=tuple(moved.get(table, table) for table in dungeon.tiers),
        levels=tuple(_changed(level, id=new) for level, new in levels),
        creatures=tuple(_changed(creature, id=new) for creature, new in creatures),
        rooms=tuple(room(*pair) for pair in rooms),
        exits=tuple(
            _changed(
                e, id=new, start=room_ids.get(e.start, e.start), end=room_ids.get(e.end, e.end)
            )
            for e, new in dealt(dungeon.exits)[0]
        ),
    )


def _changed(part: P, **fields: Any) -> P:
    return part if fields.items() <= vars(part).items() else replace(part, **fields)


def minted(dungeon: Dungeon, mint: Mint) -> Dungeon:
    """With an id for all that has none yet, the dungeon itself included."""
    ids = ids_of(dungeon)
    if not (needed := sum(0 <= each < FIRST_ID for each in ids)):
        return dungeon
    fresh = count(mint(needed))
    return with_ids(dungeon, [next(fresh) if 0 <= each < FIRST_ID else each for each in ids])


def unused_id(dungeon: Dungeon) -> int:
    """For a new part, until it is minted its own."""
    return max(each for each in (0, *ids_of(dungeon)) if each < FIRST_ID) + 1


def text_id(dungeon: Dungeon) -> int:
    """A number that follows from the dungeon's words, how its rooms are joined, and their order."""
    words = [dungeon.name]
    for part in parts_of(dungeon):
        words += words_of(part) if isinstance(part, Row) else (*words_of(part), "\1")
    at = {level.id: n for n, level in enumerate(dungeon.levels)}
    at |= {room.id: n for n, room in enumerate(dungeon.rooms)}
    words += (str(at.get(room.level)) for room in dungeon.rooms)
    words += (
        f"{at.get(e.start)} {at.get(e.end)} {e.direction} {e.door} {e.secret} {e.outside}"
        for e in dungeon.exits
    )
    data = "\0".join(words).encode(errors="replace")
    return FIRST_ID + (crc32(data) << 7) + len(data) % 128


def numbered(dungeon: Dungeon) -> Dungeon:
    """With ids made afresh for what has none: the same each time. It gains no identity."""
    if all(not 0 <= part.id < FIRST_ID for part in parts_of(dungeon)):
        return dungeon
    fresh = minted(replace(dungeon, identity=0), lambda _: text_id(dungeon))
    return replace(fresh, identity=dungeon.identity)

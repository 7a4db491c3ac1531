"""The ids by which a game remembers a dungeon's zones, tables, rows and piles.

Each copy of a dungeon counts up from a random number of its own, so an id is never reused and
those of two copies never meet. An id below FIRST_ID only stands in until one is minted. Those
below 0 are the standard treasure tables', and are the same everywhere.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from zlib import crc32

from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.table import Row, Table

FIRST_ID = 1 << 32
Part = Zone | Table | Row | Pile
Mint = Callable[[int], int]  # gives the first of so many ids in a row


def parts_of(dungeon: Dungeon) -> Iterator[Part]:
    """In the order that ids are minted and stored."""
    yield from dungeon.zones
    for table in dungeon.tables:
        yield table
        yield from table.rows + table.reserve
    yield from dungeon.piles


def ids_of(dungeon: Dungeon) -> list[int]:
    return [dungeon.identity, *(part.id for part in parts_of(dungeon))]


def with_ids(dungeon: Dungeon, ids: Iterable[int]) -> Dungeon:
    """With these in place of its `ids_of`. What keeps its id stays the very same object."""
    next_id = iter(ids).__next__

    def rows(old: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(
            r if (new := next_id()) == r.id else Row(r.text, r.omen, r.weight, r.low, r.high, new)
            for r in old
        )

    identity, zone_ids = next_id(), [next_id() for _ in dungeon.zones]
    tables, moved = [], {}
    for table in dungeon.tables:
        moved[table.id] = next_id()
        new = replace(table, id=moved[table.id], rows=rows(table.rows), reserve=rows(table.reserve))
        tables.append(table if new == table else new)
    zones = zip(zone_ids, dungeon.zones, strict=True)
    return replace(
        dungeon,
        identity=identity,
        zones=tuple(Zone(new, z.name, moved.get(z.table, z.table)) for new, z in zones),
        tables=tuple(tables),
        piles=tuple(Pile(next_id(), pile.name, pile.value) for pile in dungeon.piles),
        tiers=tuple(moved.get(table, table) for table in dungeon.tiers),
    )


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
    """A number that follows from the dungeon's words and their order."""
    words = [dungeon.name]
    for part in parts_of(dungeon):
        words += (part.text, part.omen) if isinstance(part, Row) else (part.name, "\1")
    data = "\0".join(words).encode(errors="replace")
    return FIRST_ID + (crc32(data) << 7) + len(data) % 128


def numbered(dungeon: Dungeon) -> Dungeon:
    """With ids made afresh for what has none: the same each time. It gains no identity."""
    if all(not 0 <= part.id < FIRST_ID for part in parts_of(dungeon)):
        return dungeon
    fresh = minted(replace(dungeon, identity=0), lambda _: text_id(dungeon))
    return replace(fresh, identity=dungeon.identity)

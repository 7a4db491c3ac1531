"""Telling two versions of a dungeon apart, and carrying ids from one to the next."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.table import Table

Part = Zone | Table | Pile
Ids = Mapping[int, int]


def same_contents(one: Dungeon, other: Dungeon) -> bool:
    """Whether they differ in nothing but their names and ids."""
    return _in_order(one) == _in_order(other)


def with_ids_of(old: Dungeon, new: Dungeon) -> Dungeon:
    """`new`, numbered so that a game's wear on `old` falls on the same zones, tables and piles."""
    return _renumbered(new, *map(_matched, _parts(old), _parts(new)))


def _parts(dungeon: Dungeon) -> tuple[Sequence[Part], ...]:
    return dungeon.zones, dungeon.tables, dungeon.piles


def _in_order(dungeon: Dungeon) -> Dungeon:
    ids = ({part.id: n for n, part in enumerate(parts, 1)} for parts in _parts(dungeon))
    return _renumbered(replace(dungeon, name=""), *ids)


def _renumbered(dungeon: Dungeon, zones: Ids, tables: Ids, piles: Ids) -> Dungeon:
    return replace(
        dungeon,
        zones=tuple(Zone(zones[z.id], z.name, tables.get(z.table, 0)) for z in dungeon.zones),
        tables=tuple(replace(table, id=tables[table.id]) for table in dungeon.tables),
        piles=tuple(replace(pile, id=piles[pile.id]) for pile in dungeon.piles),
        tiers=tuple(tables.get(table, 0) for table in dungeon.tiers),
    )


def _contents(part: Part) -> Hashable:
    if isinstance(part, Table):
        return part.rows
    return part.id, part.value if isinstance(part, Pile) else part.table


# The surest sign first. The last finds a part that was only renamed.
_SIGNS: tuple[Callable[[Part], Hashable], ...] = (
    lambda part: (part.name, _contents(part)),
    lambda part: (part.name, part.id),
    lambda part: part.name.casefold(),
    _contents,
)


def _matched(old: Sequence[Part], new: Sequence[Part]) -> Ids:
    """Each new part's id to the one that it will have. An old id never passes to a stranger."""
    ids: dict[int, int] = {}
    for sign in _SIGNS:
        taken, waiting = set(ids.values()), defaultdict[Hashable, deque[int]](deque)
        for part in old:
            if part.id not in taken:
                waiting[sign(part)].append(part.id)
        for part in new:
            if part.id not in ids and (alike := waiting[sign(part)]):
                ids[part.id] = alike.popleft()
    used = {part.id for part in old}
    either = used | {part.id for part in new}
    unused = (number for number in count(1) if number not in either)
    for part in new:
        if part.id not in ids:
            ids[part.id] = next(unused) if part.id in used else part.id
    return ids

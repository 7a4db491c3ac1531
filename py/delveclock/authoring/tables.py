"""Changes to a dungeon's list of tables, as pure functions."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Row, Table, TableKind

T = TypeVar("T")

_STANDARD_BY_NAME = {table.name.casefold(): table for table in STANDARD_TABLES}


def title(table: Table) -> str:
    return table.name or "Unnamed table"


def standard_for(table: Table) -> Table | None:
    """The standard table that this one is, or replaces."""
    return _STANDARD_BY_NAME.get(table.name.casefold()) if table.kind == "treasure" else None


def find_table(dungeon: Dungeon, table_id: int) -> Table | None:
    """A standard table's id also finds the dungeon's own version of it."""
    if table_id >= 0:
        return dungeon.table(table_id)
    for table in (*dungeon.tables, *STANDARD_TABLES):
        if (standard := standard_for(table)) and standard.id == table_id:
            return table
    return None


def table_in(dungeon: Dungeon, table_id: int) -> Table:
    table = find_table(dungeon, table_id)
    if table is None:
        raise RuleError("That table is no longer in the dungeon.")
    return table


def next_id(things: Iterable[Zone | Table | Pile], remembered: Iterable[int] = ()) -> int:
    return max((0, *(thing.id for thing in things), *remembered)) + 1


def free_name(dungeon: Dungeon, wanted: str) -> str:
    taken = {table.name.casefold() for table in dungeon.tables}
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def new_table(dungeon: Dungeon, kind: TableKind) -> Table:
    """Treasure starts out secret, so that the players never see it by accident."""
    return Table(next_id(dungeon.tables), rows=(Row(),), kind=kind, secret=kind == "treasure")


def with_table(dungeon: Dungeon, table: Table) -> Dungeon:
    """Add or replace it. A standard table is stored only for as long as it differs."""
    standard = standard_for(table)
    if standard and replace(table, id=standard.id) == standard:
        return without_table(dungeon, table.id)
    if table.id < 0:
        table = replace(table, id=next_id(dungeon.tables))
    if dungeon.table(table.id) is None:
        return replace(dungeon, tables=(*dungeon.tables, table))
    return replace(dungeon, tables=tuple(table if t.id == table.id else t for t in dungeon.tables))


def without_table(dungeon: Dungeon, table_id: int) -> Dungeon:
    zones = (replace(zone, table=0) if zone.table == table_id else zone for zone in dungeon.zones)
    tables = (table for table in dungeon.tables if table.id != table_id)
    rest = replace(dungeon, zones=tuple(zones), tables=tuple(tables))
    return with_tiers(rest, (0 if tier == table_id else tier for tier in dungeon.tiers))


def with_tiers(dungeon: Dungeon, chosen: Iterable[int]) -> Dungeon:
    tiers = tuple(chosen)
    return replace(dungeon, tiers=tiers if any(tiers) else ())


def spliced(things: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With these in place of the one at this index."""
    return (*things[:index], *new, *things[index + 1 :])


def moved(things: tuple[T, ...], index: int, to: int) -> tuple[T, ...]:
    if not 0 <= to < len(things):
        raise RuleError(f"The position must be from 1 to {len(things):,}.")
    rest = spliced(things, index)
    return (*rest[:to], things[index], *rest[to:])

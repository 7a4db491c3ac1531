"""Changes to a dungeon's tables, and to the zones and tiers that name them."""

from collections.abc import Iterable
from dataclasses import replace

from delveclock.content.treasure import standard_for, with_standard_tables
from delveclock.rules.action import TIERS
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.errors import RuleError
from delveclock.rules.ids import unused_id
from delveclock.rules.phrases import UniqueNames, shortened
from delveclock.rules.table import Row, Table, TableKind


def table_in(dungeon: Dungeon, table_id: int) -> Table:
    """One of its own, or a standard one."""
    if table := dungeon.table(table_id) or with_standard_tables(dungeon).table(table_id):
        return table
    raise RuleError("That table is no longer in the dungeon.")


def new_table(dungeon: Dungeon, kind: TableKind) -> Table:
    """Treasure starts out secret, so that the players never see it by accident."""
    return Table(unused_id(dungeon), rows=(Row(),), kind=kind, secret=kind == "treasure")


def copy_of(dungeon: Dungeon, table: Table) -> Table:
    name = UniqueNames(each.name for each in dungeon.tables)(f"{shortened(table.title, 180)} copy")
    rows, reserve = (tuple(replace(r, id=0) for r in part) for part in (table.rows, table.reserve))
    return replace(table, id=unused_id(dungeon), name=name, rows=rows, reserve=reserve)


def with_table(dungeon: Dungeon, table: Table) -> Dungeon:
    """Add or replace it. A standard table is stored only for as long as it differs."""
    if table == standard_for(table):
        return without_table(dungeon, table.id)
    if dungeon.table(table.id) is None:
        return replace(dungeon, tables=(*dungeon.tables, table))
    return replace(dungeon, tables=tuple(table if t.id == table.id else t for t in dungeon.tables))


def without_table(dungeon: Dungeon, table_id: int) -> Dungeon:
    zones = (replace(zone, table=0) if zone.table == table_id else zone for zone in dungeon.zones)
    tables = (table for table in dungeon.tables if table.id != table_id)
    rest = replace(dungeon, zones=tuple(zones), tables=tuple(tables))
    return with_tiers(rest, (0 if tier == table_id else tier for tier in dungeon.tiers))


def with_tier(dungeon: Dungeon, index: int, table_id: int) -> Dungeon:
    tiers = [*dungeon.tiers, *[0] * len(TIERS)][: len(TIERS)]
    tiers[index] = table_id
    return with_tiers(dungeon, tiers)


def with_tiers(dungeon: Dungeon, chosen: Iterable[int]) -> Dungeon:
    tiers = tuple(chosen)
    return replace(dungeon, tiers=tiers if any(tiers) else ())


def zoned(dungeon: Dungeon) -> Dungeon:
    """With a zone for the table, if there is one, that was in use without any."""
    first = None if dungeon.zones else dungeon.zone_table(0)
    return with_zone(dungeon, first) if first else dungeon


def with_zone(dungeon: Dungeon, table: Table | None) -> Dungeon:
    zone = Zone(unused_id(dungeon), table.name if table else "", table.id if table else 0)
    return replace(dungeon, zones=(*dungeon.zones, zone))


def unzoned_tables(dungeon: Dungeon) -> list[Table]:
    used = {zone.table for zone in dungeon.zones}
    return [table for table in dungeon.tables_of("encounters") if table.id not in used]

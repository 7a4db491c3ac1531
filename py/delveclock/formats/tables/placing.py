"""Puts the tables that were found into a dungeon."""

from collections.abc import Iterable
from dataclasses import replace

from delveclock.formats.tables import words
from delveclock.formats.tables.columns import own_columns, playable
from delveclock.formats.tables.finish import STANDARD_NAMES, unique_names
from delveclock.formats.tables.found import FoundTable
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.procedure import TIERS
from delveclock.rules.row_text import name_key


def place_tables(dungeon: Dungeon, found_tables: Iterable[FoundTable]) -> Dungeon:
    """Add them, with a zone for each encounter table. The caller validates the result.

    A treasure table is secret, unless it bears the name of a standard one.
    """
    tables, zones, tiers = list(dungeon.tables), list(dungeon.zones), dungeon.tiers
    table_id = max((table.id for table in tables), default=0)
    zone_id = max((zone.id for zone in zones), default=0)
    if not zones and (first := dungeon.zone_table(0)):  # it was in use without a zone
        zones.append(Zone(zone_id := 1, first.name, first.id))
    for found in found_tables:
        columns = own_columns(found)
        numerals = {}
        for column in columns:
            table = playable(found, column, table_id := table_id + 1)
            if table.kind == "treasure":
                standard = STANDARD_NAMES.get(name_key(table.name))
                table = replace(table, name=standard or table.name, secret=not standard)
            elif table.kind == "encounters":
                header = found.headers[column] if len(columns) > 1 else ""
                zones.append(Zone(zone_id := zone_id + 1, header or table.name, table.id))
                if tier := words.TIER.fullmatch(header):
                    numerals[tier[1].upper()] = table.id
            tables.append(table)
        if len(numerals) == len(TIERS) and not any(tiers):
            tiers = tuple(numerals[tier] for tier in TIERS)
    old, new = dungeon.tables, tables[len(dungeon.tables) :]
    names = unique_names((table.name for table in new), (table.name for table in old))
    renamed = (replace(table, name=name) for table, name in zip(new, names, strict=True))
    return replace(dungeon, tables=(*old, *renamed), zones=tuple(zones), tiers=tiers)

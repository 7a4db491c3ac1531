"""Puts the tables that were found into a dungeon."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from delveclock.authoring.tables import zoned
from delveclock.importing.tables import cues
from delveclock.importing.tables.columns import own_columns, playable
from delveclock.importing.tables.finish import STANDARD_NAMES
from delveclock.importing.tables.found import FoundTable
from delveclock.rules.action import TIERS
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.ids import unused_id
from delveclock.rules.phrases import UniqueNames
from delveclock.rules.row_text import name_key
from delveclock.rules.table import Table


class _Placer:
    def __init__(self, dungeon: Dungeon) -> None:
        self.tables = {table.id: table for table in dungeon.tables}
        self.zones = {zone.id: zone for zone in zoned(dungeon).zones}
        self.ids = count(unused_id(dungeon) + len(self.zones) - len(dungeon.zones))
        self.blank = {t.id for t in dungeon.tables_of("encounters") if _is_blank(t)}
        self.added: list[int] = []

    def add(self, found: FoundTable, column: int) -> int:
        table = playable(found, column, next(self.ids))
        if table.kind == "treasure":
            standard = STANDARD_NAMES.get(name_key(table.name))
            table = replace(table, name=standard or table.name, secret=not found.is_open)
        elif table.kind == "encounters":
            header = found.headers[column] if len(own_columns(found)) > 1 else ""
            zone = self.zone_for(0 if header else found.zone)
            if zone.table in self.blank:
                self.blank.remove(zone.table)
                table = replace(table, id=zone.table)
            self.zones[zone.id] = Zone(zone.id, header or zone.name or table.name, table.id)
        self.tables[table.id] = table
        self.added.append(table.id)
        return table.id

    def zone_for(self, chosen: int) -> Zone:
        """The chosen zone, or one whose table was never filled in, or a new one."""
        vacant = (zone for zone in self.zones.values() if zone.table in self.blank)
        zone = self.zones.get(chosen) or (next(vacant, None) if self.blank else None)
        return zone or Zone(next(self.ids))


def _is_blank(table: Table) -> bool:
    return not any(row.text or row.omen for row in table.rows + table.reserve)


def place_tables(dungeon: Dungeon, found_tables: Iterable[FoundTable]) -> Dungeon:
    """Add them, with a zone for each encounter table. The caller validates the result.

    A treasure table is secret, unless the referee has said otherwise.
    """
    placer, tiers = _Placer(dungeon), dungeon.tiers
    for found in found_tables:
        numerals = {}
        for column in own_columns(found):
            table_id = placer.add(found, column)
            if found.kind == "encounters" and (tier := cues.TIER.fullmatch(found.headers[column])):
                numerals[tier[1].upper()] = table_id
        if set(numerals) == set(TIERS) and not any(tiers):
            tiers = tuple(numerals[tier] for tier in TIERS)
    tables = placer.tables
    unique = UniqueNames(tables[i].name for i in tables.keys() - placer.added)
    tables |= {i: replace(tables[i], name=unique(tables[i].name)) for i in placer.added}
    zones = tuple(placer.zones.values())
    return replace(dungeon, tables=tuple(tables.values()), zones=zones, tiers=tiers)

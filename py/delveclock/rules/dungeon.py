"""A dungeon is a setup that any party can enter. It is what a link carries."""

from dataclasses import dataclass, field

from delveclock.rules.action import TIERS, Face
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Public
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.procedure import Procedure
from delveclock.rules.rooms import Creature, Exit, Level, Room
from delveclock.rules.row_text import name_key
from delveclock.rules.table import STORED_APART, Row, Table


@dataclass(frozen=True)
class Zone:
    """A part of the dungeon with one encounter table."""

    id: int
    name: str = ""
    table: int = 0  # the id of its encounter table, or 0 for none


@dataclass(frozen=True)
class Pile:
    """Stocked treasure."""

    id: int
    name: str = ""
    value: int = 0
    room: int = 0  # where it lies, if the dungeon is keyed


@dataclass(frozen=True)
class Dungeon:
    """Its zones, tables, piles and rooms, and the procedure that it is played by."""

    name: str = ""
    notes: str = ""
    procedure: Procedure = UNDERCLOCK
    zones: tuple[Zone, ...] = ()
    tables: tuple[Table, ...] = ()
    piles: tuple[Pile, ...] = ()
    tiers: tuple[int, ...] = ()  # table ids for tiers I to IV; absent or 0 takes the default
    secret_name: bool = False  # it was taken from a file, and may give something away
    identity: int = field(default=0, metadata=STORED_APART)  # the same in each of its versions
    author: str = ""
    licence: str = ""
    blurb: str = ""
    levels: tuple[Level, ...] = ()
    creatures: tuple[Creature, ...] = ()
    rooms: tuple[Room, ...] = ()  # in the key's order
    exits: tuple[Exit, ...] = ()
    dropped: tuple[int, ...] = ()  # rooms and exits that it kept from a game, and later removed

    @property
    def public_name(self) -> Public:
        return Public("" if self.secret_name else self.name)

    def table(self, table_id: int) -> Table | None:
        return next((table for table in self.tables if table.id == table_id), None)

    def home(self, row_id: int) -> Table | None:
        """The table that has this row."""
        return next((table for table in self.tables if table.row(row_id)), None)

    def row(self, row_id: int) -> tuple[Table, Row]:
        if (table := self.home(row_id)) and (row := table.row(row_id)):
            return table, row
        raise RuleError("That row is no longer in the dungeon.")

    def table_named(self, name: str) -> Table | None:
        return next((t for t in self.tables if t.name.casefold() == name.casefold()), None)

    def table_for(self, face: Face) -> Table | None:
        """The one that a face names: "Shift" is also "Delve Shifts", unless that is a zone's."""
        zoned, wanted = {zone.table for zone in self.zones}, f" {name_key(face.table)}"
        alike = (
            t for t in self.tables if t.id not in zoned and f" {name_key(t.name)}".endswith(wanted)
        )
        return self.table_named(face.table) or next(alike, None) if wanted.strip() else None

    def tables_of(self, kind: str) -> tuple[Table, ...]:
        return tuple(table for table in self.tables if table.kind == kind)

    def zone(self, zone_id: int) -> Zone | None:
        """That zone, or the first if it is gone."""
        first = self.zones[0] if self.zones else None
        return next((zone for zone in self.zones if zone.id == zone_id), first)

    def level_of(self, room: Room) -> int:
        """The id of its level, or 0 in a dungeon with none."""
        ids = [level.id for level in self.levels] or [0]
        return room.level if room.level in ids else ids[0]

    def level_names(self) -> dict[int, str]:
        return {each.id: each.name or f"Level {n}" for n, each in enumerate(self.levels, 1)}

    def creature(self, creature_id: int) -> Creature | None:
        return next((each for each in self.creatures if each.id == creature_id), None)

    def zone_table(self, zone_id: int) -> Table | None:
        """A dungeon with no zones at all uses its first encounter table."""
        zone = self.zone(zone_id)
        return self.table(zone.table) if zone else next(iter(self.tables_of("encounters")), None)

    def tier_table(self, tier: int) -> Table | None:
        """By default the encounter tables are spread in order: two give 1, 1, 2, 2."""
        if tier <= len(self.tiers) and (chosen := self.table(self.tiers[tier - 1])):
            return chosen
        tables = self.tables_of("encounters")
        return tables[(tier - 1) * len(tables) // len(TIERS)] if tables else None

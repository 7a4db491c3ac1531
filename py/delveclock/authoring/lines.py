"""Changing, moving and removing one line of a dungeon's lists, such as a zone, a room or a row."""

from dataclasses import replace
from typing import Any, NamedTuple

from delveclock.authoring import rows
from delveclock.authoring.levels import with_levels_named, without_level
from delveclock.authoring.tables import table_in, with_table, without_table
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError, within
from delveclock.rules.game import MOST_VALUE
from delveclock.rules.ids import Part
from delveclock.rules.phrases import typed, whole_number
from delveclock.rules.rooms import LONGEST_KEY
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import LONGEST_PASSAGE, MOST_WEIGHT

_NOUNS = {
    "zones": "zone",
    "piles": "pile",
    "tables": "table",
    "rows": "row",
    "reserve": "reserve row",
    "creatures": "creature",
    "levels": "level",
    "rooms": "room",
    "exits": "exit",
}
_OF_THE_DUNGEON = [listing for listing in _NOUNS if listing not in ("rows", "reserve")]


class Line(NamedTuple):
    """A place in one of the lists of a dungeon or, for rows and the reserve, of a table."""

    dungeon: Dungeon
    table: Table | None
    listing: str
    position: int

    @property
    def siblings(self) -> tuple[Any, ...]:
        return tuple(getattr(self.table or self.dungeon, self.listing))

    @property
    def part(self) -> Any:
        return self.siblings[self.position]

    @property
    def noun(self) -> str:
        """Such as "zone 2". A room goes by its key."""
        if self.listing == "rooms":
            return f"room {self.part.key}" if self.part.key else self.part.title.lower()
        return f"{_NOUNS[self.listing]} {self.position + 1}"

    def _among(self, siblings: tuple[Any, ...]) -> Dungeon:
        holder: Any = self.table or self.dungeon
        holder = replace(holder, **{self.listing: siblings})
        return with_table(self.dungeon, holder) if self.table else holder

    def _spliced(self, taken: int, *new: Part) -> Dungeon:
        before, after = self.siblings[: self.position], self.siblings[self.position + taken :]
        return self._among((*before, *new, *after))

    def changed(self, **fields: Any) -> Dungeon:
        return self._spliced(1, replace(self.part, **fields))

    def added(self, part: Any) -> Dungeon:
        if self.table and self.listing == "rows":
            return with_table(self.dungeon, rows.with_row(self.table, self.position, part))
        return self._spliced(0, part)

    def removed(self) -> Dungeon:
        if self.table and self.listing == "rows":
            return with_table(self.dungeon, rows.without_row(self.table, self.position))
        if self.listing == "levels":
            return without_level(self.dungeon, self.part.id)
        return (
            without_table(self.dungeon, self.part.id)
            if self.listing == "tables"
            else self._spliced(1)
        )

    def moved(self, to: int) -> Dungeon:
        if self.table and self.listing == "rows":
            return with_table(self.dungeon, rows.with_row_moved(self.table, self.position, to))
        line = (
            self._replace(dungeon=with_levels_named(self.dungeon))
            if self.listing == "levels"
            else self
        )
        return line._among(rows.moved(self.siblings, self.position, to))

    def transferred(self) -> Dungeon:
        """A row to the end of the reserve, or from there to the end of the table."""
        assert self.table
        row, rest = self.part, self.removed()
        other = "reserve" if self.listing == "rows" else "rows"
        end = Line(rest, table_in(rest, self.table.id), other, len(getattr(self.table, other)))
        return end.added(Row(row.text, row.omen, id=row.id))


def line_of(dungeon: Dungeon, part_id: int) -> Line:
    table = with_standard_tables(dungeon).home(part_id)
    for listing in ("rows", "reserve") if table else _OF_THE_DUNGEON:
        for position, part in enumerate(getattr(table or dungeon, listing)):
            if part.id == part_id:
                return Line(dungeon, table, listing, position)
    raise RuleError("That is no longer in the dungeon.")


def typed_fields(line: Line, field: str, text: str) -> dict[str, Any]:
    """What this text, typed in one of the line's fields, makes of it."""
    if field == "range" and line.table:
        return dict(zip(("low", "high"), rows.read_range(text, line.table.die_name), strict=True))
    if field == "weight":
        return {field: within("A weight", whole_number(text, "A weight"), 1, MOST_WEIGHT)}
    if field == "value":
        return {
            field: within("A value", whole_number(text.strip() or "0", "A value"), 0, MOST_VALUE)
        }
    if field == "feet":
        feet = whole_number(text.strip() or "0", "A length")
        return {field: within("A length, in feet,", feet, 0, LONGEST_PASSAGE)}
    if field == "key" and text.strip():
        return {field: typed(text, "a key", LONGEST_KEY)}
    return {field: text.strip() if field in ("name", "key") else text}

"""What a party has done to a dungeon: rows struck or replaced, and piles taken or spoiled."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from delveclock.rules.dungeon import Dungeon, Pile
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Row, Table, fingerprint


@dataclass(frozen=True)
class RowPlace:
    """Points at a row well enough to find it again after the table is edited."""

    table: int
    index: int
    fingerprint: int
    length: int

    def index_in(self, table: Table) -> int | None:
        rows = table.rows
        if self.index < len(rows) and fingerprint(rows[self.index]) == self.fingerprint:
            return self.index
        if moved := table.indices.get(self.fingerprint):
            at = bisect_left(moved, self.index)
            return min(moved[max(at - 1, 0) : at + 1], key=lambda i: abs(i - self.index))
        reworded = len(rows) == self.length and self.index < len(rows)
        return self.index if reworded else None

    def is_row(self, table: Table, index: int) -> bool:
        return self.table == table.id and self.index_in(table) == index


@dataclass(frozen=True)
class WornRow:
    place: RowPlace
    replacement: Row | None = None
    struck: bool = False


@dataclass(frozen=True)
class WornPile:
    pile: int
    listed: int  # the dungeon's figure; a pile that the author revalues starts afresh
    value: int


@dataclass(frozen=True)
class Wear:
    rows: tuple[WornRow, ...] = ()
    spent_reserve: tuple[int, ...] = ()  # the fingerprints of reserve rows already used
    piles: tuple[WornPile, ...] = ()

    def worn_rows(self, table: Table) -> dict[int, WornRow]:
        return {
            index: worn
            for worn in self.rows
            if worn.place.table == table.id and (index := worn.place.index_in(table)) is not None
        }

    def row(self, table: Table, index: int) -> Row:
        """The row as this party would meet it, struck or not."""
        worn = self.worn_rows(table).get(place_of(table, index).index)
        return (worn and worn.replacement) or table.rows[index]

    def stocked(self, table: Table) -> list[Row | None]:
        """The rows as this party would meet them, with None for one that is struck."""
        rows: list[Row | None] = list(table.rows)
        for index, worn in self.worn_rows(table).items():
            rows[index] = None if worn.struck else worn.replacement or rows[index]
        return rows

    def with_row(self, table: Table, index: int, new: Row | None, *, struck: bool) -> "Wear":
        worn = self.worn_rows(table) | {index: WornRow(place_of(table, index), new, struck)}
        here = (
            replace(row, place=place_of(table, i))
            for i, row in worn.items()
            if row.struck or row.replacement
        )
        return replace(self, rows=(*(r for r in self.rows if r.place.table != table.id), *here))

    def reserve(self, table: Table) -> list[Row]:
        """The reserve rows that are still unused."""
        spent, unused = list(self.spent_reserve), []
        for row in table.spare_rows:
            if (mark := fingerprint(row, table.id)) in spent:
                spent.remove(mark)
            else:
                unused.append(row)
        return unused

    def with_reserve(self, table: Table, index: int, row: Row) -> "Wear":
        spent = (*self.spent_reserve, fingerprint(row, table.id))
        return replace(self, spent_reserve=spent).with_row(table, index, row, struck=False)

    def valued_piles(self, dungeon: Dungeon) -> list[Pile]:
        """The dungeon's piles, at what is left of them."""
        left = {(worn.pile, worn.listed): worn.value for worn in self.piles}
        return [replace(p, value=left.get((p.id, p.value), p.value)) for p in dungeon.piles]

    def with_pile(self, listed: Pile, value: int) -> "Wear":
        others = (worn for worn in self.piles if worn.pile != listed.id)
        return replace(self, piles=(*others, WornPile(listed.id, listed.value, value)))


def place_of(table: Table, index: int) -> RowPlace:
    if not 0 <= index < len(table.rows):
        raise RuleError("That row is no longer in the table.")
    return RowPlace(table.id, index, fingerprint(table.rows[index]), len(table.rows))

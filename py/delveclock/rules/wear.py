"""What a party has done to a dungeon, by id: rows replaced, piles taken and rooms explored.

Wear on something that the dungeon has lost does nothing, and counts again if that comes back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from delveclock.rules.dungeon import Dungeon, Pile
from delveclock.rules.explored import UNEXPLORED, Explored
from delveclock.rules.table import Row, Table


@dataclass(frozen=True)
class WornRow:
    """A row that is struck off, replaced, or both."""

    row: int
    struck: bool = False
    reserve: int = 0  # the reserve row that has taken its place
    text: str = ""  # or the referee's own words
    omen: str = ""
    refers: Mapping[str, int] = field(default_factory=dict)  # tables in those words, as then named


@dataclass(frozen=True)
class WornPile:
    """A pile that has been taken from, spoiled or set by hand."""

    pile: int
    gone: int  # taken or spoiled, so that it stays gone whatever the pile is later said to hold
    worth: int | None = None  # as set by hand, in place of the dungeon's figure

    def left_of(self, listed: Pile) -> int:
        return max((listed.value if self.worth is None else self.worth) - self.gone, 0)


@dataclass(frozen=True)
class Wear:
    """One party's marks on one dungeon."""

    rows: tuple[WornRow, ...] = ()
    spent: tuple[int, ...] = ()  # reserve rows already used
    piles: tuple[WornPile, ...] = ()
    explored: Explored = UNEXPLORED

    @cached_property
    def by_row(self) -> dict[int, WornRow]:
        return {worn.row: worn for worn in self.rows}

    def met(self, table: Table, row: Row) -> Row:
        """The row with the words that this party would meet, struck or not."""
        worn = self.by_row.get(row.id)
        words = worn and (worn if worn.text else table.row(worn.reserve))
        return replace(row, text=words.text, omen=words.omen) if words else row

    def is_struck(self, table: Table, row: Row) -> bool:
        """So is one whose stand-in has left the reserve: what it stood in for is still gone."""
        worn = self.by_row.get(row.id)
        return bool(worn and (worn.struck or (worn.reserve and not table.row(worn.reserve))))

    def live(self, table: Table, row: Row) -> Row | None:
        """None if it cannot come up: it is struck, or has yet to be written."""
        met = self.met(table, row)
        return None if self.is_struck(table, row) or not met.text.strip() else met

    def stocked(self, table: Table) -> list[Row | None]:
        worn = self.by_row
        return [
            row if row.id not in worn and row.text.strip() else self.live(table, row)
            for row in table.rows
        ]

    def with_row(self, worn: WornRow) -> "Wear":
        rows = (self.by_row | {worn.row: worn}).values()
        spent = tuple(filter(None, dict.fromkeys((*self.spent, worn.reserve))))
        worn_rows = tuple(r for r in rows if r.struck or r.reserve or r.text)
        return replace(self, rows=worn_rows, spent=spent)

    def reserve(self, table: Table) -> list[Row]:
        """The reserve rows that are still unused."""
        spent = set(self.spent)
        return [row for row in table.spare_rows if row.id not in spent and row.text.strip()]

    def valued_piles(self, dungeon: Dungeon) -> list[Pile]:
        """The dungeon's piles, at what is left of them."""
        worn = {each.pile: each for each in self.piles}
        return [
            replace(p, value=worn[p.id].left_of(p)) if p.id in worn else p for p in dungeon.piles
        ]

    def with_pile(self, worn: WornPile) -> "Wear":
        return replace(self, piles=(*(each for each in self.piles if each.pile != worn.pile), worn))

    def with_less(self, pile_id: int, amount: int) -> "Wear":
        worn = next((each for each in self.piles if each.pile == pile_id), WornPile(pile_id, 0))
        return self.with_pile(replace(worn, gone=worn.gone + amount))

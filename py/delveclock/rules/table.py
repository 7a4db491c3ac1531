"""A random table, and which row each face of its die picks."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal

from delveclock.rules.expression import Expression, Term, parse_expression

MOST_ROWS = 10_000
TREASURE_ROWS = 20
STORED_APART = {"apart": True}  # ids run in order, so formats keep them in a list of their own

TableKind = Literal["encounters", "treasure", "other"]


@dataclass(frozen=True)
class Row:
    """One result of a table."""

    text: str = ""
    omen: str = ""
    weight: int = 1  # used when the table names no die
    low: int = 0  # used when it does
    high: int = 0
    id: int = field(default=0, metadata=STORED_APART)


@dataclass(frozen=True)
class Table:
    """Rows by weight or, when `die` is given, by range."""

    id: int
    name: str = ""
    rows: tuple[Row, ...] = ()
    kind: TableKind = "encounters"
    die: str = ""
    reserve: tuple[Row, ...] = ()
    secret: bool = False  # a treasure table whose rows the players cannot see

    @cached_property
    def ranges(self) -> tuple[tuple[int, int], ...]:
        """Each row's lowest and highest face."""
        if self.die:
            return tuple((row.low, row.high) for row in self.rows)
        tops = accumulate(row.weight for row in self.rows)
        return tuple((top - row.weight + 1, top) for row, top in zip(self.rows, tops, strict=True))

    @property
    def die_name(self) -> str:
        return self.die or f"1d{self.expression.terms[0].sides}"

    @cached_property
    def expression(self) -> Expression:
        if self.die:
            return parse_expression(self.die)
        return Expression((Term(1, sum(row.weight for row in self.rows)),))

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The ways to roll each row. Where ranges overlap, the first row listed has the face."""
        if not self.die:
            return tuple(row.weight for row in self.rows)
        unclaimed = self.expression.ways()
        faces = sorted(unclaimed)
        weights = []
        for low, high in self.ranges:
            claimed = slice(bisect_left(faces, low), bisect_right(faces, high))
            weights.append(sum(unclaimed[face] for face in faces[claimed]))
            del faces[claimed]
        return tuple(weights)

    def chances(self) -> tuple[float, ...]:
        """Each row's chance. A face in a gap is rolled again, so they sum to one."""
        total = sum(self.weights) or 1
        return tuple(weight / total for weight in self.weights)

    def row_at(self, face: int) -> int | None:
        return next((i for i, (low, high) in enumerate(self.ranges) if low <= face <= high), None)

    @cached_property
    def _fits_a_d20(self) -> bool:
        """Its ranges end by 20, but for a reserve: single rows, or any after 20 single ones."""
        single = [low == high for low, high in self.ranges]
        over = (
            alone
            for alone, (_, high) in zip(single, self.ranges, strict=True)
            if high > TREASURE_ROWS
        )
        from_one = self.ranges[:TREASURE_ROWS] == tuple((n, n) for n in range(1, TREASURE_ROWS + 1))
        return from_one or (all(over) and not any(term.digits for term in self.expression.terms))

    @cached_property
    def treasure_rows(self) -> tuple[int, ...]:
        """The row that each face of a Treasure Die picks, from 1 to 20.

        A table made for a larger die keeps its proportions, as nearly as 20 faces allow.
        """
        if not self._fits_a_d20:
            return self._scaled_to_a_d20()
        picks, row = [], 0
        for face in range(1, TREASURE_ROWS + 1) if self.rows else ():
            found = self.row_at(face)
            picks.append(row := row if found is None else found)
        return tuple(picks)

    def _scaled_to_a_d20(self) -> tuple[int, ...]:
        rows = sorted(
            (i for i, weight in enumerate(self.weights) if weight), key=self.ranges.__getitem__
        )
        tops, picks = list(accumulate(self.weights[i] for i in rows)), list[int]()
        for face in range(TREASURE_ROWS) if rows else ():
            at = bisect_left(tops, (face + 0.5) * tops[-1] / TREASURE_ROWS)
            if len(rows) <= TREASURE_ROWS:  # there are faces enough for each row to have one
                least = max(picks[-1] if picks else 0, len(rows) - TREASURE_ROWS + face)
                at = min(max(at, least), picks[-1] + 1 if picks else 0)
            picks.append(at)
        return tuple(rows[at] for at in picks)

    @cached_property
    def spare_rows(self) -> tuple[Row, ...]:
        """The reserve. A treasure table's rows past 20 belong to it."""
        if self.kind != "treasure":
            return self.reserve
        return tuple(row for i, row in enumerate(self.rows) if self.is_spare(i)) + self.reserve

    def is_spare(self, index: int) -> bool:
        return self._fits_a_d20 and self.ranges[index][0] > TREASURE_ROWS

    @cached_property
    def _by_id(self) -> dict[int, Row]:
        return {row.id: row for row in self.rows + self.reserve if row.id}

    def row(self, row_id: int) -> Row | None:
        return self._by_id.get(row_id)

    @property
    def title(self) -> str:
        return self.name or "Unnamed table"

"""A table as it was read, before the referee says where it goes."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from delveclock.authoring.ranges import Span, faces_of
from delveclock.rules.errors import DiceError, LimitError
from delveclock.rules.expression import parse_expression
from delveclock.rules.row_text import find_dice
from delveclock.rules.table import MOST_ROWS, TableKind

# What a column is: a table of its own, more about the row, its omen, or nothing wanted.
Role = Literal["table", "detail", "omen", "skip"]
MOST_PROBLEMS = 20


@dataclass
class Draft:
    """What a reader collects. Rows have `spans` only if they were numbered."""

    cells: list[list[str]]
    spans: list[Span] = field(default_factory=list)
    headers: list[str] = field(default_factory=list)
    title: str = ""  # what stands directly above it
    section: str = ""  # the headings that it is under
    block_id: str = ""
    stated: str = ""  # the die in its header or title
    hints: list[str] = field(default_factory=list)  # dice in the prose above
    remarks: list[str] = field(default_factory=list)
    # "likely" and "unlikely" are lists, or grids with no die, which may be something else.
    standing: Literal["sure", "likely", "unlikely", "never"] = "sure"


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise LimitError(f"A table holds at most {MOST_ROWS:,} rows. Split this one in two.")


def left_out(text: str) -> str:
    return f"Left out, as it has no number: “{text[:80]}”"


def span_text(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}" if low >= 0 else f"{low} to {high}"


class FoundRow(NamedTuple):
    low: int
    high: int
    cells: tuple[str, ...]


class Problem(NamedTuple):
    text: str
    rows: tuple[int, ...] = ()  # by position


@dataclass(frozen=True)
class FoundTable:
    name: str
    die: str
    rows: tuple[FoundRow, ...]
    headers: tuple[str, ...] = ("",)
    roles: tuple[Role, ...] = ("table",)
    kind: TableKind = "encounters"
    remarks: tuple[str, ...] = ()  # what the reader changed or could not place
    zone: int = 0  # the id of a zone that is to use it, where it should not make a new one

    @property
    def warnings(self) -> list[str]:
        return [*self.remarks, *(problem.text for problem in self.problems)]

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """Gaps, overlaps and dice that cannot be rolled. None of them stops the table rolling."""
        found = self.range_problems() + self._text_problems() if self.rows else []
        if rest := found[MOST_PROBLEMS:]:
            rows = tuple(row for problem in rest for row in problem.rows)
            found[MOST_PROBLEMS:] = [Problem(f"And {len(rest):,} more like these.", rows)]
        return tuple(found)

    def range_problems(self) -> list[Problem]:
        faces, found = faces_of(self.die), []
        covered, reaching = 0, -1  # how many faces are dealt with, and by which row

        def gap(end: int, *rows: int) -> None:
            missing = span_text(faces[covered], faces[end - 1])
            text = f"Gap: no row has {missing}, so that is rolled again."
            found.append(Problem(text, tuple(row for row in rows if row >= 0)))

        for i in sorted(range(len(self.rows)), key=lambda i: self.rows[i].low):
            low, high, _ = self.rows[i]
            first, end = bisect_left(faces, low), bisect_right(faces, high)
            if first == end:
                text = f"{self.die} cannot roll {span_text(low, high)}, so that row never comes up."
                found.append(Problem(text, (i,)))
                continue
            if first > covered:
                gap(first, reaching, i)
            elif first < covered:
                shared = span_text(faces[first], faces[min(covered, end) - 1])
                text = f"Overlap: two rows have {shared}, and the first of them gets it."
                found.append(Problem(text, (reaching, i)))
            if end > covered:
                covered, reaching = end, i
        if covered < len(faces):
            gap(len(faces), reaching)
        return found

    def _text_problems(self) -> list[Problem]:
        found = []
        for i, (low, high, cells) in enumerate(self.rows):
            if not any(cells):
                found.append(Problem(f"Row {span_text(low, high)} is empty.", (i,)))
            for cell in cells:
                for start, end, _ in find_dice(cell):
                    if reason := _refusal(cell[start:end]):
                        found.append(Problem(f"Row {span_text(low, high)}: {reason}", (i,)))
        return found


@lru_cache(maxsize=256)
def _refusal(dice: str) -> str:
    try:
        parse_expression(dice)
    except DiceError as error:
        return f"{error} It is left as written."
    return ""


class Reading(NamedTuple):
    title: str
    tables: tuple[FoundTable, ...]
    passed_over: tuple[FoundTable, ...] = ()  # price lists, notes and the like
    doubtful: bool = False  # the tables are plain lists, taken for want of anything better

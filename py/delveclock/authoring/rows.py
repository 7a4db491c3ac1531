"""Adding, removing and moving a table's rows, so that its ranges still make sense."""

from collections.abc import Iterable
from dataclasses import replace
from math import gcd
from typing import TypeVar

from delveclock.authoring.ranges import faces_of, read_span
from delveclock.rules.errors import RuleError, within
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import MOST_TABLE_FACES

T = TypeVar("T")


def moved(things: tuple[T, ...], index: int, to: int) -> tuple[T, ...]:
    rest = things[:index] + things[index + 1 :]
    return (*rest[: within("The position", to + 1, 1, len(things)) - 1], things[index], *rest[to:])


def read_range(text: str, die: str) -> tuple[int, int]:
    """Such as 3, 3-5, 96-00 or 10+."""
    text = text.strip()
    span = None if text.endswith("-") else read_span("100" if text == "00" else text)
    if span is None:
        raise RuleError("Type a face or a range from low to high, such as 3 or 3-5.")
    low, high, end = span
    faces = faces_of(die) if end else (low, high)
    return (
        min(low, faces[0]) if end == "down" else low,
        max(high, faces[-1]) if end == "up" else high,
    )


def by_weight(table: Table) -> Table:
    """The same chances, without a die. A row that could never come up gets the least weight."""
    unit = gcd(*table.weights) or 1
    rows = zip(table.rows, table.weights, strict=True)
    return replace(table, die="", rows=tuple(_weighted(r, w // unit or 1) for r, w in rows))


def _weighted(row: Row, weight: int) -> Row:
    return Row(row.text, row.omen, weight, id=row.id)


def by_range(table: Table) -> Table:
    """The same chances, on one die."""
    numbered = _numbered(table, table.rows, table.weights)
    if not numbered.die:
        raise RuleError(
            f"Ranges need weights that add up to {MOST_TABLE_FACES:,} at most, "
            "and not to 66, since a d66 is two dice."
        )
    return numbered


def renumbered(table: Table, rows: tuple[Row, ...] | None = None) -> Table:
    """The rows in order from 1, each as wide as it was, on a die that fits them."""
    rows = table.rows if rows is None else rows
    return _numbered(table, rows, (row.high - row.low + 1 for row in rows))


def _numbered(table: Table, rows: tuple[Row, ...], widths: Iterable[int]) -> Table:
    """By weight instead, if no one die has that many faces."""
    sized = list(zip(rows, widths, strict=True))
    faces = sum(width for _, width in sized)
    if faces == 66 or faces > MOST_TABLE_FACES:
        return replace(table, die="", rows=tuple(_weighted(r, w) for r, w in sized))
    numbered, top = [], 0
    for row, width in sized:
        low, top = top + 1, top + width
        same = (row.weight, row.low, row.high) == (1, low, top)
        numbered.append(row if same else Row(row.text, row.omen, 1, low, top, row.id))
    return replace(table, die=f"1d{faces or 1}", rows=tuple(numbered))


def _is_plain(table: Table) -> bool:
    """Whether the rows run in order over one die, which can then grow and shrink with them."""
    top = 0
    for low, high in table.ranges:
        if low != top + 1:
            return False
        top = high
    return top != 66 and table.die.lower() in (f"1d{top or 1}", f"d{top}")


def with_row(table: Table, index: int, row: Row) -> Table:
    """This row at this index. On other dice it takes a face that is free, if there is one."""
    face = 0
    if table.die:
        claimed = sorted(table.ranges)
        face = _free_face(faces_of(table.die), claimed)
    rows = (*table.rows[:index], replace(row, weight=1, low=face, high=face), *table.rows[index:])
    return renumbered(table, rows) if _is_plain(table) else replace(table, rows=rows)


def _free_face(faces: Iterable[int], claimed: list[tuple[int, int]]) -> int:
    highest, passed = max((high for _, high in claimed), default=0), 0
    for face in faces:
        while passed < len(claimed) and claimed[passed][1] < face:
            passed += 1
        if passed == len(claimed) or claimed[passed][0] > face:
            return face
    return highest + 1


def without_row(table: Table, index: int) -> Table:
    rows = table.rows[:index] + table.rows[index + 1 :]
    return renumbered(table, rows) if _is_plain(table) else replace(table, rows=rows)


def with_row_moved(table: Table, index: int, to: int) -> Table:
    """On one die a row keeps its chance. On a curve such as 2d6, the ranges stay where they are."""
    rows = moved(table.rows, index, to)
    if _is_plain(table):
        return renumbered(table, rows)
    if table.die:
        rows = tuple(
            row if row is old else replace(row, low=old.low, high=old.high)
            for row, old in zip(rows, table.rows, strict=True)
        )
    return replace(table, rows=rows)

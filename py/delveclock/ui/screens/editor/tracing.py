"""Where each table and row went in an edit, so that what points at them can follow."""

from collections.abc import Sequence
from dataclasses import replace

from delveclock.authoring.tables import standard_for
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.table import Row, Table

Traces = dict[int, tuple[Table, Table | None]]  # by its old id: a table, and what it became


def trace_tables(before: Dungeon, after: Dungeon) -> Traces:
    """Only those that changed. A standard table and an own version of it stand for each other."""
    if before.tables is after.tables:
        return {}
    old = {table.id: table for table in with_standard_tables(before).tables}
    new = {table.id: table for table in with_standard_tables(after).tables}
    arrivals = {
        standard.id: table
        for table in new.values()
        if table.id not in old and (standard := standard_for(table))
    }
    traces: Traces = {}
    for table in old.values():
        became = new.get(table.id)
        if became is None and (standard := standard_for(table)):
            became = arrivals.get(standard.id)
        if became is not table:
            traces[table.id] = (table, became)
    return traces


def trace_row(old: tuple[Row, ...], new: tuple[Row, ...], index: int) -> int | None:
    """An edit leaves other rows as the very same objects, which tells twins apart."""
    if index >= len(old):
        return None
    row = old[index]
    if index < len(new) and new[index] is row:
        return index
    untouched = set(map(id, old))
    alike = [i for i, each in enumerate(new) if each.text == row.text]
    found = [i for i in alike if new[i] is row] or [i for i in alike if id(new[i]) not in untouched]
    if found:
        return min(found, key=lambda i: abs(i - index))
    reworded = len(old) == len(new) and id(new[index]) not in untouched
    return index if reworded else None


def shared_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How far they start alike. Halving compares in bulk, which a loop over a long text cannot."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def sharing_rows(before: Dungeon, read: Dungeon) -> Dungeon:
    """A dungeon read from text, with its unchanged rows the very objects that an edit leaves."""
    old = {table.id: table for table in with_standard_tables(before).tables}

    def shared(table: Table) -> Table:
        was = old.get(table.id, table)
        if was == table:
            return was
        rows, reserve = _sharing(was.rows, table.rows), _sharing(was.reserve, table.reserve)
        return replace(table, rows=rows, reserve=reserve)

    return replace(read, tables=tuple(map(shared, read.tables)))


def _sharing(old: tuple[Row, ...], new: tuple[Row, ...]) -> tuple[Row, ...]:
    head = shared_length(old, new)
    rest = list(new[head:])
    for back in range(1, min(len(old), len(new)) - head + 1):
        if rest[-back] == old[-back]:
            rest[-back] = old[-back]
    return (*old[:head], *rest)

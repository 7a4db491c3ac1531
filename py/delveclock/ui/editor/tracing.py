"""Where each table and row went in an edit, so that what points at them can follow."""

from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.table import Row, Table
from delveclock.ui.editor.changes import standard_for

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

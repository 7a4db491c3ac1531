"""What can be done to a table's rows. A line is known as rows-INDEX or reserve-INDEX."""

from dataclasses import replace
from typing import Any, NamedTuple

from delveclock.formats.validator import MOST_WEIGHT
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import within
from delveclock.ui.desk import Desk
from delveclock.ui.editor import numbering
from delveclock.ui.editor.changes import moved, spliced, table_in
from delveclock.ui.editor.history import edit_table, history_of
from delveclock.ui.editor.page import focus, follow_move, typed
from delveclock.ui.editor.view import show, view_of
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap
from delveclock.ui.widgets import whole_number


class Line(NamedTuple):
    part: str
    position: int  # from 0

    @property
    def name(self) -> str:
        return f"{self.part}-{self.position}"

    @property
    def noun(self) -> str:
        return f"{'row' if self.part == 'rows' else 'reserve row'} {self.position + 1}"

    def rows(self, table: Table) -> tuple[Row, ...]:
        return table.rows if self.part == "rows" else table.reserve

    def row(self, table: Table) -> Row:
        if self.position >= len(self.rows(table)):
            raise RuleError("That row is no longer in the table.")
        return self.rows(table)[self.position]

    def changed(self, table: Table, **fields: Any) -> Table:
        rows = spliced(self.rows(table), self.position, replace(self.row(table), **fields))
        return replace(table, rows=rows) if self.part == "rows" else replace(table, reserve=rows)

    def added(self, table: Table, text: str = "", omen: str = "") -> Table:
        if self.part == "rows":
            return numbering.with_row(table, self.position, text, omen)
        before, after = table.reserve[: self.position], table.reserve[self.position :]
        return replace(table, reserve=(*before, Row(text, omen), *after))

    def removed(self, table: Table) -> Table:
        self.row(table)
        if self.part == "rows":
            return numbering.without_row(table, self.position)
        return replace(table, reserve=spliced(table.reserve, self.position))

    def moved(self, table: Table, to: int) -> Table:
        self.row(table)
        if self.part == "rows":
            return numbering.with_row_moved(table, self.position, to)
        return replace(table, reserve=moved(table.reserve, self.position, to))


def _line(tap: Tap) -> Line:
    part, position = tap.arg.partition(" ")[0].split("-")[:2]
    return Line(part, int(position))


def _table(desk: Desk) -> Table:
    return table_in(history_of(desk).dungeon, view_of(desk).table)


def _type(desk: Desk, tap: Tap, what: str, **fields: Any) -> None:
    line = _line(tap)
    edit_table(
        desk, f"{line.noun.capitalize()} {what}", lambda t: line.changed(t, **fields), tap.arg
    )


@on_tap
def type_text(desk: Desk, tap: Tap) -> None:
    with typed(desk, tap) as text:
        _type(desk, tap, "text", text=text)


@on_tap
def type_omen(desk: Desk, tap: Tap) -> None:
    with typed(desk, tap) as text:
        _type(desk, tap, "omen", omen=text)


@on_tap
def type_weight(desk: Desk, tap: Tap) -> None:
    with typed(desk, tap) as text:
        weight = within("A weight", whole_number(text, "A weight"), 1, MOST_WEIGHT)
        _type(desk, tap, "weight", weight=weight)


@on_tap
def type_range(desk: Desk, tap: Tap) -> None:
    with typed(desk, tap) as text:
        low, high = numbering.read_range(text, _table(desk).die_name)
        _type(desk, tap, "range", low=low, high=high)


@on_tap
def renumber(desk: Desk, tap: Tap) -> None:
    edit_table(desk, "Renumber the rows", numbering.renumbered)
    focus(desk, "rows")


@on_tap
def add(desk: Desk, tap: Tap) -> None:
    line = _line(tap)
    edit_table(desk, f"Add {line.noun}", line.added)
    show(desk, view_of(desk).showing(*line).with_tools())
    focus(desk, f"{line.name}-text")


@on_tap
def remove(desk: Desk, tap: Tap) -> None:
    line = _line(tap)
    edit_table(desk, f"Remove {line.noun}", line.removed)
    _close_up(desk, line)


@on_tap
def transfer(desk: Desk, tap: Tap) -> None:
    """To the end of the reserve, or from there to the end of the table."""
    line, table = _line(tap), _table(desk)
    row, resting = line.row(table), line.part == "rows"
    end = Line("reserve", len(table.reserve)) if resting else Line("rows", len(table.rows))
    what = f"Move {line.noun} to the {'reserve' if resting else 'table'}"
    edit_table(desk, what, lambda t: end.added(line.removed(t), row.text, row.omen))
    _close_up(desk, line)


def _close_up(desk: Desk, gone: Line) -> None:
    nearest = min(gone.position, len(gone.rows(_table(desk))) - 1)
    show(desk, view_of(desk).showing(gone.part, max(nearest, 0)).with_tools())
    focus(desk, f"{gone.part}-{nearest}-tools" if nearest >= 0 else gone.part)


@on_tap
def move(desk: Desk, tap: Tap) -> None:
    """To the index in the arg, or else to the position typed."""
    line, index = _line(tap), tap.arg.partition(" ")[2]
    to = int(index) if index else whole_number(tap.fields["position"], "The position") - 1
    edit_table(desk, f"Move {line.noun}", lambda table: line.moved(table, to))
    total = len(line.rows(_table(desk)))
    follow_move(desk, line.part, Line(line.part, to).name, line.position, to, total)


@on_tap
def refer(desk: Desk, tap: Tap) -> None:
    line = _line(tap)
    if tap.value:
        text = f"{line.row(_table(desk)).text.rstrip()} [[{tap.value}]]".lstrip()
        edit_table(desk, f"Refer to {tap.value}", lambda table: line.changed(table, text=text))

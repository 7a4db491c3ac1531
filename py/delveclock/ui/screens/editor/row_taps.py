"""What can be done to a table's rows. A line is known as rows-INDEX or reserve-INDEX."""

from dataclasses import replace
from typing import Any, NamedTuple

from delveclock.authoring import rows
from delveclock.authoring.tables import moved, spliced, table_in
from delveclock.formats.validator import MOST_WEIGHT
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import within
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import whole_number
from delveclock.ui.screens.editor.history import edit_table, history_of
from delveclock.ui.screens.editor.page import focus, follow_move, typed
from delveclock.ui.screens.editor.view import show, view_of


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
            return rows.with_row(table, self.position, text, omen)
        before, after = table.reserve[: self.position], table.reserve[self.position :]
        return replace(table, reserve=(*before, Row(text, omen), *after))

    def removed(self, table: Table) -> Table:
        self.row(table)
        if self.part == "rows":
            return rows.without_row(table, self.position)
        return replace(table, reserve=spliced(table.reserve, self.position))

    def moved(self, table: Table, to: int) -> Table:
        self.row(table)
        if self.part == "rows":
            return rows.with_row_moved(table, self.position, to)
        return replace(table, reserve=moved(table.reserve, self.position, to))


def _line(tap: Tap) -> Line:
    part, position = tap.arg.partition(" ")[0].split("-")[:2]
    return Line(part, int(position))


def _table(session: Session) -> Table:
    return table_in(history_of(session).dungeon, view_of(session).table)


def _type(session: Session, tap: Tap, what: str, **fields: Any) -> None:
    line = _line(tap)
    edit_table(
        session, f"{line.noun.capitalize()} {what}", lambda t: line.changed(t, **fields), tap.arg
    )


@on_tap
def type_text(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        _type(session, tap, "text", text=text)


@on_tap
def type_omen(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        _type(session, tap, "omen", omen=text)


@on_tap
def type_weight(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        weight = within("A weight", whole_number(text, "A weight"), 1, MOST_WEIGHT)
        _type(session, tap, "weight", weight=weight)


@on_tap
def type_range(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        low, high = rows.read_range(text, _table(session).die_name)
        _type(session, tap, "range", low=low, high=high)


@on_tap
def renumber(session: Session, tap: Tap) -> None:
    edit_table(session, "Renumber the rows", rows.renumbered)
    focus(session, "rows")


@on_tap
def add(session: Session, tap: Tap) -> None:
    line = _line(tap)
    edit_table(session, f"Add {line.noun}", line.added)
    show(session, view_of(session).showing(*line).with_tools())
    focus(session, f"{line.name}-text")


@on_tap
def remove(session: Session, tap: Tap) -> None:
    line = _line(tap)
    edit_table(session, f"Remove {line.noun}", line.removed)
    _close_up(session, line)


@on_tap
def transfer(session: Session, tap: Tap) -> None:
    """To the end of the reserve, or from there to the end of the table."""
    line, table = _line(tap), _table(session)
    row, resting = line.row(table), line.part == "rows"
    end = Line("reserve", len(table.reserve)) if resting else Line("rows", len(table.rows))
    what = f"Move {line.noun} to the {'reserve' if resting else 'table'}"
    edit_table(session, what, lambda t: end.added(line.removed(t), row.text, row.omen))
    _close_up(session, line)


def _close_up(session: Session, gone: Line) -> None:
    nearest = min(gone.position, len(gone.rows(_table(session))) - 1)
    show(session, view_of(session).showing(gone.part, max(nearest, 0)).with_tools())
    focus(session, f"{gone.part}-{nearest}-tools" if nearest >= 0 else gone.part)


@on_tap
def move(session: Session, tap: Tap) -> None:
    """To the index in the arg, or else to the position typed."""
    line, index = _line(tap), tap.arg.partition(" ")[2]
    to = int(index) if index else whole_number(tap.fields["position"], "The position") - 1
    edit_table(session, f"Move {line.noun}", lambda table: line.moved(table, to))
    total = len(line.rows(_table(session)))
    follow_move(session, line.part, Line(line.part, to).name, line.position, to, total)


@on_tap
def refer(session: Session, tap: Tap) -> None:
    line = _line(tap)
    if tap.value:
        text = f"{line.row(_table(session)).text.rstrip()} [[{tap.value}]]".lstrip()
        edit_table(session, f"Refer to {tap.value}", lambda table: line.changed(table, text=text))

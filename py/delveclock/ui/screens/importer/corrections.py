"""What the referee can change in a table before its import. An arg starts with its number."""

from dataclasses import replace

from delveclock.importing.tables.found import FoundTable
from delveclock.importing.tray import (
    Candidate,
    on_die,
    used_as,
    with_found_row,
    with_role,
    without_found_row,
)
from delveclock.rules.errors import RuleError, require
from delveclock.rules.phrases import range_text, shortened
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.html import Child
from delveclock.ui.kit.registry import on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.importer.intake import ROW_DRAFTS, tray_of


def _candidate(session: Session, arg: str) -> tuple[Candidate, int]:
    """And the row or column that the arg goes on to name."""
    number, index, *_ = map(int, f"{arg} 0".split())
    if candidate := tray_of(session).candidates.get(number):
        return candidate, index
    raise RuleError("That table is no longer in the preview.")


def _put(session: Session, arg: str, new: Candidate | FoundTable) -> None:
    tray, (old, _) = tray_of(session), _candidate(session, arg)
    new = old._replace(table=new) if isinstance(new, FoundTable) else new
    session.remember(tray._replace(candidates={**tray.candidates, int(arg.split()[0]): new}))


@on_tap
def set_use(session: Session, tap: Tap) -> None:
    _put(session, tap.arg, used_as(_candidate(session, tap.arg)[0], tap.value))


@on_tap
def set_name(session: Session, tap: Tap) -> None:
    table = _candidate(session, tap.arg)[0].table
    _put(session, tap.arg, replace(table, name=tap.value.strip() or table.name))


@on_tap
def set_die(session: Session, tap: Tap) -> None:
    _put(session, tap.arg, on_die(_candidate(session, tap.arg)[0].table, tap.value))


@on_tap
def set_role(session: Session, tap: Tap) -> None:
    candidate, column = _candidate(session, tap.arg)
    _put(session, tap.arg, with_role(candidate.table, column, tap.value))


@on_tap
def turn_rows(session: Session, tap: Tap) -> None:
    candidate, page = _candidate(session, tap.arg)
    _put(session, tap.arg, candidate._replace(page=page))


@on_submit("import row")
def save_row(session: Session, tap: Tap) -> None:
    (table, *_), index = _candidate(session, tap.arg)
    cells = (tap.fields[f"cell{i}"] for i in range(len(table.headers)))
    _put(session, tap.arg, with_found_row(table, index, tap.fields["range"], cells))
    session.close()


@on_tap
def remove_row(session: Session, tap: Tap) -> None:
    """With a third number in the arg, the row's words become the table's name."""
    if session.place.sheet:  # or it is the second half of a double tap
        (table, *_), index = _candidate(session, tap.arg)
        cells = table.rows[index].cells
        name = max(cells, key=bool) if tap.arg.split()[2:] else table.name
        _put(session, tap.arg, replace(without_found_row(table, index), name=name))
        session.close()
        session.drafts.clear(ROW_DRAFTS)  # they go by position, which has changed
        session.say(f"Removed “{shortened(' '.join(cells), 40)}”.", restorable=True)


@sheet
def row_sheet(session: Session, arg: str) -> tuple[str, Child]:
    (table, *_), index = _candidate(session, arg)
    require(index < len(table.rows), "That row is no longer in the preview.")
    (low, high, cells), form = table.rows[index], Form(session, save_row, arg)
    fields = [form.field("Number or range", "range", range_text(low, high))]
    for i, (header, cell) in enumerate(zip(table.headers, cells, strict=True)):
        fields.append(form.field(shortened(header, 60) or "Result", f"cell{i}", cell, rows=2))
    as_name = index == 0 and button("This is the table's name", remove_row, f"{arg} 1")
    others = as_name, button("Remove the row", remove_row, arg, look="danger")
    title = f"Row {range_text(low, high)} of {shortened(table.name, 60)}"
    return title, form("Save the row", fields, look="stack", by=len(table.rows) > 1 and others)

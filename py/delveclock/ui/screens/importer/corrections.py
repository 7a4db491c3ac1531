"""What the referee can change about a table before it is imported."""

from dataclasses import replace
from typing import cast, get_args

from delveclock.authoring.ranges import faces_of, read_span
from delveclock.formats.validator import check_table
from delveclock.importing.tables.columns import own_columns
from delveclock.importing.tables.finish import STANDARD_NAMES
from delveclock.importing.tables.found import FoundRow, FoundTable, Role, check_rows, span_text
from delveclock.rules.errors import RuleError
from delveclock.rules.row_text import name_key
from delveclock.rules.table import Table, TableKind
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import name_of, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, hint
from delveclock.ui.screens.importer.tray import ROW_DRAFTS, Card, destination, tray_of
from delveclock.views.wording import shortened

LEAVE_OUT = "skip"


def uses(session: Session, table: FoundTable) -> dict[str, str]:
    """Where this table could go."""
    if (columns := len(own_columns(table))) > 1:
        choices = {"encounters": f"Encounters: {columns} zones", "treasure": "Secret treasure"}
    else:
        choices = {"encounters": "Encounters: its own zone"}
        for zone in destination(session).zones:
            choices[f"encounters {zone.id}"] = f"Encounters in {shortened(zone.name, 40)}"
        if name_key(table.name) not in STANDARD_NAMES:
            choices["treasure"] = "Secret treasure"
        choices |= {f"treasure {name}": f"Treasure: {name}" for name in STANDARD_NAMES.values()}
    return choices | {"other": "A table to roll on", LEAVE_OUT: "Leave out"}


def use_of(card: Card, choices: dict[str, str]) -> str:
    table = card.table
    detail = table.zone if table.kind == "encounters" else STANDARD_NAMES.get(name_key(table.name))
    exact = f"{table.kind} {detail}"
    return LEAVE_OUT if not card.wanted else exact if exact in choices else table.kind


def _card_and_number(session: Session, arg: str) -> tuple[Card, int]:
    card_id, _, number = arg.partition(" ")
    return tray_of(session).card(card_id), int(number)


@on_tap
def set_use(session: Session, tap: Tap) -> None:
    card = tray_of(session).card(tap.arg)
    kind, _, detail = tap.value.partition(" ")
    card.wanted = kind in get_args(TableKind)
    if card.wanted:
        zone = int(detail) if detail.isdecimal() else 0
        name = detail if detail and not zone else card.table.name
        card.table = replace(card.table, kind=cast("TableKind", kind), zone=zone, name=name)


@on_tap
def set_name(session: Session, tap: Tap) -> None:
    card = tray_of(session).card(tap.arg)
    card.table = replace(card.table, name=tap.value.strip() or card.table.name)


@on_tap
def set_die(session: Session, tap: Tap) -> None:
    """A die with as many results as there are rows renumbers them."""
    card, die = tray_of(session).card(tap.arg), "".join(tap.value.split())
    die = f"1d{die}" if die.isdecimal() else die or card.table.die
    check_table(Table(1, die=die))
    rows, faces = card.table.rows, faces_of(die)
    if len(faces) == len(rows) and all(row.low == row.high for row in rows):
        rows = tuple(FoundRow(f, f, row.cells) for f, row in zip(faces, sorted(rows), strict=True))
    card.table = replace(card.table, die=die, rows=rows)


@on_tap
def set_role(session: Session, tap: Tap) -> None:
    card, column = _card_and_number(session, tap.arg)
    roles = list(card.table.roles)
    roles[column] = cast("Role", tap.value)
    if "table" not in roles:
        raise RuleError("One column must hold the results. Choose that one first.")
    card.table = replace(card.table, roles=tuple(roles))


@on_tap
def turn_rows(session: Session, tap: Tap) -> None:
    card, page = _card_and_number(session, tap.arg)
    card.page = page


def _replace_row(session: Session, arg: str, *new: FoundRow) -> Card:
    card, index = _card_and_number(session, arg)
    rows = (*card.table.rows[:index], *new, *card.table.rows[index + 1 :])
    check_rows(len(rows))
    card.table = replace(card.table, rows=rows)
    session.close()
    session.clear_drafts(ROW_DRAFTS)  # they go by position, which may have changed
    return card


@on_tap
def save_row(session: Session, tap: Tap) -> None:
    card, _ = _card_and_number(session, tap.arg)
    span = read_span(tap.fields["range"].strip())
    if not span or span.open:
        raise RuleError("A row needs a number or a range, such as 3 or 3-5.")
    cells = (" ".join(tap.fields[f"cell{i}"].split()) for i in range(len(card.table.headers)))
    _replace_row(session, tap.arg, FoundRow(span.low, span.high, tuple(cells)))


@on_tap
def remove_row(session: Session, tap: Tap) -> None:
    """In a plain list the rows close up. Otherwise they keep their numbers."""
    if not session.place.sheet:
        return  # the second half of a double tap
    card, index = _card_and_number(session, tap.arg)
    before, faces = card.table, list(range(1, len(card.table.rows) + 1))
    table = _replace_row(session, tap.arg).table
    plain = [row.low for row in before.rows] == faces == [row.high for row in before.rows]
    if plain and before.die == f"1d{len(faces)}":
        rows = tuple(FoundRow(i, i, row.cells) for i, row in enumerate(table.rows, 1))
        card.table = replace(table, rows=rows, die=f"1d{len(rows)}")
    card.before_removal = before
    removed = shortened(" ".join(before.rows[index].cells), 40)
    session.say(f"Removed “{removed}”.", Tap(name_of(restore_row), tap.arg))


@on_tap
def restore_row(session: Session, tap: Tap) -> None:
    card, _ = _card_and_number(session, tap.arg)
    card.table = card.before_removal or card.table


@on_tap
def use_as_name(session: Session, tap: Tap) -> None:
    if session.place.sheet:
        card, index = _card_and_number(session, tap.arg)
        name = max(card.table.rows[index].cells, key=bool)
        remove_row(session, tap)
        card.table = replace(card.table, name=name)


@sheet
def row_sheet(session: Session, arg: str) -> tuple[str, Child]:
    card_id, _, number = arg.partition(" ")
    card = tray_of(session).cards.get(int(card_id))
    if not card or int(number) >= len(card.table.rows):
        return "Row", hint("That row is no longer in the preview.")
    table, form = card.table, Form(session, save_row, arg)
    low, high, cells = table.rows[int(number)]
    several = len(table.rows) > 1
    return f"Row {span_text(low, high)} of {shortened(table.name, 60)}", form(
        form.text("Number or range", "range", span_text(low, high)),
        [
            form.lines(shortened(header, 60) or "Result", f"cell{i}", cell, rows=2)
            for i, (header, cell) in enumerate(zip(table.headers, cells, strict=True))
        ],
        tag(
            "div.row",
            form.submit("Save the row"),
            several and number == "0" and button("This is the table's name", use_as_name, arg),
            several and button("Remove the row", remove_row, arg, look="danger"),
        ),
        look="stack",
    )

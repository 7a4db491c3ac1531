"""The list of a dungeon's tables, set like a book's contents."""

from dataclasses import replace

from markupsafe import Markup

from delveclock.authoring.tables import moved, new_table, standard_for, table_in, title, with_table
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.table import Table, TableKind
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.editor.history import edit, history_of
from delveclock.ui.screens.editor.page import Page, chapter, focus, follow_move, move_buttons
from delveclock.ui.screens.editor.view import View, show, view_of
from delveclock.views.wording import count

KINDS: dict[TableKind, str] = {"encounters": "Encounters", "treasure": "Treasure", "other": "Other"}
_NEW = {"encounters": "encounter table", "treasure": "treasure table", "other": "other table"}


def purpose(table: Table) -> str:
    return "Secret treasure" if table.kind == "treasure" and table.secret else KINDS[table.kind]


def _link(table: Table, detail: str) -> Markup:
    label = tag("b", title(table)), " ", tag("small", detail)
    return button(label, open_table, table.id, look="quiet.entry")


def draw(page: Page) -> Child:
    tables = page.dungeon.tables

    def line(index: int) -> Child:
        table, name = tables[index], f"tables-{tables[index].id}"
        size = count(len(table.rows), "row").replace(" ", "\N{NO-BREAK SPACE}")
        return [
            _link(table, f"{purpose(table)}, {size}"),
            page.tools_button(f"table {index + 1}", name),
            page.view.opened == name
            and tag(
                "div.row.line-tools",
                move_buttons(move, name, index, len(tables)),
                button(
                    "Remove",
                    "editor.table_page.remove",
                    table.id,
                    symbol="i-trash-2",
                    look="danger",
                ),
            ),
        ]

    own = {standard.id: table for table in tables if (standard := standard_for(table))}
    standards = (
        tag(
            "li", _link(own.get(table.id, table), "Your version" if table.id in own else "Standard")
        )
        for table in STANDARD_TABLES
    )
    adders = (
        button(
            noun.capitalize(),
            add_table,
            kind,
            symbol="i-plus",
            look="quiet",
            aria_label=f"Add {noun}",
        )
        for kind, noun in _NEW.items()
    )
    return [
        chapter(
            "Tables",
            "tables",
            page.paged("tables", len(tables), line, "contents")
            if tables
            else hint("None yet. Paste the ones that you have, or write one here."),
            tag("div.row.adders", adders),
        ),
        chapter(
            "Standard treasure",
            "standard",
            hint("Every dungeon has these. Change one to make it your own."),
            tag("ul.entries.contents", standards),
        ),
    ]


@on_tap
def open_table(session: Session, tap: Tap) -> None:
    """With no table, back to the dungeon's page."""
    view = view_of(session)
    tables = View(view.dungeon, int(tap.arg or 0)).turned_to("tables", view.page("tables"))
    show(session, tables)
    focus(session, "top")


@on_tap
def add_table(session: Session, tap: Tap) -> None:
    kind = next(kind for kind in KINDS if kind == tap.arg)
    table = new_table(history_of(session).dungeon, kind)
    edit(session, "Add a table", lambda d: with_table(d, table))
    show(session, View(view_of(session).dungeon, table.id))
    focus(session, "name")


@on_tap
def move(session: Session, tap: Tap) -> None:
    line, to = tap.arg.split()
    dungeon = history_of(session).dungeon
    table = table_in(dungeon, int(line.removeprefix("tables-")))
    index = dungeon.tables.index(table)
    tables = moved(dungeon.tables, index, int(to))
    edit(session, f"Move {title(table)}", lambda d: replace(d, tables=tables))
    follow_move(session, "tables", line, index, int(to), len(tables))

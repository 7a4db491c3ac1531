"""Sheets for a table as this party finds it: roll again, pick a row, strike off and restock."""

from markupsafe import Markup

from delveclock.rules.moves import encounters, referee, restocking
from delveclock.rules.phrases import count, range_text
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import inner_sheet, on_submit, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, pager, section
from delveclock.ui.screens.table import room_stock

_PAGE = 50
_PURPOSES = {
    "encounter": ("Choose the encounter", encounters.redraw_encounter),
    "omen": ("Choose the omen", encounters.redraw_omen),
    "stock": ("Restock", referee.roll_table),
}


@on_submit("write in")
def replace_row(session: Session, tap: Tap) -> None:
    """With the reserve row in the arg, or else with what was typed."""
    row, *reserve = map(int, tap.arg.split())
    if reserve:
        session.play(restocking.use_reserve(row, *reserve))
    else:
        session.play(restocking.write_in(row, tap.fields["text"], tap.fields["omen"]))
    session.step_out()


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    """The arg is a purpose, a table and a page, all optional."""
    purpose, table_id, page = (*arg.split(), *("stock", "0", "0")[len(arg.split()) :])
    (title, pick), dungeon, wear = _PURPOSES[purpose], session.dungeon, session.scene.wear
    tables = [table for table in dungeon.tables if purpose == "stock" or table.id > 0]
    if not tables:
        return title, tag("p", "This dungeon has no tables. Add some under Dungeons.")
    table = dungeon.table(int(table_id)) or dungeon.zone_table(session.game.zone) or tables[0]
    shown, pages = pager(len(table.rows), _PAGE, int(page), draw, f"{purpose} {table.id} {{}}")

    def line(index: int) -> Markup:
        row, struck = wear.met(table, table.rows[index]), wear.is_struck(table, table.rows[index])
        text = row.omen if purpose == "omen" and row.omen else row.text
        strike = button("Strike", restocking.strike(row.id), look="quiet")
        return tag(
            "li",
            tag("b.range", range_text(*table.ranges[index])),
            tag(
                "div.grow",
                tag("s" if struck else "span", text),
                text != row.text and hint(row.text),
            ),
            button("Pick", pick(table.id, row.id), closes=True, disabled=struck),
            button("Bring back", restocking.bring_back(row.id)) if struck else strike,
            button("Replace", replacing, row.id, look="quiet"),
        )

    struck = {
        each.id: sum(wear.is_struck(each, row) for row in each.rows) if wear.rows else 0
        for each in tables
    }
    names = {str(t.id): t.title + f" ({struck[t.id]} struck)" * bool(struck[t.id]) for t in tables}
    roll = button("Roll on it", pick(table.id), "", "i-dices", "primary", closes=True)
    return title, [
        purpose == "stock" and room_stock.emptied(session),
        tag("div.row", select("Table", names, table.id, draw, purpose), roll),
        tag("ul.list", map(line, shown)),
        pages,
        hint(f"{count(len(wear.reserve(table)), 'row')} in reserve. Only this party sees changes."),
    ]


@inner_sheet
def replacing(session: Session, arg: str) -> tuple[str, Child]:
    wear, (table, row) = session.scene.wear, session.dungeon.row(int(arg))
    form = Form(session, replace_row, row.id)
    reserve = [
        tag(
            "li",
            tag("div.grow", spare.text),
            button("Use this", replace_row, f"{row.id} {spare.id}"),
        )
        for spare in wear.reserve(table)[:_PAGE]
    ]
    words = form.field("New row", "text"), form.field("Its omen, which the players hear", "omen")
    return "Replace a row", [
        hint(wear.met(table, row).text),
        section("From the reserve", tag("ul.list", reserve) if reserve else hint("None is left.")),
        section("Or write your own", form("Replace the row", words, look="stack")),
    ]

"""Sheets for a table as this party finds it: roll again, pick a row, strike off and restock."""

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.rules.moves import encounters, referee, restocking
from delveclock.rules.table import Table
from delveclock.rules.turn import wear_of
from delveclock.rules.wear import RowPlace, WornRow
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, hint, open_sheet, pager, section, select, to
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import count

_PAGE = 50
_TITLES = {
    "encounter": "Choose the encounter",
    "omen": "Choose the omen",
    "stock": "Restock the tables",
}


def _numbers(tap: Tap) -> list[int]:
    return [int(number) for number in tap.arg.split()]


@on_tap
def redraw(session: Session, tap: Tap) -> None:
    """The arg is a purpose, a table, and a row if one was picked."""
    purpose, *numbers = tap.arg.split()
    moves = {"encounter": encounters.redraw_encounter, "omen": encounters.redraw_omen}
    session.play(moves.get(purpose, referee.roll_table)(*map(int, numbers)))
    session.close()


@on_tap
def strike(session: Session, tap: Tap) -> None:
    session.play(restocking.strike(*_numbers(tap)))


@on_tap
def bring_back(session: Session, tap: Tap) -> None:
    session.play(restocking.bring_back(*_numbers(tap)))


@on_tap
def use_reserve(session: Session, tap: Tap) -> None:
    session.play(restocking.use_reserve(*_numbers(tap)))
    _go_back(session)


@on_tap
def write_in(session: Session, tap: Tap) -> None:
    table, index = _numbers(tap)
    session.play(restocking.write_in(table, index, tap.fields["text"], tap.fields["omen"]))
    _go_back(session)


def _go_back(session: Session) -> None:
    """To the list of rows, if that is where the referee came from."""
    came_from = " ".join(session.place.sheet_arg.split()[2:])
    session.open(draw if came_from else "", came_from)


@on_tap
def show_table(session: Session, tap: Tap) -> None:
    session.open(draw, f"{tap.arg} {tap.value}")


def offers_for(scene: Scene, met: RowPlace | None) -> Markup | None:
    table = scene.dungeon.table(met.table) if met else None
    index = met.index_in(table) if met and table else None
    if table is None or index is None:
        return None
    row = f"{table.id} {index}"
    return join(
        button("Strike it off", strike, row, symbol="i-strikethrough"),
        button("Replace it", open_sheet, to(replacing, row), symbol="i-replace"),
    )


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    """The arg is a purpose, a table and a page, all optional."""
    purpose, table_id, page = (*arg.split(), *("stock", "0", "0")[len(arg.split()) :])
    dungeon, wear = session.dungeon, wear_of(session.game)
    tables = [table for table in dungeon.tables if purpose == "stock" or table.id > 0]
    if not tables:
        return _TITLES[purpose], tag("p", "This dungeon has no tables. Add some under Dungeons.")
    table = dungeon.table(int(table_id)) or dungeon.zone_table(session.game.zone) or tables[0]
    here, worn = f"{purpose} {table.id}", wear.worn_rows(table)
    shown, pages = pager(len(table.rows), _PAGE, int(page), open_sheet, to(draw, here + " {}"))
    rows = []
    for index in shown:
        row, at = wear.row(table, index), f"{table.id} {index}"
        struck, (low, high) = index in worn and worn[index].struck, table.ranges[index]
        text = row.omen if purpose == "omen" and row.omen else row.text
        rows.append(
            tag(
                "li",
                tag("b.range", low if low == high else f"{low}–{high}"),
                tag(
                    "div.grow",
                    tag("s" if struck else "span", text),
                    text != row.text and hint(row.text),
                ),
                button("Pick", redraw, f"{purpose} {at}", disabled=struck),
                button("Bring back", bring_back, at)
                if struck
                else button("Strike", strike, at, look="quiet"),
                button("Replace", open_sheet, to(replacing, f"{at} {here} {page}"), look="quiet"),
            )
        )
    names = {str(each.id): _name(each, wear.worn_rows(each)) for each in tables}
    return _TITLES[purpose], [
        tag(
            "div.row",
            select("Table", names, str(table.id), show_table, purpose),
            button("Roll on it", redraw, here, symbol="i-dices", look="primary"),
        ),
        tag("ul.list", rows),
        pages,
        hint(f"{count(len(wear.reserve(table)), 'row')} in reserve. Only this party sees changes."),
    ]


def _name(table: Table, worn: dict[int, WornRow]) -> str:
    struck = sum(row.struck for row in worn.values())
    return (table.name or "Unnamed table") + (f" ({struck} struck)" if struck else "")


@sheet
def replacing(session: Session, arg: str) -> tuple[str, Child]:
    table_id, index = map(int, arg.split()[:2])
    table, wear = session.dungeon.table(table_id), wear_of(session.game)
    if table is None:
        raise RuleError("That table is no longer in the dungeon.")
    form = Form(session, write_in, f"{table_id} {index}")
    reserve = [
        tag(
            "li",
            tag("div.grow", row.text),
            button("Use this", use_reserve, f"{table_id} {index} {n}"),
        )
        for n, row in enumerate(wear.reserve(table)[:_PAGE])
    ]
    return "Replace a row", [
        hint(wear.row(table, index).text),
        section("From the reserve", tag("ul.list", reserve) if reserve else hint("None is left.")),
        section(
            "Or write your own",
            form(
                form.text("New row", "text"),
                form.text("Its omen", "omen"),
                form.submit("Replace the row"),
                look="stack",
            ),
        ),
    ]

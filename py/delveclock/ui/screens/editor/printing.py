"""The referee's sheet: the whole dungeon, in black on white."""

from markupsafe import Markup

from delveclock.authoring.tables import title
from delveclock.importing.tables.found import span_text
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.procedure import TIERS, EventDie
from delveclock.rules.table import Row, Table
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, to
from delveclock.ui.screens.editor.contents import purpose
from delveclock.ui.screens.editor.view import EDITOR
from delveclock.ui.screens.rulebook.summary import rules_in_use
from delveclock.views.chances import chance, die_heading, odds_of

_SHORT_TABLE = 12  # rows; it is not split between pages


class _Drawn:
    """The last sheet, since one of many thousand rows is slow to draw."""

    dungeon: Dungeon | None = None
    sheet = Markup()


@on_tap
def print_sheet(session: Session, tap: Tap) -> None:
    """The arg is a dungeon's id."""
    session.stored_dungeon(tap.arg)
    session.go(draw, tap.arg)
    session.order("print")


@screen("Dungeons")
def draw(session: Session, arg: str) -> Child:
    dungeon, drawn = session.stored_dungeon(arg), session.scratch(_Drawn)
    if dungeon is not drawn.dungeon:
        drawn.dungeon, drawn.sheet = dungeon, _sheet(dungeon)
    tools = tag(
        "div.row.running-head",
        button("Back to the editor", go, to(EDITOR, arg), symbol="i-chevron-left", look="quiet"),
        button("Print", print_sheet, arg, symbol="i-printer", look="primary"),
    )
    return tag("div.page.editor", tools, tag("article.referee-sheet", drawn.sheet))


def _sheet(dungeon: Dungeon) -> Markup:
    def named(table: Table | None) -> str:
        return title(table) if table else "No table"

    engine = dungeon.procedure.engine
    tiered = dungeon.tiers or (isinstance(engine, EventDie) and any(f.tier for f in engine.faces))
    zones = [(zone.name, named(dungeon.table(zone.table))) for zone in dungeon.zones]
    tiers = [(tier, named(dungeon.tier_table(n))) for n, tier in enumerate(TIERS, 1) if tiered]
    piles = [(pile.name, f"{pile.value:,}") for pile in dungeon.piles]
    return join(
        tag("h1", dungeon.name or "Unnamed dungeon"),
        dungeon.notes and tag("p.prose", dungeon.notes),
        tag(
            "div.at-a-glance",
            _pairs("Zone", "Table", zones),
            _pairs("Alarm Die tier", "Table", tiers),
            _pairs("Treasure pile", "Value", piles),
        ),
        map(_table, dungeon.tables),
        tag("section.short", tag("h2", dungeon.procedure.name), rules_in_use(dungeon.procedure)),
    )


def _grid(heads: list[tuple[str, str]], rows: list[Markup]) -> Markup:
    head = tag("tr", (tag(f"th.{look}", text, scope="col") for look, text in heads))
    look = "short" if len(rows) <= _SHORT_TABLE else ""
    return tag(f"table.{look}", tag("thead", head), tag("tbody", rows))


def _pairs(first: str, second: str, pairs: list[tuple[str, str]]) -> Child:
    rows = [tag("tr", tag("td", name), tag("td.last", value)) for name, value in pairs]
    return bool(pairs) and _grid([("", first), ("last", second)], rows)


def _table(table: Table) -> Markup:
    odds, treasure = odds_of(table), table.kind == "treasure"
    omens = any(row.omen for row in (*table.rows, *table.reserve))

    def grid(heads: tuple[str, str, str], lines: list[tuple[str, Row, str]]) -> Markup:
        rows = [
            tag(
                "tr",
                tag("td.roll", faces),
                tag("td", row.text),
                omens and tag("td.sign", row.omen),
                tag("td.share", share),
            )
            for faces, row, share in lines
        ]
        first, second, last = heads
        return _grid(
            [("roll", first), ("", second), *[("sign", "Omen")] * omens, ("share", last)], rows
        )

    rolled = []
    for index, row in enumerate(table.rows):
        figure, least_die = chance(table, odds, index)
        rolled.append((span_text(*table.ranges[index]), row, least_die or figure))
    heads = die_heading(table), "Result", "Found" if treasure else "Chance"
    reserve = [("", row, "□") for row in table.reserve]
    return tag(
        "section",
        tag("h2", title(table), " ", tag("small", purpose(table))),
        grid(heads, rolled) if rolled else tag("p", "It has no rows."),
        bool(reserve) and grid(("–", "Reserve", "Used"), reserve),
    )

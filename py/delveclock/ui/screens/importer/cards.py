"""A table in the preview: what was read, what is odd about it, and what will be rolled."""

from collections.abc import Sequence

from markupsafe import Markup

from delveclock.importing.tables.columns import column_rows, own_columns
from delveclock.importing.tables.found import FoundTable, span_text
from delveclock.rules.row_text import DiceInText, Reference, find_dice, find_references
from delveclock.rules.table import Row, Table
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, entry, hint, open_sheet, pager, select, to
from delveclock.ui.screens.importer import corrections
from delveclock.ui.screens.importer.tray import Card
from delveclock.views.wording import count, shortened

ROWS_SHOWN = 20
_LONGEST_SHOWN = 600
_ROLES = {"table": "Results", "detail": "Details", "omen": "Omens", "skip": "Leave out"}


def _marked(text: str, tables: Sequence[Table]) -> list[Child]:
    text = shortened(text, _LONGEST_SHOWN)
    found: list[DiceInText | Reference] = [dice for dice in find_dice(text) if dice.rolled]
    found += find_references(text, tables)
    pieces: list[Child] = []
    done = 0
    for part in sorted(found, key=lambda part: part.start):
        if part.start >= done:
            symbol = "i-corner-down-right" if isinstance(part, Reference) else "i-dices"
            written = text[part.start : part.end].strip("[]")
            pieces += text[done : part.start], tag("mark", icon(symbol), written)
            done = part.end
    return [*pieces, text[done:]]


def legend() -> Markup:
    return hint(
        "Dice marked like ", *_marked("2d4", ()), " are rolled for you. Tap a row to correct it."
    )


def _omen(text: str) -> Child:
    return text and tag("span.omen", " Omen: ", shortened(text, _LONGEST_SHOWN))


def _cells(across: Sequence[Row], headers: Sequence[str], tables: Sequence[Table]) -> Markup:
    """One for each column of results. An omen that they share is shown once."""
    shared = len({row.omen for row in across}) == 1
    cells = (
        tag(
            "span",
            header and tag("small", shortened(header, 40), " "),
            _marked(row.text, tables),
            not shared and _omen(row.omen),
            " ",
        )
        for row, header in zip(across, headers, strict=True)
    )
    return tag("span", tag("span.cells", cells), shared and _omen(across[0].omen))


def _rows(card_id: int, card: Card, tables: Sequence[Table]) -> Child:
    table = card.table
    shown, paging = pager(
        len(table.rows), ROWS_SHOWN, card.page, corrections.turn_rows, f"{card_id} {{}}"
    )
    own, rows = own_columns(table), table.rows[shown.start : shown.stop]
    headers = [table.headers[i] if len(own) > 1 else "" for i in own]
    flagged = {row for problem in table.problems for row in problem.rows}
    items = []
    for index, *across in zip(shown, *(column_rows(table, i, rows) for i in own), strict=True):
        low, high, _ = table.rows[index]
        odd = index in flagged
        label = (
            tag("b.range", span_text(low, high), " ", odd and icon("i-triangle-alert")),
            odd and tag("span.unseen", "(see the warning) "),
            _cells(across, headers, tables),
        )
        opens = to(corrections.row_sheet, f"{card_id} {index}")
        items.append(tag("li", button(label, open_sheet, opens, look="odd" * odd)))
    return tag("ul.found-rows." + "single" * (len(own) == 1), items), paging


def _warnings(card_id: int, table: FoundTable) -> Child:
    items = [tag("li", icon("i-info"), tag("span.grow", remark)) for remark in table.remarks]
    for text, rows in table.problems:
        opens = to(corrections.row_sheet, f"{card_id} {rows[-1]}") if rows else ""
        fix = opens and button("Fix", open_sheet, opens, look="quiet", aria_label=f"Fix: {text}")
        items.append(tag("li.odd", icon("i-triangle-alert"), tag("span.grow", text), fix))
    return bool(items) and tag("ul.found-warnings", items)


def _columns(card_id: int, table: FoundTable) -> Child:
    return len(table.roles) > 1 and tag(
        "div.found-columns",
        (
            select(
                f"Column {shortened(header, 30) or i + 1}",
                _ROLES,
                role,
                corrections.set_role,
                f"{card_id} {i}",
            )
            for i, (header, role) in enumerate(zip(table.headers, table.roles, strict=True))
        ),
    )


def draw_card(
    session: Session, card_id: int, card: Card, tables: Sequence[Table], full: bool
) -> Markup:
    """`tables` are those that a row may refer to. `full` says that the dungeon has no room."""
    table, uses = card.table, corrections.uses(session, card.table)
    facts = count(len(table.rows), "row")
    if full:
        length = sum(len(cell) for row in table.rows for cell in row.cells)
        facts += f", {length:,} characters of text"
    use = select("Use as", uses, corrections.use_of(card, uses), corrections.set_use, card_id)
    if card.wanted:
        name = entry("Table name", table.name, corrections.set_name, card_id)
        die = entry("Die", table.die, corrections.set_die, card_id, "narrow")
        body: Child = (
            tag("div.row", name, die, use),
            _columns(card_id, table),
            _warnings(card_id, table),
            _rows(card_id, card, tables),
        )
    else:
        first_rows = "; ".join(" ".join(row.cells) for row in table.rows[:3])
        body = tag("div.row", tag("p.hint.grow", shortened(first_rows, 120)), use)
    heading = tag("div.heading", tag("h2", shortened(table.name, 80)), hint(facts))
    return session.canvas.region(f"section#found-{card_id}.panel.stack.found", heading, body)

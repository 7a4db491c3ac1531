"""A table in the preview: what was read, what is odd about it, and what will be rolled."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from delveclock.importing.tables.columns import column_rows, own_columns
from delveclock.importing.tables.found import FoundTable
from delveclock.importing.tray import Candidate, uses
from delveclock.rules.drawing import rolled_in
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.phrases import count, range_text, shortened
from delveclock.rules.row_text import Reference
from delveclock.rules.table import Row, Table
from delveclock.ui.kit.fields import field, select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.widgets import button, hint, pager
from delveclock.ui.screens.importer import corrections
from delveclock.views.tables import who_sees

ROWS_SHOWN = 20
_LONGEST_SHOWN = 600
_ROLES = {"table": "Results", "detail": "Details", "omen": "Omens", "skip": "Leave out"}


def _marked(text: str, tables: Sequence[Table]) -> Iterator[Child]:
    for part in rolled_in(text := shortened(text, _LONGEST_SHOWN), tables):
        if isinstance(part, str):
            yield part
        else:
            symbol = "i-corner-down-right" if isinstance(part, Reference) else "i-dices"
            yield tag("mark", icon(symbol), text[part.start : part.end].strip("[]"))


def legend() -> Markup:
    return hint(
        "Dice marked like ", _marked("2d4", ()), " are rolled for you. Tap a row to correct it."
    )


def _omen(text: str) -> Child:
    return text and tag("span.omen", " Omen, for the players: ", shortened(text, _LONGEST_SHOWN))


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


def _rows(number: int, candidate: Candidate, tables: Sequence[Table]) -> Child:
    table = candidate.table
    shown, paging = pager(
        len(table.rows), ROWS_SHOWN, candidate.page, corrections.turn_rows, f"{number} {{}}"
    )
    own, rows = own_columns(table), table.rows[shown.start : shown.stop]
    headers = [table.headers[i] if len(own) > 1 else "" for i in own]
    flagged = {row for problem in table.problems for row in problem.rows}
    items = []
    for index, *across in zip(shown, *(column_rows(table, i, rows) for i in own), strict=True):
        low, high, _ = table.rows[index]
        odd = index in flagged
        label = (
            tag("b.range", range_text(low, high), " ", odd and icon("i-triangle-alert")),
            odd and tag("span.unseen", "(see the warning) "),
            _cells(across, headers, tables),
        )
        items.append(
            tag("li", button(label, corrections.row_sheet, f"{number} {index}", look="odd" * odd))
        )
    return tag("ul.found-rows." + "single" * (len(own) == 1), items), paging


def _warnings(number: int, table: FoundTable) -> Child:
    items = [tag("li", icon("i-info"), tag("span.grow", remark)) for remark in table.remarks]
    for text, rows in table.problems:
        at = f"{number} {rows[-1]}" if rows else ""
        fix = at and button(
            "Fix", corrections.row_sheet, at, look="quiet", aria_label=f"Fix: {text}"
        )
        items.append(tag("li.odd", icon("i-triangle-alert"), tag("span.grow", text), fix))
    return bool(items) and tag("ul.found-warnings", items)


def _column(number: int, index: int, table: FoundTable) -> Markup:
    label = f"Column {shortened(table.headers[index], 30) or index + 1}"
    return select(label, _ROLES, table.roles[index], corrections.set_role, f"{number} {index}")


def draw(
    number: int, candidate: Candidate, into: Dungeon, outcome: Dungeon, full: bool
) -> Iterator[Child]:
    """`full` says that the dungeon has no room."""
    table, facts = candidate.table, count(len(candidate.table.rows), "row")
    if full:
        facts += (
            f", {sum(len(cell) for row in table.rows for cell in row.cells):,} characters of text"
        )
    yield tag("div.heading", tag("h2", shortened(table.name, 80)), hint(facts))
    use = select("Use as", *uses(into, candidate), corrections.set_use, number)
    if not candidate.wanted:
        first_rows = "; ".join(" ".join(row.cells) for row in table.rows[:3])
        yield tag("div.row", tag("p.hint.grow", shortened(first_rows, 120)), use)
        return
    name = field("Table name", table.name, corrections.set_name, number)
    yield tag("div.row", name, field("Die", table.die, corrections.set_die, number, "narrow"), use)
    yield tag(
        "p.flag.hint",
        icon("i-eye" if table.is_open else "i-eye-off"),
        who_sees(table.kind, is_open=table.is_open),
    )
    if len(table.roles) > 1:
        yield tag("div.found-columns", (_column(number, i, table) for i in range(len(table.roles))))
    yield _warnings(number, table), _rows(number, candidate, outcome.tables)

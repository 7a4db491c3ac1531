"""A table's rows and its reserve, as they are drawn for editing."""

from collections.abc import Iterator

from delveclock.authoring.lines import Line
from delveclock.authoring.references import can_be_linked, names_in
from delveclock.authoring.rows import renumbered
from delveclock.rules.phrases import range_text
from delveclock.rules.public import first_sight
from delveclock.rules.table import Table
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.editor import lines
from delveclock.ui.screens.editor.edits import edit_table
from delveclock.ui.screens.editor.page import Page, adder, chapter, warning
from delveclock.ui.screens.editor.position import PAGE_SIZES, position_of, show
from delveclock.views.tables import chance, die_heading, odds_of, remarks

_MOST_PROBLEMS_SHOWN = 5


@on_tap
def renumber(session: Session, tap: Tap) -> None:
    edit_table(session, "Renumber the rows", renumbered)
    show(session, position_of(session), "rows")


def draw(page: Page, table: Table) -> Iterator[Child]:
    rows, region, treasure = _Rows(page, table), page.region, table.kind == "treasure"
    problems = [problem.text for problem in rows.odds.problems]
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        problems[_MOST_PROBLEMS_SHOWN:] = ["There are more, marked in their rows."]
    head = tag(
        "div.column-heads",
        tag("span.faces", bool(table.rows) and die_heading(table)),
        tag("h2#edit-rows", "Rows", tabindex=-1),
        not table.die and tag("span.weight", "Weight"),
        tag("span.chance", "On a d20" if treasure else "Chance"),
    )
    fix = tag(
        "div.panel.problems",
        map(warning, problems),
        button("Renumber the rows", renumber, look="quiet"),
    )
    yield tag(
        "section.chapter.wide" if len(die_heading(table)) > 3 else "section.chapter",
        region("div#edit-heads", head),
        region(
            "div#edit-row-list",
            page.listed("rows", rows.line, table),
            adder("Add a row", "rows", len(table.rows)),
        ),
        region("div#edit-problems", bool(problems) and fix, aria_live="polite"),
    )
    replaces = "an item once it is found" if treasure else "a row that is used up"
    reserve = (
        page.listed("reserve", rows.line, table),
        adder("Add a reserve row", "reserve", len(table.reserve)),
    )
    how = hint(f"These are never rolled. In play, one can replace {replaces}.")
    yield chapter("Reserve", "reserve", how, region("div#edit-reserve-list", reserve))


class _Rows:
    def __init__(self, page: Page, table: Table) -> None:
        self.page, self.table, self.odds = page, table, odds_of(table)
        self.names = names_in(page.dungeon)
        self.flagged = {row: p.text for p in reversed(self.odds.problems) for row in p.rows}

    def line(self, line: Line) -> Iterator[Child]:
        ink, table, row, noun = self.page.ink, self.table, line.part, line.noun
        rolled, monsters = line.listing == "rows", table.kind == "encounters"
        if rolled:
            faces = range_text(*table.ranges[line.position])
            yield (
                ink(f"Range of {noun}", f"{row.id}_range", faces, look="faces")
                if table.die
                else tag("b.faces", faces)
            )
        example = "2d4 goblins, quarrelling" if monsters else "Write the row"
        words = [ink(noun.capitalize(), f"{row.id}_text", row.text, rows=1, placeholder=example)]
        if monsters or row.omen or self.page.at.opened == row.id:
            example = "Its omen, which the players hear"
            words.append(
                ink(
                    f"Omen of {noun}",
                    f"{row.id}_omen",
                    row.omen,
                    look="omen",
                    rows=1,
                    placeholder=example,
                )
            )
        yield tag("div.words", words, self._remarks(line))
        if rolled and not table.die:
            yield ink(
                f"Weight of {noun}",
                f"{row.id}_weight",
                str(row.weight),
                look="weight",
                inputmode="numeric",
            )
        if rolled:
            figure, word = chance(table, self.odds, line.position)
            yield tag("span.chance", figure, word and (" ", tag("small", word)))
        yield self.page.tools(line, self._tools)

    def _remarks(self, line: Line) -> Iterator[Child]:
        tables, faults = remarks(line.part.text, self.names)
        if tables:
            yield tag(
                "p.flag.hint",
                icon("i-corner-down-right"),
                tag("span", "Rolls on ", ", ".join(tables)),
            )
        if self.table.kind == "encounters" and line.part.text.strip():
            yield tag(
                "p.flag.hint",
                icon("i-eye"),
                tag("span", "Revealed as: ", first_sight(line.part.text[:200])),
            )
        if line.listing == "rows" and line.part.id in self.page.wear.by_row:
            struck = self.page.wear.is_struck(self.table, line.part)
            yield tag(
                "p.flag.hint",
                f"The party in play has {'struck it off' if struck else 'had it replaced'}.",
            )
        if line.listing == "rows" and line.position in self.flagged:
            yield warning(self.flagged[line.position])
        yield map(warning, faults)

    def _tools(self, line: Line) -> Iterator[Child]:
        row_id, others = line.part.id, {name: name for name in self.names if can_be_linked(name)}
        yield adder("Add below", line.listing, line.position + 1, look="")
        yield button(
            "To the reserve" if line.listing == "rows" else "To the table", lines.transfer, row_id
        )
        yield select(
            "Refer to a table", {"": "Refer to a table…"} | others, "", lines.refer, row_id, "bare"
        )
        if len(line.siblings) > PAGE_SIZES["reserve"]:
            far = Form(self.page.session, lines.move, row_id)
            to = far.field(
                "Position",
                "position",
                "",
                "narrow.bare",
                inputmode="numeric",
                placeholder="Position",
            )
            yield far("Move there", to, lead=False)

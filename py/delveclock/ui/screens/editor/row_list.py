"""A table's rows and its reserve, as they are drawn for editing."""

from delveclock.authoring.references import can_be_linked, names_in
from delveclock.importing.tables.found import span_text
from delveclock.rules.table import Table
from delveclock.rules.wear import Wear
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.widgets import Form, button, hint, select
from delveclock.ui.screens.editor import row_taps
from delveclock.ui.screens.editor.page import Page, chapter, move_buttons, warning
from delveclock.ui.screens.editor.row_taps import Line
from delveclock.ui.screens.editor.view import PAGE_SIZES
from delveclock.views.chances import chance, die_heading, odds_of, remarks

_MOST_PROBLEMS_SHOWN = 5


def draw(page: Page, table: Table) -> Child:
    lines = _Lines(page, table)
    problems = [problem.text for problem in lines.odds.problems]
    if len(problems) > _MOST_PROBLEMS_SHOWN:
        problems[_MOST_PROBLEMS_SHOWN:] = ["There are more, marked in their rows."]
    head = tag(
        "div.column-heads",
        tag("span.faces", bool(table.rows) and die_heading(table)),
        tag("h2#edit-rows", "Rows", tabindex=-1),
        not table.die and tag("span.weight", "Weight"),
        tag("span.chance", "On a d20" if table.kind == "treasure" else "Chance"),
    )
    renumber = button("Renumber the rows", row_taps.renumber, look="quiet")
    replaces = "an item once it is found" if table.kind == "treasure" else "a row that is used up"
    return [
        tag(
            "section.chapter.wide" if len(die_heading(table)) > 3 else "section.chapter",
            page.region("div#edit-heads", head),
            page.region("div#edit-row-list", lines.listed("rows", "Add a row")),
            page.region(
                "div#edit-problems",
                bool(problems) and tag("div.panel.problems", map(warning, problems), renumber),
                aria_live="polite",
            ),
        ),
        chapter(
            "Reserve",
            "reserve",
            hint(f"These are never rolled. In play, one can replace {replaces}."),
            page.region("div#edit-reserve-list", lines.listed("reserve", "Add a reserve row")),
        ),
    ]


class _Lines:
    def __init__(self, page: Page, table: Table) -> None:
        self.page, self.table, self.odds = page, table, odds_of(table)
        self.names = names_in(page.dungeon)
        self.flagged = {row: p.text for p in reversed(self.odds.problems) for row in p.rows}
        wear = page.session.save.game.wear.get(page.view.dungeon) or Wear()
        self.worn = wear.worn_rows(table)

    def listed(self, part: str, adding: str) -> Child:
        total = len(Line(part, 0).rows(self.table))
        return [
            self.page.paged(part, total, lambda index: self._line(Line(part, index)), part),
            button(adding, row_taps.add, f"{part}-{total}", symbol="i-plus", look="quiet"),
        ]

    def _line(self, line: Line) -> Child:
        page, row, (name, noun) = self.page, line.row(self.table), (line.name, line.noun)
        rolled = line.part == "rows"
        return [
            rolled and self._faces(line),
            tag(
                "div.words",
                page.lines(
                    noun.capitalize(),
                    f"{name}-text",
                    row.text,
                    row_taps.type_text,
                    placeholder="2d4 goblins, quarrelling"
                    if self.table.kind == "encounters"
                    else "Write the row",
                ),
                (self.table.kind == "encounters" or bool(row.omen) or page.view.opened == name)
                and page.lines(
                    f"Omen of {noun}",
                    f"{name}-omen",
                    row.omen,
                    row_taps.type_omen,
                    "omen",
                    placeholder="Its omen, if it has one",
                ),
                self._remarks(line, row.text),
            ),
            rolled and self._share(line),
            page.tools_button(noun, name),
            page.reasons(),
            page.view.opened == name and self._tools(line),
        ]

    def _faces(self, line: Line) -> Child:
        faces = span_text(*self.table.ranges[line.position])
        if not self.table.die:
            return tag("b.faces", faces)
        label, field = f"Range of {line.noun}", f"{line.name}-range"
        return self.page.line(label, field, faces, row_taps.type_range, "faces")

    def _share(self, line: Line) -> Child:
        figure, word = chance(self.table, self.odds, line.position)
        label, field, weight = (
            f"Weight of {line.noun}",
            f"{line.name}-weight",
            line.row(self.table).weight,
        )
        return [
            not self.table.die
            and self.page.line(
                label, field, str(weight), row_taps.type_weight, "weight", inputmode="numeric"
            ),
            tag("span.chance", figure, word and (" ", tag("small", word))),
        ]

    def _remarks(self, line: Line, text: str) -> Child:
        tables, faults = remarks(text, self.names)
        worn = None
        if line.part == "rows":
            worn = self.worn.get(line.position)
            if line.position in self.flagged:
                faults = [self.flagged[line.position], *faults]
        return [
            bool(tables)
            and tag(
                "p.flag.hint",
                icon("i-corner-down-right"),
                tag("span", "Rolls on ", ", ".join(tables)),
            ),
            worn is not None
            and tag(
                "p.flag.hint",
                f"The party in play has {'struck it off' if worn.struck else 'had it replaced'}.",
            ),
            map(warning, faults),
        ]

    def _tools(self, line: Line) -> Child:
        name, total = line.name, len(line.rows(self.table))
        others = {n: n for n in self.names if can_be_linked(n)}
        far = Form(self.page.session, row_taps.move, name)
        return tag(
            "div.row.line-tools",
            move_buttons(row_taps.move, name, line.position, total),
            button("Add below", row_taps.add, f"{line.part}-{line.position + 1}", symbol="i-plus"),
            button(
                "To the reserve" if line.part == "rows" else "To the table", row_taps.transfer, name
            ),
            button("Remove", row_taps.remove, name, symbol="i-trash-2", look="danger"),
            select(
                "Refer to a table",
                {"": "Refer to a table…"} | others,
                "",
                row_taps.refer,
                name,
                "bare",
            ),
            total > PAGE_SIZES["reserve"]
            and far(
                far.text(
                    "Position",
                    "position",
                    look="narrow.bare",
                    inputmode="numeric",
                    placeholder="Position",
                ),
                far.submit("Move there", look=""),
            ),
        )

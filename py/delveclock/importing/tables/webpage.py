"""HTML, as a browser's clipboard holds it, turned into lines of Markdown and grids of cells.

Tags are found by one pattern, because `html.parser` takes quadratic time on unclosed ones.
"""

import re
from dataclasses import dataclass, field

from delveclock.importing.tables.die_column import Cells
from delveclock.importing.tables.grid import MOST_COLUMNS

_UNSEEN = re.compile(r"(?is)<!--.*?(?:-->|\Z)|<(script|style|title|nav|svg)\b.*?(?:</\1>|\Z)")
_TAG = re.compile(r"""<(/?)([a-zA-Z!?][\w:-]*+)((?:"[^"<]*+"|[^<>])*+)>""")
_ATTRIBUTE = re.compile(r"""(?i)\b(colspan|rowspan|start|value)=["']?(\d{1,4})""")
_BREAKS = {"p", "div", "br", "li", "ul", "ol", "hr", "dt", "blockquote", "caption", "pre", "tr"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}


@dataclass
class Grid:
    rows: Cells = field(default_factory=list)
    headed: bool = False


Block = str | Grid


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.line: list[str] = []
        self.prefix = ""
        self.lists: list[int | None] = []  # the next number of each open list; None for bullets
        self.grid: Grid | None = None
        self.cell: list[str] | None = None
        self.spans = (1, 1)
        self.hanging: dict[int, tuple[int, str]] = {}  # by column: last row, and text
        self.preformatted = False

    def text(self, text: str) -> None:
        if self.cell is not None:
            self.cell.append(text)
            return
        first, *rest = text.split("\n") if self.preformatted else (text,)
        self.line.append(first)
        for line in rest:
            self.end_line()
            self.line.append(line)

    def end_line(self) -> None:
        if text := " ".join("".join(self.line).replace("&nbsp;", " ").split()):
            self.blocks.append(self.prefix + text)
            self.prefix = "    " if self.lists else ""
        self.line = []

    def tag(self, name: str, closing: bool, attributes: str) -> None:
        numbers = {key.lower(): int(value) for key, value in _ATTRIBUTE.findall(attributes)}
        if name in ("table", "tr", "td", "th"):
            self.table_tag(name, closing, numbers)
        elif self.cell is not None:
            self.cell.append(" " if name in _BREAKS or name in _HEADINGS else "")
        elif name in _BREAKS or name in _HEADINGS:
            self.end_line()
            self.block_tag(name, closing, numbers)
        elif name in ("b", "strong"):
            self.line.append("**")

    def block_tag(self, name: str, closing: bool, numbers: dict[str, int]) -> None:
        if name in _HEADINGS:
            self.prefix = "" if closing else "#" * int(name[1]) + " "
        elif name == "p" and closing and not self.lists:
            self.blocks.append("")
        elif name == "pre":
            self.preformatted = not closing
        elif name in ("ol", "ul") and closing:
            del self.lists[-1:]
            self.prefix = ""
            if not self.lists:
                self.blocks.append("")
        elif name in ("ol", "ul"):
            self.lists.append(numbers.get("start", 1) if name == "ol" else None)
        elif name == "li" and not closing:
            number = numbers.get("value", self.lists[-1]) if self.lists else None
            indent = "    " * (len(self.lists) > 1)
            self.prefix = indent + ("- " if number is None else f"{number}. ")
            if number is not None:
                self.lists[-1] = number + 1

    def table_tag(self, name: str, closing: bool, numbers: dict[str, int]) -> None:
        self.end_cell()
        self.end_line()
        if name == "table":  # one inside another is the real table: the outer one is layout
            self.end_grid()
        elif not closing:
            self.grid = self.grid or Grid()
            if name == "tr" or not self.grid.rows:
                self.grid.rows.append([])
            if name != "tr":
                self.cell, self.spans = [], (numbers.get("colspan", 1), numbers.get("rowspan", 1))
                self.grid.headed |= name == "th" and len(self.grid.rows) == 1

    def end_cell(self) -> None:
        if self.grid and self.cell is not None:
            row, number = self.grid.rows[-1], len(self.grid.rows)
            while self.hanging.get(len(row), (0, ""))[0] >= number:
                row.append(self.hanging[len(row)][1])
            text, (across, down) = "".join(self.cell), self.spans
            if down > 1 and len(row) < MOST_COLUMNS:
                # A number that spans rows is given once, so that they join. Short text repeats.
                self.hanging[len(row)] = number + down - 1, text[:200] if row else ""
            row += [text, *[""] * (min(across, MOST_COLUMNS) - 1)]
        self.cell = None

    def end_grid(self) -> None:
        if self.grid:
            self.blocks.append(self.grid)
        self.grid, self.hanging = None, {}


def html_blocks(html: str) -> list[Block]:
    """Entities are left for `markup.plain`, which every cell and line passes through."""
    page = _Page()
    first, *parts = _TAG.split(_UNSEEN.sub("", html))
    page.text(first)
    for closing, name, attributes, text in zip(*[iter(parts)] * 4, strict=True):
        page.tag(name.lower(), bool(closing), attributes)
        page.text(text)
    page.table_tag("table", True, {})
    return page.blocks

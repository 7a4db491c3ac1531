"""Walks a document's blocks, and gives each table the title and the dice that stand above it."""

from delveclock.authoring.ranges import DIE, faces_of, table_die
from delveclock.importing.tables import cues
from delveclock.importing.tables.caption import caption, is_title
from delveclock.importing.tables.chances import by_chance
from delveclock.importing.tables.found import Draft, left_out
from delveclock.importing.tables.grid import read_grid
from delveclock.importing.tables.lines import Line, read_lines
from delveclock.importing.tables.loose_lines import Lists, loose_lines
from delveclock.importing.tables.markup import plain
from delveclock.importing.tables.numbered import read_numbered
from delveclock.importing.tables.unnumbered import are_paragraphs, bare_list, bullet_list
from delveclock.importing.tables.unnumbered_grid import is_header
from delveclock.importing.tables.webpage import Block, Grid
from delveclock.rules.errors import LimitError

MOST_LINES = 100_000


class _Document:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.title = ""
        self.headings: dict[int, str] = {}  # by level
        self.above: list[Line] = []  # since the last table
        self.loose: list[tuple[Line, Draft]] = []
        self.captions: dict[int, Line] = {}  # the lines that gave a title, by identity

    def heading(self, line: Line) -> None:
        text = plain(line.text)
        self.headings = {k: v for k, v in self.headings.items() if k < line.indent}
        self.headings[line.indent] = text[:200]
        if not self.title and not self.drafts and line.indent == 1:
            self.title = text
        self.above.append(line)

    def add(self, draft: Draft) -> None:
        title, stated = caption(self.above)
        draft.title = draft.title or title
        draft.stated = draft.stated or stated or table_die(draft.title)
        for line in reversed(self.above[-5:]):
            if title and title == draft.title and title in plain(line.text[:300]):
                self.captions[id(line)] = line
                break
        draft.section = " / ".join(self.headings.values())
        prose = " ".join(line.text[-500:] for line in self.above[-4:]) + " " + draft.section
        dice = (table_die(die) for die in DIE.findall(prose)[::-1][:5])
        draft.hints = [die for die in dice if die]
        self.drafts.append(draft)
        self.above = []

    def grid(self, grid: Grid) -> None:
        if all(sum(bool(cell.strip()) for cell in row) < 2 for row in grid.rows):
            # One column is a list, which may have its own numbers.
            cells = [cell for row in grid.rows for cell in row if cell.strip()]
            header = cells[:1] if grid.headed or is_header([plain(c) for c in cells[:1]]) else []
            self.above += [Line("prose", cell.strip()) for cell in header]
            self.lines([f"- {cell.strip()}" for cell in cells[len(header) :]])
            return
        for draft in read_grid(grid.rows, headed=grid.headed):
            self.add(draft)

    def lines(self, texts: list[str]) -> None:
        lines = read_lines(texts)
        lists: Lists = {}
        i = unnumbered_until = 0
        while i < len(lines):
            line = lines[i]
            if line.kind == "numbered" and i >= unnumbered_until:
                draft, end = read_numbered(lines, i, caption(self.above)[1])
                if draft:
                    self.add(draft)
                    if line.mark == "." and all(s.low == s.high for s in draft.spans):
                        _rate(draft, titled=True)
                    lists[i], i = (end, draft), end
                    continue
                unnumbered_until = end if end > i + 2 else i + 1
            if line.kind in ("bullet", "prose", "numbered"):
                i = self.unmarked(lines, i, unnumbered_until, lists)
            else:
                if line.kind == "heading":
                    self.heading(line)
                elif line.kind == "id" and self.drafts and not self.above:
                    self.drafts[-1].block_id = line.text
                i += 1
        self.loose += loose_lines(lines, lists)

    def unmarked(self, lines: list[Line], start: int, unnumbered_until: int, lists: Lists) -> int:
        """Read the bullets or bare lines that start here, and say where they end."""
        if lines[start].bulleted:
            lead_in, rows, end = bullet_list(lines, start)
        else:
            lead_in, rows, end = bare_list(lines, start, unnumbered_until)
        self.above += lead_in
        first_row = start
        if lead_in and rows:
            first_row = next(i for i in range(start, end) if lines[i] is lead_in[-1]) + 1
        if ranged := by_chance(rows):
            self.add(Draft([[plain(text)] for _, text in ranged], [span for span, _ in ranged]))
        elif rows:
            titled = lines[start].bulleted and self.above and is_title(self.above[-1].text)
            self.add(draft := Draft([[plain(row)] for row in rows]))
            _rate(draft, titled=bool(titled))
            if draft.standing == "unlikely" and are_paragraphs(lines[start:end], rows):
                draft.standing = "never"
        if rows:
            lists[first_row] = end, self.drafts[-1]
        return end


def _rate(draft: Draft, *, titled: bool) -> None:
    """Settle how sure it is that a list is a table, and not notes or steps."""
    dice = filter(None, (draft.stated, *draft.hints[:1]))
    if any(len(faces_of(die)) == len(draft.cells) for die in dice):
        return
    named = cues.TABLE_NAME.search(f"{draft.title} {draft.section.rpartition(' / ')[2]}")
    questions = sum(cell.endswith("?") for (cell,) in draft.cells) > len(draft.cells) / 2
    last_word = draft.title.rpartition(" ")[2]
    notes = cues.NOT_A_TABLE.search(draft.title) and not cues.TABLE_NAME.search(last_word)
    if notes or (questions and not draft.spans):
        draft.standing = "unlikely"
    elif not draft.spans:
        draft.standing = "likely" if named or titled else "unlikely"


def _out_of_order(text: str) -> str:
    return f"Left out, as its number does not follow the others: “{text[:80]}”"


def read_document(blocks: list[Block]) -> tuple[str, list[Draft]]:
    """The document's own title, and its tables."""
    if sum(map(bool, blocks)) > MOST_LINES:
        raise LimitError(
            f"This is more than {MOST_LINES:,} lines. Bring in a few tables at a time."
        )
    document = _Document()
    texts: list[str] = []
    for block in blocks:
        if isinstance(block, str):
            texts.append(block)
        else:
            document.lines(texts)
            document.grid(block)
            texts = []
    document.lines(texts)
    for line, draft in document.loose:
        if id(line) not in document.captions:
            say = left_out if line.kind != "numbered" else _out_of_order
            draft.remarks.append(say(plain(line.text[:300])))
    return document.title, document.drafts

"""Finds the tables in a grid of cells, from Markdown, HTML or a spreadsheet."""

from collections.abc import Iterator

from delveclock.authoring.ranges import D66, DIE, Span, follows, read_span, table_die, wrapped
from delveclock.importing.tables import cues
from delveclock.importing.tables.die_column import (
    SAMPLE,
    Cells,
    column_spans,
    die_column,
    in_sequence,
)
from delveclock.importing.tables.found import Draft, check_rows, left_out
from delveclock.importing.tables.markup import plain
from delveclock.importing.tables.unnumbered_grid import names_die, read_unnumbered
from delveclock.rules.errors import LimitError

MOST_COLUMNS = 100
_MOST_CELLS = 500_000


def read_grid(raw: Cells, *, headed: bool = False) -> list[Draft]:
    """`headed` says that the first row is marked as a header."""
    rows = _tidy(raw)
    headed = headed and bool(raw and any(map(str.strip, raw[0])))
    if not rows:
        return []
    _join_two_dice(rows)
    if (column := die_column(rows)) < 0:
        return [read_unnumbered(rows, headed)]
    drafts: list[Draft] = []
    for above, body in _stacked(rows, column):
        found = list(_abreast(above[:], body, column))
        if not found:  # its numbers have nothing beside them
            above += body
        drafts += found
        if drafts:
            drafts[-len(found) if found else -1].remarks += _unused(above, found)
    return drafts


def _unused(above: Cells, drafts: list[Draft]) -> list[str]:
    """A remark for each row over a table with words that are not in its title or its header."""
    used = {word for d in drafts for text in (d.title, *d.headers) for word in text.split()}
    return [
        left_out(" ".join(filter(None, row)))
        for row in above
        if not all(_labels_numbers(c) or used.issuperset(c.lstrip("# ").split()) for c in row)
    ]


def _labels_numbers(cell: str) -> bool:
    labels = (cues.INDEX, cues.LOWEST, cues.HIGHEST)
    return names_die(cell) or any(label.fullmatch(cell) for label in labels)


def _join_two_dice(rows: Cells) -> None:
    """Where one die picks a group and a second picks a row in it, number the rows straight on."""
    header, body = rows[0], rows[1:]
    if len(header) < 3 or not (names_die(header[0]) and names_die(header[1])):
        return
    seconds = [row[1] for row in body]
    if seconds.count("1") > 1 and all(map(str.isdecimal, seconds)):
        header[:2] = "d66" if len(body) == len(D66) else "Roll", ""
        for face, row in enumerate(body, 1):
            row[:2] = str(face if len(body) != len(D66) else D66[face - 1]), ""


def _tidy(raw: Cells) -> Cells:
    """Plain cells in a rectangle, with no empty row or column."""
    rows = [row for row in ([cell and plain(cell) for cell in row] for row in raw) if any(row)]
    used = sorted({i for row in rows for i, cell in enumerate(row) if cell})
    if len(used) > MOST_COLUMNS or len(used) * len(rows) > _MOST_CELLS:
        raise LimitError(f"A table holds at most {MOST_COLUMNS} columns and {_MOST_CELLS:,} cells.")
    return [[row[i] if i < len(row) else "" for i in used] for row in rows]


def _stacked(rows: Cells, column: int) -> Iterator[tuple[Cells, Cells]]:
    """Each table's titles and header, and its body. A header, or starting over, begins another."""
    above: Cells = []
    body: Cells = []
    waiting: Cells = []
    first = last = Span(0, 0)
    for row in rows:
        span = read_span(row[column])
        if not span or (names_die(row[0]) and column == 0):
            waiting.append(row)
            continue
        span = wrapped(span, last)
        restarts = first.low < last.low > span.low <= max(first.low, 2)
        if not body or restarts or any(names_die(each[column]) for each in waiting):
            if body:
                yield above, body
            above, body, first = waiting, [], span
        else:
            body += waiting
        body.append(row)
        waiting, last = [], span
    yield above, body + waiting


def _abreast(above: Cells, body: Cells, column: int) -> Iterator[Draft]:
    """The tables, or halves of one, that stand side by side, each with its own die column."""
    width = len(body[0])
    header = [""] * width
    if above:
        over_die = above[-1][column]
        if sum(map(bool, above[-1])) > 1 or names_die(over_die) or not over_die:
            header = above.pop()
    if column + 1 < width and cues.HIGHEST.fullmatch(header[column + 1]):
        for row in body:
            row[column : column + 2] = "-".join(filter(None, row[column : column + 2])), ""
        header[column + 1] = ""
    dice = [column, *(i for i in range(column + 1, width) if _also_die(body, header, i, column))]
    for die in dice:
        start = next((i for i in range(die, width) if i not in dice), width)
        end = next((i for i in dice if i > start), width)
        before = [i for i in range(column) if die == column and not _is_index(body, i)]
        # Where the numbers come after the text, each die column takes what is to its left.
        columns = [*before, *range(start, end)] or [i for i in range(die) if i not in dice][-1:]
        columns = [i for i in columns if any(row[i] for row in body)] or columns[:1]
        draft = _numbered(body, die, columns, alone=len(dice) == 1)
        draft.headers = [header[i] for i in columns]
        parts = (row[die:end] if len(dice) > 1 else row for row in above)
        titles = [" ".join(dict.fromkeys(filter(None, part))) for part in parts]
        titles = [title.lstrip("# ") for title in titles if 0 < len(title) < 80]
        draft.title = next(filter(cues.TABLE_NAME.search, titles), titles[0] if titles else "")
        if start > die + 1 or die - 1 in dice:
            draft.title = f"{draft.title or ''.join(draft.headers[:1])} {header[die]}".strip()
        draft.stated = table_die(header[die]) or ("1d100" if header[die] == "%" else "")
        if not any(draft.headers) and DIE.match(header[die]) and " " in header[die]:
            draft.title = draft.title or header[die]
        if draft.cells and columns:
            yield draft


def _is_index(body: Cells, column: int) -> bool:
    return (
        all(row[column].isdecimal() for row in body)
        and in_sequence(column_spans(body, column)) == 1
    )


def _also_die(body: Cells, header: list[str], column: int, first: int) -> bool:
    spans = column_spans(body, column)
    if not spans or len(spans) < sum(len(row[column]) > 1 for row in body[:SAMPLE]) / 2:
        return False
    if names_die(header[column]) or (header[column] and header[column] == header[first]):
        return True
    if cues.COUNT.fullmatch(header[column]) or column == len(header) - 1:
        return False
    wide = any(span.high > span.low for span in spans)
    carries_on = not header[column] and column > first + 1
    return in_sequence(spans) == 1 and (wide or carries_on)


def _numbered(body: Cells, die: int, columns: list[int], *, alone: bool) -> Draft:
    draft = Draft([])
    for i, row in enumerate(body):
        cells = [row[column] for column in columns]
        last = draft.spans[-1] if draft.spans else None
        span = read_span(row[die])
        if not span and last and any(cells) and i + 1 < len(body):
            # A number that is missing or mistyped is whatever its neighbours leave.
            after = read_span(body[i + 1][die])
            if alone and after and after.low > last.high + 1 and not follows(after, last):
                span = Span(last.high + 1, after.low - 1)
                draft.remarks.append(f"“{cells[0][:40]}” had no number, so it fills the gap.")
        if not span and not any(cells) and row[die][:1].islower() and alone:  # a wrapped line
            cells[:1], row[die] = [row[die]], ""
        if span:
            draft.spans.append(wrapped(span, last))
            draft.cells.append(cells)
        elif last and not row[die] and any(cells):
            check_rows(len(draft.remarks))
            draft.remarks.append(f"“{max(cells)[:40]}” had no number, so it joins the row above.")
            joined = zip(draft.cells[-1], cells, strict=True)
            draft.cells[-1] = [f"{old} {new}".strip() for old, new in joined]
        elif len(row[die]) > 1 or any(cells):
            draft.remarks.append(left_out(" ".join(filter(None, (row[die], *cells)))))
    return draft

"""Numbered rows in running text: lists, and what a PDF gives when its tables are copied."""

import re
from itertools import pairwise, takewhile

from delveclock.authoring.ranges import DIE, faces_of, follows, table_die
from delveclock.importing.tables.found import Draft, check_rows
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.markup import plain
from delveclock.importing.tables.omens import is_omen
from delveclock.importing.tables.printed import is_column_header, is_footer, is_page_number
from delveclock.importing.tables.row_starts import (
    LOOK_AHEAD,
    next_span,
    numbered_ahead,
    restarts,
    restyled,
    starts_d66,
)
from delveclock.importing.tables.shared_lines import TextRow, run_on, side_by_side

_UNFINISHED = re.compile(r"(?:[,;:&(-]|\b(?:the|an?|of|and|or|with|to|in|on|by|for|from))$")


def read_numbered(lines: list[Line], start: int, stated: str) -> tuple[Draft | None, int]:
    """The list that starts at this line, if it is one, and where it ends."""
    first = lines[start]
    top = faces_of(stated)[-1] if stated else 0
    rows, end, nested = [TextRow(first.span, first.rest)], start + 1, False
    starts = {start}
    for i in range(start + 1, len(lines)):
        line = lines[i]
        if line.kind in ("heading", "rule", "id") or i - end > 4 * LOOK_AHEAD:
            break
        if line.kind != "numbered":
            continue
        nested = line.indent >= first.indent + 2 and (nested or line.span.low <= rows[-1].span.low)
        if nested or (line.bulleted and not first.bulleted):
            continue
        if restyled(lines, i, first, rows[-1].span) or starts_d66(lines, i):
            break
        span = next_span(lines, i, first, rows, top)
        if span:
            rows[-1].wraps = _between(lines[end:i], stated)
            rows.append(TextRow(span, line.rest))
            starts.add(i)
            check_rows(len(rows))
            end = i + 1
        elif line.rest and line.mark == first.mark and restarts(lines, i, first, rows[-1].span):
            break
    below = list(takewhile(lambda line: line.kind == "prose", lines[end : end + len(rows)]))
    if len(below) == len(rows) > 1 and not any(row.text for row in rows):
        # The column of numbers was copied first, and then the column of text.
        return Draft([[plain(line.text)] for line in below], [r.span for r in rows]), end + len(
            rows
        )
    end = _last_wraps(lines, end, rows, first)
    rows = run_on(side_by_side(rows), first.mark, top)
    spans = [row.span for row in rows]
    steps = sum(follows(b, a) for a, b in pairwise(spans))
    wide = sum(span.high > span.low for span in spans)
    # Without a mark after it, a number may be a count: "2 moths" and "3 newts".
    begins = spans[0].low <= (4 if first.mark or stated else 1) or steps > 2 or (wide and steps)
    begins = begins or spans[0].low == 11
    beside = (line for line in lines[start : end + 1] if line.indent <= first.indent)
    if first.bulleted and not first.mark and any(line.kind == "bullet" for line in beside):
        return None, end
    rising = all(b.low >= a.high for a, b in pairwise(spans))
    plausible = steps >= (len(rows) - 1) / 2 or first.mark or stated or (wide and rising)
    cells = [[plain(row.text)] for row in rows]
    if len(rows) < 2 or not (begins and plausible) or not any(cell for (cell,) in cells):
        return None, end
    footers = (lines[i].text for i in range(start, end) if i not in starts and is_footer(lines[i]))
    remarks = [f"Left out, as it looks like a page's footer: “{text}”" for text in footers]
    return Draft(cells, spans, remarks=remarks), end


def _between(lines: list[Line], stated: str) -> list[str]:
    """The rest of a row's text, without the page numbers and repeated headers of a PDF."""
    wraps: list[str] = []
    for line in lines:
        die = line.kind == "prose" and len(line.text) < 30 and DIE.match(line.text)
        repeats = die and not line.text[0].isdigit() and table_die(line.text) == stated
        header = die and (repeats or is_column_header(line.text))
        page = is_page_number(line.text) or is_footer(line) or (header and wraps and not wraps[-1])
        wraps.append("" if page else line.as_part)
    return wraps


def _last_wraps(lines: list[Line], end: int, rows: list[TextRow], first: Line) -> int:
    """Give the last row those lines below it that are its own, and not the prose that follows."""
    last, before = rows[-1], rows[-1].first_line
    widths = [len(row.first_line) for row in rows if any(row.wraps)]
    while end < len(lines):
        if lines[end].kind == "blank" and end + 1 < len(lines):
            end += lines[end + 1].kind == "prose" and lines[end + 1].indent >= first.indent + 2
        if (line := lines[end]).kind not in ("prose", "bullet", "numbered"):
            break
        full = bool(widths) and len(before) >= 0.8 * min(widths) and not before.endswith((".", "!"))
        inside = line.indent >= first.indent + 2 or is_omen(line.text)
        title = line.kind == "prose" and DIE.match(line.text) and not _UNFINISHED.search(before)
        restart = (
            line.kind == "numbered"
            and restarts(lines, end, first, last.span)
            and numbered_ahead(lines, end)
        )
        leads = (
            end + 1 < len(lines)
            and lines[end + 1].kind == "numbered"
            and lines[end + 1].span.low <= 2
        )
        if (
            not inside
            and before
            and (title or restart or line.bulleted or is_page_number(line.text))
        ):
            break
        # A line wraps only when it is full, so what wraps is not much longer.
        lower = (line.text[0].islower() or line.text[0] == "(") and len(line.text) < len(
            before
        ) + 30
        lower = lower or bool(_UNFINISHED.search(before[-10:]))
        if not (inside or not before or lower or ((full or line.kind == "numbered") and not leads)):
            break
        last.wraps += _between([line], "")
        before, end = line.text, end + 1
    return end

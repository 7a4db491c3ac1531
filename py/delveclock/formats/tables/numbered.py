"""Numbered rows in running text: lists, and what a PDF gives when its tables are copied."""

import re
from itertools import pairwise, takewhile

from delveclock.formats.tables.found import Draft, check_rows
from delveclock.formats.tables.lines import Line
from delveclock.formats.tables.markup import plain
from delveclock.formats.tables.ranges import DIE, Span, faces_of, follows, wrapped
from delveclock.formats.tables.shared_lines import TextRow, run_on, side_by_side

_UNFINISHED = re.compile(r"(?:[,;:&(-]|\b(?:the|an?|of|and|or|with|to|in|on|by|for|from))$")
_PAGE = re.compile(r"(?i)(?:page |p\. ?|- )?\d{1,4}(?: -| of \d+)?")
_LOOK_AHEAD = 12  # lines


def read_numbered(lines: list[Line], start: int, stated: str) -> tuple[Draft | None, int]:
    """The list that starts at this line, if it is one, and where it ends."""
    first = lines[start]
    top = faces_of(stated)[-1] if stated else 0
    rows, end, nested = [TextRow(first.span, first.rest)], start + 1, False
    for i in range(start + 1, len(lines)):
        line = lines[i]
        if line.kind in ("heading", "rule", "id") or i - end > 4 * _LOOK_AHEAD:
            break
        if line.kind != "numbered":
            continue
        nested = line.indent >= first.indent + 2 and (nested or line.span.low <= rows[-1].span.low)
        if nested or (line.bulleted and not first.bulleted):
            continue
        span = _next_span(lines, i, first, rows, top)
        if span:
            rows[-1].wraps = _between(lines[end:i])
            rows.append(TextRow(span, line.rest))
            check_rows(len(rows))
            end = i + 1
        elif line.rest and line.mark == first.mark and _restarts(lines, i, first, rows[-1].span):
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
    return Draft(cells, spans, remarks=_stray_below(lines[end : end + 4])), end


def _stray_below(lines: list[Line]) -> list[str]:
    """A short line hard under the last row may be a row, unless it is the title of more rows."""
    text = lines[0].text if lines and lines[0].kind == "prose" else ""
    titles = any(line.kind == "numbered" or line.bulleted for line in lines) or DIE.match(text)
    if titles or not 0 < len(text) < 40 or text.endswith((".", ":")):
        return []
    return [f"Left out, as it has no number: “{plain(text)}”"]


def _ahead(lines: list[Line], i: int) -> list[Line]:
    return [line for line in lines[i + 1 : i + _LOOK_AHEAD] if line.kind == "numbered"]


def _restarts(lines: list[Line], i: int, first: Line, last: Span) -> bool:
    """Whether a low number starts a new list, and is not just where a row happened to wrap."""
    span, ahead = lines[i].span, _ahead(lines, i)
    if span.low > max(first.span.low, 3):
        return False
    return bool(
        first.mark or not ahead or follows(ahead[0].span, span) or not follows(ahead[0].span, last)
    )


def _next_span(
    lines: list[Line], i: int, first: Line, rows: list[TextRow], top: int
) -> Span | None:
    """The range of the row that this line starts, or None if it starts none."""
    line, last = lines[i], rows[-1].span
    span, ahead = wrapped(line.span, last), _ahead(lines, i)
    if not line.rest and first.rest and not line.mark:  # a page number, unless its text is below
        alone = i + 1 == len(lines) or lines[i + 1].kind != "prose"
        if alone or not follows(span, last) or any(each.span == span for each in ahead[:1]):
            return None
    if first.mark and not line.mark and line.span.low == line.span.high and not line.span.open:
        return span if follows(span, last) and line.rest[:1].isupper() else None
    if follows(span, last):
        twin = ahead and ahead[0].span.low == span.low and line.rest[:1].islower()
        outdone = twin and (not ahead[0].rest[:1].islower() or ahead[0].span.high > span.high)
        return None if outdone and not first.mark else span
    if first.mark and line.span == first.span == lines[i - 1].span == Span(1, 1):
        return Span(last.high + 1, last.high + 1)  # Markdown lets every row be "1."
    if span.low < last.low or span.low <= first.span.low:
        stray = first.mark and span.low > max(first.span.low, 3) and line.mark == first.mark
        return span if stray else None
    if line.mark and line.mark == first.mark:
        return span
    if any(follows(wrapped(each.span, last), last) for each in ahead[:2]) and span.low > last.low:
        return None
    carried_on = bool(ahead) and follows(wrapped(ahead[0].span, span), span)
    before = rows[-1].first_line + " " + lines[i - 1].text
    ran_on = re.search(rf"[\s–-]0?{span.low - 1}[.:)]?\s", before)
    styled = not line.rest[:1].islower() or not first.rest[:1].isupper()
    near = span.high > span.low or span.high <= max(top, last.high + 3)
    return span if carried_on or ran_on or (styled and near) or span.high == top else None


def _between(lines: list[Line]) -> list[str]:
    """The rest of a row's text, without the page numbers and repeated headers of a PDF."""
    wraps: list[str] = []
    for line in lines:
        header = line.kind == "prose" and len(line.text) < 30 and DIE.match(line.text)
        page = _PAGE.fullmatch(line.text) or (header and wraps and not wraps[-1])
        wraps.append("" if page else f"• {line.text}" if line.bulleted else line.text)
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
        inside = line.indent >= first.indent + 2
        title = line.kind == "prose" and DIE.match(line.text) and not _UNFINISHED.search(before)
        restart = (
            line.kind == "numbered"
            and _restarts(lines, end, first, last.span)
            and _ahead(lines, end)
        )
        leads = (
            end + 1 < len(lines)
            and lines[end + 1].kind == "numbered"
            and lines[end + 1].span.low <= 2
        )
        if (
            not inside
            and before
            and (title or restart or line.bulleted or _PAGE.fullmatch(line.text))
        ):
            break
        # A line wraps only when it is full, so what wraps is not much longer.
        lower = (line.text[0].islower() or line.text[0] == "(") and len(line.text) < len(
            before
        ) + 30
        lower = lower or bool(_UNFINISHED.search(before[-10:]))
        if not (inside or not before or lower or ((full or line.kind == "numbered") and not leads)):
            break
        last.wraps += _between([line])
        before, end = line.text, end + 1
    return end

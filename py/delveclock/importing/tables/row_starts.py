"""Whether a number at the start of a line begins a row, a new list, or neither."""

import re

from delveclock.authoring.ranges import Span, follows, table_die, wrapped
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.printed import is_footer
from delveclock.importing.tables.shared_lines import TextRow

LOOK_AHEAD = 12  # lines


def numbered_ahead(lines: list[Line], i: int) -> list[Line]:
    return [line for line in lines[i + 1 : i + LOOK_AHEAD] if line.kind == "numbered"]


def restarts(lines: list[Line], i: int, first: Line, last: Span) -> bool:
    """Whether a low number starts a new list, and is not just where a row happened to wrap."""
    span, ahead = lines[i].span, numbered_ahead(lines, i)
    if span.low > max(first.span.low, 3):
        return False
    return bool(
        first.mark or not ahead or follows(ahead[0].span, span) or not follows(ahead[0].span, last)
    )


def starts_d66(lines: list[Line], i: int) -> bool:
    """Whether this is row 11 below a title that says d66, which starts a list by counting up."""
    above, low = lines[i - 1 - (lines[i - 1].kind == "blank")], lines[i].span.low
    return low == 11 and above.kind == "prose" and table_die(above.text[:80]) == "d66"


def restyled(lines: list[Line], i: int, first: Line, last: Span) -> bool:
    """Whether a list with other marks starts here, and is not a part of the row above."""
    line, above = lines[i], lines[i - 1]
    if line.mark == first.mark or line.span.low > min(last.high, max(first.span.low, 11)):
        return False
    if not line.rest or (above.kind == "numbered" and above.text.endswith(":")):
        return False
    ahead = numbered_ahead(lines, i)
    resumed = [each.span for each in ahead if each.mark == first.mark][:1]
    if any(follows(span, last) for span in resumed):
        return False
    titled = above.kind != "numbered" and line.span.low <= max(first.span.low, 3)
    return any(
        each.mark == line.mark
        and (follows(each.span, line.span) or (titled and each.span > line.span))
        for each in ahead[:1]
    )


def next_span(lines: list[Line], i: int, first: Line, rows: list[TextRow], top: int) -> Span | None:
    """The range of the row that this line starts, or None if it starts none."""
    line, last = lines[i], rows[-1].span
    span, ahead = wrapped(line.span, last), numbered_ahead(lines, i)
    if is_footer(line) and not is_footer(first) and not first.rest.isupper():
        awaited = any(follows(each.span, last) for each in ahead[:1])
        if awaited or (line.rest.isupper() and not follows(span, last)):
            return None
    if not line.rest and first.rest and not line.mark:  # a page number, unless its text is below
        alone = i + 1 == len(lines) or lines[i + 1].kind != "prose"
        if alone or not follows(span, last) or any(each.span == span for each in ahead[:1]):
            return None
    if first.mark and not line.mark and line.span.low == line.span.high and not line.span.open:
        return span if follows(span, last) and line.rest[:1].isupper() else None
    inner = first.mark and line.mark and line.mark != first.mark
    if inner and any(each.mark == first.mark and each.span.low == last.high + 1 for each in ahead):
        return None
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

"""Lines that stand among a list's rows and were not read as rows, which the referee is told of."""

from collections.abc import Iterator

from delveclock.authoring.ranges import DIE
from delveclock.importing.tables.caption import is_title
from delveclock.importing.tables.found import Draft
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.markup import plain
from delveclock.importing.tables.printed import is_column_header, is_page_number

# The lists among some lines: where each starts, and where it ends.
Lists = dict[int, tuple[int, Draft]]


def loose_lines(lines: list[Line], lists: Lists) -> Iterator[tuple[Line, Draft]]:
    """Each line that may have been meant as a row, with the list that it is nearest to."""
    start = i = 0
    before: Draft | None = None
    while i < len(lines):
        if i in lists:
            end, after = lists[i]
            yield from _between(lines[start:i], before, after)
            start, i, before = end, end, after
        elif lines[i].kind in ("heading", "rule", "id"):
            yield from _between(lines[start:i], before, None)
            start, i, before = i + 1, i + 1, None
        else:
            i += 1
    yield from _between(lines[start:], before, None)


def _wraps(lines: list[Line], i: int) -> bool:
    """Whether a sentence runs from this line into the next."""
    return 0 <= i < len(lines) - 1 and len(lines[i].text) > 45 and lines[i + 1].text[:1].islower()


def _between(
    lines: list[Line], before: Draft | None, after: Draft | None
) -> Iterator[tuple[Line, Draft]]:
    if not (nearest := before or after):
        return
    blanks = [i for i, line in enumerate(lines) if line.kind == "blank"]
    from_one = after and (not after.spans or after.spans[0].low <= 1)
    for i, line in enumerate(lines):
        below = before if not blanks or i < blanks[0] else None
        above = after if not blanks or i > blanks[-1] else None
        if line.kind == "blank" or not (below or above or line.mark):
            continue
        text = plain(line.text[:300])
        if is_page_number(text) or is_column_header(text):
            continue
        marked = line.kind != "prose" or DIE.match(text)
        subtitle = from_one and not before and len(lines) - len(blanks) == 1
        prose = subtitle or text.endswith(":") or _wraps(lines, i - 1) or _wraps(lines, i)
        if marked or (is_title(text) and not prose):
            yield line, below or above or nearest

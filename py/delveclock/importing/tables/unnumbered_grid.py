"""Grids with no die column, and how to know a header without numbers below it."""

from itertools import pairwise

from delveclock.authoring.ranges import DIE, Span, read_span, table_die
from delveclock.importing.tables import cues
from delveclock.importing.tables.chances import are_chances, weighted
from delveclock.importing.tables.columns import is_place
from delveclock.importing.tables.found import Draft, left_out
from delveclock.importing.tables.lines import read_lines


def names_die(cell: str) -> bool:
    die = DIE.search(cell[:40])
    leads = die and (die.start() == 0 or cues.ROLL.match(cell) or cell.endswith(f"({die[0]})"))
    return bool(leads or cues.ROLL.fullmatch(cell))


def read_unnumbered(rows: list[list[str]], headed: bool) -> Draft:
    """A grid with no die column: a plain list, rows with weights, or a list of prices."""
    above: list[str] = []
    if any(sum(map(bool, row)) > 1 for row in rows[:5]):
        while sum(map(bool, rows[0])) == 1 and not (headed and names_die(rows[0][0])):
            above.append(max(rows[0]))
            rows, headed = rows[1:], False
            if not any(sum(map(bool, row)) > 1 for row in rows):
                break
    title, remarks = "".join(above[:1]), [left_out(line) for line in above[1:]]
    headed = len(rows) > 1 and (headed or (is_header(rows[0]) and not _counts_first(rows)))
    headers, rows = (rows[0], rows[1:]) if headed else ([""] * len(rows[0]), rows)
    if _numbered_cells([rows[0][:1]]) and (listed := _numbered_cells(rows)):
        spans = [span for span, _ in listed]
        return Draft(
            [[text] for _, text in listed], spans, title=title or headers[0], remarks=remarks
        )
    draft = Draft(rows, title=title, stated=table_die(headers[0]), standing="unlikely")
    draft.remarks = remarks
    dropped = [i for i in range(len(headers)) if not any(row[i] for row in rows)]
    if any(map(cues.PRICE.search, headers)) or cues.LOOKED_UP.fullmatch(headers[0]):
        draft.standing = "never"
    elif draft.stated or sum(map(is_place, headers)) > 1 or cues.SUBJECT.search(headers[0]):
        draft.standing = "sure" if draft.stated else "likely"
    elif any(map(cues.COUNT.fullmatch, headers)) and any(map(cues.ENCOUNTER.search, headers)):
        draft.standing = "likely"
    for i, header in enumerate(headers):
        cells = [row[i] for row in rows]
        weighs = cues.WEIGHT.fullmatch(header) or are_chances(header, cells)
        weights = [cell.rstrip("% ") for cell in cells] if weighs else []
        priced = any(map(cues.PRICE.search, headers))
        if weights and not priced and all(w.isdecimal() and len(w) < 5 and int(w) for w in weights):
            draft.spans = weighted(map(int, weights))
            draft.standing = "sure"
            dropped.append(i)
            break
    kept = [i for i in range(len(headers)) if i not in dropped] or [0]
    draft.cells = [[row[i] for i in kept] for row in rows]
    draft.headers = [headers[i] for i in kept]
    return draft


def _counts_first(rows: list[list[str]]) -> bool:
    """Whether the die in the first cell is a count, like the cells below it."""
    below = (row[0] for row in rows[1:20])
    return bool(DIE.fullmatch(rows[0][0])) and all(DIE.match(c) or read_span(c) for c in below)


def is_header(row: list[str]) -> bool:
    kinds = (
        cues.ENCOUNTER,
        cues.TREASURE,
        cues.GENERIC,
        cues.OMEN,
        cues.WEIGHT,
        cues.ROLL,
    )
    known = (*kinds, cues.DETAIL, cues.COUNT, cues.LOOKED_UP, DIE)
    named = sum(
        any(kind.fullmatch(cell) for kind in known) or (len(cell) < 12 and is_place(cell))
        for cell in row
    )
    return named >= len(row) / 2 and not any(DIE.fullmatch(cell) for cell in row[1:])


def _numbered_cells(rows: list[list[str]]) -> list[tuple[Span, str]]:
    """The rows of a numbered list that has been laid out in columns, if this is one."""
    lines = read_lines([cell for row in rows for cell in row if cell])
    found = sorted(
        (line.span, line.rest) for line in lines if line.kind == "numbered" and line.rest
    )
    in_order = all(a.high + 1 == b.low for (a, _), (b, _) in pairwise(found))
    return found if in_order and len(found) == len(lines) else []

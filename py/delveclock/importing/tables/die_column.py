"""Tells the column that numbers a grid's rows from its counts, chances and statistics."""

from itertools import pairwise

from delveclock.authoring.ranges import Span, faces_of, follows, read_span, table_die, wrapped
from delveclock.importing.tables import cues
from delveclock.importing.tables.chances import are_chances
from delveclock.importing.tables.unnumbered_grid import names_die

Cells = list[list[str]]
SAMPLE = 200  # rows


def column_spans(rows: Cells, column: int) -> list[Span]:
    spans: list[Span] = []
    for row in rows[:SAMPLE]:
        if span := read_span(row[column]):
            spans.append(wrapped(span, spans[-1] if spans else None))
    return spans


def in_sequence(spans: list[Span]) -> float:
    """The share of these ranges that carry on from another, in any order."""
    pairs = max(sum(follows(b, a) for a, b in pairwise(order)) for order in (spans, sorted(spans)))
    return pairs / max(len(spans) - 1, 1)


def die_column(rows: Cells) -> int:
    """The column that numbers the rows, or -1."""
    best, best_score = -1, 0.0
    wide = [row for row in rows[:SAMPLE] if sum(map(bool, row)) > 1]
    for column in range(len(rows[0]) if wide else 0):
        spans = column_spans(rows, column)
        first = next((i for i, row in enumerate(rows) if read_span(row[column])), 0) if spans else 0
        header = rows[first - 1][column] if first else ""
        named = names_die(header)
        filled = sum(bool(row[column]) and sum(map(bool, row)) > 1 for row in rows[first:SAMPLE])
        if len(spans) < max(2 - named, filled / 2):
            continue
        heads = (header, wide[0][column])
        if not named and any(map(cues.LOOKED_UP.fullmatch, heads)):
            continue
        if not named and cues.WEIGHT.fullmatch(header):
            continue
        if are_chances(header, [row[column] for row in rows[first:]]):
            continue
        if _number_appearing([row[column] for row in wide if row[column]], leftmost=column == 0):
            continue
        share = in_sequence(spans)
        rising = column == 0 and spans[0].low <= 1 and spans == sorted(set(spans))
        if named or rising or (share >= 0.5 and min(spans).low <= (111 if column == 0 else 3)):
            score = 2 * named + (share >= 0.5) + any(s.high > s.low for s in spans) / 2 + 0.1
            if score > best_score + 0.5 * (best >= 0 and share < 0.5):
                best, best_score = column, score
    return best


def _number_appearing(cells: list[str], *, leftmost: bool) -> bool:
    """Whether these say how many appear. A die heads a table only if its rolls come below it."""
    runs: list[tuple[str, list[Span]]] = [("", [])]
    for cell in cells:
        spans = runs[-1][1]
        if span := read_span(cell):
            spans.append(wrapped(span, spans[-1] if spans else None))
        elif names_die(cell):
            runs.append((cell, []))
    (_, unheaded), *headed = runs
    if cells and cues.COUNT.fullmatch(cells[0]):
        if headed:
            return not (unheaded and all(_fills(*run) for run in runs[1:]))
        steps = sum(follows(b, a) for a, b in pairwise(unheaded))
        return not leftmost and steps < max(2, 0.75 * (len(unheaded) - 1))
    if not any(table_die(die) for die, _ in headed):
        return False
    if len(headed) == 1 and not unheaded:
        die, spans = headed[0]
        # No die rolls a number twice, but a count is written "1d6", and seldom "d6".
        varied = len(set(spans)) > max(1, len(spans) / 2)
        if varied or not die[0].isdigit():
            return False
    rolled = sum(len(spans) + 1 for die, spans in runs if _fills(die, spans) or _counts_up(spans))
    return rolled <= len(cells) / 2


def _counts_up(spans: list[Span]) -> bool:
    ranged = len(spans) > 1 and any(span.high > span.low for span in spans)
    return (len(spans) > 2 or ranged) and in_sequence(spans) > 0.5


def _fills(header: str, spans: list[Span]) -> bool:
    """Whether the ranges run from the lowest roll of the header's die to its highest."""
    if not spans or not (die := table_die(header)):
        return False
    faces = faces_of(die)
    return min(spans).low <= faces[0] and max(span.high for span in spans) >= faces[-1]

"""Omens that are written in a row's own text: "1d3 hounds. Omen: wet pawprints"."""

import re
from dataclasses import replace

from delveclock.importing.tables.found import FoundRow, FoundTable, Role

_LABEL = r"(?:omen|sign|clue)s?"
_OPENS_LINE = re.compile(rf"(?i)[*_]{{0,2}}{_LABEL}[*_]{{0,2}}:")
# An omen is read to the players, so it ends with its first sentence, or at stats.
_END = rf"[.;] {_LABEL}:|(?<=[.!?]) |;| [|—–(\[]|,? (?:HD|AC|HP)\b"
# The label must open a clause, so that "a wooden sign: KEEP OUT" stays as it is.
_OMEN = re.compile(
    rf"(?i)[(\[]{_LABEL}: ?((?:[^()\[\]]|\([^()]*+\))++)[)\]]"
    rf"|(?:[•;,|–—-]|(?<=[.!?)])) {_LABEL}: ?((?:(?!{_END})[^•])++);?"
)


def is_omen(line: str) -> bool:
    return bool(_OPENS_LINE.match(line))


def _parted(cell: str) -> tuple[str, str]:
    """The text, and the omens that were in it."""
    pieces = _OMEN.split(cell) if ":" in cell else [cell]
    text = " ".join(filter(None, (piece.strip(" .") and piece.strip() for piece in pieces[::3])))
    omens = [piece.strip() for i, piece in enumerate(pieces) if i % 3 and piece]
    if not omens or not text:
        return cell, ""
    return text if text.endswith("..") else text.removesuffix("."), "; ".join(omens)


def with_omens(table: FoundTable) -> FoundTable:
    """The table with a column of omens after each column of results, if its rows hold any."""
    if "omen" in table.roles:
        return table
    parted = [[_parted(cell) for cell in row.cells] for row in table.rows]
    if not any(omen for row in parted for _, omen in row):
        return table
    starts = [0, *[i for i, role in enumerate(table.roles) if role == "table"][1:]]
    groups = list(map(slice, starts, [*starts[1:], None]))
    roles: list[Role] = []
    for group in groups:
        roles += *table.roles[group], "omen"
    headers = tuple(header for group in groups for header in (*table.headers[group], "Omen"))
    rows = tuple(
        FoundRow(row.low, row.high, tuple(c for group in groups for c in _omen_last(cells[group])))
        for row, cells in zip(table.rows, parted, strict=True)
    )
    return replace(table, rows=rows, headers=headers, roles=tuple(roles))


def _omen_last(cells: list[tuple[str, str]]) -> list[str]:
    return [*(text for text, _ in cells), "; ".join(omen for _, omen in cells if omen)]

"""Turns drafts into tables, each with a name, a die and a guess at what it is for."""

import re
from collections.abc import Iterable
from dataclasses import replace

from delveclock.authoring.ranges import DIE, Span, faces_of, fit_die, follows
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.importing.tables import cues
from delveclock.importing.tables.columns import guess_roles, is_place
from delveclock.importing.tables.found import (
    MOST_PROBLEMS,
    Draft,
    FoundRow,
    FoundTable,
    Reading,
    check_rows,
    left_out,
)
from delveclock.importing.tables.markup import settle_links
from delveclock.importing.tables.omens import with_omens
from delveclock.rules.errors import LimitError
from delveclock.rules.phrases import UniqueNames
from delveclock.rules.row_text import find_dice, name_key
from delveclock.rules.table import TableKind

MOST_TABLES = 1_000
STANDARD_NAMES = {name_key(table.name): table.name for table in STANDARD_TABLES}
_DIE_IN_NAME = re.compile(
    rf"\((?:roll )?{DIE.pattern}\)|^{DIE.pattern}|(?:(?<=[-–—:,] )roll )?{DIE.pattern}:?$", re.I
)


def finish(title: str, drafts: list[Draft], fallback: str, known: Iterable[str]) -> Reading:
    """`fallback` names a table that has no name, and `known` are the tables that links may mean."""
    drafts = _merged(drafts)
    if len(drafts) > MOST_TABLES:
        raise LimitError(f"This holds over {MOST_TABLES:,} tables. Bring in a few at a time.")
    taken = _taken(drafts)
    drafts.sort(key=lambda draft: id(draft) not in taken)
    names = list(map(UniqueNames(), (_name(draft, title or fallback) for draft in drafts)))
    targets = {name_key(name): name for name in known}
    for draft, name in zip(drafts, names, strict=True):
        targets |= {name_key(draft.block_id): name, name_key(name): name}
    targets.pop("", None)
    tables = [_table(draft, name, targets) for draft, name in zip(drafts, names, strict=True)]
    kinds = [_kind(draft, table) for draft, table in zip(drafts, tables, strict=True)]
    # Only encounters have omens: in other tables, "Clue: a torn map" is part of the row.
    tables = [
        with_omens(table) if kind in ("encounters", None) else table
        for table, kind in zip(tables, kinds, strict=True)
    ]
    # A table that says nothing of itself is for encounters, unless others say that they are.
    unknown: TableKind = "other" if "encounters" in kinds[: len(taken)] else "encounters"
    tables = [
        replace(table, kind=kind or ("encounters" if _has_encounters(table) else unknown))
        for table, kind in zip(tables, kinds, strict=True)
    ]
    title = _DIE_IN_NAME.sub("", settle_links(title, {})).strip()
    title = title or (names[0] if len(taken) == 1 else fallback)
    doubtful = drafts[0].standing == "unlikely"
    return Reading(title, tuple(tables[: len(taken)]), tuple(tables[len(taken) :]), doubtful)


def _merged(drafts: list[Draft]) -> list[Draft]:
    """Join the halves of a table, and its parts on different pages."""
    merged: list[Draft] = []
    for draft in drafts:
        last = merged[-1] if merged else None
        if (
            last
            and last.spans
            and draft.spans
            and draft.spans[0].low > 2
            and (
                follows(draft.spans[0], last.spans[-1])
                or 0 <= draft.spans[0].low - last.spans[-1].high < 4
            )
            and len(draft.cells[0]) == len(last.cells[0])
            and draft.stated in ("", last.stated)
        ):
            last.spans += draft.spans
            last.cells += draft.cells
            other = [h for h in draft.headers if h and h not in last.headers]
            if draft.title and draft.title != last.title and "cont" not in draft.title.lower():
                other.insert(0, draft.title)
            last.remarks += [left_out(" ".join(other))] * bool(other) + draft.remarks
            last.block_id = draft.block_id
        else:
            merged.append(draft)
        check_rows(len(merged[-1].cells))
    return merged


def _taken(drafts: list[Draft]) -> set[int]:
    """The drafts to count as tables. A doubtful one counts only if there is nothing better."""
    sure = {draft.section for draft in drafts if draft.standing == "sure"}
    good = {
        id(draft)
        for draft in drafts
        if draft.standing == "sure"
        # Two or three bullets under the heading of a real table are notes on it.
        or (draft.standing == "likely" and (draft.section not in sure or len(draft.cells) > 3))
    }
    return good or {id(draft) for draft in drafts if draft.standing == "unlikely"}


def _name(draft: Draft, fallback: str) -> str:
    title = _DIE_IN_NAME.sub("", settle_links(draft.title[:200], {})).strip(" :-–—,")
    header = settle_links(draft.headers[0][:200], {}) if len(draft.headers) == 1 else ""
    if cues.GENERIC.fullmatch(header) or not header.strip("?"):
        header = ""
    if header and title.casefold().endswith("tables"):
        title = ""
    block = draft.block_id.replace("-", " ")
    return title or block or header or draft.section.rpartition(" / ")[2] or fallback or "Table"


def _table(draft: Draft, name: str, targets: dict[str, str]) -> FoundTable:
    spans, remarks, stated = draft.spans, draft.remarks[:MOST_PROBLEMS], draft.stated
    if more := len(draft.remarks) - len(remarks):
        remarks.append(f"And {more:,} more lines like these.")
    counted = [Span(face, face) for face in range(1, len(draft.cells) + 1)]
    # Eleven rows under "2d6" run from 2 to 12, even where Markdown has numbered them from 1.
    if stated and spans in ([], counted) and len(faces := faces_of(stated)) == len(counted):
        if spans and faces[0] != 1:
            remarks.append(f"The rows were numbered from 1, and now follow {stated}.")
        spans = [Span(face, face) for face in faces]
    spans = spans or counted
    die = fit_die(spans, stated, draft.hints)
    faces = faces_of(die)
    if stated and die not in (stated, f"{stated}-1"):
        remarks.append(f"It says {stated}, but the rows fit {die}, so that is rolled.")
    rows = tuple(
        FoundRow(
            min(low, faces[0]) if end == "down" else low,
            max(high, faces[-1]) if end == "up" else high,
            tuple(settle_links(cell, targets) for cell in cells),
        )
        for (low, high, end), cells in zip(spans, draft.cells, strict=True)
    )
    headers = tuple(settle_links(h[:200], {}) for h in draft.headers) or ("",) * len(rows[0].cells)
    return FoundTable(name, die, rows, headers, guess_roles(headers, rows), remarks=tuple(remarks))


def _kind(draft: Draft, table: FoundTable) -> TableKind | None:
    if name_key(table.name) in STANDARD_NAMES:
        return "treasure"
    header = table.headers[table.roles.index("table")]
    for text in (table.name, header, *reversed(draft.section.split(" / ")[-2:])):
        if cues.TREASURE.search(text):
            return "treasure"
        if cues.ENCOUNTER.search(text) and "reaction" not in text.casefold():
            return "encounters"
        if cues.OTHER.search(text) and header.casefold() != "name":
            return "other"
    return None


def _has_encounters(table: FoundTable) -> bool:
    rows = table.rows[:20]
    counts = sum(any(d.rolled for d in find_dice(" ".join(row.cells))) for row in rows)
    placed = any(map(is_place, (table.name, *table.headers)))
    return counts >= len(rows) / 3 or placed or "omen" in table.roles

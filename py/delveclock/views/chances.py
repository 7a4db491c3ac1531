"""Each row's chance, and what is amiss in a table's ranges or a row's text."""

import re
from functools import lru_cache
from typing import NamedTuple

from delveclock.authoring.references import references_in
from delveclock.importing.tables.found import FoundRow, FoundTable, Problem
from delveclock.rules.errors import DiceError
from delveclock.rules.event_die import TREASURE_LADDER
from delveclock.rules.expression import parse_expression
from delveclock.rules.row_text import find_dice
from delveclock.rules.table import Table

_MOST_REMARKS = 4
_LONGEST_CHECKED = 5_000  # characters of a row


class Odds(NamedTuple):
    weights: tuple[int, ...]
    total: int
    problems: tuple[Problem, ...]


_known: dict[tuple[str, tuple[tuple[int, int], ...]], Odds] = {}


def odds_of(table: Table) -> Odds:
    """The last table's are kept, since typing in a row leaves them as they were."""
    key = (table.die, table.ranges)
    if (odds := _known.get(key)) is None:
        _known.clear()
        odds = _known[key] = Odds(table.weights, sum(table.weights), _range_problems(table))
    return odds


def _range_problems(table: Table) -> tuple[Problem, ...]:
    if not (table.die and table.rows):
        return ()
    # The readers' check of ranges alone: their check of every row's text is too slow to type by.
    rows = tuple([FoundRow(low, high, ()) for low, high in table.ranges])
    return tuple(FoundTable(table.name, table.die, rows).range_problems())


def chance(table: Table, odds: Odds, index: int) -> tuple[str, str]:
    """The figure and a note. For treasure, the chance on a d20 and the least die that finds it."""
    if table.kind != "treasure":
        return _percent(odds.weights[index], odds.total), ""
    reach = table.treasure_rows
    if index not in reach:
        return ("", "reserve") if table.is_spare(index) else ("never", "")
    least = next(sides for sides in TREASURE_LADDER if sides > reach.index(index))
    return _percent(reach.count(index), len(reach)), f"from d{least}"


def _percent(ways: int, total: int) -> str:
    if not ways:
        return "never"
    share = 100 * ways / total
    if share < 0.01 or 99.9 < share < 100:
        return "<0.01%" if share < 1 else ">99.9%"
    return f"{round(share, 2 if share < 1 else 1):g}%"


@lru_cache(maxsize=256)
def remarks(text: str, names: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The tables that a row rolls on, and what in it cannot be rolled."""
    text = text[:_LONGEST_CHECKED]
    references, dice, faults = references_in(text, names), find_dice(text), []
    for start, end, _ in dice:
        try:
            parse_expression(text[start:end])
        except DiceError as error:
            faults.append(f"{error} It is left as written.")
    understood = {reference.start for reference in references} | {each.start for each in dice}
    for link in re.finditer(r"\[\[([^\[\]]{1,200})\]\]", text):
        if link.start() not in understood:
            faults.append(f"No table is named “{link[1]}”.")
    tables = dict.fromkeys(reference.table.name for reference in references)
    return list(tables)[:_MOST_REMARKS], list(dict.fromkeys(faults))[:_MOST_REMARKS]


def die_heading(table: Table) -> str:
    """What heads the column of faces: d6, as books write it."""
    return re.sub("^1d", "d", table.die_name)

"""Finding the dice, and the references to other tables, in a row's text."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from delveclock.rules.table import Table

_DIE = r"[0-9]{0,12}[dDW](?:[0-9]{1,12}|%)"
_DICE = (
    rf"(?<![\w%]){_DIE}(?:\s?\+\s?{_DIE})*(?:\s?[+-]\s?[0-9]{{1,6}}(?![\w%]))?"
    r"(?:\s?[x*\u00d7]\s?[0-9]{1,6}(?:,[0-9]{3})*)?(?![\w%])"
)
_NOT_A_COUNT = r"(?i)\s*(?:\w+ )?(?:damage|dmg|hd|hp|rounds?|turns?|minutes?|hours?|days?)\b"


class DiceInText(NamedTuple):
    start: int
    end: int
    rolled: bool  # a number appearing, not damage, hit dice or a duration


class Reference(NamedTuple):
    start: int
    end: int
    table: Table


def find_dice(text: str) -> list[DiceInText]:
    return [
        DiceInText(*match.span(), not re.match(_NOT_A_COUNT, text[match.end() : match.end() + 40]))
        for match in re.finditer(_DICE, text)
    ]


def find_references(text: str, tables: Iterable[Table]) -> list[Reference]:
    """The links that point at one of these tables, in order."""
    if "[[" not in text:
        return []
    named = {table.name.casefold(): table for table in tables}
    return [
        Reference(*match.span(), named[match[1].casefold()])
        for match in re.finditer(r"\[\[([^\[\]]+)\]\]", text)
        if match[1].casefold() in named
    ]

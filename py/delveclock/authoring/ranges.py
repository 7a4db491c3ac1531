"""The numbers in front of rows, and the die that fits them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from delveclock.rules.errors import FormatError
from delveclock.rules.expression import DIE_LETTERS, parse_expression
from delveclock.rules.table import Table
from delveclock.rules.validator import MOST_TABLE_FACES, check_table

DASHES = "-‐‑‒–—−~〜"
_MONTHS = "jan feb mar|mär|mrz apr|abr|avr may|mai jun jul aug|ago sep oct|okt nov dec|dez|dic"
_MONTH = {name: i for i, names in enumerate(_MONTHS.split(), 1) for name in names.split("|")}
_RANGE = re.compile(
    rf"[(\[]?(?P<side>[<>]=?|[≤≥])? ?(?P<low>-?\d{{1,5}})(?:[.,]0+)?"
    rf"(?: ?(?:[{DASHES}]{{1,2}}|to|bis|\.\.) ?(?P<high>-?\d{{1,5}})"
    r"|(?P<more>(?:(?: ?[,/&] ?| or )\d{1,3}){1,9}))?"
    r"%? ?(?:(?P<up>\+|or (?:more|higher|above))"
    r"|(?P<down>-|or (?:less|lower|below|fewer)))?[.:)\]]?",
    re.IGNORECASE,
)
_NAMED_DATE = re.compile(r"(\d\d?)[-. ]{1,2}([^\W\d]{3})\w?\.?(?:-\d+)?|([^\W\d]{3})[- ](\d\d?)")
_FULL_DATE = re.compile(r"(?:(\d\d?)[/.](\d\d?)[/.](?:20)?\d\d|20\d\d-(\d\d)-(\d\d))(?: [0:]+)?")
_ONE_DIE = rf"[0-9]{{0,2}}[{DIE_LETTERS}](?:[0-9]{{1,5}}|%)"
DIE = re.compile(rf"(?<![^\W_]){_ONE_DIE}(?: ?\+ ?{_ONE_DIE})?(?![^\W_])", re.IGNORECASE)
_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
D66 = tuple(tens * 10 + units for tens in range(1, 7) for units in range(1, 7))


class Span(NamedTuple):
    low: int
    high: int
    open: str = ""  # "up" for 10+, "down" for <=1


def read_span(cell: str) -> Span | None:
    """A final 0 is left as it is: only its place in the table says what it means."""
    if cell.isdecimal() and len(cell) < 6:
        return Span(int(cell), int(cell))
    if len(cell) > 40:
        return None
    if match := _RANGE.fullmatch(cell):
        return _written_span(match) or _date_span(cell)
    return _date_span(cell)


def _written_span(match: re.Match[str]) -> Span | None:
    low = high = int(match["low"])
    if match["high"]:
        high = int(match["high"])
        if high == 0 < low:
            high = max(top_after(low), 10 ** len(match["high"]))
    for more in re.findall(r"\d+", match["more"] or ""):
        if (int(more) or top_after(high)) != high + 1:
            return None
        high += 1
    if low > high:
        return None
    side = match["side"] or ""
    if match["up"] or side in (">", ">=", "≥"):
        return Span(low + (side == ">"), high + (side == ">"), "up")
    if match["down"] or side:
        return Span(low - (side == "<"), high - (side == "<"), "down")
    return Span(low, high)


def _date_span(cell: str) -> Span | None:
    """A spreadsheet takes 1-2 for a date, and shows 2-Jan or 1-Feb according to its country."""
    if date := _NAMED_DATE.fullmatch(cell):
        month = _MONTH.get((date[2] or date[3]).lower())
        numbers = [int(date[1] or date[4]) or 100, month] if month else []
    else:
        date = _FULL_DATE.fullmatch(cell)
        numbers = [int(part) for part in date.groups() if part] if date else []
    return Span(min(numbers), max(numbers)) if numbers else None


def top_after(number: int) -> int:
    """What the 0 or 00 that follows this number stands for."""
    return 10 if number < 10 else 100 if number < 100 else 1000


def wrapped(span: Span, before: Span | None) -> Span:
    """The span, with a 0 that comes after high numbers read as 10 or 100."""
    if span.high == 0 == span.low and before and before.high >= 9 and before.high % 10:
        return Span(top_after(before.high), top_after(before.high))
    return span


def follows(span: Span, before: Span) -> bool:
    """Whether one range carries straight on from another, as 21 does from 16 on a d66."""
    step = span.low - before.high
    return step == 1 or (before.high > 10 and span.low % 10 == 1 and step in (3, 5, 7, 45))


def table_die(text: str) -> str:
    """The first dice in the text that a table could be rolled with, in their usual spelling."""
    match = DIE.search(text)
    if not match:
        return ""
    try:
        check_table(Table(1, die=match[0]))
    except FormatError:
        return ""
    terms = parse_expression(match[0]).terms
    return "+".join("d66" if t.digits else f"{t.number}d{t.sides}" for t in terms)


def faces_of(die: str) -> Sequence[int]:
    if die.startswith("1d") and die[2:].isdecimal() and die != "1d66":  # weights can pass any die
        return range(1, int(die[2:]) + 1)
    terms, bonus, multiplier = expression = parse_expression(die)
    if multiplier > 1 or any(term.digits or term.number < 0 for term in terms):
        return sorted(expression.ways())
    lowest = sum(term.number for term in terms) + bonus
    return range(lowest, sum(term.number * term.sides for term in terms) + bonus + 1)


def fit_die(spans: Sequence[Span], stated: str, hints: Sequence[str]) -> str:
    """The die for these rows. `stated` heads the table, and `hints` come from the prose above."""
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    top_open = any(span.open == "up" for span in spans)
    bottom_open = any(span.open == "down" for span in spans)
    for die in filter(None, (stated, *hints)):
        faces = faces_of(die)
        starts = faces[0] == low or bottom_open or (low == 1 < faces[0] <= spans[0].high)
        if starts and (faces[-1] == high or (top_open and faces[-1] >= high - 1)):
            return die
    if low >= 11 and high == 66 and all(s.low in D66 and s.high in D66 for s in spans):
        return "d66"
    if stated and not (low == 1 and high in _USUAL_SIDES):
        faces = faces_of(stated)
        if faces[0] <= low and high <= faces[-1]:
            return stated
    if top_open:
        dice = low if low in (2, 3) and not bottom_open else 1
        high = next((dice * sides for sides in _USUAL_SIDES[3:] if dice * sides >= high), high)
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL_SIDES[1:8] and not bottom_open:
        return f"{low}d{high // low}"
    if low < 1:
        return f"1d{min(high - low + 1, MOST_TABLE_FACES)}{low - 1}"
    return f"1d{min(high, MOST_TABLE_FACES)}"

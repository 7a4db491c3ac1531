"""Reading a room's exits as they are written on paper: "n 4, e 5 locked, secret down 12, out"."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from delveclock.rules.errors import LimitError, RuleError
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import COMPASS, Direction

LONGEST_LINE, MOST_IN_A_LINE = 1_000, 30

_DIRECTIONS: dict[str, Direction] = {"u": "up", "up": "up", "d": "down", "down": "down"}
_DIRECTIONS |= {point: point for point in COMPASS}
_DIRECTIONS |= zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), COMPASS, strict=True)
_MEANINGS: dict[str, dict[str, Any]] = {
    "open": {"door": ""},
    "door": {"door": "door"},
    "locked": {"door": "locked"},
    "stuck": {"door": "stuck"},
    "secret": {"secret": True},
    "hidden": {"secret": True},
    "oneway": {"one_way": True},
    "out": {"outside": True},
    "outside": {"outside": True},
    "stairs": {"look": "stairs"},
    "bars": {"look": "bars"},
    "nowhere": {},
    "?": {},
}
_FILLERS = {"a", "an", "the", "to", "room", "leads", "and"}
_ASIDE = r'\([^()]*\)|"[^"]*"|“[^“”]*”'  # the referee's own words, whatever they hold
_CLAUSE, _TOKEN = re.compile(rf"(?:{_ASIDE}|[^,;])+"), re.compile(rf'{_ASIDE}|[^\s()"“”]+')
_TWO_WORDS = re.compile(r"(?i)\b(north|south)[ -](east|west)\b|\b(one)[ -](way)\b")
_KEY = re.compile(r"[^\W\d_]{0,2}-?[0-9]{1,6}(?:[.-][0-9]{1,6})?[A-Za-z]?")


class Written(NamedTuple):
    """One exit of a line."""

    key: str  # of the room that it leads to, or empty
    fields: dict[str, Any]  # those of an Exit that the line states

    @property
    def direction(self) -> Direction:
        direction: Direction = self.fields.get("direction", "")
        return direction


def read_exits(line: str, is_key: Callable[[str], object] = lambda _: False) -> list[Written]:
    """`is_key` settles what could be read two ways, such as E5: a key, or east to 5."""
    if len(line) > LONGEST_LINE:
        raise LimitError(f"Keep a line of exits to {LONGEST_LINE:,} characters.")
    clauses = [clause.strip() for clause in _CLAUSE.findall(line) if clause.strip(" .")]
    if len(clauses) > MOST_IN_A_LINE:
        raise LimitError(f"A line holds at most {MOST_IN_A_LINE} exits.")
    return [_read_exit(clause, is_key) for clause in clauses]


def _read_exit(clause: str, is_key: Callable[[str], object]) -> Written:
    asides = [aside[1:-1].strip() for aside in re.findall(_ASIDE, clause)]
    plain = _TWO_WORDS.sub(r"\1\2\3\4", re.sub(_ASIDE, " ", clause))
    tokens = [word for token in _TOKEN.findall(plain) if (word := token.strip(".:#"))]
    at = _place_of_key(tokens, is_key)
    key, fields, rest = "" if at is None else tokens.pop(at), dict[str, Any](), list[str]()
    for token in tokens:
        if token.casefold() in _DIRECTIONS and "direction" not in fields:
            fields["direction"] = _DIRECTIONS[token.casefold()]
        elif token.casefold() not in _MEANINGS:
            rest.append(token)
        elif token.casefold() != "door" or not fields.get("door"):  # a locked door stays locked
            fields |= _MEANINGS[token.casefold()]
    run_on = re.fullmatch("([a-z]{1,2})([0-9]+)", key)
    if run_on and run_on[1] in _DIRECTIONS and "direction" not in fields and not is_key(key):
        key, fields["direction"] = run_on[2], _DIRECTIONS[run_on[1]]
    if not key and len(rest) == len(tokens):
        raise RuleError(
            f"“{shortened(clause, 30)}” has no direction or key. Write exits as “n 4, e 5 locked”."
        )
    if key and fields.get("outside"):
        raise RuleError(f"“{shortened(clause, 30)}” leads both outside and to {key}.")
    if words := " ".join(filter(None, (*_trimmed(rest), *asides))):
        fields["words"] = words
    return Written(key, fields)


def _place_of_key(tokens: list[str], is_key: Callable[[str], object]) -> int | None:
    """What follows "to" comes first, then what has a number, and then a letter or a known word."""
    pointing = next((at for at, t in enumerate(tokens) if t.casefold() in _DIRECTIONS), None)
    ranked = []
    for at, token in enumerate(tokens):
        led_to = at > 0 and tokens[at - 1].casefold() in ("to", "room")
        is_letter = len(token) == 1 and token.isupper()
        is_spare = at != pointing and token.casefold() not in _MEANINGS
        if _KEY.fullmatch(token):
            ranked.append((not led_to, 0, at))
        elif (is_letter and led_to) or (is_spare and (is_letter or is_key(token))):
            ranked.append((not led_to, 1 + (token.casefold() in _FILLERS), at))
    return min(ranked)[2] if ranked else None


def _trimmed(words: list[str]) -> list[str]:
    telling = [at for at, word in enumerate(words) if word.casefold() not in _FILLERS]
    return words[telling[0] : telling[-1] + 1] if telling else []

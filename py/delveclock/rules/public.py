"""How a row's words become fit for the players: with no table's name, or as a first sight."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from delveclock.rules.events import Public
from delveclock.rules.phrases import shortened
from delveclock.rules.row_text import find_references
from delveclock.rules.table import Table

HIDDEN = "something hidden"
_LINK = re.compile(r"\[\[(?![0-9]*d[0-9%])[^\[\]]*+\]\]")
_NUMBERED_AFTER = re.compile(r" ?(?:\((?=[0-9]+\))|[x×] ?)([0-9]+)\b")
_CLAUSE_END = re.compile(
    r"[;:!?()\[\]{}|/•→—–*\n，。、（：；]|\b_|_\b|[.,](?![0-9])| - |\b(?i:hd|hp|ac|thac0)\b"
)
_COUNTS = frozenset(
    "a an the one two three four five six seven eight nine ten some several".split()
)
_STOPS = frozenset(
    """about after against and are as at because behind but by can disguised from had has have he
    in inside into is it led near of on or out over secretly she that the they to under was were
    when where which who whom whose will with without""".split()
)
_OBJECTS = frozenset("a an the his her its their that to where how what why".split())
_DOING = re.compile(r"\w{3,}(?<!l)ing")  # not a king, nor a halfling
_NOT_PLURAL = ("ss", "us", "is", "os", "'s", "’s")
_MOST_WORDS, _LONGEST_SIGHT = 3, 40


def without_links(text: str) -> Public:
    """A link that leads nowhere still names something that the players should not hear of."""
    return Public(_LINK.sub(HIDDEN, text))


def is_open(table: Table) -> bool:
    return table.kind == "treasure" and not table.secret


def without_secrets(text: str, tables: Iterable[Table]) -> Public:
    """Words written for the players, less each reference to a table that is not open to them."""
    for start, end, table, _ in reversed(find_references(text, tables)):
        text = (
            text[:start] + (text[start:end].strip("[]") if is_open(table) else HIDDEN) + text[end:]
        )
    return without_links(text)


def first_sight(text: str) -> Public:
    """The number and the name that a row opens with. In doubt, it stops short."""
    text = text.lstrip(" *_")
    words = _CLAUSE_END.split(text, 1)[0].split()
    counted = list(takewhile(lambda word: word.lower() in _COUNTS or word[0].isdigit(), words))
    is_one = counted[-1].lower() in ("a", "an", "the", "one", "1") if counted else None
    sight = " ".join((*counted, *_name(words[len(counted) :], is_one=is_one)))
    number = None if counted else _NUMBERED_AFTER.match(text, len(sight))
    return Public(shortened(f"{sight} ({number[1]})" if number else sight, _LONGEST_SIGHT))


def is_plural(word: str) -> bool:
    return word.endswith(("s", "men", "folk")) and not word.endswith(_NOT_PLURAL)


def _name(words: list[str], *, is_one: bool | None) -> Iterator[str]:
    for at, (word, after) in enumerate(zip(words[:_MOST_WORDS], [*words[1:], ""], strict=False)):
        plain = word.lower()
        plural = is_plural(plain)
        # After one creature's name, a word like "lurks" or "posing" is what it is doing.
        doing = _DOING.fullmatch(plain) or (
            plural and (after in _OBJECTS if is_one is None else is_one)
        )
        counts = word[0].isdigit() or _NUMBERED_AFTER.fullmatch(word)
        if at and (plain in _STOPS or counts or (doing and word.islower())):
            return
        yield word
        if plural:
            return

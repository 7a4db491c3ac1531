"""What is under a room's or a creature's heading: a quotation, Markdown, and labelled facts.

The Markdown is written as it stands, with its headings three deeper. If any of it could be taken
for the file's own syntax, it goes between two comments.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from delveclock.formats.dungeon_file.exit_lines import is_plainly_an_exit
from delveclock.formats.dungeon_file.syntax import (
    BULLET,
    FACT,
    as_references,
    from_references,
)

EXITS = "exits"
_LONGEST_WRAPPED = 2_000
_OPEN, _CLOSE = "<!-- text -->", "<!-- end -->"
_MAP = re.compile(r"\s*+<!--\s*+map\b(.*)-->\s*")
_EXITS_HEADING = re.compile(r"(?i)\s*+(?:#++\s++)?[*_]*+(?:exits?|doors)[*_:\s]*+")
_HEADING = re.compile(r"(?m)^([^\S\n]*+)(?=#++(?:\s|$))")
_DEEP_HEADING = re.compile(r"(?m)^([^\S\n]*+)###(?=#++(?:\s|$))")
_QUOTE = re.compile(r"\s*+> ?")
_MISLEADING = re.compile(r"&(?=#[0-9]{1,7};)|<(?=!--)")
_ALIASES = {"exit": EXITS, "creature": "creatures", "monsters": "creatures", "mark": "marks"}


class Fact(NamedTuple):
    label: str
    value: str  # still escaped
    line: str


class Body(NamedTuple):
    quotation: str
    text: str
    facts: list[Fact]


def _encoded(text: str) -> str:
    return as_references(_MISLEADING.sub(lambda m: f"&#{ord(m[0])};", text), "\n\t\xa0")


def write_body(
    quotation: str, text: str, labels: Collection[str], *, quotes: bool = True
) -> list[str]:
    lines = []
    if quotation:
        lines += ["", *(f"> {line}" if line else ">" for line in _encoded(quotation).split("\n"))]
    if text:
        written = _HEADING.sub(r"\1###", _encoded(text)).split("\n")
        plain = read_body(written, labels, quotes=quotes) == Body("", text, [])
        lines += ["", *written] if plain else ["", _OPEN, *written, _CLOSE]
    return lines


def _fact(line: str, labels: Collection[str]) -> tuple[str, str] | None:
    if (found := FACT.fullmatch(line)) and found[1].lower() != "map":
        label, value = _ALIASES.get(found[1].lower(), found[1].lower()), found[2].strip()
    elif found := _MAP.fullmatch(line):
        label, value = "map", found[1]
    else:
        label, value = EXITS * bool(_EXITS_HEADING.fullmatch(line)), ""
    return (label, value) if label in labels else None


def _is_wrapped(line: str, above: Fact) -> bool:
    return line[0].isspace() and 0 < len(above.value) < _LONGEST_WRAPPED


def read_body(lines: Sequence[str], labels: Collection[str], *, quotes: bool = True) -> Body:
    """Only a quotation that comes before all other text is read aloud. Each exit is a fact."""
    quoted, facts = list[str](), list[Fact]()
    runs: list[tuple[bool, list[str]]] = []  # of text, and whether it is between the comments
    fenced = listing = running = False
    last = ""
    for line in lines:
        previous, last = last, line.strip()
        if last == (_CLOSE if fenced else _OPEN):
            fenced, listing, running = not fenced, False, False
            runs += [(True, [])] * fenced
        elif fenced or (running and not last):
            runs[-1][1].append(line)
        elif fact := _fact(line, labels):
            facts.append(Fact(*fact, line))
            listing, running = fact == (EXITS, ""), False
        elif (
            (item := BULLET.match(line))
            and EXITS in labels
            and (
                (listing and (previous or not facts[-1].value or line[0].isspace()))
                or is_plainly_an_exit(line[item.end() :])
            )
        ):
            facts.append(Fact("exit", line[item.end() :], line))
            listing, running = True, False
        elif listing and previous and last and _is_wrapped(line, facts[-1]):
            facts[-1] = facts[-1]._replace(value=f"{facts[-1].value} {last}")
        elif quotes and not runs and (quote := _QUOTE.match(line)) and (previous or not quoted):
            quoted.append(line[quote.end() :])
        elif last:
            runs += [(False, [])] * (not running)
            runs[-1][1].append(line)
            listing, running = False, True
    texts = ("\n".join(run) if exact else "\n".join(run).strip() for exact, run in runs)
    text = from_references(_DEEP_HEADING.sub(r"\1", "\n\n".join(texts)))
    return Body(from_references("\n".join(quoted)), text, facts)

"""What a line of text is: a heading, a bullet, a numbered row or prose."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from delveclock.authoring.ranges import DASHES, DIE, Span, read_span
from delveclock.importing.tables.chances import by_chance
from delveclock.importing.tables.omens import is_omen

_BULLET = re.compile(r"(?:[-*+–—]\s+(?:\[[ xX]\] )?|[a-z][.)]\s+|[•◦▪●‣·\uf0b7]\s*)")
_HEADING = re.compile(r"(#{1,6}) +(.*)|\[![\w-]+\][+-]? *(.*)")
_BOLD = re.compile(r"(?:\*\*|__)[^*]{1,100}\*\*:?|__[^_]{1,100}__:?")
_RULE = re.compile(r"[-*_=. ]{3,}|```\w*|~~~\w*")
_RUN_ON_TITLE = re.compile(r"(\*{0,2}[^\W\d][^:]{0,70}+:\*{0,2}) (?=\(?1(?:[-–]\d+)?[.)]? )")
_LEADER = re.compile(r"[-_.=]{4,} *(?=\d)")
RANGE = (
    rf"(?:[<>]=?|[≤≥])?\d{{1,5}}(?:[{DASHES}]{{1,2}}\d{{1,5}}| [{DASHES}] \d{{1,5}}(?![^\s.:)*])"
    r"| to \d{1,5}|(?:, ?\d{1,3}){1,5}|\+| or (?:more|less|higher|lower))?"
)
_MARK = (
    rf"\**(?:(?P<mark> ?\.{{3,}}|[.:)\]、．：](?!\d\d\b|\d )| ?[{DASHES}=|]+>?(?= |[^\W\d]))\**\s*"
    r"|\s+|$|(?=[A-Z][a-zà-ÿ]{2}))"
)
_MARKER = re.compile(rf"(?P<bold>\*\*)?[(\[]?(?P<range>{RANGE}){_MARK}")
_SPACED_RANGE = re.compile(rf"\d+ [{DASHES}] \d")
_SINGLE = re.compile(rf"(?P<bold>\*\*)?(?P<range>\d{{1,5}}){_MARK}")


@dataclass(slots=True)
class Line:
    kind: Literal["blank", "rule", "heading", "bullet", "numbered", "prose", "id"]
    text: str = ""  # without its bullet or its heading marks
    indent: int = 0  # or a heading's level
    span: Span = Span(0, 0)  # noqa: RUF009
    mark: str = ""  # what follows the number, if not a space
    rest: str = ""  # what follows the mark
    bulleted: bool = False

    @property
    def as_part(self) -> str:
        """Its text as a part of the row above. A bullet keeps it apart from what comes before."""
        return f"• {self.text}" if self.bulleted or is_omen(self.text) else self.text


def read_lines(texts: list[str]) -> list[Line]:
    lines = [_read_line(part) for text in texts for part in _parts(text)]
    _part_counts_from_ranges([line for line in lines if line.kind == "numbered"])
    for above, line in pairwise(lines):
        # Three hyphens are as often a rule below a list as the underline of a heading.
        underline = line.kind == "rule" and line.text.startswith(("=", "----"))
        if underline and above.kind == "prose" and len(above.text) < 60:
            above.kind, above.indent = "heading", 1 if line.text[0] == "=" else 2
            line.kind = "blank"
    return lines


def _part_counts_from_ranges(numbered: list[Line]) -> None:
    """In a list of "1 - Rats", the row "2 - 3 bats" is not a range."""
    for i, line in enumerate(numbered):
        if line.mark or not _SPACED_RANGE.match(line.text):
            continue
        if i + 1 < len(numbered) and numbered[i + 1].span.low > line.span.low:
            single = numbered[i + 1].span.low == line.span.low + 1
        else:
            single = i > 0 and numbered[i - 1].mark == "-"
        if single:
            _number(line, _SINGLE)


def _parts(text: str) -> tuple[str, ...]:
    """What shares a line: "Pests (d4):" and "1. Moths 2. Newts", or "60% moths / 40% newts"."""
    if "%" in text and by_chance(parts := re.split(" [/•] |; ", text)):
        return tuple(parts)
    match = _RUN_ON_TITLE.match(text) if ": " in text or ":*" in text else None
    return (match[1], text[match.end() :]) if match and DIE.search(match[1]) else (text,)


def _read_line(raw: str) -> Line:
    text = raw.strip().removesuffix("\\")
    if not text:
        return Line("blank")
    indent = len(raw[: raw.index(text[0])].expandtabs(4))
    if not text[0].isalnum():
        if _RULE.fullmatch(text):
            return Line("rule", text)
        if heading := _HEADING.fullmatch(text):
            return Line(
                "heading", (heading[2] or heading[3] or "").rstrip("# "), len(heading[1] or "#" * 7)
            )
        if re.fullmatch(r"\^[\w-]+", text):
            return Line("id", text[1:])
        if leader := _LEADER.match(text):
            text = text[leader.end() :]
    line = Line("prose", text, indent)
    if bullet := _BULLET.match(text):
        line.kind, line.text, line.bulleted = "bullet", text[bullet.end() :], True
    _number(line, _MARKER)
    if line.kind == "prose" and _BOLD.fullmatch(text):
        line.kind, line.indent = "heading", 7
    return line


def _number(line: Line, pattern: re.Pattern[str]) -> None:
    match = pattern.match(line.text.replace("\\.", ".", 1) if "\\." in line.text[:8] else line.text)
    span = match and read_span(match["range"])
    if match and not span and pattern is _MARKER:
        _number(line, _SINGLE)
    if not match or not span:
        return
    mark = (match["mark"] or "").strip()[:1] or (
        "*" if match["bold"] and "*" in match[0][2:] else ""
    )
    line.kind, line.span, line.rest = "numbered", span, match.string[match.end() :]
    line.mark = "-" if mark and mark in DASHES else mark

"""The little Markdown that a dungeon file uses, written and read so that any text survives."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence

from delveclock.rules.errors import FormatError
from delveclock.rules.table import TableKind

VERSION = 2
MARK = f"<!-- Delveclock dungeon, format {VERSION} -->"
IDS = "<!-- Delveclock ids {} -->"
SECRET_NAME = "<!-- Delveclock: the players do not see this name -->"
EXIT_ORDER = "<!-- Delveclock exits {} -->"
COVER = ("author", "licence", "blurb")
MARKS = ("entrance", "important", "passage")
ROOM_FACTS = ("key", "label", "marks", "zone", "rest", "length", "creatures", "exits", "map")
CREATURE_FACTS = ("stats",)
BULLET = re.compile(r"\s*+(?:[-*+•–]|[0-9]{1,2}[.)])\s++(?=\S)")
FACT = re.compile(r"\s*+(?:[-*+•–]\s++)?[*_]*+([A-Za-z]++)[*_]*+ ?:(?:[*_]++(?=\s|$))?(.*)")
TABLE_HEADINGS: dict[TableKind, str] = {
    "encounters": "encounters",
    "treasure": "treasure",
    "other": "table",
}

_SPECIAL = re.compile(
    r"[\\|*`<~]|&(?=[#\w])|(?<![^\W_])_|_(?![^\W_])|(?<=\])\("
    # What GitHub or Obsidian adds: maths, highlights, comments, embeds and bare links.
    r"|\$|(?<==)=|(?<=%)%|!(?=\[\[)|:(?=//)|(?<=www)\.",
    re.IGNORECASE,
)
# Outside a grid: what opens a heading, list, rule, quotation or definition, or closes a heading.
_BLOCK = re.compile(r"\A(?:[-+=>#:]|\[(?!\[))|(?<= )#(?=#*\Z)")
_NUMBERED = re.compile(r"\A([0-9]+)([.)])(?= |\Z)")
_EDGES = re.compile(r"\A | \Z")
_WRITTEN = re.compile(r"\\([!-/:-@\[-`{-~])|&#([0-9]{1,7});|(<br ?/?>)|\*\*")
_REFERENCE = re.compile(r"()&#([0-9]{1,7});")
_CELL = re.compile(r"((?:\\.?|[^|\\])*+)\|")
_RULER = re.compile(r"[\s|:-]+")

Numbered = tuple[int, str]  # a line, after its number in the file


def escape(text: str) -> str:
    """For a heading, or a line of the notes."""
    return _NUMBERED.sub(r"\1\\\2", _BLOCK.sub(r"\\\g<0>", escape_inline(text)))


def escape_inline(text: str) -> str:
    return _EDGES.sub("&#32;", as_references(_SPECIAL.sub(r"\\\g<0>", text).replace("\n", "<br>")))


def as_references(text: str, but: str = "") -> str:
    """With what cannot be seen written as its number."""
    if text.isprintable():
        return text
    odd = (c for c in set(text).difference(but, "\u200d") if not c.isprintable())
    return text.translate({ord(c): f"&#{ord(c)};" for c in odd})


def from_references(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def unescape(text: str) -> str:
    return _WRITTEN.sub(_character, text.strip())


def _character(match: re.Match[str]) -> str:
    if match[2]:
        code = int(match[2])
        return match[0] if code > sys.maxunicode or 0xD800 <= code <= 0xDFFF else chr(code)
    return match[1] or ("\n" if match[3] else "")


def write_facts(facts: Mapping[str, str], exits: Sequence[str] = ()) -> list[str]:
    """A list of those that have a value, which is already escaped."""
    lines = [f"- {label}: {value}" for label, value in facts.items() if value]
    lines += ["- Exits:"] * bool(exits) + [f"  - {line}" for line in exits]
    return ["", *lines] if lines else []


def write_grid(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = (headers, ["---"] * len(headers), *rows)
    return ["| " + " | ".join(map(escape_inline, cells)) + " |" for cells in lines]


class Record(dict[str, str]):
    """A row of a grid, by its headers in lower case."""

    line = 0

    def __missing__(self, header: str) -> str:
        return ""

    def error(self, reason: str) -> FormatError:
        return FormatError(f"Line {self.line}: {reason}")

    def number(self, header: str, default: int) -> int:
        text = self[header]
        if text and not re.fullmatch(r"-?(?:[0-9]{1,15}|[0-9]{1,3}(?:,[0-9]{3}){1,4})", text):
            raise self.error(f"the {header} must be a whole number, not “{text[:40]}”.")
        return int(text.replace(",", "")) if text else default


def _cells(line: str) -> list[str]:
    cells = _CELL.findall(line.strip()[1:] + " |")
    return [unescape(cell) for cell in (cells if cells[-1].strip() else cells[:-1])]


def grid_headers(lines: Sequence[Numbered]) -> list[str]:
    return _cells(lines[0][1]) if lines else []


def read_grid(lines: Sequence[Numbered], known: Sequence[str]) -> list[Record]:
    """The rows under the header. Text in a column that is not `known` is refused, not dropped."""
    headers = [header.lower() for header in grid_headers(lines)]
    records = []
    for place, (number, line) in enumerate(lines[1:]):
        if not place and _RULER.fullmatch(line) and "-" in line:
            continue
        record = Record()
        record.line = number
        for i, cell in enumerate(_cells(line)):
            if i < len(headers) and headers[i] in known and headers[i] not in record:
                record[headers[i]] = cell
            elif cell:
                columns = ", ".join(map(str.capitalize, known))
                raise record.error(
                    f"“{cell[:40]}” is in none of the columns {columns}. Write a | in text as \\|."
                )
        records.append(record)
    return records

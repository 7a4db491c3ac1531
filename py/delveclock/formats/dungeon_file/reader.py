"""Reads a dungeon file."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from delveclock.formats.dungeon_file.procedure_section import read_procedure
from delveclock.formats.dungeon_file.syntax import (
    IDS,
    SECRET_NAME,
    TABLE_HEADINGS,
    VERSION,
    Numbered,
    Record,
    grid_headers,
    read_grid,
    unescape,
)
from delveclock.formats.id_runs import unpack_ids, with_stored_ids
from delveclock.rules.action import TIERS
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import FormatError, NewerFormatError
from delveclock.rules.ids import numbered, text_id
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import check_dungeon

_MARK, _IDS, _SECRET_NAME = (
    re.compile(f"(?mi)^ {comment} $".replace(" ", r"[^\S\n]*+"))  # however an editor spaces it
    for comment in (
        "<!-- Delveclock dungeon, format ([0-9]{1,6}) -->",
        IDS.format("([0-9a-z]*)"),
        SECRET_NAME,
    )
)
_HEADING = re.compile(r"(#{1,3})(?:\s+(.*))?")
_KINDS = {word: kind for kind, word in TABLE_HEADINGS.items()}
_PARTS = {"procedure": ("actions", "faces")} | dict.fromkeys(_KINDS, ("reserve",))
_LISTS = ("zones", "tiers", "piles")
_RANGE = re.compile(r"(-?[0-9]{1,16})(?:(?: ?[-–] ?| to )(-?[0-9]{1,16}))?")


@dataclass
class _Section:
    """A second-level heading, and the grids under it by their third-level headings."""

    word: str
    name: str
    secret: bool
    heading: str
    grids: dict[str, list[Numbered]] = field(default_factory=lambda: {"": []})
    loose: list[str] = field(default_factory=list)  # whatever else a person has put there


def is_dungeon_file(text: str) -> bool:
    return bool(_MARK.search(text))


def read_dungeon_file(text: str, with_added: Callable[[Dungeon, str], Dungeon]) -> Dungeon:
    """`with_added` takes in whatever a person has put into the file in their own way."""
    if any(int(version) > VERSION for version in _MARK.findall(text)):
        raise NewerFormatError("This file is from a later Delveclock. Update the app to open it.")
    bare, code = _SECRET_NAME.sub("", _IDS.sub("", _MARK.sub("", text))), _IDS.search(text)
    dungeon = replace(_read_own(bare, with_added), secret_name=bool(_SECRET_NAME.search(text)))
    with suppress(ValueError, FormatError):  # a missing or spoilt line costs only the ids
        (identity, *ids, words), _ = unpack_ids(bytes.fromhex(code[1] if code else ""))
        dungeon = replace(dungeon, identity=identity)
        if words == text_id(dungeon):
            dungeon = with_stored_ids(dungeon, (identity, *ids))
    return check_dungeon(numbered(dungeon))


def _sections(text: str) -> list[_Section]:
    sections, part = [_Section("", "", False, "")], ""
    titled = False
    for number, line in enumerate(text.split("\n"), 1):
        section, heading = sections[-1], _HEADING.fullmatch(line.strip())
        title = (heading[2] or "") if heading else ""
        if heading and heading[1] == "#" and not titled:
            sections[0].name, titled = unescape(title), True
        elif heading and heading[1] == "##":
            label, colon, name = title.partition(":")
            word = label.strip().lower().removeprefix("secret ")
            word = word if word in (_PARTS if colon else _LISTS) else ""
            secret = label.lower().startswith("secret ")
            sections.append(_Section(word, unescape(name), secret, line))
            part = ""
        elif heading and title.lower() in _PARTS.get(section.word, ()):
            section.grids.setdefault(part := title.lower(), [])
        elif section.word and part != "?" and line.lstrip().startswith("|"):
            section.grids[part].append((number, line))
        else:
            part = "?" if heading else part
            section.loose.append(line)
    return sections


def _read_own(text: str, with_added: Callable[[Dungeon, str], Dungeon]) -> Dungeon:
    front, *sections = _sections(text)
    notes = [unescape(line[1:]) for line in front.loose if line.startswith(">")]
    added = [line for line in front.loose if not line.startswith(">")]
    dungeon = Dungeon(front.name)
    tables: list[Table] = []
    lists: dict[str, list[Record]] = {word: [] for word in _LISTS}
    for section in sections:
        loose = any(map(str.strip, section.loose))
        if section.word == "procedure":
            dungeon = replace(dungeon, procedure=read_procedure(section.name, section.grids))
        elif section.word in _LISTS:
            columns = (section.word[:-1], "value" if section.word == "piles" else "table")
            lists[section.word] += read_grid(section.grids[""], columns)
        elif section.word and (section.grids[""] or len(section.grids) > 1 or not loose):
            tables.append(_table(section, len(tables) + 1))
        if loose or not section.word:
            added += [section.heading, *section.loose]
    dungeon = replace(dungeon, notes="\n".join(notes), tables=tuple(tables))
    own_way = "\n".join(added).strip()
    return _with_lists(with_added(dungeon, own_way), lists, len(tables))


def _with_lists(dungeon: Dungeon, lists: dict[str, list[Record]], written: int) -> Dungeon:
    ids = {table.name.casefold(): table.id for table in reversed(dungeon.tables)}
    ids |= {"": 0} | {f"#{table.id}": table.id for table in dungeon.tables}

    def table_id(record: Record) -> int:
        if record["table"].casefold() not in ids:
            raise record.error(f"the file has no table named “{record['table'][:40]}”.")
        return ids[record["table"].casefold()]

    zones = [(record["zone"], table_id(record)) for record in lists["zones"]]
    # An encounter table that a person added, after the `written` ones, brings a zone of its own.
    listed = {table for _, table in zones}
    unlisted = (zone for zone in dungeon.zones if zone.table not in listed)
    zones += [(zone.name, zone.table) for zone in unlisted if zone.table > written or not listed]
    tiers: list[int] = []
    for record in lists["tiers"]:
        if record["tier"].upper() not in TIERS:
            raise record.error("a tier is I, II, III or IV.")
        tier = TIERS.index(record["tier"].upper())
        tiers += [0] * (tier + 1 - len(tiers))
        tiers[tier] = table_id(record)
    return replace(
        dungeon,
        zones=tuple(Zone(i, *zone) for i, zone in enumerate(zones, 1)),
        tiers=tuple(tiers) or dungeon.tiers,
        piles=tuple(
            Pile(i, r["pile"], r.number("value", 0)) for i, r in enumerate(lists["piles"], 1)
        ),
    )


def _table(section: _Section, table_id: int) -> Table:
    first = next(iter(grid_headers(section.grids[""])), "")
    die = "" if first.lower() in ("", "weight", "result", "omen", "range") else first
    if die.isalpha():
        raise FormatError(f"The first column of “{section.name}” must be headed Weight, or a die.")
    rows, reserve = _rows(section.grids[""], die), _rows(section.grids.get("reserve", []), "")
    return Table(table_id, section.name, rows, _KINDS[section.word], die, reserve, section.secret)


def _rows(lines: list[Numbered], die: str) -> tuple[Row, ...]:
    rows = []
    for record in read_grid(lines, (die.lower() or "range", "weight", "result", "omen")):
        written = record[die.lower() or "range"] or ("" if die.lower() in record else "0")
        if not (span := _RANGE.fullmatch(written)):
            raise record.error(f"“{written[:40]}” is not a number or a range such as 3-5.")
        low, high = (100 if end == "00" else int(end) for end in (span[1], span[2] or span[1]))
        rows.append(Row(record["result"], record["omen"], record.number("weight", 1), low, high))
    return tuple(rows)

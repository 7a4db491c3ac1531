"""Reads a dungeon file."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from delveclock.formats.dungeon_file.key_reader import Entry, KeyReader, read_creature, read_level
from delveclock.formats.dungeon_file.naming import ids_by_label, read_title
from delveclock.formats.dungeon_file.procedure_section import PARTS, doubt_about, read_procedure
from delveclock.formats.dungeon_file.syntax import (
    COVER,
    EXIT_ORDER,
    FACT,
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
from delveclock.formats.file_pictures import take_pictures
from delveclock.formats.id_runs import unpack_ids, with_stored_ids
from delveclock.rules.action import TIERS
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import FormatError, NewerFormatError
from delveclock.rules.ids import numbered, text_id
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import check_dungeon

_MARK, _IDS, _EXIT_ORDER, _SECRET_NAME = (
    re.compile(f"(?mi)^ {comment} $".replace(" ", r"[^\S\n]*+"))  # however an editor spaces it
    for comment in (
        "<!-- Delveclock dungeon, format ([0-9]{1,6}) -->",
        IDS.format("([0-9a-z]*)"),
        EXIT_ORDER.format("([0-9a-z]*)"),
        SECRET_NAME,
    )
)
_HEADING = re.compile(r"(#{1,3})(?:\s+(.*))?")
_SUBHEADING = re.compile(r"#{3,6}+\s*+(.*)")
_KINDS = {word: kind for kind, word in TABLE_HEADINGS.items()}
_PARTS = {"procedure": PARTS} | dict.fromkeys(_KINDS, ("reserve",))
_LISTS = {
    "zones": ("zone", "table"),
    "tiers": ("tier", "table"),
    "piles": ("pile", "value", "room"),
    "levels": ("level", "picture", "size"),
}
_ENTRIES = {"rooms": "rooms", "key": "rooms", "creatures": "creatures", "monsters": "creatures"}
_LEVEL = re.compile(r"(?i)level\s*+:(.*)|(level\s++[0-9].*)")
_SETTING = re.compile(r"(?i)\W*+[a-z ]{3,30}+[*_]*+[:=][*_ ]*+(?:d?[0-9][0-9d, ]*+|yes|no)\.?\s*+")
_RANGE = re.compile(r"(-?[0-9]{1,16})(?:(?: ?[-–] ?| to )(-?[0-9]{1,16}))?")
_MOST_DOUBTS = 20

Warn = Callable[[str], None]


@dataclass
class _Section:
    """A second-level heading, and the grids under it by their third-level headings."""

    word: str
    name: str
    secret: bool
    heading: str
    grids: dict[str, list[Numbered]] = field(default_factory=lambda: {"": []})
    loose: list[str] = field(default_factory=list)  # whatever else a person has put there
    entries: list[Entry] = field(default_factory=list)  # its rooms, or its creatures
    strays: dict[Numbered, list[Numbered]] = field(default_factory=dict)  # see `_note_stray`


def is_dungeon_file(text: str) -> bool:
    return bool(_MARK.search(text))


def read_dungeon_file(
    text: str,
    with_added: Callable[[Dungeon, str], Dungeon],
    warn: Warn = lambda doubt: None,
) -> Dungeon:
    """`with_added` takes in whatever a person has put into the file in their own way."""
    if any(int(version) > VERSION for version in _MARK.findall(text)):
        raise NewerFormatError("This file is from a later Delveclock. Update the app to open it.")
    text, _ = take_pictures(text)
    bare, code = _SECRET_NAME.sub("", _IDS.sub("", _MARK.sub("", text))), _IDS.search(text)
    sections = _sections(_EXIT_ORDER.sub("", bare))
    for section in sections:
        for heading, grid in section.strays.items():
            warn(doubt_about(heading, grid))
        for line in section.loose if section.word == "procedure" else ():
            if _SETTING.fullmatch(line):
                warn(f"“{line.strip()[:40]}” changes no rule: write it as | Setting | Value |.")
    dungeon = _read_own(sections, with_added, warn)
    dungeon = replace(dungeon, secret_name=bool(_SECRET_NAME.search(text)))
    with suppress(ValueError, FormatError):
        order, _ = unpack_ids(bytes.fromhex("".join(_EXIT_ORDER.findall(text))))
        placed = sorted(zip(order, dungeon.exits, strict=True), key=lambda pair: pair[0])
        dungeon = replace(dungeon, exits=tuple(each for _, each in placed))
    with suppress(ValueError, FormatError):  # a missing or spoilt line costs only the ids
        (identity, *ids, words), _ = unpack_ids(bytes.fromhex(code[1] if code else ""))
        dungeon = replace(dungeon, identity=identity)
        if words == text_id(dungeon):
            dungeon = with_stored_ids(dungeon, (identity, *ids))
    return check_dungeon(numbered(dungeon))


def _section(title: str, line: str) -> _Section:
    if level := _LEVEL.fullmatch(title):
        return _Section("rooms", unescape(level[1] or level[2] or ""), False, line)
    label, colon, name = title.partition(":")
    word = label.strip().lower().removeprefix("secret ")
    if word not in (_PARTS if colon else _LISTS):
        word = "" if name else _ENTRIES.get(word, "")
    return _Section(word, unescape(name), label.lower().startswith("secret "), line)


def _opens_entry(section: _Section, depth: str, title: str) -> bool:
    """Among the rooms, a heading that has a key is a room even if it is too shallow."""
    keyed = section.word == "rooms" and read_title(title).key
    return section.word in _ENTRIES and (depth == "###" or bool(keyed))


def _sections(text: str) -> list[_Section]:
    sections, part = [_Section("", "", False, "")], ""
    titled = False
    for number, line in enumerate(text.split("\n"), 1):
        section, heading = sections[-1], _HEADING.fullmatch(line.strip())
        title = (heading[2] or "") if heading else ""
        is_procedure = section.word == "procedure"
        if deeper := is_procedure and _SUBHEADING.fullmatch(line.strip()):
            title = deeper[1]
        is_heading, words = bool(heading or deeper), " ".join(title.lower().split())
        if heading and heading[1] == "#" and not titled:
            sections[0].name, titled = unescape(title), True
        elif heading and _opens_entry(section, heading[1], title):
            section.entries.append(Entry(title, [], section.name))
        elif heading and heading[1] == "##":
            sections.append(_section(title, line))
            _note_stray(sections[-1], (number, line), is_heading=words in PARTS)
            part = ""
        elif section.entries:
            section.entries[-1].lines.append(line)
        elif section.word in _ENTRIES:
            section.loose.append(line)
        elif is_heading and words in _PARTS.get(section.word, ()):
            section.grids.setdefault(part := words, [])
        elif section.word and part != "?" and line.lstrip().startswith("|"):
            section.grids[part].append((number, line))
        else:
            part = "?" if is_heading else part
            section.loose.append(line)
            _note_stray(section, (number, line), is_heading=is_heading and is_procedure)
    return sections


def _note_stray(section: _Section, line: Numbered, *, is_heading: bool) -> None:
    """Keep each heading that may be a slip for one of the procedure's, with the grid under it."""
    if is_heading:
        section.strays[line] = []
    elif section.strays and line[1].lstrip().startswith("|"):
        next(reversed(section.strays.values())).append(line)


def _read_own(
    parts: list[_Section], with_added: Callable[[Dungeon, str], Dungeon], warn: Warn
) -> Dungeon:
    front, *sections = parts
    notes = [unescape(line[1:]) for line in front.loose if line.startswith(">")]
    cover, added = _cover([line for line in front.loose if not line.startswith(">")])
    dungeon = Dungeon(front.name, **cover)
    entries: dict[str, list[Entry]] = {"rooms": [], "creatures": []}
    tables: list[Table] = []
    lists: dict[str, list[Record]] = {word: [] for word in _LISTS}
    for section in sections:
        loose = any(map(str.strip, section.loose))
        if section.word == "procedure":
            dungeon = replace(dungeon, procedure=read_procedure(section.name, section.grids))
        elif section.word in _LISTS:
            lists[section.word] += read_grid(section.grids[""], _LISTS[section.word])
        elif section.word in entries:
            entries[section.word] += section.entries
        elif section.word and (section.grids[""] or len(section.grids) > 1 or not loose):
            tables.append(_table(section, len(tables) + 1))
        if loose or not section.word:
            added += [section.heading, *section.loose]
    dungeon = replace(dungeon, notes="\n".join(notes), tables=tuple(tables))
    own_way = "\n".join(added).strip()
    dungeon = _with_lists(with_added(dungeon, own_way), lists, len(tables))
    return _with_key(dungeon, lists, entries, warn)


def _cover(lines: list[str]) -> tuple[dict[str, Any], list[str]]:
    """Its lines, and those that are left."""
    cover, rest = {}, []
    for line in lines:
        fact = FACT.fullmatch(line)
        label = fact[1].lower().replace("license", "licence") if fact else ""
        if fact and label in COVER and label not in cover:
            cover[label] = unescape(fact[2])
        else:
            rest.append(line)
    return cover, rest


def _with_key(
    dungeon: Dungeon, lists: dict[str, list[Record]], entries: dict[str, list[Entry]], warn: Warn
) -> Dungeon:
    levels = tuple(read_level(*each) for each in enumerate(lists["levels"], 1))
    creatures = tuple(read_creature(*each) for each in enumerate(entries["creatures"], 1))
    key = KeyReader(replace(dungeon, levels=levels, creatures=creatures), entries["rooms"])
    for doubt in key.doubts[:_MOST_DOUBTS]:
        warn(doubt)

    def pile(pile_id: int, record: Record) -> Pile:
        if not (room := key.directory.find(record["room"])) and record["room"]:
            raise record.error(
                f"the file has no room “{record['room'][:40]}”, or has several. "
                "Where keys restart, name the level too, as in “2 on Cellars”."
            )
        return Pile(pile_id, record["pile"], record.number("value", 0), room)

    return replace(key.dungeon, piles=tuple(pile(*each) for each in enumerate(lists["piles"], 1)))


def _with_lists(dungeon: Dungeon, lists: dict[str, list[Record]], written: int) -> Dungeon:
    ids = ids_by_label(dungeon.tables)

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

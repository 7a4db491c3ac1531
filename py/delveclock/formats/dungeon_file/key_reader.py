"""Reads a dungeon's creatures and rooms. A fact that makes no sense stays in the room's text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, get_args

from delveclock.authoring.exit_line import split_exits
from delveclock.formats.dungeon_file.exit_lines import Find, joined, read_side
from delveclock.formats.dungeon_file.naming import Directory, Title, ids_by_label, read_title
from delveclock.formats.dungeon_file.prose import Fact, read_body
from delveclock.formats.dungeon_file.syntax import (
    CREATURE_FACTS,
    MARKS,
    ROOM_FACTS,
    Record,
    unescape,
)
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.names import stems
from delveclock.rules.rooms import Creature, Denizens, Level, Room, Safety
from delveclock.rules.validator import MOST_EXITS, MOST_PASSAGES, MOST_ROOMS, check_counts

_ITEM = re.compile(r"(?:\\.|[^,\\])++")
_COUNTED = re.compile(r"([0-9]{1,9})\s*+(?:[x×]\s)?\s*+(.+)|(.+?) [x×(] ?([0-9]{1,9})\)?")
_FEET = re.compile(r"(?i)([0-9]{1,9})\s*+(?:ft\.?|feet|['’])?")
_SHAPE = re.compile(r"(plan|pin|spot|round)((?:[\s,]++-?[0-9]{1,9})*+)")
_WANTED = {
    "marks": f"any of {', '.join(MARKS)}",
    "rest": f"one of {', '.join(filter(None, get_args(Safety)))}",
    "length": "a number of feet",
    "creatures": "plain numbers, and names from under Creatures",
}


class Entry(NamedTuple):
    """A third-level heading, and the lines under it."""

    heading: str
    lines: list[str]
    level: str = ""


def read_creature(creature_id: int, entry: Entry) -> Creature:
    body = read_body(entry.lines, CREATURE_FACTS, quotes=False)
    stats = " ".join(unescape(fact.value) for fact in body.facts)
    return Creature(creature_id, unescape(entry.heading), stats, body.text)


def read_level(level_id: int, record: Record) -> Level:
    size = tuple(map(int, re.findall(r"[0-9]{1,9}", record["size"])))
    return Level(level_id, record["level"], record["picture"], size)


def _doubt(entry: Entry, label: str, line: str) -> list[str]:
    if label not in _WANTED:
        return []
    return [f"In “{entry.heading[:40]}”, “{line[:60]}” is kept as text. It takes {_WANTED[label]}."]


class KeyReader:
    """A zone or a level that a room names, and that the file does not list, is added."""

    def __init__(self, dungeon: Dungeon, entries: Sequence[Entry]) -> None:
        if len(entries) > MOST_ROOMS + MOST_PASSAGES:
            check_counts(rooms=len(entries))
        self._zones, self._zone_ids = list(dungeon.zones), ids_by_label(dungeon.zones)
        self._levels, self._level_ids = list(dungeon.levels), ids_by_label(dungeon.levels)
        self._tables, self._creatures = (
            ids_by_label(dungeon.tables),
            ids_by_label(dungeon.creatures),
        )
        self._plurals = {stems(name): kind for name, kind in self._creatures.items()}
        self._lists_zones, self.doubts = bool(dungeon.zones), list[str]()
        self._labels, self._ways = dict[int, str](), list[tuple[int, Fact]]()
        rooms = tuple(self._room(n, entry) for n, entry in enumerate(entries, 1))
        self.directory = Directory(rooms, self._levels, self._labels)
        lines = list(islice(self._exit_lines(rooms), 2 * MOST_EXITS + 1))
        if len(lines) > 2 * MOST_EXITS:
            check_counts(exits=max(len(lines), len(self._ways)))
        exits = joined([read_side(*each) for each in lines])
        zones, levels = tuple(self._zones), tuple(self._levels)
        self.dungeon = replace(dungeon, zones=zones, levels=levels, rooms=rooms, exits=tuple(exits))

    def _exit_lines(self, rooms: Sequence[Room]) -> Iterator[tuple[str, int, Find]]:
        for start, fact in self._ways:
            find = partial(self._find_from, rooms[start - 1])
            lines = split_exits(fact.value, find) if fact.label == "exits" else [fact.value]
            yield from ((line, start, find) for line in lines)

    def _find_from(self, room: Room, words: str) -> int:
        found = self.directory.find(words, room.level)
        return 0 if found == room.id else found

    def _room(self, room_id: int, entry: Entry) -> Room:
        body = read_body(entry.lines, ROOM_FACTS)
        keyed_apart = any(fact.label == "key" for fact in body.facts)
        title = Title("", unescape(entry.heading)) if keyed_apart else read_title(entry.heading)
        self._labels[room_id] = title.passage
        fields: dict[str, Any] = {"key": title.key, "passage": bool(title.passage)}
        texts = [body.text]
        for fact in body.facts:
            if (meant := self._meaning(room_id, fact, fields)) is None:
                texts.append(line := fact.line.strip())
                self.doubts += _doubt(entry, fact.label, line)
            fields |= meant or {}
        text, level = "\n\n".join(filter(None, texts)), self._level(entry.level)
        return Room(
            room_id, name=title.name, aloud=body.quotation, text=text, level=level, **fields
        )

    def _meaning(self, room_id: int, fact: Fact, had: dict[str, Any]) -> dict[str, Any] | None:
        value, words = unescape(fact.value), re.findall(r"\w+", fact.value.lower())
        match fact.label:
            case "exit" | "exits" if fact.label == "exit" or words != ["none"]:
                self._ways.append((room_id, fact))
            case "label":
                self._labels[room_id] = value
            case "key":
                return {"key": "" if fact.value == "-" else value}
            case "zone":
                return {"zone": self._zone(value)}
            case "marks" if set(words) <= set(MARKS):
                return dict.fromkeys(words, True)
            case "rest" if value.lower() in get_args(Safety):
                return {"safety": value.lower()}
            case "length" if feet := _FEET.fullmatch(value):
                return {"feet": int(feet[1])}
            case "creatures":
                return self._denizens(fact.value, had.get("creatures", ()))
            case "map":
                return {
                    word: word == "round" or tuple(map(int, numbers.replace(",", " ").split()))
                    for word, numbers in _SHAPE.findall(fact.value)
                }
            case _:
                return None
        return {}

    def _zone(self, name: str) -> int:
        if (label := name.casefold()) not in self._zone_ids:
            if self._lists_zones and label not in self._tables:
                self.doubts.append(f"“{name[:40]}” is a new zone, and so has no table.")
            self._zone_ids[label] = len(self._zones) + 1
            self._zones.append(Zone(self._zone_ids[label], name, self._tables.get(label, 0)))
        return self._zone_ids[label]

    def _level(self, name: str) -> int:
        if (label := name.casefold()) not in self._level_ids:
            self._level_ids[label] = len(self._levels) + 1
            self._levels.append(Level(self._level_ids[label], name))
        return self._level_ids[label]

    def _denizens(self, text: str, had: Sequence[Denizens]) -> dict[str, Any] | None:
        numbers = Counter({each.creature: each.number for each in had})
        for item in map(str.strip, _ITEM.findall(text)):
            counted = _COUNTED.fullmatch(item)
            name = unescape(counted[2] or counted[3] if counted else item).casefold()
            if not (kind := self._creatures.get(name) or self._plurals.get(stems(name))):
                return None
            numbers[kind] += int(counted[1] or counted[4]) if counted else 1
        return {"creatures": tuple(Denizens(*pair) for pair in numbers.items())}

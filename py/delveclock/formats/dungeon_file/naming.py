"""How one part of a dungeon file names another, and how a heading names a room."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from delveclock.formats.dungeon_file.syntax import unescape
from delveclock.rules.dungeon import Zone
from delveclock.rules.rooms import Creature, Level, Room
from delveclock.rules.table import Table

LONGEST_LABEL = 60
_KEY = r"[^\W\d_]{0,3}-?[0-9]{1,4}(?:[./-][0-9]{1,3})?[^\W\d_]{0,2}"
_THEN = r"(?:[.:)]*+\s++(?:[-–—:]\s++)?(.*)|[.:)]*+)"
_KEYED = re.compile(rf"(?:(?i:room|area)\s++)?[#(]?({_KEY}|[A-Z]{{1,2}}(?=[.:)]|$)){_THEN}")
_PASSAGE = re.compile(rf"((?i:passage)\s++(?:{_KEY}|[A-Za-z]\b)){_THEN}")
_PLAIN = re.compile(r"[^\W_]++(?:[ .'’/-][^\W_]++){0,11}")
_ROOM_WORD = re.compile(r"(?:(?:room|area|the) )?#?")

Named = Sequence[Zone | Table | Level | Creature]


def labels_of(parts: Named) -> dict[int, str]:
    """A part goes by its name or, where that would not single it out, by its place: #2."""
    uses = Counter(part.name.casefold() for part in parts)
    labels = {0: ""}
    for place, part in enumerate(parts, 1):
        clear = uses[part.name.casefold()] == 1 and part.name[:1] not in ("", "#")
        labels[part.id] = part.name if clear and len(part.name) <= LONGEST_LABEL else f"#{place}"
    return labels


def ids_by_label(parts: Named) -> dict[str, int]:
    """In lower case."""
    ids = {part.name.casefold(): part.id for part in reversed(parts)}
    return ids | {"": 0} | {f"#{place}": part.id for place, part in enumerate(parts, 1)}


class Title(NamedTuple):
    key: str
    name: str
    passage: str = ""  # such as "passage 2", which is no key


def read_title(heading: str) -> Title:
    bare = heading.strip().removeprefix("**").removesuffix("**") if "**" in heading[:2] else heading
    if found := _PASSAGE.fullmatch(bare):
        return Title("", unescape(found[2] or ""), _folded(found[1]))
    found = _KEYED.fullmatch(bare.replace("\\.", ".", 1))
    return Title(found[1], unescape(found[2] or "")) if found else Title("", unescape(heading))


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


class Directory:
    """Finds a room by its label, its key or its name. Its own level's keys come first."""

    def __init__(
        self, rooms: Sequence[Room], levels: Sequence[Level], labels: Mapping[int, str]
    ) -> None:
        self._levels, self._labels = labels_of(levels), labels
        self._ids: dict[tuple[object, str], int] = {}
        for room in rooms:
            key, on = room.key, self._levels[room.level]
            for kind, words in (
                ("label", labels.get(room.id, "")),
                (room.level, key),
                ("key", key),
                ("on", key and on and f"{key} on {on}"),
                ("name", room.name),
            ):
                entry = kind, _folded(words)
                self._ids[entry] = 0 if entry in self._ids or not entry[1] else room.id

    def find(self, words: str, level: int | None = None) -> int:
        """0 if there is no such room, or if it could be either of two."""
        folded = _folded(words)
        for text in (folded, _ROOM_WORD.sub("", folded.strip("*[] "), 1)):
            for kind in ("label", level, "key", "on", "name"):
                if (kind, text) in self._ids:
                    return self._ids[kind, text]
        return 0

    def name(self, room: Room, level: int | None = None) -> str:
        """The plainest words that find it from that level."""
        on = f"{room.key} on {self._levels[room.level]}"
        for words in (room.key, on, room.name):
            plain = len(words) <= LONGEST_LABEL and _PLAIN.fullmatch(words)
            if plain and self.find(words, level) == room.id:
                return words
        return self._labels[room.id]

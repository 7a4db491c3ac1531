"""A key in words, as its author reads it in the editor and on paper."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from delveclock.authoring.key_problems import Flaw
from delveclock.authoring.keys import is_blank
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import Explored
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import Exit, Room, Safety

FLAWS: dict[Flaw, str] = {
    "unreached": "It cannot be reached from an entrance.",
    "nowhere": "It has an exit that leads nowhere.",
    "twice": "Its key is used twice on its level.",
}
SAFETIES: dict[Safety, str] = {
    "": "Not marked",
    "travelled": "Well travelled",
    "unsure": "Unsure",
    "sheltered": "Sheltered",
    "secret": "Secret room",
}


@last_result
def as_written(rooms: tuple[Room, ...]) -> Explored:
    """For an author's map, which has no party, so that each room is inked in full."""
    return Explored(visited=tuple(room.id for room in rooms))


def called(room: Room) -> str:
    """Its title, in the middle of a sentence."""
    return room.title if room.key or room.name else room.title.lower()


def heading_of(door: Exit, direction: str, far: str, *, onward: bool = True) -> str:
    """Such as "North to 4". It is not `onward` from the far side of a one-way exit."""
    if not onward:
        return f"From {far}"
    where = f"to {far}" if far else "leads nowhere yet"
    text = f"{direction} {'to the outside' if door.outside else where}".strip()
    return text[0].upper() + text[1:]


def features_of(door: Exit) -> str:
    """Such as "secret locked door, behind the arras"."""
    return ", ".join(filter(None, (door.kind, door.words)))


def is_listed(room: Room) -> bool:
    """A floor plan's bare passages are on the map, and would swamp the key."""
    has_words = room.key or room.name or room.aloud or room.text
    return bool(has_words or room.creatures or room.entrance or not (room.passage and room.plan))


def opening_of(room: Room) -> str:
    """Its first words, without Markdown's marks."""
    words = re.sub(r"[*_#>|]", "", (room.text or room.aloud)[:200]).split()
    return "Not written yet" if is_blank(room) else shortened(" ".join(words), 90)


def marks_of(room: Room) -> Iterator[str]:
    marks = (
        "entrance" * room.entrance,
        "important" * room.important,
        room.passage and (room.key or room.name) and "passage",
        room.passage and room.feet and f"{room.feet:,} ft",
        room.safety and f"rest: {SAFETIES[room.safety].lower()}",
    )
    return (mark for mark in marks if mark)


@last_result
def labelled_for_print(dungeon: Dungeon) -> Dungeon:
    """A passage with an entry is given a key, such as p1, by which to find it on the map."""
    taken, stocked = {r.key.casefold() for r in dungeon.rooms}, {p.room for p in dungeon.piles}
    labels = (label for number in count(1) if (label := f"p{number}") not in taken)
    rooms = (
        replace(r, key=next(labels))
        if r.passage and not r.key and (is_listed(r) or r.id in stocked)
        else r
        for r in dungeon.rooms
    )
    return replace(dungeon, rooms=tuple(rooms))

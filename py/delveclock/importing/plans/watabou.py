"""The JSON that Watabou's One Page Dungeon exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from math import floor

from delveclock.importing.plans.cells import HEADINGS, Cell, check_cells, covered, moved
from delveclock.importing.plans.markdown import escaped, paragraphs
from delveclock.importing.plans.record import Record
from delveclock.importing.plans.tracing import Doorway, Sketch, traced
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.phrases import UniqueNames
from delveclock.rules.rooms import Exit, Room
from delveclock.rules.validator import check_counts

_OPEN, _WAY_IN, _DOUBLE, _DOWN = 0, 3, 5, 8
_DOOR = Exit(0, 0, door="door")
_DOORS = {
    _OPEN: Exit(0, 0),
    1: _DOOR,
    2: Exit(0, 0, words="Narrow archway"),
    _WAY_IN: Exit(0, 0, outside=True),
    4: Exit(0, 0, words="Portcullis", door="stuck", look="bars"),
    _DOUBLE: replace(_DOOR, words="Double door"),
    6: replace(_DOOR, secret=True),
    7: replace(_DOOR, words="Steel door"),
    _DOWN: Exit(0, 0, direction="down", words="Stairs down", look="stairs"),
    9: Exit(0, 0, words="Steps", look="stairs"),
}
# A note is of something to take or someone to meet, unless it is of a way or of an ornament.
_SCENERY = re.compile(
    r"(?i)^[^,.]{0,80}?\b"
    r"(?:entrance|doors?|gates?|depicting|on the (?:walls?|ceiling)|writing|inscription)\b"
)


def read_watabou(data: Record) -> Dungeon:
    sketch = Sketch()
    halls = _lay_floors(data, sketch)
    rooms = _keyed(data, sketch, halls)
    _hang_doors(data, sketch, {room.id for room in rooms if "keyhole" in room.text})
    sketch.features += _furnishings(data, sketch)
    return traced(Dungeon(data.text("title"), data.text("story"), rooms=tuple(rooms)), sketch)


def _cell(point: Record) -> Cell:
    return floor(point.number("x")), floor(point.number("y"))


def _lay_floors(data: Record, sketch: Sketch) -> dict[int, Record]:
    """The rects that are rooms, by id."""
    halls, area = dict[int, Record](), 0
    for rect in data.records("rects"):
        x, y, width, height = map(rect.whole, "xywh")
        if min(width, height) < 1:
            raise rect.damaged("w" if width < 1 else "h", "at least 1")
        check_cells(area := area + width * height)
        if min(width, height) == 1:
            sketch.corridors.update(covered(x, y, width, height))
        else:
            halls[room_id := len(halls) + 1] = rect
            sketch.floors |= dict.fromkeys(covered(x, y, width, height), room_id)
    check_counts(rooms=len(halls))
    return halls


def _keyed(data: Record, sketch: Sketch, halls: dict[int, Record]) -> list[Room]:
    """A note's ref is its room's key, and the other rooms take the numbers after."""
    keys, notes, refs = dict[int, str](), defaultdict[int, list[str]](list), list[str]()
    for note in data.records("notes"):
        cell, text = _cell(note.record("pos")), note.text("text")
        refs.append(ref := note.text("ref"))
        if room_id := sketch.floors.get(cell):
            keys[room_id] = keys.get(room_id) or ref
            notes[room_id].append(text)
        else:
            sketch.features.append((cell, text))
    spare, unique = count(max(map(_number, refs), default=0) + 1), UniqueNames()
    rooms = [
        Room(
            room_id,
            unique(keys.get(room_id) or str(next(spare))),
            text=paragraphs(
                *map(escaped, notes[room_id]),
                "This is the dungeon's final room." if rect.fields.get("ending") else "",
            ),
            important=any(map(_is_find, notes[room_id])),
            round=bool(rect.fields.get("rotunda")),
        )
        for room_id, rect in halls.items()
    ]
    return sorted(rooms, key=lambda room: (_number(room.key), room.key))


def _is_find(note: str) -> bool:
    return any(sentence and not _SCENERY.search(sentence) for sentence in note.split(". "))


def _number(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 9 else 0


def _hang_doors(data: Record, sketch: Sketch, with_keyhole: set[int]) -> None:
    doors, entrance = data.records("doors"), "Main entrance"
    check_counts(exits=len(doors))
    sketch.corridors -= set(map(_cell, doors))
    for door in doors:
        cell, step, kind = _cell(door), _cell(door.record("dir")), door.whole("type", 1)
        if step not in HEADINGS:
            raise door.damaged("dir", "one step north, east, south or west")
        sides = {sketch.floors.get(moved(cell, step, way)) for way in (-1, 1)}
        exit_ = _DOORS.get(kind, _DOOR)
        if kind == _OPEN and not any(sides):
            sketch.corridors.add(cell)  # the generator joins its corridors with these
        elif kind == _WAY_IN:  # it alone faces inward
            sketch.doorways.append(
                Doorway(cell, moved((0, 0), step, -1), exit_, leaves=True, entrance=entrance)
            )
            entrance = "Rear entrance"
        elif kind == _DOUBLE and sides & with_keyhole:
            sketch.doorways.append(Doorway(cell, step, replace(exit_, door="locked")))
        else:
            sketch.doorways.append(Doorway(cell, step, exit_, leaves=kind == _DOWN))


def _furnishings(data: Record, sketch: Sketch) -> Iterator[tuple[Cell, str]]:
    """Water is given for the rock as well, where it is of no account."""
    for cell in map(_cell, data.records("columns")):
        if cell in sketch.floors:
            yield cell, "Columns hold up the roof."
    water = dict.fromkeys(map(_cell, data.records("water")))
    dry = {room_id for cell, room_id in sketch.floors.items() if cell not in water}
    for cell in water:
        if room_id := sketch.floors.get(cell):
            yield cell, f"Water covers {'part of ' if room_id in dry else ''}the floor."
        elif cell in sketch.corridors:
            yield cell, "There is water underfoot."

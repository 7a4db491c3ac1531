"""The JSON that donjon's dungeon generators export: its grid, doors and stairs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from delveclock.importing.plans.cells import STEPS, Cell, check_cells, moved
from delveclock.importing.plans.donjon_key import keyed
from delveclock.importing.plans.markdown import paragraphs
from delveclock.importing.plans.record import Record
from delveclock.importing.plans.tracing import Doorway, Sketch, traced
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Door, Exit
from delveclock.rules.validator import check_counts

_DOORS = ("secret", "portcullis", "trapped", "locked", "door", "arch")
_STAIRS = {
    "stair_up": Exit(0, 0, direction="up", words="Stairs up", look="stairs", outside=True),
    "stair_down": Exit(0, 0, direction="down", words="Stairs down", look="stairs"),
}
_WAY_OUT = Exit(0, 0, outside=True)
_SHUT: dict[Door, str] = {"locked": r"(?i)\blocked\b", "stuck": r"(?i)\b(?:stuck|portcullis)\b"}


def read_donjon(data: Record) -> Dungeon:
    dungeon, grid, sketch = keyed(data), _Grid(data), Sketch()
    ids = {room.key: room.id for room in dungeon.rooms}
    doors = {cell: kind for kind in reversed(_DOORS) for cell in grid.having(kind)}
    check_counts(exits=len(doors))
    for cell in grid.having("room"):
        if not (room_id := ids.get(key := str(grid.value(cell, "room_id")))):
            raise data.damaged("rooms", f"a list with room {key} in it")
        sketch.floors[cell] = room_id
    sketch.corridors = {*grid.having("corridor")} - doors.keys()
    listed = defaultdict[Cell, list[Record]](list)
    for room in data.records("rooms"):
        for wall in (walls := room.record("doors")).fields:
            for door in walls.records(wall):
                if (cell := grid.cell(door)) not in doors:
                    raise door.damaged("row", "the row of a door in “cells”")
                listed[cell].append(door)
    doorways = {
        cell: Doorway(cell, _way_through(cell, sketch), _door(kind, listed[cell]))
        for cell, kind in doors.items()
    }
    ways_off = [*_egresses(data, grid, doorways), *_stairs(grid, sketch)]
    sketch.doorways = [*doorways.values(), *ways_off]
    lettered, unplaced = defaultdict(list), []
    for cell in sorted(sketch.corridors):
        lettered[chr(grid.value(cell, "label") % 256)].append(cell)
    for letter in (features := data.record("corridor_features")).fields:
        feature = features.record(letter)
        text = feature.text("detail") or feature.text("summary")
        sketch.features += ((cell, text) for cell in lettered[letter])
        unplaced += [] if lettered[letter] else [text]
    return traced(replace(dungeon, notes=paragraphs(dungeon.notes, *unplaced)), sketch)


class _Grid:
    """The cells that are not rock, with their flags."""

    def __init__(self, data: Record) -> None:
        rows, settings = data.items("cells"), data.record("settings")
        self.bits = data.record("cell_bit")
        if not all(isinstance(row, list) and {*map(type, row)} <= {int} for row in rows):
            raise data.damaged("cells", "rows of whole numbers")
        floor = sum({self.bit(name) for name in ("room", "corridor", *_DOORS, *_STAIRS)})
        check_cells(sum(flags & floor > 0 for row in rows for flags in row))
        self.flags: dict[Cell, int] = {
            (x, y): flags
            for y, row in enumerate(rows)
            for x, flags in enumerate(row)
            if flags & floor
        }
        # The grid may have a margin, which the rows and columns of doors do not count.
        self.margin = (len(rows) - settings.whole("n_rows", len(rows))) // 2

    def bit(self, name: str) -> int:
        bit = self.bits.fields.get(name)
        if not isinstance(bit, int) or not 0 < bit < 1 << 32:
            raise self.bits.damaged(name, "a flag")
        return bit

    def having(self, name: str) -> list[Cell]:
        bit = self.bit(name)
        return [cell for cell, flags in self.flags.items() if flags & bit]

    def value(self, cell: Cell, name: str) -> int:
        """The number that a run of its bits holds."""
        mask = self.bit(name)
        return (self.flags[cell] & mask) // (mask & -mask)

    def cell(self, place: Record) -> Cell:
        return place.whole("col") + self.margin, place.whole("row") + self.margin


def _way_through(cell: Cell, sketch: Sketch) -> Cell:
    """Out of a room if it can be, and on to more floor."""

    def fit(step: Cell) -> tuple[int, bool]:
        sides = moved(cell, step, -1), moved(cell, step)
        floors = sum(side in sketch.floors or side in sketch.corridors for side in sides)
        return floors, sides[0] in sketch.floors

    return max(STEPS.values(), key=fit)


def _door(kind: str, listed: list[Record]) -> Exit:
    """The room on each side lists it."""
    said = [side.text(key) for key in ("desc", "secret", "trap") for side in listed]
    words = ". ".join(dict.fromkeys(text.rstrip(".") for text in said if text))
    described = " ".join([kind, *said[: len(listed)]])
    shut = (door for door, pattern in _SHUT.items() if re.search(pattern, described))
    return Exit(
        0,
        0,
        words=words or {"trapped": "Trapped door", "portcullis": "Portcullis"}.get(kind, ""),
        door=next(shut, "" if kind == "arch" else "door"),
        secret=kind == "secret",
        look="bars" if kind == "portcullis" else "",
    )


def _egresses(data: Record, grid: _Grid, doorways: dict[Cell, Doorway]) -> Iterator[Doorway]:
    """Each runs on to the grid's edge. A door that is the last of it is the way out itself."""
    passed = set[tuple[Cell, Cell]]()
    for egress in data.records("egress"):
        cell, side = grid.cell(egress), egress.text("dir")
        if not (step := next((step for point, step in STEPS.items() if point == side), None)):
            raise egress.damaged("dir", "north, east, south or west")
        while (cell, step) not in passed:
            passed.add((cell, step))
            if moved(cell, step) in grid.flags:
                cell = moved(cell, step)
                continue
            door = doorways.pop(cell, None)
            way_out = replace(door.exit, outside=True) if door else _WAY_OUT
            at = cell if door else moved(cell, step)
            yield Doorway(at, step, way_out, leaves=True, entrance=f"{side.capitalize()} entrance")


def _stairs(grid: _Grid, sketch: Sketch) -> Iterator[Doorway]:
    """The stairs up are how a party comes to this level, and how it leaves."""
    for name, stairs in _STAIRS.items():
        for cell in grid.having(name):
            sketch.corridors.add(cell)
            yield Doorway(
                cell, STEPS["north"], stairs, leaves=True, entrance=stairs.words * stairs.outside
            )

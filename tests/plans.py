"""Files in the shapes that Watabou and donjon export, from drawings and from a seed.

In a drawing a digit is a room's floor and a dot is corridor. The rest are in MARKS.
"""

from random import Random

MARKS = {"+": "door", "'": "arch", "$": "secret", "L": "locked", "#": "portcullis"}
STAIRS = {"<": "stair_up", ">": "stair_down"}
WALLS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
NAMES = ("room", "corridor", *MARKS.values(), "trapped", *STAIRS.values())
# Not the bits that donjon uses today: a file names its own.
BITS = {name: 1 << at for at, name in enumerate(NAMES)} | {
    "room_id": 4095 << 12,
    "label": 255 << 24,
}
WATABOU_TYPES = {"'": 0, "+": 1, "<": 3, "#": 4, "L": 5, "$": 6, ">": 8}


def cells_of(drawing):
    """Each cell that is not rock, to a room's number or to a mark."""
    return {
        (x, y): int(mark) if mark.isdigit() else mark
        for y, line in enumerate(drawing.strip("\n").split("\n"))
        for x, mark in enumerate(line)
        if mark != " "
    }


def _floors(cells):
    floors = {}
    for cell, mark in cells.items():
        if isinstance(mark, int):
            floors.setdefault(mark, []).append(cell)
    return dict(sorted(floors.items()))


def donjon(cells, *, margin=0, contents=None, doors=None, **more):
    """A small letter is a corridor's feature. `doors` has more to say of those at some cells."""
    width, height = (max(cell[axis] for cell in cells) + 1 for axis in (0, 1))
    grid = [[0] * width for _ in range(height)]
    for (x, y), mark in cells.items():
        if isinstance(mark, int):
            grid[y][x] = BITS["room"] | mark << 12
        else:
            grid[y][x] = BITS["corridor"] | BITS.get((MARKS | STAIRS).get(mark), 0)
            grid[y][x] |= ord(mark) << 24 if mark.islower() else 0
    rooms = [None]
    for number, floor in _floors(cells).items():
        walls = {}
        for wall, (dx, dy) in WALLS.items():
            for x, y in ((x + dx, y + dy) for x, y in floor):
                if kind := MARKS.get(cells.get((x, y))):
                    door = {"col": x - margin, "row": y - margin, "type": kind}
                    walls.setdefault(wall, []).append(door | (doors or {}).get((x, y), {}))
        held = (contents or {}).get(number, {"summary": "Empty"})
        rooms.append({"id": number, "doors": walls, "contents": held})
    settings = {"name": "The Tallow Works", "n_rows": height - 2 * margin} | more.pop(
        "settings", {}
    )
    return {"cell_bit": BITS, "cells": grid, "rooms": rooms, "settings": settings} | more


def watabou(cells, notes=(), **more):
    """`<` is a way in, and `notes` are each a ref, a text, an x and a y."""
    rects = []
    for floor in _floors(cells).values():
        (x, y), (right, bottom) = min(floor), max(floor)
        rects.append({"x": x, "y": y, "w": right - x + 1, "h": bottom - y + 1})
    doors = []
    for (x, y), mark in cells.items():
        if not isinstance(mark, int):
            rects.append({"x": x, "y": y, "w": 1, "h": 1})
        if mark in WATABOU_TYPES:
            dx, dy = next((dx, dy) for dx, dy in WALLS.values() if (x + dx, y + dy) in cells)
            facing = {"x": -dx, "y": -dy} if mark == ">" else {"x": dx, "y": dy}
            doors.append({"x": x, "y": y, "dir": facing, "type": WATABOU_TYPES[mark]})
    listed = [{"ref": ref, "text": text, "pos": {"x": x, "y": y}} for ref, text, x, y in notes]
    return {"title": "The Eel Stair", "rects": rects, "doors": doors, "notes": listed} | more


def random_cells(seed, size):
    """A grid of `size` by `size` places, each a room or a crossing, joined at random."""
    random, cells, rooms = Random(seed), {}, {}
    places = [(x, y) for y in range(size) for x in range(size)]
    for x, y in places:
        if not rooms or random.random() < 0.4:
            rooms[x, y] = len(rooms) + 1
            cells |= {(8 * x + a, 8 * y + b): len(rooms) for a in range(3) for b in range(3)}
    for x, y in places:
        for dx, dy in ((1, 0), (0, 1)):
            if max(x + dx, y + dy) < size and random.random() < 0.7:
                line = [(8 * x + 1 + dx * n, 8 * y + 1 + dy * n) for n in range(9)]
                cells |= {cell: "." for cell in line if cell not in cells}
                for place, cell in (((x, y), line[2]), ((x + dx, y + dy), line[6])):
                    if place in rooms:
                        cells[cell] = random.choice([*MARKS])
    return cells


EEL_STAIR = watabou(
    cells_of(
        """
    111     222
<..'111+...L222>
    111  .  222
     '   $
    333  .
    333#..
"""
    ),
    [("2", "A jar of *eels* on a stool.", 5.5, 5), ("1", "A door with a keyhole.", 13.5, 1.5)],
    story="The river took the lower floor.",
)
TALLOW_WORKS = donjon(
    cells_of(
        """
 .
 '
 111+222
 111 222
 111 222
  L   $
  .a....<
    .
    >
"""
    ),
    margin=1,
    contents={
        2: {
            "inhabited": "Wick Hag and 3 x Moth",
            "detail": {
                "room_features": "Vats line the wall",
                "monster": [
                    "Wick Hag (cr 3) and 3 x Moth (cr 1/8); hard",
                    "--",
                    "Treasure: 250 sp, 2 x opal (40 gp); 3 pp",
                ],
                "trap": ["Hot wax: DC 12 to find;\n    2d6 damage"],
            },
        }
    },
    doors={
        (4, 2): {"desc": "Trapped and Stuck Oak Door", "trap": "A swinging ladle"},
        (6, 5): {"desc": "Secret Unlocked Hatch", "secret": "It is behind a mould"},
    },
    egress=[{"col": 0, "row": 1, "dir": "north"}],
    corridor_features={"a": {"detail": "Grease coats the floor"}},
    details={"history": "Chandlers dug it.", "floor": "Slick", "special": None},
    wandering_monsters={"3": "A lost boy", "1-2": "4 x Moth, circling"},
    settings={"level": 2},
)

"""A maze of any size from each source of a map, and a way to start a game in one."""

from dataclasses import replace
from itertools import count

from delveclock.rules.game import Game
from delveclock.rules.moves import trips
from delveclock.rules.rooms import Exit, Level, Room
from delveclock.views.map.chart import STEPS
from keyed import maze
from referee import Referee

PITCH = 8  # cells: a room of three, a doorway, and two passages of two


def cells_of(dungeon):
    cells = {dungeon.rooms[0].id: (0, 0)}
    for door in dungeon.exits:
        (x, y), (across, down) = cells[door.start], STEPS[door.direction]
        cells.setdefault(door.end, (x + across, y + down))
    return cells


def planned(size, seed=1):
    """Each exit is a door and then two passages, the last of which abuts the next room."""
    dungeon = maze(size, seed)
    cells, ids, exits = cells_of(dungeon), count(1 << 45), []
    rooms = [
        replace(room, plan=(x * PITCH - 1, y * PITCH - 1, 3, 3), round=n % 7 == 3)
        for n, room in enumerate(dungeon.rooms)
        for x, y in [cells[room.id]]
    ]
    for door in dungeon.exits:
        (x, y), (across, down), heading = cells[door.start], STEPS[door.direction], door.direction
        line = [(x * PITCH + n * across, y * PITCH + n * down) for n in range(2, 7)]
        near, far = (
            Room(next(ids), passage=True, feet=20, plan=(*min(two), 1 + abs(across), 1 + abs(down)))
            for two in (line[1:3], line[3:])
        )
        rooms += near, far
        exits.append(replace(door, end=near.id, at=line[0]))
        exits.append(Exit(next(ids), near.id, far.id, heading))
        exits.append(Exit(next(ids), far.id, door.end, heading))
    return replace(dungeon, rooms=tuple(rooms), exits=tuple(exits))


def pictured(size, seed=1):
    """The picture itself is lost."""
    dungeon = maze(size, seed)
    cells = cells_of(dungeon)
    (left, right), (top, bottom) = ((min(n), max(n)) for n in zip(*cells.values(), strict=True))
    level = Level(1 << 45, "Cellars", "lost", ((right - left + 2) * 100, (bottom - top + 2) * 100))
    rooms = (
        replace(room, pin=((x - left + 1) * 100, (y - top + 1) * 100))
        for room in dungeon.rooms
        for x, y in [cells[room.id]]
    )
    return replace(dungeon, levels=(level,), rooms=tuple(rooms))


def exitless(size, seed=1):
    return replace(maze(size, seed), exits=())


SOURCES = {"diagram": maze, "plan": planned, "picture": pictured, "no exits": exitless}


def delving_in(dungeon, **options):
    """A referee whose party stands in the entrance."""
    referee = Referee(**options)
    library = referee.session.library
    library.switch_to(library.add_game(Game("Us", library.add_dungeon(dungeon))))
    return referee.play(trips.enter())

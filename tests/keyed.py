"""A small keyed dungeon, and a large one of any size.

[1]--[2]--[3]--[4]--[5]--[6]--[7]     1 is the entrance. 5 to 7 are in the lower zone.
 |    :    #
pass [8]  [9]>>[4]                    : secret    # locked    >> one way
 |
[10]--long passage--fork--[11]        [12] has no exit
                     |
                    dead end
"""

import random
from dataclasses import replace

from delveclock.rules.dungeon import Pile
from delveclock.rules.ids import numbered
from delveclock.rules.rooms import Creature, Denizens, Exit, Room
from tabletop import CHEST, CRYPT, LOWER, UPPER, URN

PASSAGE, LONG, FORK, DEAD_END = 1021, 1022, 1023, 1024
GHOUL = 901


def room(number):
    return 1000 + number


def between(start, end, dungeon=None):
    """The id of the exit that joins two rooms, given by number or by id."""
    ends = {each if each > 1000 else room(each) for each in (start, end)}
    return next(e.id for e in (dungeon or BARROW).exits if {e.start, e.end} == ends)


_FEATURES = {
    1: {"entrance": True, "aloud": "Cold air.", "text": "A *low* porch. See room 3."},
    3: {"important": True, "creatures": (Denizens(GHOUL, 3),), "text": "Gas: 1d6 damage."},
    8: {"safety": "secret"},
}
_JOINS = [
    *((room(n), room(n + 1), {"direction": "east", "door": "door"}) for n in range(1, 7)),
    (room(2), room(8), {"direction": "south", "secret": True}),
    (room(3), room(9), {"direction": "south", "door": "locked"}),
    (room(9), room(4), {"one_way": True}),
    (room(1), PASSAGE, {"direction": "south"}),
    (PASSAGE, room(10), {"door": "door"}),
    (room(10), LONG, {"direction": "east"}),
    (LONG, FORK, {}),
    (FORK, room(11), {"direction": "east"}),
    (FORK, DEAD_END, {"direction": "south"}),
    (room(1), 0, {"direction": "west", "outside": True}),
]
BARROW = replace(
    CRYPT,
    name="Barrow",
    creatures=(Creature(GHOUL, "Ghoul", "HD 2, claws 1d6", "Always hungry."),),
    piles=(Pile(URN, "Urn", 1000, room(3)), Pile(CHEST, "Chest", 900)),
    rooms=(
        *(
            Room(room(n), str(n), f"Hall {n}", zone=LOWER if 5 <= n <= 7 else UPPER, **more)
            for n in range(1, 13)
            for more in [_FEATURES.get(n, {})]
        ),
        *(
            Room(each, passage=True, feet=feet)
            for each, feet in {PASSAGE: 30, LONG: 200, FORK: 50, DEAD_END: 10}.items()
        ),
    ),
    exits=tuple(Exit(2000 + n, start, end, **more) for n, (start, end, more) in enumerate(_JOINS)),
)


def maze(size, seed=1):
    """Rooms grown on a grid, with one exit in six making a loop."""
    chance, cells, joins = random.Random(seed), {(0, 0): room(1)}, {}
    steps = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
    while len(cells) < size:
        (x, y), direction = chance.choice(list(cells)[-12:]), chance.choice(list(steps))
        if chance.random() < 0.1:
            x, y = chance.choice(list(cells))
        beyond = x + steps[direction][0], y + steps[direction][1]
        if beyond not in cells or chance.random() < 0.1:
            ends = cells[x, y], cells.setdefault(beyond, room(len(cells) + 1))
            joins.setdefault(frozenset(ends), (*ends, direction))
    text = "Dust lies on **everything**, and 1d6 rats watch from a shelf. " * 3
    rooms = (
        Room(each, str(n), f"Hall {n}", f"The air of hall {n} is cold.", text, entrance=n == 1)
        for n, each in enumerate(cells.values(), 1)
    )
    exits = (Exit(10_000 + n, *join, door="door") for n, join in enumerate(joins.values()))
    return numbered(replace(CRYPT, name="Maze", rooms=tuple(rooms), exits=tuple(exits)))

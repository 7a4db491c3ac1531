"""The sample's floor plan, in 10 ft cells, with y growing southward."""

from delveclock.rules.rooms import Exit, Level, Room

UPSTAIRS, DOWNSTAIRS = LEVELS = Level(1, "Upstairs"), Level(2, "Downstairs")

# By room: x, y, width and height for each rectangle of its floor.
FLOORS: dict[int, tuple[tuple[int, ...], ...]] = {
    1: ((10, 17, 5, 3), (11, 20, 3, 1)),
    2: ((8, 13, 9, 3),),
    3: ((5, 17, 4, 3),),
    4: ((16, 17, 5, 2), (16, 19, 1, 1), (18, 19, 1, 1), (20, 19, 1, 1)),
    5: ((3, 13, 4, 3), (3, 11, 2, 2)),
    6: ((18, 12, 3, 4),),
    7: ((9, 7, 9, 4), (11, 6, 5, 1), (11, 11, 5, 1)),
    8: ((21, 7, 5, 4),),
    9: ((5, 7, 3, 3),),
    10: ((20, 1, 5, 5),),
    11: ((11, 2, 5, 3), (12, 1, 3, 1)),
    12: ((5, 2, 5, 3), (8, 5, 2, 1)),
    13: ((2, 8, 2, 2),),
    14: ((17, 12, 4, 3), (16, 13, 1, 1), (19, 11, 2, 1), (19, 15, 2, 1)),
    15: ((16, 17, 5, 3), (17, 20, 3, 1)),
    16: ((5, 17, 5, 3), (6, 16, 2, 1)),
    17: ((10, 11, 5, 5),),
    18: ((4, 12, 5, 3),),
    19: ((18, 7, 4, 3),),
    20: ((5, 2, 3, 5), (3, 5, 2, 3), (5, 7, 2, 1)),
    21: ((9, 4, 8, 3), (10, 2, 1, 2), (13, 1, 1, 3), (15, 2, 1, 2)),
    22: ((18, 3, 3, 3),),
    23: ((22, 2, 4, 3),),
    24: ((23, 6, 4, 4), (24, 10, 2, 1)),
}
ROUND = {10, 17, 22}

LANDING, BACK_WAY, PIPE_RUN, GALLERY, SLOPE = range(101, 106)
PASSAGES = (
    Room(LANDING, level=UPSTAIRS.id, passage=True, feet=20, plan=(19, 9, 1, 2)),
    Room(BACK_WAY, level=UPSTAIRS.id, passage=True, feet=20, plan=(17, 3, 2, 1)),
    Room(PIPE_RUN, level=DOWNSTAIRS.id, passage=True, feet=50, plan=(11, 18, 4, 1, 12, 17, 1, 1)),
    Room(GALLERY, level=DOWNSTAIRS.id, passage=True, feet=60, plan=(12, 8, 5, 1, 12, 9, 1, 1)),
    Room(SLOPE, level=DOWNSTAIRS.id, passage=True, feet=20, plan=(5, 9, 1, 2)),
)

# Each takes its id in sample.py. `at` is its doorway, and then another if it changes level.
EXITS = (
    Exit(0, 1, 2, "north", door="door", at=(12, 16)),
    Exit(0, 1, 3, "west", door="door", at=(9, 18)),
    Exit(0, 1, 4, "east", door="door", at=(15, 18)),
    Exit(0, 1, 0, "south", "to the street", outside=True, at=(12, 21)),
    Exit(0, 2, 5, "west", door="door", at=(7, 14)),
    Exit(0, 2, 6, "east", at=(17, 14)),
    Exit(0, 2, 7, "north", door="locked", look="bars", at=(13, 12)),
    Exit(0, 3, 5, "north", "swollen with damp", "stuck", at=(5, 16)),
    Exit(0, 3, 16, "down", "by the west desk", secret=True, look="stairs", at=(4, 18, 4, 18)),
    Exit(0, 4, 6, "north", door="door", at=(19, 16)),
    Exit(0, 5, 13, "north", "through a wardrobe", "door", secret=True, at=(3, 10)),
    Exit(0, 6, LANDING, "north", at=(19, 11)),
    Exit(0, 6, 14, "down", look="stairs", at=(21, 14, 21, 14)),
    Exit(0, LANDING, 7, "west", door="door", at=(18, 9)),
    Exit(0, LANDING, 8, "east", door="door", at=(20, 9)),
    Exit(0, 7, 9, "west", door="locked", look="bars", at=(8, 8)),
    Exit(0, 7, 11, "north", door="locked", at=(13, 5)),
    Exit(0, 7, 12, "north", at=(9, 6)),
    Exit(0, 8, 10, "north", door="door", at=(22, 6)),
    Exit(0, 9, 13, "west", "a loose panel", "door", secret=True, at=(4, 8)),
    Exit(0, 10, BACK_WAY, "west", "caked with droppings", "stuck", at=(19, 3)),
    Exit(0, BACK_WAY, 11, "west", door="door", at=(16, 3)),
    Exit(0, 12, 20, "down", "the parcel chute", one_way=True, at=(4, 3, 4, 3)),
    Exit(0, 14, 15, "south", door="door", at=(19, 16)),
    Exit(0, 14, 17, "west", "sucked shut", "stuck", at=(15, 13)),
    Exit(0, 14, 19, "north", door="door", at=(19, 10)),
    Exit(0, 15, PIPE_RUN, "west", at=(15, 18)),
    Exit(0, PIPE_RUN, 16, "west", door="door", at=(10, 18)),
    Exit(0, PIPE_RUN, 17, "north", door="door", at=(12, 16)),
    Exit(0, 16, 18, "north", door="door", at=(6, 15)),
    Exit(0, 17, 18, "west", door="door", at=(9, 13)),
    Exit(0, 17, GALLERY, "north", door="locked", at=(12, 10)),
    Exit(0, 18, SLOPE, "north", door="door", at=(5, 11)),
    Exit(0, SLOPE, 20, "north", at=(5, 8)),
    Exit(0, 19, GALLERY, "west", at=(17, 8)),
    Exit(0, 19, 24, "east", door="door", at=(22, 8)),
    Exit(0, GALLERY, 21, "north", at=(14, 7)),
    Exit(0, 20, 21, "east", at=(8, 5)),
    Exit(0, 21, 22, "east", door="door", at=(17, 4)),
    Exit(0, 22, 23, "east", "the pay hatch", "door", secret=True, at=(21, 4)),
    Exit(0, 23, 24, "south", door="locked", at=(24, 5)),
)

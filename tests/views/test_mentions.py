"""What can be tapped in a room's text."""

from dataclasses import replace

import pytest

from delveclock.rules.rooms import Creature, Level, Room
from delveclock.views.mentions import creatures_in, mentions_in
from tabletop import CRYPT

ROOMS = (
    Room(51, "1", "Porch", level=61),
    Room(52, "2", "The Cold Cellar", level=61),
    Room(53, "D6", level=61),
    Room(54, "2", "Well", level=62),
    Room(55, "3", level=62),
)
KEYED = replace(
    CRYPT,
    levels=(Level(61), Level(62)),
    rooms=ROOMS,
    creatures=tuple(Creature(70 + n, s) for n, s in enumerate(("Wolf", "Dire wolf", "Lizardman"))),
)


@pytest.mark.parametrize(
    ("text", "room", "wanted"),
    [
        ("See room 2, or roll 2d6.", 0, [("room 2", 52), ("2d6", 0)]),
        ("See room 2.", 4, [("room 2", 54)]),
        ("Areas 2, 3 and 9 flood", 0, [("Areas 2", 52), ("3", 55)]),
        ("In room D6 are d6 rats", 0, [("room D6", 53), ("d6", 0)]),
        ("the Cold Cellar, a cold cellar, [[well]]", 0, [("Cold Cellar", 52), ("[[well]]", 54)]),
        ("Roll on [[Upper]] in this Porch, room 1, with room for 2", 0, [("[[Upper]]", 1)]),
    ],
)
def test_rooms_tables_and_dice_are_found_and_no_text_is_lost(text, room, wanted):
    parts = list(mentions_in(text, KEYED, ROOMS[room]))
    assert [(text[p.start : p.end], p.part) for p in parts if not isinstance(p, str)] == wanted
    assert "".join(p if isinstance(p, str) else text[p.start : p.end] for p in parts) == text


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("3 dire wolves", ["Dire wolf"]),
        ("Lizardmen and a WOLF", ["Lizardman", "Wolf"]),
        ("wolfsbane", []),
    ],
)
def test_a_creature_is_named_in_any_case_or_number(text, names):
    assert [each.name for each in creatures_in(text, KEYED)] == names

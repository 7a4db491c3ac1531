"""What the editor points out in a key."""

from dataclasses import replace

from delveclock.authoring.key_problems import key_problems
from delveclock.content.sample import SAMPLE
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Exit, Level, Room
from keyed import BARROW, room

ROOMS = Room(1, "1"), Room(2, "2"), Room(3, "3")


def test_secret_and_locked_ways_count_as_ways():
    assert key_problems(BARROW) == {room(12): ["unreached"]}


def test_the_sample_has_nothing_amiss():
    assert SAMPLE.exits
    assert key_problems(SAMPLE) == {}


def test_a_key_with_no_exit_between_rooms_raises_no_warning():
    assert key_problems(Dungeon()) == key_problems(Dungeon(rooms=ROOMS)) == {}
    assert key_problems(Dungeon(rooms=ROOMS, exits=(Exit(9, 1, outside=True),))) == {}


def test_a_room_behind_a_one_way_exit_is_cut_off_unless_it_is_an_entrance():
    dungeon = Dungeon(rooms=ROOMS, exits=(Exit(8, 2, 1), Exit(9, 3, 2, one_way=True)))
    assert key_problems(dungeon) == {3: ["unreached"]}
    assert key_problems(replace(dungeon, rooms=(*ROOMS[:2], Room(3, "3", entrance=True)))) == {}


def test_an_exit_that_leads_nowhere_is_pointed_out():
    assert key_problems(Dungeon(rooms=ROOMS, exits=(Exit(9, 2),))) == {2: ["nowhere"]}


def test_a_key_may_be_used_once_on_each_level():
    rooms = Room(1, "c1"), Room(2, "C1", level=8), Room(3, "C1", level=9), Room(4), Room(5)
    dungeon = Dungeon(levels=(Level(8), Level(9)), rooms=rooms)
    assert key_problems(dungeon) == {1: ["twice"], 2: ["twice"]}

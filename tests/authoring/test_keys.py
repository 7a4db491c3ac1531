"""Keys, new rooms, their creatures and their levels."""

from dataclasses import replace

import pytest

from delveclock.authoring.keys import key_order
from delveclock.authoring.levels import with_new_level
from delveclock.authoring.lines import line_of
from delveclock.authoring.rooms import (
    key_to_write,
    on_level,
    room_in,
    with_creature_typed,
    with_denizens,
    with_room_after,
    with_written,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import DelveclockError
from delveclock.rules.rooms import Denizens, Exit, Level, Room, key_after
from delveclock.rules.validator import check_dungeon
from keyed import BARROW, GHOUL, room
from tabletop import LOWER

TOWER = Dungeon(
    levels=(Level(90, "Top"), Level(91, "Foot")),
    rooms=(
        Room(1, "1", "Roof", plan=(0, 0, 2, 2), pin=(5, 5)),
        Room(2, "2"),
        Room(3, "1", "Cellar", level=91, spot=(1, 1)),
    ),
    exits=(Exit(10, 1, 2, at=(2, 0)),),
)


@pytest.mark.parametrize(
    "pair",
    ["3 4", "C3 C4", "9 10", "09 10", "007 008", "4a 4b", "A B", "2-9 2-10", "B1F B2F", "Z 1"],
)
def test_the_next_key(pair):
    key, after = pair.split()
    assert key_after(key) == after


def test_keys_sort_by_their_numbers():
    assert sorted(["c2", "10", "C10", "2", "2a"], key=key_order) == ["2", "2a", "10", "c2", "C10"]


def test_a_new_room_takes_the_next_free_key_and_its_neighbours_zone_and_level():
    dungeon, new = with_room_after(BARROW, room_in(BARROW, room(6)))
    assert (new.key, new.zone, dungeon.rooms.index(new)) == ("13", LOWER, 12)
    dungeon, new = with_room_after(TOWER, TOWER.rooms[2])
    assert (new.key, new.level, dungeon.rooms[-1]) == ("2", 91, new)


def test_writing_goes_through_the_keys_in_order_whichever_were_named_early():
    dungeon = Dungeon(
        rooms=(Room(1, "1", "Porch"), Room(2, "2"), Room(3, "4"), Room(4, "5", "Pit"))
    )
    keys, last = [], 0
    for _ in range(4):
        keys.append(key_to_write(dungeon, 0, last))
        dungeon, written = with_written(dungeon, 0, keys[-1], "", "")
        last = written.id
    assert keys == ["2", "3", "4", "6"]
    assert [each.key for each in dungeon.rooms] == list("123456")


def test_a_written_room_is_never_written_over():
    with pytest.raises(DelveclockError, match="Room 3 is already written"):
        with_written(BARROW, 0, "3", "Another", "")


def test_a_new_level_may_go_on_counting_or_start_again():
    dungeon = with_new_level(BARROW)
    lower = dungeon.levels[1].id
    assert key_to_write(dungeon, lower) == "13"
    dungeon, first = with_written(dungeon, lower, "1", "Stair foot", "")
    assert key_to_write(dungeon, lower, first.id) == "2"
    assert room_in(dungeon, room(1)) == room_in(BARROW, room(1))


@pytest.mark.parametrize(("plan", "levels"), [((), [91]), ((0, 0, 2, 2), [90, 91])])
def test_a_blank_room_is_written_on_another_level_unless_a_map_has_it(plan, levels):
    dungeon = replace(TOWER, rooms=(Room(1, "12", plan=plan),), exits=())
    dungeon, _ = with_written(dungeon, 91, "12", "Cellar", "")
    assert [dungeon.level_of(each) for each in dungeon.rooms] == levels


def test_rooms_stay_on_their_levels_when_those_change_places():
    moved = line_of(TOWER, 91).moved(0)
    assert [moved.level_of(each) for each in moved.rooms] == [90, 90, 91]


def test_a_room_that_changes_level_gives_up_its_place_on_the_map():
    moved = on_level(TOWER, {1, 3}, 91)
    assert moved.rooms == (Room(1, "1", "Roof", level=91), *TOWER.rooms[1:])
    assert moved.exits == (Exit(10, 1, 2),)


def test_a_removed_level_leaves_its_rooms_and_the_last_leaves_their_plan():
    one = check_dungeon(line_of(TOWER, 91).removed())
    assert one.rooms == (*TOWER.rooms[:2], Room(3, "1", "Cellar", level=90))
    none = check_dungeon(line_of(one, 90).removed())
    assert (none.levels, none.rooms[0]) == ((), replace(TOWER.rooms[0], pin=()))


@pytest.mark.parametrize(("typed", "number"), [("4 ghouls", 4), ("GHOUL", 1), ("2 x Ghoul", 2)])
def test_a_typed_creature_is_the_one_that_the_dungeon_has(typed, number):
    dungeon = with_creature_typed(BARROW, room(1), typed)
    assert dungeon.creatures == BARROW.creatures
    assert room_in(dungeon, room(1)).creatures == (Denizens(GHOUL, number),)


def test_a_new_name_makes_a_creature_and_none_of_one_takes_it_out():
    dungeon = with_denizens(with_creature_typed(BARROW, room(3), "2 xorn"), room(3), GHOUL, 0)
    assert dungeon.creatures[1].name == "Xorn"
    assert room_in(dungeon, room(3)).creatures == (Denizens(dungeon.creatures[1].id, 2),)


@pytest.mark.parametrize("typed", ["", "3", "2d6 rats", "0 rats", "5000 rats"])
def test_a_creature_needs_a_name_and_a_plain_number(typed):
    with pytest.raises(DelveclockError):
        with_creature_typed(BARROW, room(1), typed)

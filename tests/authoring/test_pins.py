from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.authoring import pins
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.rooms import Level, Room
from delveclock.rules.validator import check_dungeon

TWO_LEVELS = Dungeon(
    levels=(Level(1, "Upper", "a", (100, 100)), Level(2, "Lower", "b", (100, 100))),
    rooms=(
        Room(3, "A1", pin=(10, 20)),
        Room(4, passage=True),
        Room(5, "A2"),
        Room(6, "B1", level=2, pin=(10, 20)),
    ),
)
sizes = st.tuples(st.integers(1, 4096), st.integers(1, 4096))


def test_the_first_picture_makes_the_first_level():
    dungeon = check_dungeon(pins.with_picture(Dungeon(rooms=(Room(1, "1"),)), 0, "a", (8, 5)))
    (level,) = dungeon.levels
    assert (level.picture, level.size) == ("a", (8, 5))
    assert pins.rooms_to_pin(dungeon, level) == [Room(1, "1")]


@settings(max_examples=100, derandomize=True)
@given(sizes, sizes, sizes, st.booleans())
def test_a_pin_keeps_its_place_in_proportion_and_stays_on_the_picture(old, new, point, removed):
    dungeon = pins.with_pin(pins.with_picture(TWO_LEVELS, 1, "c", old), 3, point)
    before = dungeon.rooms[0].pin
    dungeon = check_dungeon(pins.without_picture(dungeon, 1)) if removed else dungeon
    assert pins.with_picture(dungeon, 1, "d", old).rooms == dungeon.rooms
    after = check_dungeon(pins.with_picture(dungeon, 1, "d", new))
    for was, now, had, has in zip(before, after.rooms[0].pin, old, new, strict=True):
        assert 0 <= now < has
        assert abs(was / had - now / has) <= 1 / min(had, has)
    assert after.rooms[3] == TWO_LEVELS.rooms[3]


def test_pins_that_came_with_no_size_stay_if_they_fit_and_shrink_together_if_not():
    bare = Dungeon(rooms=(Room(1, pin=(100, 40)), Room(2, pin=(400, 80))))
    assert pins.with_picture(bare, 0, "a", (500, 100)).rooms == bare.rooms
    assert [r.pin for r in pins.with_picture(bare, 0, "a", (200, 99)).rooms] == [
        (50, 20),
        (199, 40),
    ]


def test_the_next_room_follows_the_key_of_its_level():
    assert [pins.next_key(TWO_LEVELS, level) for level in (1, 2)] == ["A3", "B2"]
    assert pins.next_key(Dungeon(), 0) == "1"
    dungeon, room = pins.with_next_room(TWO_LEVELS, 2)
    assert pins.next_to_pin(pins.rooms_to_pin(dungeon, dungeon.levels[1])) == room


def test_there_is_no_pinning_on_a_picture_or_a_level_that_has_gone():
    with pytest.raises(RuleError, match="no longer has a picture"):
        pins.with_pin(pins.without_picture(TWO_LEVELS, 1), 5, (1, 1))
    with pytest.raises(RuleError, match="no longer in the dungeon"):
        pins.with_picture(replace(TWO_LEVELS, levels=()), 2, "a", (1, 1))

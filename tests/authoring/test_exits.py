"""Exits as they are typed, joined and changed."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.authoring.exits import (
    exits_typed,
    joined,
    led_to,
    with_exit_changed,
    with_exits_typed,
)
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.errors import DelveclockError
from delveclock.rules.rooms import Exit, Level, Room
from delveclock.rules.validator import check_dungeon

PAIR = Dungeon(zones=(Zone(50),), rooms=(Room(1, "1", zone=50), Room(2, "9")))
LEVELS = Level(90), Level(91)
NORTH = {"direction": "north"}


def keyed(*levels):
    """Rooms take ids from 10 times the number of their level."""
    rooms = (
        Room(10 * n + at, key, level=89 + n)
        for n, keys in enumerate(levels, 1)
        for at, key in enumerate(keys.split())
    )
    return Dungeon(levels=LEVELS, rooms=tuple(rooms))


@pytest.mark.parametrize(
    ("line", "key", "fields"),
    [
        ("n 4", "4", NORTH),
        ("N4", "N4", {}),
        ("n4", "4", NORTH),
        ("4", "4", {}),
        ("A locked door north leads to room 4.", "4", NORTH | {"door": "locked"}),
        ("secret down 12", "12", {"direction": "down", "secret": True}),
        ("out", "", {"outside": True}),
        ("north-east C3 stuck", "C3", {"direction": "northeast", "door": "stuck"}),
        ("n E", "E", NORTH),
        ("to E", "E", {}),
        ("n", "", NORTH),
        ("? bars", "", {"look": "bars"}),
        ("up stairs 2.1 one way", "2.1", {"direction": "up", "look": "stairs", "one_way": True}),
        ("n 4 behind the arras", "4", NORTH | {"secret": True, "words": "behind the arras"}),
        ("n 4: a hidden hatch", "4", NORTH | {"secret": True, "words": "a hidden hatch"}),
        ("n 4: “behind the bar”", "4", NORTH | {"words": "behind the bar"}),
        ("n 4: rats wait behind it", "4", NORTH | {"words": "rats wait behind it"}),
        ("n 30 ft drop to 4", "4", NORTH | {"words": "30 ft drop"}),
        ("n 4 (locked at 6, or so)", "4", NORTH | {"words": "locked at 6, or so"}),
    ],
)
def test_an_exit_is_read_as_on_paper(line, key, fields):
    assert [each[:2] for each in exits_typed(PAIR, PAIR.rooms[0], line)] == [(key, fields)]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("n 4, banana", "“banana” has no direction or key"),
        ("out 4", "both outside and to 4"),
        ("n 1", "to itself"),
        ("n," * 31, "at most 30"),
        ("(" * 2_000, "1,000 characters"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused(line, reason):
    with pytest.raises(DelveclockError, match=reason):
        with_exits_typed(PAIR, 1, line)


def test_a_key_that_is_not_there_makes_that_room_in_its_place_and_its_neighbours_zone():
    dungeon = with_exits_typed(PAIR, 1, "secret down 12; n 4, e 9 locked, out")
    assert [(r.key, r.zone) for r in dungeon.rooms] == [("1", 50), ("4", 50), ("9", 0), ("12", 50)]
    keys = {0: "", **{room.id: room.key for room in dungeon.rooms}}
    assert [(keys[e.end], e.direction, e.door, e.secret, e.outside) for e in dungeon.exits] == [
        ("12", "down", "", True, False),
        ("4", "north", "", False, False),
        ("9", "east", "locked", False, False),
        ("", "", "", False, True),
    ]


def test_an_exit_written_from_both_sides_is_one_exit():
    first = with_exits_typed(PAIR, 1, "n 9 secret one-way")
    both = with_exits_typed(first, 2, "s 1 locked")
    assert both.exits == (replace(first.exits[0], door="locked", one_way=False),)
    assert len(with_exits_typed(both, 2, "w 1").exits) == 2


def test_a_loose_end_is_given_its_room():
    loose = with_exits_typed(PAIR, 1, "n stuck")
    assert with_exits_typed(loose, 1, "n 9").exits == (replace(loose.exits[0], end=2),)


@pytest.mark.parametrize(
    ("levels", "line", "key", "level", "is_new"),
    [
        (("1 2", "1 2"), "n 2", "2", 90, False),
        (("1 2", "1 2"), "down 1", "1", 91, False),
        (("1 2", "1"), "down 2", "2", 91, True),
        (("1", "1 2"), "n 2", "2", 90, True),
        (("1 2", "3"), "n 3", "3", 91, False),
        (("1 2", "3"), "down 2", "2", 90, False),
        (("1 2", "3"), "down 4", "4", 91, True),
        (("E4", ""), "e5", "E5", 90, True),
        (("1 Well", ""), "n well", "Well", 90, False),
    ],
)
def test_a_key_means_the_room_that_its_author_would(levels, line, key, level, is_new):
    before = keyed(*levels)
    after = with_exits_typed(before, 10, line)
    (end,) = (room for room in after.rooms if room.id == after.exits[0].end)
    assert (end.key, end.level, end not in before.rooms) == (key, level, is_new)


def test_rooms_on_different_levels_are_joined_up_or_down():
    dungeon = joined(joined(joined(keyed("1 2", "3"), 10, 11), 10, 20), 20, 11)
    assert [each.direction for each in dungeon.exits] == ["", "down", "up"]


def test_an_exit_is_changed_as_it_is_seen_and_turns_round_only_if_it_must():
    door = Exit(7, 1, 2, "north", at=(1, 2, 3, 4))
    dungeon = replace(PAIR, exits=(door,))
    assert with_exit_changed(dungeon, door, 2, direction="east").exits == (
        replace(door, direction="west"),
    )
    assert with_exit_changed(dungeon, door, 2, one_way=True).exits == (
        Exit(7, 2, 1, "south", one_way=True, at=(3, 4, 1, 2)),
    )
    assert led_to(dungeon, door, 2, "").exits == (Exit(7, 2, 0, "south", at=(3, 4)),)


WORDS = st.sampled_from(
    [*"n s up down 1 2 3 C4 e5 B to out secret locked one-way , , ; ( ) ?".split()]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.lists(WORDS | st.text(max_size=3))), max_size=4))
def test_any_lines_leave_a_valid_dungeon_that_has_lost_nothing(lines):
    dungeon = start = keyed("1 2", "1")
    for at, words in lines:
        before = dungeon
        with suppress(DelveclockError):
            dungeon = with_exits_typed(dungeon, start.rooms[at].id, " ".join(words))
        check_dungeon(dungeon)
        assert set(before.rooms) <= set(dungeon.rooms)
        joins = [
            {(e.id, frozenset((e.start, e.end))) for e in d.exits if e.end}
            for d in (before, dungeon)
        ]
        assert joins[0] <= joins[1]

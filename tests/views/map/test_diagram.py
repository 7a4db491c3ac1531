"""The diagram that is laid out from the exits."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import UNEXPLORED, Annotation, Explored
from delveclock.rules.rooms import COMPASS, Exit, Level, Room
from delveclock.views.map.chart import STEPS
from delveclock.views.map.diagram import PITCH
from delveclock.views.map.referee import Cartographer
from keyed import maze
from mapped import cells_of, exitless


def chart(dungeon, explored=UNEXPLORED, level=0):
    return Cartographer().chart(dungeon, explored, level)


def cells(*args):
    return {p.id: (p.x // PITCH[0], p.y // PITCH[1]) for p in chart(*args).places.values()}


def keyed(size, *joins):
    rooms = tuple(Room(n, str(n)) for n in range(1, size + 1))
    return Dungeon(rooms=rooms, exits=tuple(Exit(100 + n, *join) for n, join in enumerate(joins)))


def tangle(seed, size=25):
    """Joined up, by exits whose directions need not agree."""
    chance = Random(seed)
    pairs = [(chance.randrange(1, n), n) for n in range(2, size + 1)]
    pairs += (chance.sample(range(1, size + 1), 2) for _ in range(8))
    return keyed(size, *((*pair, chance.choice([*COMPASS, "", "", "up"])) for pair in pairs))


def sign(start, end):
    return tuple((b > a) - (b < a) for a, b in zip(start, end, strict=True))


def test_directions_that_agree_give_the_very_grid_that_they_came_from():
    assert cells(maze(300)) == cells_of(maze(300))


@pytest.mark.parametrize("seed", range(20))
def test_no_rooms_overlap_and_each_line_leaves_by_its_compass_point(seed):
    dungeon = tangle(seed)
    drawn = chart(dungeon)
    assert len(set(cells(dungeon).values())) == len(dungeon.rooms)
    for door in dungeon.exits:
        line, start = drawn.links[door.id].line, drawn.places[door.start]
        if step := STEPS.get(door.direction):
            heading = sign((start.x, start.y), line[0])
            assert all(want in (0, got) for want, got in zip(step, heading, strict=True))


@pytest.mark.parametrize("seed", range(10))
def test_no_line_passes_through_the_key_of_another_room(seed):
    drawn = chart(tangle(seed))
    for link in drawn.links.values():
        for (x, y), (to_x, to_y) in pairwise(link.line):
            points = [(x + (to_x - x) * n / 50, y + (to_y - y) * n / 50) for n in range(51)]
            for place in drawn.places.values():
                assert not any(abs(a - place.x) < 20 and abs(b - place.y) < 14 for a, b in points)


@pytest.mark.parametrize("seed", range(10))
def test_a_new_exit_moves_no_room_that_was_joined_on_already(seed):
    dungeon, before = tangle(seed), {}
    for number in range(1, len(dungeon.exits) + 1):
        exits = dungeon.exits[:number]
        now = cells(replace(dungeon, exits=exits))
        assert before.items() <= now.items()
        before = {room: now[room] for door in exits for room in (door.start, door.end)}


def test_rooms_with_no_exit_wait_in_a_block_below_in_the_order_of_the_key():
    placed = cells(keyed(8, (1, 2, "south")))
    assert [placed[n] for n in range(3, 9)] == [(0, 3), (1, 3), (2, 3), (3, 3), (0, 4), (1, 4)]


def test_in_a_key_with_no_exits_each_move_brings_one_room_out_of_the_block():
    dungeon, chance = exitless(40), Random(1)
    rooms = [room.id for room in dungeon.rooms]
    exits = [Exit(n, chance.choice(rooms[:n][-3:]), rooms[n]) for n in range(1, 40)]
    steps = [cells(dungeon, Explored(exits=tuple(exits[:n]))) for n in range(1, 40)]
    for (before, after), room in zip(pairwise(steps), rooms[2:], strict=True):
        assert [each for each in rooms if before[each] != after[each]] == [room]
        assert len(set(after.values())) == 40


def test_an_island_comes_over_whole_when_it_is_joined_on():
    dungeon = keyed(4, (1, 2, "east"), (3, 4, "north"))
    placed = cells(dungeon, Explored(exits=(Exit(9, 2, 3, "east"),)))
    assert placed == {1: (0, 0), 2: (1, 0), 3: (2, 0), 4: (2, -1)}


def test_a_dragged_room_keeps_its_spot_and_the_partys_own_drag_wins():
    dungeon = keyed(3, (1, 2, "east"), (2, 3, "east"))
    dungeon = replace(dungeon, rooms=(*dungeon.rooms[:2], Room(3, "3", spot=(5, -2))))
    assert cells(dungeon) == {1: (0, 0), 2: (1, 0), 3: (5, -2)}
    placed = cells(dungeon, Explored(annotations=(Annotation(3, spot=(1, 0)),)))
    assert placed == {1: (0, 0), 2: (2, 0), 3: (1, 0)}  # what was there steps aside


def test_exits_off_the_level_are_stubs_that_say_where_they_lead():
    dungeon = Dungeon(
        levels=(Level(7, "Top"), Level(8, "Crypts")),
        rooms=(Room(1, "1"), Room(2, "B2", level=8)),
        exits=(Exit(3, 1, 2, "down"), Exit(4, 1, 0, "north", outside=True), Exit(5, 1)),
    )
    links = chart(dungeon, UNEXPLORED, 7).links.values()
    assert [(k.stub, k.label) for k in links] == [(True, "Crypts: B2"), (True, "Out"), (True, "")]
    assert len({(link.x, link.y) for link in links}) == 3
    assert [link.label for link in chart(dungeon, UNEXPLORED, 8).links.values()] == ["Top: 1"]


def test_a_line_with_no_direction_keeps_clear_of_the_signs_beside_its_rooms():
    links = chart(keyed(4, (1, 2, "north"), (2, 3, "east"), (3, 4, "down"), (4, 1))).links
    assert not {(links[n].x, links[n].y) for n in (100, 101, 102)} & set(links[103].line)

"""Floor plans and pictures, and what is added to any map in play."""

from dataclasses import replace
from math import dist
from random import Random

import pytest

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import UNEXPLORED, Annotation, Explored
from delveclock.rules.layout import layout_of
from delveclock.rules.rooms import Exit, Level, Room
from delveclock.views.map.referee import Cartographer
from delveclock.views.map.trail import trail_of
from mapped import SOURCES, pictured, planned

WEST, EAST = Room(1, "1", plan=(0, 0, 3, 3)), Room(2, "2", plan=(4, 0, 3, 3))
SOUTH = Room(3, "3", plan=(1, 3, 2, 2))  # it abuts the first


def chart(dungeon, explored=UNEXPLORED, level=0, **options):
    return Cartographer().chart(dungeon, explored, level, **options)


def plan(*exits):
    return Dungeon(rooms=(WEST, EAST, SOUTH), exits=exits)


def test_a_door_stands_in_its_cell_and_faces_the_way_that_it_leads():
    links = [chart(plan(Exit(9, *ends, at=(3, 1)))).links[9] for ends in ((1, 2), (2, 1))]
    assert [(k.x, k.y, k.angle, k.doorway) for k in links] == [(70, 30, a, True) for a in (0, 180)]


def test_floors_that_abut_have_a_wall_between_them_unless_an_exit_joins_them():
    assert chart(plan()).ground.walls == ((20, 60, 40, 0),)
    assert chart(plan(Exit(9, 3, 1))).ground.walls == ()


def test_stairs_have_a_cell_on_each_level():
    dungeon = Dungeon(
        levels=(Level(7), Level(8)),
        rooms=(WEST, replace(EAST, level=8)),
        exits=(Exit(9, 1, 2, "down", look="stairs", at=(1, 1, 7, 0)),),
    )
    top, bottom = (chart(dungeon, level=level).links[9] for level in (7, 8))
    assert (top.x, top.y, top.doorway, top.label) == (30, 30, False, "Level 2: 2")
    assert (bottom.x, bottom.y, bottom.doorway) == (150, 10, True)


def test_a_room_added_in_play_is_sketched_on_clear_ground_beside_where_it_opens_from():
    drawn = chart(plan(), Explored(rooms=(Room(4, "4"),), exits=(Exit(9, 2, 4),)))
    room = drawn.places[4]
    assert 140 < room.x - 16 < 200
    assert abs(room.y - 30) <= 40
    assert drawn.links[9].line[0][0] == 140  # from the east wall


def test_a_route_follows_the_bend_of_a_passage():
    bend = Room(4, passage=True, plan=(3, 1, 3, 1, 5, 2, 1, 2))
    dungeon = Dungeon(
        rooms=(WEST, bend, Room(5, "5", plan=(4, 4, 3, 3))), exits=(Exit(8, 1, 4), Exit(9, 4, 5))
    )
    layout = layout_of(dungeon)
    lines = trail_of(chart(dungeon), [layout.way(1, 8), layout.way(4, 9)])
    assert [(110, 80), (110, 70), (110, 50), (110, 30), (90, 30), (70, 30), (60, 30)] in lines


def test_pins_lie_where_they_were_put_and_a_room_with_none_is_left_off_an_exact_picture():
    dungeon = pictured(6)
    *pins, last = dungeon.rooms
    dungeon = replace(dungeon, rooms=(*pins, replace(last, pin=())))
    drawn = Cartographer(exact=True).chart(dungeon, UNEXPLORED, 0)
    scale = drawn.ground.scale
    assert last.id not in drawn.places
    for room in pins:
        place = drawn.places[room.id]
        assert (place.x / scale, place.y / scale) == pytest.approx(room.pin, abs=1)


def test_a_room_added_to_a_picture_has_a_loose_pin_beside_the_room_that_it_opens_from():
    dungeon = pictured(6)
    start = dungeon.rooms[0].id
    places = chart(dungeon, Explored(rooms=(Room(7, "7"),), exits=(Exit(8, start, 7),))).places
    assert [each.id for each in places.values() if each.loose] == [7]
    assert 32 < dist(places[7][1:3], places[start][1:3]) < 130


def test_pins_without_a_picture_still_make_a_map_of_every_room():
    dungeon = replace(pictured(6), levels=())
    drawn = chart(replace(dungeon, rooms=(*dungeon.rooms[:5], replace(dungeon.rooms[5], pin=()))))
    assert (drawn.kind, len(drawn.places)) == ("picture", 6)
    assert drawn.links.keys() == {door.id for door in dungeon.exits}


def test_a_floor_plan_is_preferred_to_a_picture_except_while_pinning():
    dungeon = replace(planned(4), levels=pictured(4).levels)
    level = dungeon.levels[0].id
    assert chart(dungeon, level=level).kind == "plan"
    assert chart(dungeon, level=level, pinning=True).ground.picture == "lost"


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("seed", range(6))
def test_a_map_that_grew_in_play_is_the_one_that_a_reload_draws(source, seed):
    dungeon, chance, cartographer = SOURCES[source](10, seed), Random(seed), Cartographer()
    dungeon = replace(dungeon, exits=tuple(e for e in dungeon.exits if chance.random() < 0.7))
    history, level = [UNEXPLORED], dungeon.level_of(dungeon.rooms[0])
    for new in range(1, 80, 2):
        now = history[-1]
        start, end = chance.sample([*layout_of(dungeon, now).rooms], 2)
        spot = chance.randint(-2, 2), chance.randint(-2, 2)
        added = replace(now, rooms=(*now.rooms, Room(new, str(new))))
        choices = (
            replace(now, exits=(*now.exits, Exit(new, start, end))),
            replace(added, exits=(*now.exits, Exit(new + 1, start, new))),
            now.annotated(Annotation(start, spot=spot)),
            chance.choice(history),
        )
        history.append(explored := chance.choice(choices))
        assert cartographer.chart(dungeon, explored, level) == chart(dungeon, explored, level)

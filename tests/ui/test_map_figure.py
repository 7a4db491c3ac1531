"""The referee's map as HTML: what it tells apart, and how little a move sends."""

from dataclasses import replace

import pytest

from delveclock.authoring.own_pictures import with_only_pictures
from delveclock.authoring.pins import without_picture
from delveclock.rules.explored import UNEXPLORED, Explored
from delveclock.rules.layout import layout_of
from delveclock.rules.moves import encounters, walking
from delveclock.rules.rooms import Level
from delveclock.ui.kit.canvas import ROOT, Canvas
from delveclock.ui.kit.map_figure import map_figure
from keyed import BARROW, between, room
from mapped import SOURCES, delving_in, pictured
from referee import parse


def drawn(dungeon=BARROW, explored=UNEXPLORED, name="figure", **options):
    canvas, level = Canvas(), dungeon.level_of(dungeon.rooms[0])
    canvas.region(f"div#{ROOT}", map_figure(canvas, name, dungeon, explored, level, **options))
    return parse(canvas.whole())


def having(page, *classes):
    return [each for each in page.all() if set(classes) <= set(each.get("class").split())]


def test_a_still_figure_is_one_labelled_image_with_nothing_to_tap():
    page = drawn(here=room(2))
    (image,) = page.all(role="img")
    assert image.label == "Diagram of Barrow. The party is in 2. Hall 2."
    assert not [each for each in page.all() if each.get("data-tap") or each.name == "button"]


def test_visits_the_party_the_choice_and_the_route_are_each_marked():
    way = layout_of(BARROW).way(room(2), between(1, 2))
    marks = {"here": room(2), "chosen": room(1), "route": [way]}
    page = drawn(BARROW, Explored((room(1), room(2))), on_room="look", **marks)
    visited = having(page, "map-room", "visited")
    assert [(e["data-tap"], int(e["data-arg"])) for e in visited] == [
        ("look", room(n)) for n in (1, 2)
    ]
    assert [len(having(page, f"map-{mark}")) for mark in ("party", "choice", "route")] == [1, 1, 1]


def test_a_door_is_drawn_again_when_it_is_found_or_forced_and_when_that_is_undone():
    known = Explored(found=(between(2, 8),), opened=(between(3, 9),))
    pages = [drawn(BARROW, each, on_room="look") for each in (UNEXPLORED, known, UNEXPLORED)]
    assert [len(having(page, "unfound")) for page in pages] == [1, 0, 1]
    assert [len(having(page, "map-hole")) for page in pages] == [1, 0, 1]


def test_one_name_draws_a_smaller_dungeon_with_nothing_left_of_a_larger():
    for size in (40, 3, 70):
        assert len(having(drawn(pictured(size), on_room="look"), "map-room")) == size


def test_a_key_a_name_and_a_levels_name_stay_text():
    rooms = (
        replace(BARROW.rooms[0], key="<b>", name="<!--app-->"),
        replace(BARROW.rooms[1], level=2),
    )
    levels = Level(1, '"><i>'), Level(2, "<i>")
    page = drawn(
        replace(BARROW, rooms=rooms, exits=BARROW.exits[:1], levels=levels), on_room="look"
    )
    assert not page.all("b", "i")
    assert {"<b>", "<!--app-->", "<i>: 2"} <= {each.text for each in page.all("text")}


@pytest.mark.parametrize("source", SOURCES)
def test_a_move_among_300_rooms_sends_only_a_little_of_the_map(source):
    referee = delving_in(SOURCES[source](300))
    rooms, sizes = referee.session.dungeon.rooms, []
    for next_room in rooms[1:40]:
        scene = referee.session.scene
        if scene.encounter:
            referee.play(encounters.end_encounter())
        if ways := scene.dungeon.exits and scene.layout.ways(scene.room.id):
            referee.play(
                walking.go(min(ways, key=lambda w: w.to in scene.explored.been_to).exit.id)
            )
        else:
            referee.play(walking.go_from(next_room.id, scene.room.id))
        assert referee.session.scene.room != scene.room
        sizes.append(sum(len(html) for html in referee.frame.regions.values() if "map-" in html))
    assert 0 < min(sizes) <= max(sizes) < 20_000 < len(referee.app.page()) / 3


def test_pins_that_came_without_their_picture_ask_for_it_but_not_if_it_was_removed():
    sent = pictured(4)
    received = drawn(with_only_pictures(sent), on_room="look")
    assert "Add it again" in having(received, "picture-missing", "surely")[0].text
    removed = drawn(without_picture(sent, sent.levels[0].id), on_room="look")
    assert not having(removed, "picture-missing")


def test_a_shut_portcullis_is_drawn_as_bars():
    page = drawn(replace(BARROW, exits=(replace(BARROW.exits[0], door="stuck", look="bars"),)))
    assert having(page, "map-bars")
    assert not having(page, "map-leaf")

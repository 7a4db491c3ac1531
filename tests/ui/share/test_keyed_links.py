"""Rooms, covers and pictures in links."""

from dataclasses import replace
from pathlib import Path

from delveclock.formats.dungeon_document import Edit
from delveclock.formats.link import Shared, make_link, read_link
from delveclock.rules.game import wear_of
from delveclock.rules.ids import with_ids
from delveclock.rules.rooms import Level, Room
from delveclock.storage.editing import change_dungeon
from delveclock.ui.kit.taps import Tap
from frozen_keyed import EXPLORED, ICEHOUSE, SUMP, in_the_icehouse
from keyed import maze
from link_samples import BASE
from referee import Referee

SECOND = replace(ICEHOUSE, notes="Second printing")


def follow(referee, dungeon, game=None):
    referee.send(Tap("host.address", value=make_link(dungeon, BASE, game)))
    return referee


def owning(dungeon):
    referee = Referee()
    referee.session.library.add_dungeon(dungeon, "mine")
    referee.tap("Dungeons")
    return referee


def pinned(dungeon, pin, picture):
    levels = (replace(dungeon.levels[0], picture=picture), *dungeon.levels[1:])
    rooms = (replace(dungeon.rooms[0], pin=pin), *dungeon.rooms[1:])
    return replace(dungeon, levels=levels, rooms=rooms)


def updated(mine, sent):
    follow(referee := owning(mine), sent).tap("Update mine")
    return referee.session.library.dungeon("mine")


def test_a_frozen_keyed_link_still_opens():
    link = (Path(__file__).parents[2] / "frozen" / "link-2-keyed.txt").read_text()
    assert read_link(link) == Shared(ICEHOUSE, in_the_icehouse())


def test_ids_cost_a_link_next_to_nothing_however_large_they_are():
    small, large = (with_ids(maze(300), range(first, first + 999)) for first in (2**32, 2**52))
    assert len(make_link(large, "")) < len(make_link(small, "")) + 10 < 25 * 300


def test_the_preview_has_the_cover_and_counts_rooms_but_names_none():
    text = follow(Referee(), ICEHOUSE).page.all("dialog")[0].text
    for said in ("By A. Carter", "Cold, and getting colder.", "Licence: CC0", "3 rooms"):
        assert said in text
    assert "Sump" not in text


def test_a_game_arrives_in_its_room_with_all_that_it_remembers_and_pins_but_no_picture():
    referee = follow(Referee(), ICEHOUSE, in_the_icehouse())
    assert "but not the picture" in referee.page.text
    referee.tap("Continue this game")
    session = referee.reload().session
    assert (session.game.delve.room, wear_of(session.game).explored) == (SUMP, EXPLORED)
    assert (session.dungeon.rooms, session.dungeon.levels[0].picture) == (ICEHOUSE.rooms, "")
    assert "You already have this dungeon" in follow(referee, ICEHOUSE).page.text


def test_the_share_sheet_says_that_a_picture_stays_behind():
    for dungeon, said in ((ICEHOUSE, True), (maze(3), False)):
        (referee := owning(dungeon)).tap(f"Share {dungeon.name}")
        assert ("but not its picture" in referee.page.text) == said


def test_an_update_on_the_same_picture_brings_its_pins():
    assert updated(ICEHOUSE, sent := pinned(SECOND, (7, 7), "c0ffee")) == sent


def test_an_update_leaves_this_devices_own_picture_and_the_pins_on_it():
    assert updated(pinned(ICEHOUSE, (7, 7), "beef"), SECOND) == pinned(SECOND, (7, 7), "beef")


def test_a_picture_added_to_a_dungeon_with_no_levels_outlasts_an_update():
    sent, level = replace(maze(3), identity=2**33), Level(2**34, "", "beef", (9, 9))
    mine = pinned(replace(sent, levels=(level,)), (7, 7), "beef")
    assert updated(mine, replace(sent, notes="New")) == replace(mine, notes="New")


def test_an_update_names_the_rooms_that_the_referee_added_and_would_lose():
    referee = owning(ICEHOUSE)
    added = replace(ICEHOUSE, rooms=(*ICEHOUSE.rooms, Room(1, "9", "Smokehouse")))
    change_dungeon(referee.session.library, "mine", added, Edit("Add a room"))
    assert "that go: “9. Smokehouse”." in follow(referee, SECOND).page.text

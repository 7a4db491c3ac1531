"""The picture's page, and which pictures the page is told to keep."""

import json
from dataclasses import replace

import pytest

from delveclock.formats.dungeon_document import Edit
from delveclock.rules.rooms import Level, Room
from delveclock.storage import keys
from delveclock.storage.editing import change_dungeon
from delveclock.storage.library import Library
from delveclock.storage.pictures import pictures_to_keep
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from referee import Referee
from storage.stores import Blocked
from tabletop import CRYPT

TOMB = replace(CRYPT, rooms=tuple(Room(1000 + n, str(n), f"Hall {n}") for n in (1, 2, 3)))


def opened(dungeon=TOMB, store=None):
    referee = Referee(store)
    referee.session.library.add_dungeon(dungeon, "tomb")
    return referee.go(places.PICTURE, "tomb 0")


def give(referee, name="abc1", size="800 500"):
    picker = next(each for each in referee.page.all("input") if each.get("data-picture-file"))
    fields = {"picture": name, "size": size, "kept": "1"}
    referee.send(Tap(picker["data-picture-file"], picker["data-arg"], "map.png", fields))
    return referee


def touch(referee, *points):
    for point in points:
        (sheet,) = (each for each in referee.page.all("svg") if each.get("data-point"))
        referee.send(Tap(sheet["data-point"], value=point))
    return referee


def pins_of(referee):
    return {room.key: room.pin for room in Library(referee.store).dungeon("tomb").rooms}


def prompt(referee):
    return referee.page.all(id="pin-prompt")[0].text


def kept_at_start(referee):
    frame = referee.send(Tap("host.device", value=json.dumps({"pictures": ["abc1"]})))
    return [order["named"] for order in frame.orders if order["do"] == "clear_pictures"]


def test_taps_pin_the_key_in_order_and_then_add_rooms():
    referee = touch(give(opened()), "1 1")
    referee.tap("Skip")
    referee = touch(touch(referee, "3 3").reload(), "4 4", "900 900")
    assert pins_of(referee) == {"1": (1, 1), "2": (), "3": (3, 3), "4": (4, 4), "5": (799, 499)}
    referee.fill("Room", "2. Hall 2 (no pin)")
    assert "Room 6" in prompt(touch(referee, "2 2"))
    referee.fill("Room", "1. Hall 1")
    assert pins_of(touch(referee, "9 9"))["1"] == (9, 9)


def test_undo_goes_back_a_pin_at_a_time_and_stays_on_the_page():
    referee = touch(give(opened()), "1 1", "2 2", "3 3", "4 4")
    for asked in ("Room 4", "Hall 3", "Hall 2", "Hall 1"):
        referee.tap("Undo")
        assert asked in prompt(referee)
    referee.tap("Undo")
    assert referee.find("Choose a picture", "label")
    assert not Library(referee.store).dungeon("tomb").levels
    for asked in ("Hall 1", "Hall 2"):
        referee.tap("Redo")
        assert asked in prompt(referee)


def test_undo_of_another_kind_of_edit_shows_it_in_the_editor():
    library = (referee := opened()).session.library
    change_dungeon(library, "tomb", replace(library.dungeon("tomb"), notes="Damp"), Edit("Notes"))
    referee.go(places.PICTURE, "tomb 0").tap("Undo")
    assert referee.session.place.screen == places.EDITOR
    assert not library.dungeon("tomb").notes


def test_a_run_of_nudges_is_one_step_even_if_it_passes_its_start():
    referee = touch(give(opened()), "80 50")
    referee.tap("Previous")
    for way in ("right", "left", "down", "down"):
        referee.tap(f"Nudge {way}")
    assert pins_of(referee)["1"] == (80, 60)
    referee.tap("Undo")
    assert pins_of(referee)["1"] == (80, 50)


@pytest.mark.parametrize(("across", "why"), [("101", "100"), ("", "whole number")])
def test_a_place_that_is_off_the_picture_is_refused(across, why):
    referee = give(opened())
    referee.fill("Across", across)
    referee.fill("Down", "50")
    referee.tap("Place the pin")
    assert why in referee.message
    assert not any(pins_of(referee).values())


def test_each_level_has_its_own_picture_and_rooms():
    rooms = (*TOMB.rooms, Room(1004, "4", level=902))
    referee = opened(replace(TOMB, levels=(Level(901), Level(902, "Deeps")), rooms=rooms))
    referee.fill("Level", "Deeps")
    assert pins_of(touch(give(referee), "4 4", "5 5")) == dict.fromkeys("123", ()) | {
        "4": (4, 4),
        "5": (5, 5),
    }
    assert [level.picture for level in Library(referee.store).dungeon("tomb").levels] == [
        "",
        "abc1",
    ]


def test_what_undo_or_redo_could_bring_back_is_kept_though_their_names_overlap():
    referee = give(give(give(opened(), "abc1"), "abd1"), "abe1")
    referee.tap("Undo")
    assert kept_at_start(referee.reload()) == ["abc1 abd1 abe1"]
    referee.tap("Remove the picture")
    assert kept_at_start(referee.reload()) == ["abc1 abd1"]
    library = referee.session.library
    change_dungeon(library, "sample", replace(library.dungeon("sample"), notes="x"), Edit("Notes"))
    assert kept_at_start(referee) == ["abc1 abd1"]  # this tab still has those steps
    assert kept_at_start(referee.reload()) == [""]


def test_the_bin_keeps_its_pictures():
    library = Library({})
    library.add_dungeon(replace(TOMB, levels=(Level(901, "", "abc1", (1, 1)),)), "tomb")
    library.delete(keys.DUNGEON + "tomb")
    assert pictures_to_keep(library) == {"abc1"}
    library.delete_for_good(keys.DUNGEON + "tomb")
    assert pictures_to_keep(library) == set()


def test_nothing_is_cleared_while_a_dungeon_cannot_be_read():
    assert kept_at_start(Referee(opened().store | {keys.DUNGEON + "tomb": '{"v":9}'})) == []
    assert kept_at_start(Referee(Blocked(), first_visit=True)) == []

"""What a party remembers of rooms survives a file that was edited by hand, or is reported."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given

from delveclock.authoring.revise import revise
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.intake import read_dungeon
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import FIRST_ID, ids_of, numbered, with_ids
from delveclock.rules.rooms import Room
from delveclock.rules.validator import check_dungeon
from delveclock.views.revision import change_lines, loss_lines, loss_message
from frozen_keyed import GATE, ICEHOUSE, OFFICE, SUMP, in_the_icehouse
from keyed import BARROW
from strategies import keyed_dungeons

_FRESH = count(2**45, 2**24)


def revised(old, new):
    return revise(old, new, lambda _: next(_FRESH), "here", [in_the_icehouse("here")])


def by_hand(dungeon, *changes):
    text = write_dungeon(dungeon)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return revised(dungeon, read_dungeon(text))


def keyed(*rooms):
    return numbered(Dungeon(rooms=tuple(Room(n, *room) for n, room in enumerate(rooms, 1))))


def fates(old, new):
    """The key that each old room now has."""
    keys = {room.id: room.key for room in revised(old, new).after.rooms}
    return [keys.get(room.id) for room in old.rooms]


@pytest.mark.parametrize(
    "dungeon", [ICEHOUSE, with_ids(BARROW, count(FIRST_ID))], ids=["ice", "barrow"]
)
def test_every_part_is_found_again_with_no_ids_and_in_another_order(dungeon):
    sent = with_ids(dungeon, count(2**40))
    after = revised(dungeon, replace(sent, rooms=sent.rooms[::-1], exits=sent.exits[::-1])).after
    assert (after.rooms, after.exits) == (dungeon.rooms[::-1], dungeon.exits[::-1])


@pytest.mark.parametrize(
    "change",
    [
        ("Frost furs", "Rime furs"),
        ("Level: Yard", "Level: Yard\n\nIt is cobbled."),
        ("Pit", "Depths"),
        ("Frost moth", "Rime moth"),
        ("north, locked door", "west, stuck door"),
        ("2. Office", "2. Counting house"),
    ],
    ids=lambda change: change[0],
)
def test_a_rewording_keeps_every_id(change):
    assert ids_of(by_hand(ICEHOUSE, change, ("Silver tongs", "Silver ice tongs")).after) == ids_of(
        ICEHOUSE
    )


def test_rooms_are_followed_through_a_renumbering():
    old = keyed(("1", "Hall"), ("2", "", "", "Bones in heaps"), ("3", "Well"), ("4",))
    new = keyed(
        ("1", "Porch"), ("2", "Hall"), ("3", "", "", "Old bones in heaps"), ("4",), ("5", "Well")
    )
    assert fates(old, new) == ["2", "3", "5", None]


def test_a_key_is_enough_while_no_key_has_changed():
    old = keyed(("1", "Hall"), ("2",))
    assert fates(old, keyed(("2", "Larder", "", "Hams"), ("1", "Hall"))) == ["1", "2"]


def test_rooms_that_cannot_be_told_apart_are_not_matched_by_position():
    old = keyed(("", "Cell"), ("", "Cell"))
    assert fates(old, keyed(("", "Cell"), ("", "Cell"), ("", "Cell"))) == [None, None]


@given(keyed_dungeons(), keyed_dungeons())
def test_revising_a_key_changes_nothing_but_ids(old, new):
    after = check_dungeon(revised(old, with_ids(new, count(2**42))).after)
    assert with_ids(after, count(1)) == with_ids(new, count(1))


def without(*room_ids):
    return replace(ICEHOUSE, rooms=tuple(r for r in ICEHOUSE.rooms if r.id not in room_ids))


@pytest.mark.parametrize(
    ("new", "line"),
    [
        (without(SUMP), "was in “1. Sump”. That room is gone, so they are in “2. Office”."),
        (without(OFFICE), "Gone, with your note on it for “Carters”: “2. Office”."),
        (without(GATE), "a way that “Carters” added, from “3. Shed”."),
        (without(GATE), "Gone, though “Carters” has been there: “1. Gate”."),
        (replace(ICEHOUSE, exits=ICEHOUSE.exits[2:]), "or forced it: a way out of “1. Gate”."),
        (replace(ICEHOUSE, creatures=()), "those that “Carters” slew: “Frost moth”."),
    ],
    ids=["room", "note", "added way", "visit", "door", "slain"],
)
def test_what_a_party_would_lose_is_told(new, line):
    assert any(each.endswith(line) for each in loss_lines(revised(ICEHOUSE, new).losses))


def test_an_edit_that_takes_nothing_away_loses_nothing():
    rooms = (replace(ICEHOUSE.rooms[0], name="Wicket"), *ICEHOUSE.rooms[1:])
    assert revised(ICEHOUSE, replace(ICEHOUSE, rooms=rooms)).losses == ()


def test_several_losses_make_one_short_message():
    message = loss_message(revised(ICEHOUSE, without(GATE, OFFICE)).losses)
    assert message == "With it went 1 added way, 1 room note, 1 visited room."


def test_changes_to_the_key_are_told_and_so_is_a_guess():
    revision = by_hand(ICEHOUSE, ("2. Office", "2. Den"), ("  - south, outside\n", ""), ("CC0", ""))
    assert change_lines(revision) == [
        "Rooms: 1 changed.",
        "Rewritten: “2. Den”.",
        "Exits: 1 removed.",
        "The cover changes.",
    ]
    assert loss_lines(revision.losses)[0].startswith("“2. Den” is taken to be “2. Office”")


@pytest.mark.parametrize(("value", "is_found"), [(1000, True), (70, False)])
def test_a_pile_with_a_new_name_is_known_by_its_room_and_its_value(value, is_found):
    old = with_ids(BARROW, count(FIRST_ID))
    sent = with_ids(old, count(2**40))
    urn, chest = sent.piles
    sent = replace(sent, piles=(replace(urn, name="Grave goods", value=value), chest))
    assert (revised(old, sent).after.piles[0].id == old.piles[0].id) == is_found

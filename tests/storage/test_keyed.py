"""Keyed dungeons in storage: deflated, and costing only what changes."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign import keyed_campaign, written_out
from delveclock.formats import dungeon_document
from delveclock.formats.dungeon_document import Edit, read_kept, read_summary
from delveclock.formats.save import new_save, read_save, write_save
from delveclock.formats.steps import write_parts
from delveclock.rules.dice import RandomDice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError
from delveclock.rules.explored import Explored
from delveclock.rules.game import Game
from delveclock.rules.memo import each_once
from delveclock.rules.moves import remembering, trips, walking
from delveclock.rules.play import play
from delveclock.rules.wear import Wear
from delveclock.storage import keys
from delveclock.storage.editing import change_dungeon, step_dungeon
from delveclock.storage.history import pointed_at, record_move, step_game
from delveclock.storage.library import Library
from delveclock.storage.restoring import restore_backup
from frozen_keyed import ICEHOUSE, in_the_icehouse
from keyed import maze
from storage.stores import size
from strategies import keyed_dungeons

KEY = keys.DUNGEON + "here"


def holding(dungeon):
    library = Library(store := {})
    library.add_dungeon(dungeon, "here")
    library.documents.flush()
    return library, store


def undeflated(raw):
    parts = write_parts(read_kept(raw).parts)
    return f'{{"v":2,"unsure":false,"rank":0,"dungeon":{parts}}}'


def test_a_frozen_keyed_save_still_opens():
    frozen = Path(__file__).parents[1] / "frozen" / "save-2-keyed.json"
    library = Library(json.loads(frozen.read_bytes()))
    assert (library.dungeon("ice"), library.in_play()[1].game) == (ICEHOUSE, in_the_icehouse("ice"))


def test_the_long_campaign_with_twenty_keyed_dungeons_fits_in_two_million_characters():
    store = keyed_campaign()
    assert sum(each.rooms == 100 for each in Library(store).dungeons().values()) == 20
    assert size(store) < 2_000_000


@given(keyed_dungeons())
def test_any_dungeon_comes_back_from_storage(dungeon):
    assert Library(holding(dungeon)[1]).dungeon("here") == dungeon


def test_deflated_or_not_it_is_the_same_dungeon_to_a_list_and_to_a_restore():
    library, store = holding(ICEHOUSE)
    plain = undeflated(store[KEY])
    assert len(store[KEY]) < len(plain)
    assert read_kept(plain) == read_kept(store[KEY])
    assert read_summary(plain) == read_summary(store[KEY])
    assert (read_summary(plain).rooms, read_summary(plain).pictures) == (3, ("c0ffee",))
    assert restore_backup(library, Library({KEY: plain}).backup().encode()).dungeons == 0


def test_listing_inflates_nothing(monkeypatch):
    _, store = holding(maze(50))
    monkeypatch.delattr(dungeon_document, "unpacked")
    assert Library(store).dungeons()["here"].rooms == 50


@pytest.mark.parametrize("blocks", [[], ["eJ"], ["é"], [7], "x"])
def test_a_damaged_block_is_a_problem_and_is_kept(blocks):
    document = json.loads(holding(ICEHOUSE)[1][KEY])
    document["dungeon"]["packed"] = blocks
    library = Library({KEY: json.dumps(document)})
    assert (library.dungeon("here"), list(library.documents.problems)) == (None, [KEY])


def test_a_document_cannot_swell_without_end():
    document = json.loads(holding(Dungeon(notes="x" * 900_000))[1][KEY])
    document["dungeon"]["packed"] *= 1_000
    with pytest.raises(FormatError, match="damaged"):
        read_kept(json.dumps(document))


def test_an_edit_to_one_room_rewrites_one_block_and_can_be_undone():
    library, store = holding(written_out(400, 200))
    old, before = library.dungeon("here"), json.loads(store[KEY])["dungeon"]["packed"]
    rooms = (*old.rooms[:200], replace(old.rooms[200], text="Swept."), *old.rooms[201:])
    change_dungeon(library, "here", replace(old, rooms=rooms), Edit("Text"))
    library.documents.flush()
    after = json.loads(store[KEY])["dungeon"]["packed"]
    assert (len(set(after) - set(before)), len(after) > 4) == (1, True)
    reloaded = Library(store)
    assert reloaded.dungeon("here").rooms == rooms
    step_dungeon(reloaded, "here", back=True)
    assert reloaded.dungeon("here") == old


@given(st.lists(st.lists(st.integers(0, 3), max_size=6)))
def test_each_once_is_map_whatever_came_before(lists):
    doubled = each_once(lambda n: 2 * n)
    assert [doubled(each) for each in lists] == [[2 * n for n in each] for each in lists]


def test_each_once_works_out_only_what_is_new():
    mapped = each_once((seen := []).append)
    mapped("abcde")
    mapped("abXYde")
    assert "".join(seen) == "abcdeXY"


def test_a_step_of_undo_does_not_grow_with_what_has_been_explored():
    dungeon, dice = replace(maze(302), exits=(), zones=(), tables=()), RandomDice(1)
    *seen, new, _ = (room.id for room in dungeon.rooms)
    game = Game("", "here", wear={"here": Wear(explored=Explored(*[tuple(seen)] * 4))})
    saves = [new_save(play(game, dungeon, trips.enter(), dice)[0])]
    for move in (walking.go_from(new, seen[0]), remembering.mark_room(new, "shown")):
        saves.append(record_move(saves[-1], *play(saves[-1].game, dungeon, move, dice)))
    save = read_save(write_save(saves[-1]))
    assert save.game == saves[-1].game
    assert max(map(len, save.history.undo)) < 400
    assert step_game(step_game(save, back=True), back=True).game == saves[0].game


def test_what_was_explored_follows_a_dungeon_to_a_new_id():
    moved = pointed_at(new_save(in_the_icehouse("ice")), {"ice": "ice-2"})
    assert moved.game == in_the_icehouse("ice-2")


def test_a_list_of_rooms_for_a_dungeon_with_no_wear_is_refused():
    raw = write_save(new_save(in_the_icehouse("ice")))
    with pytest.raises(FormatError, match="out of place"):
        read_save(raw.replace("wear.visited/ice", "wear.visited/other"))

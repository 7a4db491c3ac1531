"""Who gets the keyed sample, and what a first visit's things give way to."""

import json
from dataclasses import replace

import pytest

import roomless
from delveclock.content.sample import NAME_BESIDE_THE_OLD, SAMPLE
from delveclock.formats.link.codec import make_link
from delveclock.rules.game import Game
from delveclock.storage import keys
from delveclock.storage.library import SAMPLE_DUNGEON, Library
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from link_samples import BASE, MANOR
from referee import Referee
from storage.observing import frozen
from storage.stores import Cramped, Watched, alerts, note, notes, restore

GIFT = replace(SAMPLE, name=NAME_BESIDE_THE_OLD)
KEY = keys.DUNGEON + SAMPLE_DUNGEON
BOTH = [SAMPLE.name, GIFT.name]


def dungeons(referee):
    return [each.name for each in Library(referee.store).dungeons().values()]


def games(referee):
    return [save.game.name for save in Library(referee.store).saves().values()]


def played(*, keyed, edited=False):
    referee = Referee(first_visit=keyed)
    if edited:
        referee.go(places.EDITOR, referee.session.game.dungeon).fill("Notes", "Mine now")
    referee.go(places.TABLE).tap("Enter the dungeon")
    referee.tap("Search", 2)
    return referee


def before_rooms(*, edited=False):
    """What the version before left in storage."""
    store = played(keyed=False, edited=edited).store
    settings = json.loads(store[keys.SETTINGS])
    del settings["settings"]["sample_offered"]
    return store | {keys.SETTINGS: json.dumps(settings)}


def backup(referee):
    return referee.session.library.backup()


def follow(referee, dungeon, game=None):
    referee.send(Tap("host.address", value=make_link(dungeon, BASE, game)))
    return referee


def bring_over(there):
    here, game = Referee(first_visit=True), there.session.game
    follow(here, there.session.stored_dungeon(game.dungeon), game).tap("Continue this game")
    return here


def test_a_first_visit_has_the_keyed_sample_alone_and_nothing_to_back_up():
    referee = Referee(first_visit=True).reload()
    assert (dungeons(referee), referee.message) == ([SAMPLE.name], "")
    assert referee.session.stored_dungeon(referee.session.game.dungeon) == SAMPLE
    assert referee.session.settings.written == 0


@pytest.mark.parametrize("edited", [False, True])
def test_the_new_sample_comes_beside_the_old_once_and_touches_nothing(edited):
    before = before_rooms(edited=edited)
    referee = Referee(dict(before))
    assert "whole adventure" in referee.message
    assert (dungeons(referee), referee.session.stored_dungeon(SAMPLE_DUNGEON)) == (BOTH, GIFT)
    changed = {key for key, raw in referee.store.items() if before.get(key) != raw}
    assert changed == {KEY, keys.SETTINGS, keys.REVISION}
    assert referee.session.settings == replace(Library(before).settings, sample_offered=True)
    after = dict(referee.store)
    assert (referee.reload().message, referee.store) == ("", after)


def test_a_save_of_format_1_is_given_it():
    library = Library(Referee(frozen("save-1-rich")).store)
    assert library.dungeon(SAMPLE_DUNGEON).rooms == SAMPLE.rooms
    assert library.in_play()[1].game.dungeon != SAMPLE_DUNGEON


def test_whoever_threw_the_old_one_away_is_left_alone():
    library = Library(store := before_rooms())
    library.add_dungeon(MANOR)
    library.delete(keys.DUNGEON + "sample")
    library.documents.flush()
    assert dungeons(Referee(store)) == [MANOR.name]


def test_once_deleted_it_comes_back_only_when_asked_for():
    referee = Referee(before_rooms())
    referee.send(Tap("library.housekeeping.delete", KEY))
    assert dungeons(referee.reload()) == [SAMPLE.name]
    referee.send(Tap("kit.safekeeping.discard", KEY))
    restore(referee, Library(before_rooms()).backup())
    assert dungeons(referee.reload()) == [SAMPLE.name]
    referee.go(places.LIBRARY).tap("Add the sample")
    assert dungeons(referee) == BOTH
    assert "Add the sample" not in referee.page.text


def test_a_second_tab_or_a_crash_at_any_write_leaves_one():
    store = Referee(Watched(before_rooms())).store
    assert len(store.states) > 2
    for state in store.states:
        assert dungeons(Referee(state)) == BOTH


@pytest.mark.parametrize("room", [0, 5_000, 45_000])
def test_in_tight_storage_it_waits_quietly_and_takes_no_drafts_room(room):
    library = Library(store := Cramped(before_rooms()))
    library.drafts.change({"box|": "x" * 60_000})
    library.documents.flush()
    before = dict(store.leave(room))
    referee = Referee(store)
    assert (store, alerts(referee), referee.message) == (before, "", "")
    store.leave(1_000_000)
    assert dungeons(referee.reload()) == BOTH


@pytest.mark.parametrize("is_fresh", [False, True], ids=["upgraded", "fresh"])
@pytest.mark.parametrize("was_given", [False, True], ids=["old backup", "new backup"])
def test_a_restore_leaves_one_of_each_under_the_same_names_as_anywhere(is_fresh, was_given):
    old = before_rooms()
    text = backup(Referee(dict(old))) if was_given else Library(old).backup()
    here = Referee(first_visit=True) if is_fresh else Referee(old)
    restore(here, text)
    assert restore(here, text) == "Everything in that backup is already here."
    assert (dungeons(here.reload()), games(here)) == (BOTH, ["The party"])
    assert (here.session.dungeon.name, here.session.dungeon.rooms) == (SAMPLE.name, ())


@pytest.mark.parametrize(
    "link", [frozen("links-1")["sample"], make_link(roomless.SAMPLE, BASE)], ids=["1", "2"]
)
@pytest.mark.parametrize("start", [lambda: Referee(first_visit=True), lambda: played(keyed=True)])
def test_a_link_to_the_old_sample_opens_beside_the_new(link, start):
    referee = start()
    referee.send(Tap("host.address", value=link))
    referee.tap("Add to my dungeons")
    assert (dungeons(referee), referee.session.stored_dungeon(SAMPLE_DUNGEON)) == (BOTH, GIFT)


@pytest.mark.parametrize("edited", [False, True])
@pytest.mark.parametrize("keyed", [False, True])
def test_a_fresh_install_takes_a_games_link_and_then_its_backup_with_nothing_twice(keyed, edited):
    there = played(keyed=keyed, edited=edited)
    here, expected = bring_over(there), ([SAMPLE.name] if keyed else BOTH, ["The party"])
    assert (dungeons(here), games(here)) == expected
    assert (here.meter, here.session.dungeon) == (18, there.session.dungeon)
    assert restore(here, backup(there)) == "Added 1 game from the backup."
    assert (dungeons(here), games(here), here.session.save.log_length) == (*expected, 2)
    assert restore(here, backup(there)) == "Everything in that backup is already here."


def test_a_later_backup_says_that_play_has_moved_to_its_game():
    here = bring_over(there := played(keyed=True, edited=True))
    there.tap("Search", 3)
    said = restore(here, backup(there))
    assert said == "Added 1 game from the backup. “The party (restored)” is now in play."
    assert (dungeons(here), here.meter) == ([SAMPLE.name], 15)
    assert restore(here, backup(there)) == "Everything in that backup is already here."


def test_a_game_played_on_from_a_link_is_not_lost_to_the_backup():
    here = bring_over(there := played(keyed=True))
    note(here, "since")
    assert restore(here, backup(there)) == "Added 1 game from the backup."
    assert (games(here), notes(here.store)) == (["The party", "The party (restored)"], ["since"])


def test_the_backup_of_a_game_from_a_link_replaces_a_first_visits_game_too():
    there, here = bring_over(played(keyed=True)), Referee(first_visit=True)
    restore(here, backup(there))
    assert (games(here), here.meter) == (["The party"], 18)


def test_a_link_to_another_dungeon_takes_the_place_of_the_game_and_not_of_the_sample():
    here = follow(Referee(first_visit=True), MANOR, Game("The party", "theirs"))
    here.tap("Continue this game")
    assert (dungeons(here), games(here)) == ([MANOR.name, SAMPLE.name], ["The party"])
    assert here.session.stored_dungeon(SAMPLE_DUNGEON) == SAMPLE


@pytest.mark.parametrize("edited", [False, True], ids=["played", "edited"])
def test_a_sample_that_has_been_touched_is_the_referees_own(edited):
    here = Referee(first_visit=True) if edited else played(keyed=True)
    if edited:
        here.go(places.EDITOR, SAMPLE_DUNGEON).fill("Notes", "Mine now")
    follow(here, replace(SAMPLE, notes="Theirs")).tap("Keep both")
    assert dungeons(here) == [SAMPLE.name, f"{SAMPLE.name} 2"]

"""Nothing that happens in the middle of a migration loses any of the save."""

import json
from functools import cache

import pytest

from delveclock.storage import keys
from delveclock.storage.library import Library
from delveclock.storage.upgrade import upgrade
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from referee import Referee
from storage.observing import frozen
from storage.stores import Cramped, Watched, alerts, note, notes, whole_log

OLD = frozen("save-1-rich")
IN_PLAY, APIARY = "game:285b97b7a3", "dungeon:7bd5d47ec2"
LARGEST = max(len(key) + len(raw) for key, raw in OLD.items())


def migrate(store):
    documents = Library(store).documents
    upgrade(documents)
    documents.flush()
    return store


@cache
def undisturbed():
    return migrate(Watched(OLD))


@cache
def started():
    """The first start after it also hands out the keyed sample."""
    return Referee(dict(undisturbed())).store


def but(store, *names):
    left_out = {keys.REVISION, *(keys.PREFIX + name for name in names)}
    return {key: raw for key, raw in store.items() if key not in left_out}


def backed_up(referee):
    referee.send(Tap("kit.safekeeping.download_backup"))
    return json.loads(referee.downloaded())["documents"]


def test_all_that_is_left_under_the_old_keys_is_a_call_to_update():
    left = {key: raw for key, raw in undisturbed().items() if key.startswith(keys.OLD)}
    assert left == {keys.OLD_SETTINGS: keys.MOVED}
    assert Referee(Watched(started())).store.states == []


def test_any_number_of_crashes_between_writes_ends_in_the_very_same_documents():
    """Each restart ends right, and a crash in it leaves only what a first crash could."""
    crashed = [but(state) for state in undisturbed().states]
    assert len(crashed) > 2 * len(OLD)
    for state in crashed:
        store = migrate(Watched(state))
        assert but(store) == but(undisturbed())
        assert all(but(again) in crashed for again in store.states)


@pytest.mark.parametrize("spare", [0, 3_000, 8_000, 11_000, 14_000])
def test_with_storage_too_full_play_goes_on_and_the_migration_ends_once_there_is_room(spare):
    store = Cramped(OLD).leave(spare)
    referee = Referee(store)
    note(referee, "cramped")
    referee.tap("Dungeons")
    referee.tap("Put back One-shot")
    referee.send(Tap("host.storage"))
    assert "full or blocked" in alerts(referee)
    assert but(migrate(dict(store))) == but(undisturbed())  # had the tab been closed
    backup = backed_up(referee)
    assert notes(dict(backup))[-1] == "cramped"
    whole = {key: raw for key, raw in undisturbed().items() if key.startswith(keys.PREFIX)}
    assert but(backup, IN_PLAY, "settings") == but(whole, IN_PLAY, "settings")
    store.room = float("inf")
    referee.go(places.TABLE)
    assert (alerts(referee), notes(store)[-1]) == ("", "cramped")
    assert not Library(store).saves(binned=True)
    assert but(store, IN_PLAY, "settings") == but(undisturbed(), IN_PLAY, "settings")


def test_room_for_one_document_is_enough():
    assert but(migrate(Cramped(OLD).leave(LARGEST))) == but(undisturbed())


def test_deleting_for_good_makes_the_room_that_a_migration_lacks():
    referee, doomed = Referee(Cramped(OLD).leave(0)), ("dungeon:0a3250c845", "game:first")
    note(referee, "cramped")
    assert "full or blocked" in alerts(referee)
    for name in doomed:
        referee.send(Tap("library.housekeeping.delete", keys.PREFIX + name))
        referee.send(Tap("kit.safekeeping.discard", keys.PREFIX + name))
    assert (alerts(referee), notes(referee.store)[-1]) == ("", "cramped")
    changed = (IN_PLAY, "settings")
    kept = but(undisturbed(), *changed, *doomed, "log:first:0", "log:first:1")
    assert but(referee.store, *changed) == kept


@pytest.mark.parametrize(
    "name", [IN_PLAY, "dungeon:2de5047244", "log:first:0", "drafts", "settings"]
)
@pytest.mark.parametrize(
    "damage",
    [
        lambda raw: raw[:-9],
        lambda raw: "",
        lambda raw: "null",
        lambda raw: "[" * 100_000,
        lambda raw: raw[:-1] + ',"extra":1}',
        lambda raw: json.dumps(dict.fromkeys(json.loads(raw), 1)),
    ],
)
def test_a_damaged_document_is_kept_untouched_and_the_rest_opens(name, damage):
    bad = damage(OLD[keys.SITE + name])
    referee = Referee(OLD | {keys.SITE + name: bad})
    library, sound = referee.session.library, Library(undisturbed())
    note(referee.go(places.LIBRARY), "play goes on")
    referee.tap("Table")
    whole_log(library, "first")
    assert referee.store[keys.PREFIX + name] == backed_up(referee)[keys.PREFIX + name] == bad
    referee.go(places.LIBRARY)
    assert list(library.documents.problems) == [keys.PREFIX + name]
    for game_id in sound.saves().keys() - {name.removeprefix("game:")}:
        assert library.save(game_id).game.name == sound.save(game_id).game.name
        assert library.save(game_id).log_length >= sound.save(game_id).log_length
    assert referee.store[keys.PREFIX + APIARY] == undisturbed()[keys.PREFIX + APIARY]


def test_a_game_that_an_old_tab_starts_afresh_is_added_beside_the_save():
    store = Referee(started() | frozen("old-tab-1")).store
    assert but(started()).items() < store.items()
    library = Library(store)
    (added,) = library.saves().keys() - Library(undisturbed()).saves().keys()
    assert (library.save(added).game.name, len(whole_log(library, added))) == (
        "The party (old tab)",
        4,
    )
    assert library.dungeon(library.save(added).game.dungeon).name.startswith(
        "The Dead Letter Office"
    )


def test_all_that_an_old_tab_adds_has_a_name_of_its_own():
    again = {
        key: raw.replace('"revision":', '"revision":1') for key, raw in frozen("old-tab-1").items()
    }
    store = Watched(migrate(undisturbed() | frozen("old-tab-1")) | again)
    library = Library(migrate(store))
    games = [save.game.name for save in library.saves().values()]
    dungeons = [each.name for each in library.dungeons().values()]
    assert {"The party (old tab)", "The party (old tab) 2"} < set(games)
    assert (len(set(games)), len(set(dungeons))) == (len(games), len(dungeons))
    assert all(but(migrate(dict(crashed))) == but(store) for crashed in store.states)


def test_whatever_an_old_tab_writes_it_replaces_nothing_of_todays():
    referee = Referee(dict(undisturbed()))
    note(referee, "today")
    referee.go(places.EDITOR, "sample").fill("Notes", "today")
    today, stray = but(referee.store), {"delveclock:log:first:0": OLD["delveclock:log:first:1"]}
    for written in (OLD, stray):
        assert today.items() <= Referee(today | written).store.items()


def test_an_old_tab_that_writes_after_a_crash_costs_nothing_of_the_save():
    whole = but(undisturbed()).items()
    # It starts afresh only once it can find no game.
    crashed = [s for s in undisturbed().states if not any("clock:game:" in key for key in s)]
    for state in crashed:
        store = migrate(migrate(state | frozen("old-tab-1")))
        assert whole < store.items()
        assert [key for key in store if key.startswith(keys.OLD)] == [keys.OLD_SETTINGS]


@pytest.mark.parametrize("writes", range(0, 48, 6))
def test_a_tab_that_looks_on_at_another_tabs_migration_writes_nothing_of_what_it_saw(writes):
    store = {}
    onlooker = Referee(store)
    first = Referee(Watched(OLD))
    note(first, "first")
    store.clear()
    store |= first.store.states[writes] | {keys.REVISION: first.store[keys.REVISION]}
    onlooker.send(Tap("host.storage"))
    store.clear()
    store |= first.store
    onlooker.session.library.resume(first.session.game_id)
    note(onlooker, "second")
    assert notes(store)[-2:] == ["first", "second"]
    assert but(store, IN_PLAY) == but(started(), IN_PLAY)


def test_of_two_tabs_that_are_short_of_room_either_can_end_the_migration():
    store = Cramped(OLD).leave(11_000)
    first, second = Referee(store), Referee(store)
    store.room = float("inf")
    note(first, "first")
    note(second, "second")
    assert notes(store)[-2:] == ["first", "second"]
    assert but(store, IN_PLAY) == but(undisturbed(), IN_PLAY)

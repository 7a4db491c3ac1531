"""Another page on the origin clears storage under an open tab."""

from campaign import long_campaign
from delveclock.storage import keys
from delveclock.storage.library import Library
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from referee import Referee
from storage.stores import alerts, note, notes

SAVED_AGAIN = (
    "Something else erased this browser's saves. This tab had a copy, and has saved it again."
)


def started(store=None):
    referee = Referee(store)
    referee.send(Tap("host.device", value="{}"))
    return referee


def hear(referee):
    """As the page does when storage changes."""
    if referee.send(Tap("host.storage")).must_save:
        referee.send(Tap("host.save"))


def documents(store):
    return {key: raw for key, raw in store.items() if key != keys.REVISION}


def test_everything_is_saved_again_even_what_this_tab_never_opened_or_another_wrote():
    idle = started(long_campaign())
    Referee(idle.store).go(places.LIBRARY).tap("New dungeon")
    hear(idle)
    before = documents(idle.store)
    idle.store.clear()
    hear(idle)
    assert documents(idle.store) == before
    assert SAVED_AGAIN in alerts(idle)
    idle.tap("Dismiss")
    assert not alerts(idle)


def test_a_tap_that_finds_storage_erased_goes_to_the_same_game():
    referee = started()
    note(referee, "before")
    referee.store.clear()
    note(referee, "after")
    assert notes(referee.store) == ["before", "after"]


def test_two_tabs_that_both_save_again_make_no_copies():
    first = started()
    note(first, "once")
    second, before = started(first.store), documents(first.store)
    first.store.clear()
    for tab in (first, second):
        tab.send(Tap("host.storage"))
    for tab in (first, second):
        tab.send(Tap("host.save"))
    hear(first)
    assert documents(first.store) == before


def test_a_tab_that_slept_through_it_adds_its_copy_beside_what_came_after():
    asleep = started()
    note(asleep, "old campaign")
    asleep.store.clear()
    note(newcomer := Referee(asleep.store), "new campaign")
    hear(asleep)
    assert SAVED_AGAIN in alerts(asleep)
    note(asleep, "goes on")
    assert notes(asleep.store) == ["old campaign", "goes on"]
    note(newcomer, "too")
    assert notes(asleep.store) == ["new campaign", "too"]


def test_what_another_tab_deleted_for_good_stays_deleted():
    idle = started()
    idle.go(places.LIBRARY).tap("New dungeon")
    other = Referee(idle.store).go(places.LIBRARY)
    for label in ("More for New dungeon", "Delete", "Delete for good", "Delete for good"):
        other.tap(label)
    hear(idle)
    idle.store.clear()
    hear(idle)
    assert list(Library(idle.store).dungeons()) == ["sample"]

"""A dungeon's one history, in storage and in a tab's memory."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.formats.dungeon_document import MOST_STORED_STEPS, Edit
from delveclock.formats.steps import History, take_step, write_step
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import LimitError
from delveclock.storage import keys
from delveclock.storage.editing import MOST_STEPS, change_dungeon, history_of, step_dungeon
from delveclock.storage.library import Library


@pytest.fixture
def store():
    return {}


@pytest.fixture
def library(store):
    library = Library(store)
    for dungeon_id in ("cave", "well"):
        library.add_dungeon(Dungeon(dungeon_id), dungeon_id)
    return library


def note(library, notes, dungeon_id="cave", **how):
    new = replace(library.dungeon(dungeon_id), notes=notes)
    change_dungeon(library, dungeon_id, new, Edit(notes[:9]), **how)
    library.documents.flush()


def undone(library, dungeon_id="cave"):
    """The notes after each step back, as far as the steps go."""
    seen = []
    while history_of(library, dungeon_id).undo:
        step_dungeon(library, dungeon_id, back=True)
        seen.append(library.dungeon(dungeon_id).notes)
    return seen


@given(*[st.dictionaries(st.sampled_from("xy"), st.text("ab🦇", min_size=1))] * 2)
def test_a_step_turns_one_document_into_the_other(parts, wanted):
    assert take_step(parts, write_step(parts, wanted, "0")) == wanted


def test_what_changes_nothing_or_is_refused_is_no_step(library):
    note(library, "")
    with pytest.raises(LimitError):
        note(library, "x" * 1_000_001)
    assert (history_of(library, "cave"), library.dungeon("cave").notes) == (History(), "")


def test_an_amendment_joins_the_last_step_and_may_cancel_it(library):
    note(library, "Damp")
    note(library, "Dark")
    note(library, "Darker", amend=True)
    assert step_dungeon(library, "cave", back=True) == Edit("Dark")
    note(library, "Dry")
    note(library, "Damp", amend=True)
    assert history_of(library, "cave").redo == ()
    assert undone(library) == [""]


def test_the_newest_steps_are_kept(library):
    for number in range(MOST_STEPS + 2):
        note(library, str(number))
    assert undone(library) == [str(number) for number in range(MOST_STEPS, 0, -1)]


def test_only_the_dungeon_last_edited_has_its_steps_stored(library, store):
    note(library, "Damp")
    note(library, "Deep", "well")
    assert (undone(Library(store)), undone(Library(store), "well")) == ([], [""])
    assert undone(library) == [""]


@pytest.mark.parametrize(("length", "stored"), [(25_000, 3), (MOST_STORED_STEPS, 1)])
def test_the_oldest_steps_give_way_in_storage_but_last_in_the_tab(library, store, length, stored):
    texts = ["", *(letter * length for letter in "abc"), "", "Damp"]
    for text in texts:
        note(library, text)
    assert len(store[keys.EDITS]) < MOST_STORED_STEPS + 100
    assert undone(Library(store)) == texts[-2::-1][:stored]
    assert undone(library) == texts[-2::-1]


def test_steps_made_for_another_text_of_the_dungeon_are_no_history(library, store):
    note(library, "Damp")
    store[keys.DUNGEON + "cave"] = store[keys.DUNGEON + "cave"].replace("Damp", "Dry")
    library.documents.follow(surely=True)
    assert undone(library) == undone(Library(store)) == []


@pytest.mark.parametrize("undo", [7, [[]], [[7, ["Notes"]]], [[{}, []]], [[{}, [7]]], [[{}, 7]]])
def test_unreadable_steps_are_no_history(library, store, undo):
    note(library, "Damp")
    store[keys.EDITS] = json.dumps(json.loads(store[keys.EDITS]) | {"undo": undo})
    assert history_of(Library(store), "cave") == History()


@pytest.mark.parametrize("written", ["", "[[", "7", "[]", "[" * 99])
def test_an_unreadable_history_gives_way_to_a_new_one(library, store, written):
    note(library, "Damp")
    store[keys.EDITS] = written
    note(Library(store), "Dark")
    assert undone(Library(store)) == ["Damp"]

"""The editor's Undo and Redo, across reloads and tabs."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.rules.moves import restocking
from delveclock.rules.presets import ALARM_DIE, UNDERCLOCK
from delveclock.rules.procedure import Countdown
from delveclock.rules.table import Row
from delveclock.storage import keys
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.editor.steps import MOST_STORED, checksum, splice_between
from ui.test_editor import CAVE, Author, delving, held, with_rows

HOUSE_RULED = replace(CAVE, procedure=replace(UNDERCLOCK, engine=Countdown(start=30)))


def reopened(author):
    return Author(store=author.store)


def can(author, label):
    return "disabled" not in author.find(label, "button").attributes


@given(st.text("ab🦇"), st.text("ab🦇"))
def test_a_splice_turns_one_text_into_the_other(text, wanted):
    assert splice_between(text, wanted).applied(text) == wanted


def test_undo_and_redo_survive_each_reload():
    author = Author(CAVE, "Beasts")
    author.type("Row 1", " and “mice” 🐁", "Rats")
    author.use("row 2", "Remove")
    seen = []
    for step in ("Undo", "Undo", "Redo", "Redo"):
        author = reopened(author)
        author.tap(step)
        seen.append(author.rows)
    mice = "Rats and “mice” 🐁"
    typed = [mice, "Bats", "Cats"]
    assert seen == [typed, ["Rats", "Bats", "Cats"], typed, [mice, "Cats"]]


def test_two_tabs_share_their_steps():
    first = Author()
    first.fill("Dungeon name", "Grotto")
    second = reopened(first)
    second.fill("Notes", "Theirs")
    second.tap("Undo")
    first.send(Tap("host.storage"))
    first.tap("Redo")
    assert held(first, "Notes") == "Theirs"
    second.send(Tap("host.storage"))
    second.tap("Undo")
    second.tap("Undo")
    assert second.saved == CAVE


def test_a_change_from_outside_the_editor_ends_the_steps():
    author = Author()
    author.fill("Dungeon name", "Grotto")
    author.session.library.put_dungeon("sample", replace(author.saved, notes="Imported"))
    author.edit()
    assert not can(author, "Undo")
    assert not can(reopened(author), "Undo")


def test_only_the_dungeon_last_edited_has_its_steps_stored():
    author = Author()
    author.fill("Dungeon name", "Grotto")
    other = author.session.library.add_dungeon(CAVE)
    author.send(Tap("kit.widgets.go", f"editor.screen.draw {other}"))
    author.fill("Notes", "Damp")
    assert list(author.session.library.drafts) == [f"editor-steps|{other}"]
    author.edit()
    author.tap("Undo")
    assert author.saved == CAVE


@pytest.mark.parametrize(("length", "stored"), [(25_000, 2), (MOST_STORED, 0)])
def test_the_oldest_steps_give_way_in_storage_but_last_in_the_tab(length, stored):
    dungeon = with_rows(*(Row(letter * length) for letter in "abc"), Row("Rats"))
    author = Author(dungeon, "Beasts")
    for _ in range(3):
        author.use("row 1", "Remove")
    assert len(author.store[keys.DRAFTS]) < MOST_STORED + 100
    later = Author(store=dict(author.store))
    for _ in range(stored):
        later.tap("Undo")
    assert not can(later, "Undo")
    for _ in range(3):
        author.tap("Undo")
    assert author.saved == dungeon


def with_steps(written):
    author = Author()
    mark = checksum(author.store[keys.DUNGEON + "sample"])
    author.session.library.drafts = {"editor-steps|sample": f"{mark} {written}"}
    author.session.library.documents.flush()
    return reopened(author)


def one_step(middle='{"v":1,"dungeon":{"name":"Old"}}', view=""):
    step = {"what": "Notes", "splice": {"head": 0, "tail": 0, "middle": middle}, "view": view}
    return json.dumps([[step], []])


@pytest.mark.parametrize(
    "written", ["", "[[", "7", "[]", "[[{}],[]]", "[" * 99, one_step(view=" x - 0 0 0 0 0")]
)
def test_unreadable_steps_are_no_history(written):
    assert not can(with_steps(written), "Undo")


@pytest.mark.parametrize(
    "view", [" 77 - 0 0 0 0 0", " 1 rows-99 9 9 9 9 9", " 0 zones-x 9 9 9 9 9"]
)
def test_a_step_may_lead_to_a_place_that_is_not_there(view):
    author = with_steps(
        one_step(Author().store[keys.DUNGEON + "sample"].replace("Cave", "Old"), view)
    )
    author.tap("Undo")
    assert author.saved.name == "Old"


@pytest.mark.parametrize("middle", ["{", '{"v":1,"dungeon":{"tables":[{"id":1},{"id":1}]}}'])
def test_a_step_to_a_dungeon_that_would_be_refused_is_dropped(middle):
    author = with_steps(one_step(middle))
    author.tap("Undo")
    assert author.saved == CAVE
    assert not can(reopened(author), "Undo")


def test_a_struck_row_is_not_taken_for_its_twin_after_a_reload():
    author = delving()
    author.play(restocking.strike(1, 1))
    author.tap("Beasts")
    author.fill("Row 2", "Cats")
    reopened(author).tap("Undo")
    assert author.stock() == ["Rats", None, "Cats"]


def test_undo_gives_the_clock_back_after_a_reload():
    author = delving()
    game = author.session.game
    author.fill("Procedure", "Alarm Die")
    assert not author.message
    author = reopened(author)
    author.tap("Undo")
    assert author.session.game == game


def test_house_rules_that_a_new_procedure_replaces_can_be_restored():
    author = delving(HOUSE_RULED)
    game = author.session.game
    author.fill("Procedure", "Alarm Die")
    assert "replaces the dungeon’s house rules" in author.message
    author.tap("Restore")
    assert (author.saved, author.session.game) == (HOUSE_RULED, game)


def test_restore_never_takes_back_another_tabs_edit():
    author = Author(HOUSE_RULED)
    author.fill("Procedure", "Alarm Die")
    reopened(author).fill("Notes", "Theirs")
    author.send(Tap("host.storage"))
    author.tap("Restore")
    assert "changed elsewhere" in author.message
    assert (author.saved.notes, author.saved.procedure) == ("Theirs", ALARM_DIE)

from dataclasses import fields, replace

import pytest

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.presets import ALARM_DIE, PRESETS, UNDERCLOCK
from delveclock.rules.procedure import Action, Countdown, EventDie, Face, Procedure
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.house_rules import draft
from delveclock.ui.screens.house_rules import fields as editable
from referee import Referee


def open_editor(referee, dungeon_id=""):
    referee.send(Tap("kit.widgets.go", f"house_rules.screen.draw {dungeon_id}"))
    return referee


@pytest.fixture
def editor():
    return open_editor(Referee())


@pytest.fixture
def delving():
    """The editor, with the clock at 15."""
    referee = Referee()
    referee.tap("Enter the dungeon")
    referee.tap("New room", 5)
    return open_editor(referee)


def status(referee):
    return referee.page.all(id="rules-status")[0].text


def save_and_play(referee):
    referee.tap("Save")
    referee.tap("Table")


@pytest.mark.parametrize(
    ("kind", "shown", "elsewhere"),
    [
        (Procedure, (editable.NAME, *editable.PROCEDURE), {"engine", "actions"}),
        (Countdown, editable.COUNTDOWN, set()),
        (EventDie, editable.EVENT_DIE, {"faces"}),
        (Face, editable.FACE, set()),
        (Action, editable.ACTION, {"id"}),
    ],
)
def test_every_part_of_a_procedure_has_a_field(kind, shown, elsewhere):
    assert {field.name for field in shown} | elsewhere == {field.name for field in fields(kind)}


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_preset_passes_through_the_editor_unchanged(preset):
    assert draft.procedure_from(draft.sheet_of(preset)) == preset


@pytest.mark.parametrize("typed", ["d4, d8", "4 8", "D4;1d8,", " 4,8"])
def test_a_ladder_is_read_as_people_type_it(typed):
    assert editable.numbers(typed, "") == (4, 8)


def test_the_odds_follow_each_keystroke_and_nothing_is_played_until_saved(editor):
    editor.fill("Die ladder", "d8")
    assert status(editor) == "An encounter every 4.87 rooms. Not saved yet."
    assert editor.session.procedure == UNDERCLOCK
    editor.tap("Save")
    assert editor.session.dungeon.procedure.engine == Countdown(ladder=(8,))
    assert status(editor) == "An encounter every 4.87 rooms."


@pytest.mark.parametrize(
    ("label", "typed", "reason"),
    [
        ("Start", "201", "start must be from 4 to 200"),
        ("Start", "-", "“Start” must be a whole number"),
        ("Die ladder", "d6, big", "“Die ladder” must be a list"),
        ("Rolls", "11", "rolls for “New room” must be from 0 to 10"),
        ("Minutes", "ten", "“Minutes” for action 1 must be a whole number"),
    ],
)
def test_refused_rules_show_the_reason_and_outlast_a_reload(editor, label, typed, reason):
    editor.fill("Name", "Mine")
    editor.fill(label, typed)
    editor.tap("Save")
    assert reason in editor.message
    editor = editor.reload()
    assert reason in status(editor)
    assert [editor.find(each, "input").value for each in ("Name", label)] == ["Mine", typed]
    assert editor.session.procedure == UNDERCLOCK


def test_an_option_takes_effect_at_once_and_leaves_the_clock_alone(delving):
    delving.fill("The die explodes", False)
    save_and_play(delving)
    assert delving.meter == 15
    delving.tap("New room", 6)
    assert delving.meter == 9


def test_a_lower_start_pulls_the_clock_down_and_undo_returns_to_the_old_rules(delving):
    delving.fill("Start", 10)
    save_and_play(delving)
    assert delving.meter == 10
    delving.tap("Undo")
    assert (delving.meter, delving.session.procedure) == (15, UNDERCLOCK)


def test_a_full_clock_is_wound_to_a_higher_start():
    referee = Referee()
    referee.tap("Enter the dungeon")
    open_editor(referee).fill("Start", 30)
    save_and_play(referee)
    assert referee.meter == 30


def test_another_engine_starts_afresh(delving):
    delving.fill("Start from", "Alarm Die")
    save_and_play(delving)
    assert (delving.meter, delving.session.procedure) == (4, ALARM_DIE)


def test_rules_chosen_on_the_table_move_to_the_dungeon_and_keep_the_die():
    referee = Referee()
    referee.fill("Procedure", "Alarm Die")
    referee.tap("Enter the dungeon")
    referee.tap("Machine")
    open_editor(referee).fill("A duration puts out", True)
    save_and_play(referee)
    assert referee.session.dungeon.procedure.engine.snuffs_a_light
    assert (referee.meter, referee.session.game.procedure) == (8, None)


def test_another_dungeons_rules_leave_the_game_alone(delving):
    game, other = delving.session.game, delving.session.library.add_dungeon(Dungeon("Other"))
    open_editor(delving, other).fill("Start", 8)
    delving.tap("Save")
    assert delving.session.library.dungeon(other).procedure.engine.start == 8
    assert (delving.session.game, delving.session.procedure) == (game, UNDERCLOCK)


def test_the_referees_own_action_is_a_button_with_its_cost(delving):
    delving.tap("Add an action")
    delving.fill("Button", "Pray", nth=-1)
    delving.fill("Rolls", 2, nth=-1)
    delving.tap("Move action 9 up")
    save_and_play(delving)
    assert delving.session.procedure.actions[-2].label == "Pray"
    delving.tap("Pray", 1, 2)
    assert delving.meter == 12


def test_faces_follow_the_largest_die_and_are_kept_while_it_is_retyped(editor):
    editor.fill("Start from", "Classic")
    editor.fill("Die ladder", "d8")
    editor.fill("Result", "Text only", nth=7)
    assert status(editor) == "Face 8 needs its text."
    editor.fill("Your text", "A bell tolls", nth=7)
    for typed in ("d", "d1", "d10"):
        editor.fill("Die ladder", typed)
    editor.tap("Save")
    assert editor.session.procedure.engine.faces[7:] == (
        Face("text", "A bell tolls"),
        Face(),
        Face(),
    )


@pytest.mark.parametrize(
    "lose_it",
    [
        lambda editor: editor.tap("Discard"),
        lambda editor: editor.tap("Remove action 1"),
        lambda editor: editor.fill("Start from", "Knave"),
    ],
)
def test_what_is_thrown_away_can_be_restored(editor, lose_it):
    editor.fill("Start", 33)
    lose_it(editor)
    editor.tap("Restore")
    editor.tap("Save")
    assert editor.session.procedure == replace(UNDERCLOCK, engine=Countdown(start=33))


def test_the_rules_that_a_save_replaced_can_be_restored(editor):
    editor.fill("Start from", "Knave")
    editor.tap("Save")
    assert "Restore brings back the rules that they replaced: Underclock." in editor.message
    editor.tap("Restore")
    assert "they replaced: Knave" in editor.message
    assert editor.session.procedure == editor.session.dungeon.procedure == UNDERCLOCK


def test_a_draft_can_be_compared_in_full(editor):
    editor.fill("Start", 40)
    editor.tap("Compare in full")
    assert editor.find("Procedure B", "select").value == "Underclock (draft)"


def test_there_is_a_way_back_to_the_dungeons_editor_which_keeps_the_draft(editor):
    assert "Back to the dungeon" not in editor.page.text
    other = editor.session.library.add_dungeon(Dungeon("Other"))
    editor.send(Tap("kit.widgets.go", f"editor.screen.draw {other}"))
    editor.tap("House rules")
    editor.fill("Start", 33)
    editor.tap("Back")
    assert editor.find("Dungeon name", "input").value == "Other"
    editor.tap("House rules")
    assert editor.find("Start", "input").value == "33"

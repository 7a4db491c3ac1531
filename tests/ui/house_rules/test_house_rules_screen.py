from dataclasses import replace

import pytest

from delveclock.rules.action import Face
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.engines.countdown import Countdown
from delveclock.rules.presets import ALARM_DIE, KNAVE, PRESETS, UNDERCLOCK
from delveclock.ui.kit import places
from referee import Referee


def open_editor(referee, dungeon_id=""):
    return referee.go(places.HOUSE_RULES, dungeon_id)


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


def test_a_lower_start_pulls_the_clock_down_and_the_dungeons_undo_gives_it_back(delving):
    delving.fill("Start", 10)
    save_and_play(delving)
    assert delving.meter == 10
    delving.go(places.EDITOR, "sample").tap("Undo")
    delving.tap("Table")
    assert (delving.meter, delving.session.procedure) == (15, UNDERCLOCK)


def test_a_full_clock_is_wound_to_a_higher_start():
    referee = Referee()
    referee.tap("Enter the dungeon")
    open_editor(referee).fill("Start", 30)
    save_and_play(referee)
    assert referee.meter == 30


@pytest.mark.parametrize("preset", PRESETS)
def test_start_from_names_a_preset_only_until_the_rules_differ_from_it(editor, preset):
    editor.change(editor.find("Start from", "select"), preset)
    assert editor.find("Start from", "select").value == preset
    assert "rules-general" in editor.fill("Button", "Creep").regions
    assert editor.find("Start from", "select").value == ""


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
    assert editor.session.procedure == editor.session.dungeon.procedure == UNDERCLOCK
    editor.tap("Save")
    assert editor.session.procedure == KNAVE


@pytest.fixture
def saved_twice(editor):
    """A start of 30, and then of 40. Gives the Save button as it was for the last tap."""
    for start in (30, 40):
        editor.fill("Start", start)
        editor.press(save := editor.find("Save", "button"))
    return save


@pytest.mark.usefixtures("saved_twice")
def test_a_double_tap_on_save_finds_nothing_to_press_so_restore_stays(editor):
    assert "disabled" in editor.find("Save", "button").attributes
    editor.tap("Restore")
    assert editor.session.procedure.engine.start == 30


def test_a_second_tap_on_save_that_gets_through_does_not_lose_the_earlier_rules(
    editor, saved_twice
):
    editor.press(saved_twice)
    assert editor.session.procedure.engine.start == 40
    editor.go(places.EDITOR, "sample").tap("Undo")
    assert editor.session.procedure.engine.start == 30


def test_rules_chosen_on_the_table_can_be_saved_as_they_are():
    referee = Referee()
    referee.fill("Procedure", "Knave")
    open_editor(referee).tap("Save")
    assert (referee.session.dungeon.procedure, referee.session.game.procedure) == (KNAVE, None)


def test_a_draft_can_be_compared_in_full(editor):
    editor.fill("Start", 40)
    editor.tap("Compare in full")
    assert editor.find("Procedure B", "select").value == "Underclock (draft)"


def test_there_is_a_way_back_to_the_dungeons_editor_which_keeps_the_draft(editor):
    assert "Back to the dungeon" not in editor.page.text
    other = editor.session.library.add_dungeon(Dungeon("Other"))
    editor.go(places.EDITOR, other)
    editor.tap("House rules")
    editor.fill("Start", 33)
    editor.tap("Back")
    assert editor.find("Dungeon name", "input").value == "Other"
    editor.tap("House rules")
    assert editor.find("Start", "input").value == "33"

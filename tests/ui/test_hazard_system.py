"""The haven and combat rolls, and events on the clock, as a referee sets them up and plays them."""

from dataclasses import replace

import pytest

from delveclock.authoring.house_rules import sheet_of
from delveclock.authoring.references import renamed
from delveclock.formats.documents import unwrap
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.formats.mapping import dump_json, to_data
from delveclock.formats.migrations.format_1 import OldDungeon
from delveclock.formats.migrations.format_1_saves import migrate_drafts
from delveclock.importing.intake import read_dungeon
from delveclock.rules import hazards
from delveclock.rules.action import ClockEvent, Face
from delveclock.rules.errors import DelveclockError
from delveclock.rules.moves import effects, encounters, fighting, trips, walking
from delveclock.rules.presets import EVENTFUL, HAZARD_DUNGEON, PRESETS, SIMPLE_MODE, UNDERCLOCK
from delveclock.rules.validator import check_procedure
from delveclock.ui.kit import places
from delveclock.views.players import players_view
from delveclock.views.result import referees_card
from players_games import marked_dungeon, secrets_in, sent, watching
from referee import Referee, parse
from tabletop import CRYPT, Tabletop, house_ruled

RATS = fighting.add_band("Rats", "2", "hp 3")
WITH_BOTH = [replace(each, haven=hazards.HAVEN, combat=hazards.COMBAT) for each in PRESETS.values()]


def home(procedure=HAZARD_DUNGEON):
    watched = watching(marked_dungeon(procedure)).play(trips.enter())
    watched.tap("Leave")
    return watched


def fight(procedure=HAZARD_DUNGEON):
    watched = watching(marked_dungeon(procedure)).play(trips.enter(), encounters.call_encounter())
    watched.tap("Fight", 1)
    return watched


def test_only_the_first_night_of_each_stay_makes_the_haven_roll():
    top = Tabletop(HAZARD_DUNGEON).do(trips.leave()).do(trips.sleep(), 4).do(trips.sleep())
    top.do(trips.enter()).do(trips.leave()).do(trips.roll_haven(), 1).do(trips.sleep())
    assert [e.faces for entry in top.log for e in entry if e.kind == "haven"] == [(4,), (1,)]


@pytest.mark.parametrize(
    ("top", "reason"),
    [(Tabletop(HAZARD_DUNGEON), "leave the dungeon"), (Tabletop(enter=False), "no haven roll")],
)
def test_a_haven_roll_needs_the_surface_and_its_rules(top, reason):
    with pytest.raises(DelveclockError, match=reason):
        top.do(trips.roll_haven())


@pytest.mark.parametrize("rules", WITH_BOTH, ids=PRESETS)
def test_each_round_has_one_combat_roll_which_leaves_the_engine_alone(rules):
    top = Tabletop(rules).do(encounters.call_encounter())
    before = top.game.delve
    top.do(RATS, 1).do(RATS).do(fighting.next_round(), 5)
    assert [event.kind for event in top.events] == ["round", "combat", "omen"]
    assert (top.game.delve.state, top.game.delve.minutes) == (before.state, before.minutes)


def test_a_percept_in_a_fight_foretells_the_next_encounter():
    top = Tabletop(HAZARD_DUNGEON, CRYPT).do(encounters.call_encounter(), 1).do(RATS, 5, 3)
    assert top.do(encounters.end_encounter()).act("search", 1).encounter.draw.text == "ghouls"


def test_expiration_ends_every_light_and_marked_spell_but_not_a_timed_one():
    top = Tabletop(HAZARD_DUNGEON).do(effects.light("Torch")).do(effects.light("Lantern"))
    top.do(effects.begin_effect("Ward", "5", "marks"))
    top.do(effects.begin_effect("Geas", "9", "hours"))
    assert [each.measure for each in top.game.effects[:2]] == ["lit", "lit"]
    assert top.act("search", 3).effects == {"Geas": 530}


def test_a_haven_roll_is_seen_by_all_but_its_table_is_not_and_it_can_be_undone():
    haven = (Face("text", "Bells ring", table="SECRET_lore"), Face())
    watched = home(replace(UNDERCLOCK, haven=haven))
    before = watched.session.game
    watched.tap("Sleep a night", 1)
    assert "Bells ring" in watched.result.text
    assert "Bells ring. Rolled: SECRET_truth" in watched.page.all(id="way-home")[0].text
    assert "Bells ring" in parse(sent(watched)).text
    assert not secrets_in(sent(watched))
    watched.tap("Undo")
    assert watched.session.game == before
    watched.tap("Haven roll", 2)
    assert "Nothing happens" in watched.result.text


def test_a_haven_roll_is_in_sight_once_with_the_way_home_open_or_folded():
    watched = home(replace(UNDERCLOCK, haven=(Face("text", "Bells", table="SECRET_lore"), Face())))
    watched.tap("Haven roll", 1)
    assert "Bells. Rolled: SECRET_truth" in watched.page.all(id="way-home")[0].text
    (announced,) = watched.result.all("div", **{"class": "unseen"})
    assert watched.result.text.count("Bells") == announced.text.count("Bells") > 0
    watched.tap("Done")
    assert "Bells" in watched.result.text
    assert not watched.result.all("div", **{"class": "unseen"})


def test_no_roll_is_counted_down_to_on_the_surface():
    watched = home()
    assert watched.page.all(id="caption")[0].text.endswith("Rolled every 10 min")
    watched.tap("Enter the dungeon")
    assert watched.page.all(id="caption")[0].text.endswith("Next roll in 10 min")


def test_both_rolls_reach_the_log_and_the_recap_after_a_reload():
    watched = fight()
    watched.tap("Round 1", 2)
    assert "hand to hand" in watched.result.text
    assert "hand to hand" in parse(sent(watched)).text
    watched.play(trips.leave())
    watched.tap("The way home")
    watched.tap("Haven roll", 4)
    watched = watched.reload()
    watched.go(places.RECAP).tap("Spoiler-free")
    recap = watched.find("Copy", "button")["data-copy"]
    assert all(words in recap for words in ("foes strike first", "hand to hand", "a new season"))
    assert not secrets_in(recap)
    assert (
        "Combat roll of 2. Fatigue" in watched.go(places.TABLE).go("table.log.draw").reachable.text
    )


@pytest.mark.parametrize(
    ("start", "button", "purpose", "words"),
    [(home, "Haven roll", "haven roll", "made whole"), (fight, "Round 1", "combat roll", "extra")],
)
def test_real_dice_are_asked_for(start, button, purpose, words):
    watched = start()
    watched.session.library.change_settings(own_dice=True)
    watched.tap(button)
    assert purpose in watched.reachable.text.lower()
    watched.tap("6")
    assert words in watched.result.text


def test_a_combat_roll_is_rolled_again_within_its_round():
    watched = fight()
    watched.tap("Round 1", 2)
    taps = len(watched.session.scene.log)
    watched.tap("Roll again", 6)
    assert "Rolled 6. " in watched.result.text
    assert (watched.session.scene.encounter.round, len(watched.session.scene.log)) == (2, taps)


def test_no_tap_in_a_fight_puts_reroll_where_roll_again_was():
    watched = fight()
    watched.tap("Round 1", 2)
    watched.tap("Undo")
    assert "Reroll" not in watched.page.text


def test_the_combat_roll_that_opens_a_rooms_fight_can_be_rolled_again():
    referee = Referee(first_visit=True).play(trips.change_procedure(HAZARD_DUNGEON), trips.enter())
    kennels = next(room for room in referee.session.dungeon.rooms if room.key == "4")
    referee.play(walking.place(kennels.id)).tap("Meet", 4)
    referee.tap("Roll again", 6)
    assert "Rolled 6. " in referee.result.text


def test_the_roll_that_brought_an_encounter_leaves_reroll_in_its_place():
    watched = watching(marked_dungeon(HAZARD_DUNGEON)).play(trips.enter())
    watched.tap("Search", 1)
    assert watched.find("Reroll", "button")
    assert "Roll again" not in watched.page.text


def test_other_rules_show_neither_roll():
    assert "haven" not in home(UNDERCLOCK).page.text.lower()
    assert "tap for the next" in fight(UNDERCLOCK).page.text


def test_the_rulebook_lists_the_faces_and_credits_them():
    text = home().go(places.RULEBOOK).page.text
    assert all(face.text in text for face in HAZARD_DUNGEON.faces)
    assert "CC BY 3.0" in text
    assert "At 2, Expiry: it puts out torches" in home(EVENTFUL).go(places.RULEBOOK).page.text


def test_the_editor_adds_both_rolls_and_the_five_events_in_a_tap_each():
    editor = Referee().go(places.HOUSE_RULES)
    for label in ("Fill 5 to 1 with hazards", "Add a haven roll", "Add a combat roll"):
        editor.tap(label)
    editor.tap("Remove combat face 6")
    editor.tap("Save")
    wanted = replace(EVENTFUL, name="Underclock", haven=hazards.HAVEN, combat=hazards.COMBAT[:5])
    assert editor.session.procedure == wanted
    editor.tap("Remove the haven roll")
    editor.tap("Save")
    assert editor.session.procedure == replace(wanted, haven=())


def test_the_shadowing_is_edited_as_an_event_and_stored_as_it_always_was():
    editor = Referee().go(places.HOUSE_RULES)
    editor.fill("At", 7)
    editor.tap("Save")
    assert to_data(editor.session.procedure.engine) == {"shadowing": 7}
    editor.fill("Result", "Encounter")
    editor.tap("Save")
    assert editor.session.procedure.engine.hung == (ClockEvent("encounter", at=7),)
    editor.tap("Add an event")
    editor.fill("At", 7, nth=1)
    editor.tap("Save")
    assert "Two events are at 7" in editor.message


def test_a_draft_of_format_1_keeps_its_shadowing():
    editor, sheet = Referee(), sheet_of(UNDERCLOCK)
    old = {
        "rules": [sheet["rules"][0] | {"shadowing": "5"}],
        "actions": sheet["actions"],
        "faces": [],
    }
    drafts = {f"house_rules|{editor.session.game.dungeon}|": dump_json(old)}
    migrated = migrate_drafts(drafts, lambda _: OldDungeon({}), "")
    editor.session.drafts.change(*unwrap(migrated, "drafts"))
    editor.go(places.HOUSE_RULES).tap("Save")
    assert editor.session.procedure == house_ruled(UNDERCLOCK, shadowing=5)


@pytest.mark.parametrize(
    ("rolls", "reason"),
    [
        ({"haven": (Face(),)}, "from 2 to 20"),
        ({"haven": (Face(), Face("omen"))}, "Face 2 of the haven roll cannot be an omen"),
        ({"combat": (Face("encounter"), Face())}, "cannot be an encounter"),
        ({"combat": (Face("text"), Face())}, "needs its text"),
    ],
)
def test_rolls_that_cannot_be_played_are_refused(rolls, reason):
    with pytest.raises(DelveclockError, match=reason):
        check_procedure(replace(UNDERCLOCK, **rolls))


@pytest.mark.parametrize(
    "rules",
    [
        replace(HAZARD_DUNGEON, haven=()),
        house_ruled(EVENTFUL, events=()),
        house_ruled(replace(SIMPLE_MODE, combat=hazards.COMBAT), events=hazards.ON_THE_CLOCK),
    ],
)
def test_a_file_keeps_lists_that_were_added_or_taken_away(rules):
    text = write_dungeon(replace(CRYPT, procedure=rules))
    assert read_dungeon(text).procedure == rules
    assert read_dungeon(text.replace(" roll\n", "\xa0Roll\n")).procedure == rules


def test_renaming_a_table_follows_it_into_every_list():
    die = (Face("text", "Look", table="Lower"),) * 2
    rules = replace(UNDERCLOCK, haven=die, combat=die)
    rules = house_ruled(rules, events=(ClockEvent("omen", table="Lower", at=9),))
    after = renamed(replace(CRYPT, procedure=rules), CRYPT.tables[1], "Deeps")
    assert [face.table for face in after.procedure.faces] == ["Deeps"] * 5


@pytest.mark.parametrize(
    ("name", "face", "words"),
    [("dungeon", 6, "this turn costs nothing"), ("wilderness", 1, "unless the way ahead is cut")],
)
def test_what_a_face_says_beyond_its_name_is_on_the_referees_card(name, face, words):
    card = referees_card(Tabletop(PRESETS[f"Hazard System, {name}"]).act("search", face).scene())
    assert any(words in passage.text for passage in card.passages if passage.look != "working")


def test_a_combat_roll_is_not_headed_with_the_name_of_another_face():
    top = Tabletop(HAZARD_DUNGEON).act("search", 1)
    assert players_view(top.scene()).card.title == "Setback"
    card = players_view(top.do(RATS, 6).scene()).card
    assert (card.title, card.dice[0].face) == ("Encounter", 6)


def typed_haven(*faces):
    rows = "".join(f"| {face} | {text} |\n" for face, text in zip(faces, "abc", strict=True))
    file = write_dungeon(replace(CRYPT, procedure=replace(UNDERCLOCK, haven=(Face(), Face()))))
    start = file.index("| Face |")
    end = file.index("\n\n", start)
    return read_dungeon(f"{file[:start]}| Face | Text |\n|---|---|\n{rows}{file[end:]}")


@pytest.mark.parametrize(
    ("faces", "die"),
    [
        (("1-2", "3", "4 – 6"), "aabccc"),
        (("3", "1", "2"), "bca"),
        (("1", "3", "4"), "abc"),  # a row was deleted
        (("", "", ""), "abc"),
    ],
)
def test_a_die_typed_in_a_file_goes_by_its_face_column(faces, die):
    assert "".join(face.text for face in typed_haven(*faces).procedure.haven) == die


@pytest.mark.parametrize("last", ["5-6", "3-6", "6-4", "4-999", "4-99999", "4, 5"])
def test_ranges_of_faces_that_do_not_add_up_are_refused(last):
    with pytest.raises(DelveclockError, match="just one row"):
        typed_haven("1", "2-3", last)


def test_a_setting_that_a_file_misnames_is_answered_with_the_right_names():
    file = write_dungeon(replace(CRYPT, procedure=house_ruled(PRESETS["Alarm pool"], most=4)))
    with pytest.raises(DelveclockError, match="It has Sides, Least, Most"):
        read_dungeon(file.replace("| Most |", "| Dice at most |"))

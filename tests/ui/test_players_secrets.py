"""What is sent to the players holds no secret, and does not change when a secret does."""

from collections import defaultdict
from dataclasses import replace

import pytest

from delveclock.rules.dice import CalledDice, RandomDice
from delveclock.rules.moves import effects, encounters, exploring, referee, treasure_dice, trips
from delveclock.rules.presets import ALARM_DIE, PRESETS, SIMPLE_MODE, UNDERCLOCK
from delveclock.ui.kit.taps import Tap
from players_games import DOOR, Watched, marked_dungeon, random_game, secrets_in
from referee import parse


def revealed(session):
    encounter = session.game.delve and session.game.delve.encounter
    return secrets_in(encounter.draw.text) if encounter and encounter.revealed else set()


@pytest.mark.parametrize("procedure", PRESETS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_game_sends_only_what_was_revealed_or_found(procedure, seed):
    before, shown = None, set()
    for watched, secret, known in random_game(PRESETS[procedure], seed, 250):
        sent, creatures = watched.sent, revealed(watched.session)
        assert creatures <= secrets_in(sent) <= known | creatures
        assert not (secret and before and sent != before)
        before, shown = sent, shown | creatures
    assert shown


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE])
def test_no_other_players_screen_shows_more_in_a_random_game(procedure):
    troves = 0
    for watched, _, known in random_game(procedure, 3, 70):
        pages = []
        for table in ("", f"20 {DOOR}", "6 -1"):
            watched.send(Tap("kit.widgets.open_sheet", f"table.treasure.trove {table}"))
            pages.append(watched.sent)
        troves += "closed door" in pages[0]
        watched.send(Tap("kit.widgets.go", "players.handout.draw"))
        pages.append(watched.page.all(id="screen")[0].text)
        watched.send(Tap("players.turned.turn", "trove"))
        pages.append(watched.app.page())
        watched.send(Tap("chrome.turn_back"))
        assert secrets_in(" ".join(pages)) <= known | revealed(watched.session)
    assert troves


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE])
def test_secret_effects_come_and_go_without_a_trace(procedure):
    plain, haunted = (Watched(marked_dungeon(procedure)).play(trips.enter()) for _ in range(2))
    for _ in range(40):
        haunted.play(
            effects.begin_effect("SECRET_curse", "5", "minutes", secret=True),
            effects.begin_effect("SECRET_glow", "1", "marks", lights=9, secret=True),
        )
        for watched in (plain, haunted):
            watched.try_to(encounters.end_encounter())
            watched.play(exploring.act(procedure.actions[0].id))
        assert haunted.sent == plain.sent
    assert len(haunted.session.game.effects) < 80


def test_an_omen_without_its_own_text_shows_only_that_something_is_near():
    watched = Watched(marked_dungeon()).play(trips.enter(), encounters.redraw_omen(1, 0))
    assert parse(watched.sent).all(role="status")[0].text == "OmenSomething is near."


def test_an_encounter_that_is_rolled_again_is_secret_again():
    watched = Watched(marked_dungeon())
    watched.play(trips.enter(), encounters.call_encounter(), encounters.reveal())
    assert secrets_in(watched.sent)
    assert not secrets_in(watched.play(encounters.redraw_encounter(2)).sent)


def hiding(procedure):
    watched = Watched(marked_dungeon(procedure))
    watched.session.change_settings(hide_number=True, heartbeat=True)
    return watched.play(trips.enter(), effects.begin_effect("Bless", "9", "hours"))


@pytest.mark.parametrize("start", [4, 5, 20])
def test_with_the_number_hidden_all_rolls_in_one_mood_send_the_same(start):
    procedure = replace(SIMPLE_MODE, engine=replace(SIMPLE_MODE.engine, start=start, explodes=True))
    views, clocks = defaultdict(set), defaultdict(set)
    for clock in range(2, start + 1):
        for faces in [(1,), (2,), (5,), (6, 1), (6, 6, 3)]:
            if clock > sum(faces):
                watched = hiding(procedure).play(referee.set_clock(clock))
                watched.session.dice = CalledDice(faces, RandomDice(1))
                mood = parse(watched.play(exploring.act("search")).sent).all(role="img")[0].label
                views[mood].add(watched.sent)
                clocks[mood].add(clock - sum(faces))
    assert len(views) > 1
    assert all(len(sent) == 1 for sent in views.values())
    assert all(
        len(each | {start} if mood == "Mood: Calm" else each) > 1 for mood, each in clocks.items()
    )


def test_with_the_number_hidden_a_shadowing_does_not_say_that_the_clock_is_at_3():
    sent = set()
    for clock, face in [(5, 2), (2, 2)]:
        watched = hiding(UNDERCLOCK).play(referee.set_clock(clock))
        watched.session.dice = CalledDice((face,), RandomDice(1))
        sent.add(watched.play(exploring.act("search")).sent)
    (html,) = sent
    assert "hadowing" not in html
    assert "Omen" in html


def test_with_the_number_hidden_the_alarm_dies_steps_cannot_be_counted():
    watched = hiding(ALARM_DIE)
    sent = [watched.sent] + [watched.play(exploring.act("violence")).sent for _ in range(3)]
    assert sent[0] == sent[1] != sent[2] == sent[3]
    assert not parse(sent[3]).all(role="meter")


def test_a_find_behind_the_closed_door_is_revealed_but_the_table_is_not():
    watched = Watched(marked_dungeon())
    watched.play(treasure_dice.set_treasure_dice((8,)), treasure_dice.spend(8, DOOR, 5))
    assert secrets_in(watched.sent) == {"SECRET_prize4"}

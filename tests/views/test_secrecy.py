"""The players' view holds no secret, and does not change when a secret does."""

from collections import defaultdict

import pytest

from delveclock.rules.dice import RandomDice
from delveclock.rules.moves import effects, encounters, exploring, referee, treasure_dice
from delveclock.rules.presets import ALARM_DIE, SIMPLE_MODE, UNDERCLOCK
from delveclock.views.players import players_view
from delveclock.views.result import Passage
from delveclock.views.secrecy import public
from players_games import DOOR, VAULT, creature, secrets_in
from tabletop import Tabletop, house_ruled


def view(top):
    return players_view(top.scene())


def secrets(top):
    return secrets_in(repr(view(top)))


def hiding(procedure):
    return Tabletop(procedure, VAULT).do(effects.begin_effect("Bless", "9", "hours"))


def hidden(top):
    return players_view(top.scene(hide_number=True, heartbeat=True))


def search(procedure, clock, *faces):
    top = hiding(procedure).do(referee.set_clock(clock))
    return hidden(top.do(exploring.act("search"), *faces, unseen=RandomDice(1)))


def test_a_public_entry_keeps_only_public_text():
    top = Tabletop(dungeon=VAULT).do(encounters.redraw_omen(*creature(1, 1)), 2, 1)
    assert public(top.events) == (("", "", "A smell of smoke", "", "other_omen"),)
    assert public(top.do(referee.note("SECRET_note")).events) == ()


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE])
def test_secret_effects_come_and_go_without_a_trace(procedure):
    plain, haunted = (Tabletop(procedure, VAULT) for _ in range(2))
    for seed in range(40):
        haunted.do(effects.begin_effect("SECRET_curse", "5", "minutes", secret=True))
        haunted.do(effects.begin_effect("SECRET_glow", "1", "marks", secret=True))
        for top in (plain, haunted):
            if top.encounter:
                top.do(encounters.end_encounter())
            top.roll(exploring.act(procedure.actions[0].id), RandomDice(seed))
        assert view(haunted) == view(plain)
    assert len(haunted.game.effects) < 80


def test_an_omen_without_its_own_text_shows_only_that_something_is_near():
    card = view(Tabletop(dungeon=VAULT).do(encounters.redraw_omen(*creature(1, 0)), 2, 1)).card
    assert (card.title, card.passages) == ("Omen", (Passage("lead", "Something is near."),))


def test_an_encounter_that_is_rolled_again_is_secret_again():
    top = Tabletop(dungeon=VAULT).do(encounters.call_encounter(), 1, 2, 1)
    assert not secrets(top)
    assert secrets(top.do(encounters.reveal())) == {"SECRET_creature10"}
    assert not secrets(top.do(encounters.redraw_encounter(*creature(2, 0)), 2, 1))


@pytest.mark.parametrize("start", [4, 5, 20])
def test_with_the_number_hidden_all_rolls_in_one_mood_look_the_same(start):
    procedure = house_ruled(SIMPLE_MODE, start=start, explodes=True)
    views, clocks = defaultdict(set), defaultdict(set, {0: {start}})
    for clock in range(2, start + 1):
        for faces in [(1,), (2,), (5,), (6, 1), (6, 6, 3)]:
            if clock > sum(faces):
                seen = search(procedure, clock, *faces)
                views[seen.meter.heat].add(seen)
                clocks[seen.meter.heat].add(clock - sum(faces))
    assert len(views) > 1
    assert all(len(each) == 1 for each in views.values())
    assert all(len(each) > 1 for each in clocks.values())


def test_with_the_number_hidden_a_shadowing_does_not_say_that_the_clock_is_at_3():
    (seen,) = {search(UNDERCLOCK, 5, 2), search(UNDERCLOCK, 2, 2)}
    assert "hadowing" not in repr(seen)
    assert seen.card.title == "Omen"


def test_with_the_number_hidden_the_alarm_dies_steps_cannot_be_counted():
    top = hiding(ALARM_DIE)
    seen = [hidden(top)] + [hidden(top.act("violence")) for _ in range(3)]
    assert seen[0] == seen[1] != seen[2] == seen[3]
    assert seen[3].meter.dial is None


def test_a_find_behind_the_closed_door_is_revealed_but_the_table_is_not():
    top = Tabletop(dungeon=VAULT).do(treasure_dice.set_treasure_dice((8,)))
    assert secrets(top.do(treasure_dice.spend(8, DOOR, 5))) == {"SECRET_prize4"}

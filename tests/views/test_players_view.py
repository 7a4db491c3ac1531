"""All that the players' screen is drawn from."""

from delveclock.rules.moves import effects, encounters, piles, referee, treasure_dice, trips
from delveclock.rules.presets import ALARM_DIE
from delveclock.views.players import Loot, Running, players_view
from delveclock.views.result import Die
from tabletop import Tabletop


def view(top, **settings):
    return players_view(top.scene(**settings))


def words(top):
    card = view(top).card
    return [card.title, *(passage.text for passage in card.passages)]


def test_they_see_the_clock_the_time_and_every_die():
    seen = view(Tabletop().act("search", 6, 3))
    assert (seen.meter.left, seen.time, seen.card.action) == (11, "27 min in", "Search")
    assert seen.card.dice == (Die(6, 6, exploded=True), Die(6, 3))


def test_a_light_is_neither_called_dark_nor_said_to_run_out_when_put_out():
    top = Tabletop()
    assert words(top.do(effects.light("Lantern"))) == ["In the dungeon", "Lantern is lit."]
    assert words(top.do(effects.set_effect(1, 0))) == ["In the dungeon", "Lantern ends."]


def test_they_are_not_told_that_the_rules_were_changed():
    top = Tabletop().act("search", 2)
    before = view(top).card
    assert view(top.do(trips.change_procedure(ALARM_DIE))).card == before


def test_effects_that_are_nearly_gone_come_first():
    top = Tabletop().do(effects.begin_effect("Ward", "2", "hours"))
    assert view(top.do(effects.begin_effect("Bless", "1", "turns"))).light.effects == (
        Running("Bless", "10 min", light=False, nearly_gone=True),
        Running("Ward", "2 h", light=False, nearly_gone=False),
    )


def test_time_is_hidden_with_the_number_only_where_it_would_give_that_away():
    assert view(Tabletop().act("search", 2), hide_number=True).time == ""
    assert view(Tabletop(ALARM_DIE).act("short_activity"), hide_number=True).time == "20 min in"


def test_the_loot_is_the_dice_the_whole_worth_and_the_latest_finds():
    top = Tabletop().do(treasure_dice.set_treasure_dice((4, 8)))
    for find in ("cup", "ring", "crown"):
        top.do(piles.add_to_haul(find, 10))
    assert view(top).loot == Loot((8, 4), 0, 3, 30, 0, ("crown", "ring"))


def test_the_same_roll_twice_is_two_beats_and_a_secret_tap_is_none():
    top = Tabletop()
    first, second = (view(top.act("search", 1), hide_number=True) for _ in range(2))
    assert (first.card == second.card, first.beat == second.beat) == (True, False)
    assert view(top.do(referee.note("Hm")), hide_number=True) == second


def test_the_heart_beats_only_when_asked_and_in_a_calm_delve():
    top = Tabletop()
    assert (view(top).pulse, view(top, heartbeat=True).pulse) == (0, 48)
    assert not view(top.do(encounters.call_encounter()), heartbeat=True).pulse
    assert not view(top.do(trips.leave()), heartbeat=True).pulse

from dataclasses import replace

import pytest

from delveclock.rules.dungeon import Dungeon, Pile
from delveclock.rules.errors import RuleError
from delveclock.rules.moves import effects, encounters, exploring, piles, referee, roster, trips
from delveclock.rules.party import Member, Party
from delveclock.rules.presets import ALARM_DIE, SIMPLE_MODE, UNDERCLOCK
from delveclock.views.wording import gravest
from tabletop import CHEST, CRYPT, URN, Tabletop, house_ruled


def at(clock, procedure=UNDERCLOCK, **game):
    return Tabletop(procedure, **game).do(referee.set_clock(clock))


@pytest.mark.parametrize("action", ["new_room", "search", "noise"])
def test_an_action_takes_one_roll_off_a_clock_that_starts_at_20(action):
    assert Tabletop().act(action, 4).clock == 16


@pytest.mark.parametrize(
    ("start", "faces", "clock", "shadowings", "encounter"),
    [
        (20, (6, 6, 6, 3), 0, 0, True),
        (20, (6, 6, 6, 2), 3, 1, False),
        (6, (6, 1), 2, 1, False),
        (8, (5,), 3, 1, False),
        (4, (4,), 3, 1, False),
        (4, (5,), 0, 0, True),
        (4, (2,), 2, 0, False),
        (5, (6,), 0, 0, True),
        (9, (6, 3), 3, 2, False),
        (9, (6, 4), 0, 1, True),
    ],
)
def test_the_clock_is_read_after_each_die(start, faces, clock, shadowings, encounter):
    top = at(start).act("new_room", *faces)
    assert [roll.faces for roll in top.told("clock")] == [faces]
    assert (top.clock, len(top.told("shadowing")), bool(top.encounter)) == (
        clock,
        shadowings,
        encounter,
    )


@pytest.mark.parametrize(
    ("start", "faces", "kind"),
    [(6, (6, 1), "encounter"), (9, (6, 1), "none"), (5, (6, 6, 2), "encounter")],
)
def test_the_clock_can_be_read_only_after_the_whole_roll(start, faces, kind):
    top = at(start, house_ruled(UNDERCLOCK, read_each_die=False)).act("new_room", *faces)
    assert gravest(top.events) == kind
    assert not top.told("shadowing")


def test_every_third_known_room_rolls_and_the_count_runs_past_new_rooms():
    top = Tabletop().act("known_room").act("known_room").act("new_room", 1)
    assert top.act("known_room", 2).act("known_room").clock == 17


def test_the_count_of_known_rooms_clears_on_leaving():
    top = Tabletop().act("known_room").act("known_room").do(trips.leave()).do(trips.enter())
    assert top.act("known_room").act("known_room").act("known_room", 5).clock == 15


def test_overshoot_is_not_carried_past_an_encounter():
    assert at(1).act("noise", 5).do(encounters.end_encounter()).clock == 20


@pytest.mark.parametrize(
    "move",
    [
        exploring.act("known_room"),
        exploring.act("rest_secret"),
        exploring.wait(5),
        exploring.travel(2),
    ],
)
def test_what_takes_time_waits_for_an_open_encounter(move):
    top = at(1).act("noise", 5).do(effects.light("Torch")).do(referee.note("still usable"))
    with pytest.raises(RuleError, match="waits until"):
        top.do(move)


def test_leaving_ends_an_encounter():
    top = at(1).act("noise", 5).do(trips.leave()).do(trips.enter())
    assert (top.encounter, top.clock) == (None, 20)


@pytest.mark.parametrize(
    ("place", "faces"),
    [
        ("rest_travelled", (1, 1, 1)),
        ("rest", (6, 1, 2)),
        ("rest_sheltered", (4,)),
        ("rest_secret", ()),
    ],
)
def test_a_finished_rest_rolls_by_place_then_feeds_heals_and_grows_the_die(place, faces):
    top = Tabletop(party=Party(4, rations=10)).act(place, *faces)
    assert (top.clock, top.die, top.game.party.rations) == (20 - sum(faces), 8, 6)
    assert top.told("rested")[0].hungry == 0


def test_an_interrupted_rest_stops_rolling_and_changes_nothing_else():
    top = at(2, party=Party(4, rations=10)).act("rest_travelled", 5)
    assert top.told("interrupted")
    assert not top.told("rested")
    assert (top.die, top.game.party.rations) == (6, 10)


def test_a_shadowing_does_not_interrupt_a_rest():
    top = at(5).act("rest", 2, 1)
    assert (len(top.told("shadowing")), len(top.told("rested"))) == (1, 1)


def test_short_rations_leave_some_hungry_and_the_absent_do_not_eat():
    party = Party(5, (Member("Ash", absent=True),), rations=1)
    top = Tabletop(party=party).act("rest_secret")
    assert (top.told("rested")[0].hungry, top.game.party.rations) == (3, 0)


def test_the_die_grows_to_a_d20_and_explodes_on_its_own_top_face():
    top = Tabletop()
    assert top.act("rest_secret").act("search", 6).act("search", 8, 1).clock == 5
    assert [top.act("rest_secret").die for _ in range(4)] == [10, 12, 20, 20]


def test_nights_shrink_the_die_but_leaving_does_not():
    top = Tabletop(party=Party(underworld_die=10)).do(trips.leave())
    assert [top.die] + [top.do(trips.sleep()).die for _ in range(3)] == [10, 8, 6, 6]


def test_a_night_shrinks_the_underworld_die_under_another_procedure_too():
    assert (
        Tabletop(ALARM_DIE, enter=False, party=Party(underworld_die=20))
        .do(trips.sleep())
        .game.party.underworld_die
        == 12
    )


def test_no_one_sleeps_on_the_surface_from_inside():
    with pytest.raises(RuleError, match="leave"):
        Tabletop().do(trips.sleep())


def test_each_trip_out_takes_a_fifth_off_the_best_pile():
    top = Tabletop(dungeon=CRYPT)
    assert top.do(trips.leave()).piles == [800, 900]
    assert top.do(trips.enter()).do(trips.leave()).piles == [800, 720]


def test_degeneration_rounds_down_and_a_tie_takes_the_first():
    tied = Dungeon(piles=(Pile(1, "a", 99), Pile(2, "b", 99)))
    assert Tabletop(dungeon=tied).do(trips.leave()).piles == [79, 99]


def test_a_pile_is_claimed_whole_or_in_part_and_what_is_claimed_is_safe():
    top = Tabletop(dungeon=CRYPT).do(piles.claim(URN, 400)).do(piles.claim(CHEST)).do(trips.leave())
    assert top.piles == [480, 0]
    assert [(f.private, f.value) for f in top.game.haul] == [("Urn", 400), ("Chest", 900)]


@pytest.mark.parametrize(
    ("procedure", "best"),
    [(ALARM_DIE, 1000), (SIMPLE_MODE, 1000), (replace(ALARM_DIE, degeneration=20), 800)],
)
def test_degeneration_is_an_option_elsewhere(procedure, best):
    assert Tabletop(procedure, CRYPT).do(trips.leave()).piles[0] == best


def test_seven_with_one_torch_are_four_unlit_and_it_never_burns_down():
    top = Tabletop(party=Party(7)).do(effects.light("Torch")).act("rest_secret")
    assert (top.game.unlit, list(top.effects)) == (4, ["Torch"])


@pytest.mark.parametrize(
    ("loads", "highest_only", "maximum"),
    [((2, 3), False, 15), ((2, 3), True, 17), ((9, 9), False, 4)],
)
def test_encumbrance_lowers_the_maximum(loads, highest_only, maximum):
    members = (*(Member("m", load) for load in loads), Member("away", 5, absent=True))
    rules = house_ruled(UNDERCLOCK, highest_load_only=highest_only)
    assert Tabletop(rules, party=Party(4, members)).clock == maximum


def test_new_load_drops_the_clock_quietly_and_shedding_it_does_not_wind_it_up():
    top = Tabletop().do(roster.add_member(Member("Ash", 5)))
    assert (top.clock, top.game.delve.minutes, gravest(top.events)) == (15, 0, "none")
    assert top.do(roster.change_member(0, Member("Ash"))).clock == 15


def test_ten_minutes_end_on_the_fourth_point():
    top = Tabletop().do(effects.begin_effect("Bless", "10", "minutes")).act("search", 3)
    assert top.effects == {"Bless": 1}
    assert top.act("search", 1).told("ended")[0].name == "Bless"


def test_overshoot_counts_toward_durations_and_a_bounce_or_reset_gives_nothing_back():
    top = at(2).do(effects.begin_effect("Fly", "10", "points")).act("search", 2).act("search", 5)
    assert top.do(encounters.end_encounter()).effects == {"Fly": 9}


@pytest.mark.parametrize(
    ("place", "faces", "left"),
    [("rest_secret", (), 50), ("rest", (1, 1), 50), ("rest", (2, 3), 45)],
)
def test_a_finished_rest_takes_at_least_ten_minutes(place, faces, left):
    top = Tabletop().do(effects.begin_effect("Ward", "1", "hours"))
    assert top.act(place, *faces).effects == {"Ward": left}


def test_simple_mode_has_no_explosion_shadowing_bounce_or_rest_die():
    top = at(9, SIMPLE_MODE).act("rest_secret").act("new_room", 6)
    assert (top.clock, top.die, gravest(top.events)) == (3, 6, "none")
    assert top.act("new_room", 3).encounter


def test_the_rest_die_is_an_option_in_simple_mode():
    assert Tabletop(house_ruled(SIMPLE_MODE, rest_die=True)).act("rest_secret").die == 8


def test_simple_mode_rolls_a_plain_d6_for_a_party_whose_die_grew_elsewhere():
    assert Tabletop(SIMPLE_MODE, party=Party(underworld_die=10)).die == 6

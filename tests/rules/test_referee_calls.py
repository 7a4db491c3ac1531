from dataclasses import replace

import pytest

from delveclock.rules.errors import DiceError, LimitError, RuleError
from delveclock.rules.moves import effects, encounters, exploring, piles, referee, roster, trips
from delveclock.rules.party import Member, Party
from delveclock.rules.presets import ALARM_DIE, SIMPLE_MODE, UNDERCLOCK
from tabletop import CHEST, CRYPT, LOWER, URN, Tabletop, house_ruled


def test_travel_rolls_every_third_room():
    top = Tabletop().do(exploring.travel(7), 1, 2)
    assert (top.clock, top.told("stopped")) == (17, [])
    assert top.act("known_room").act("known_room", 1).clock == 16


def test_travel_stops_at_the_first_event():
    top = Tabletop().do(referee.set_clock(9)).do(exploring.travel(30), 2, 4)
    assert (top.clock, top.told("stopped")[0].done) == (3, 6)


def test_waiting_on_a_clock_rolls_until_the_time_is_used():
    assert Tabletop().do(exploring.wait(20), 3, 3, 1).clock == 13


def test_waiting_on_the_alarm_die_stops_at_the_first_result_or_ending():
    top = Tabletop(ALARM_DIE).do(exploring.wait(600), 1, 1, 2)
    assert top.told("stopped")[0].done == 180
    top.do(effects.begin_effect("Ward", "25", "minutes")).do(exploring.wait(600))
    assert (top.told("stopped")[0].done, top.effects) == (25, {})


def test_a_called_omen_or_encounter_leaves_the_clock_alone():
    top = Tabletop().act("search", 5).do(encounters.call_omen()).do(encounters.call_encounter())
    assert top.do(encounters.end_encounter()).clock == 15


def test_a_new_procedure_starts_afresh_and_keeps_everything_else():
    top = (
        Tabletop(treasure_dice=(8,), party=Party(underworld_die=10))
        .act("search", 5)
        .do(effects.light("Torch"))
    )
    assert top.do(trips.change_procedure(ALARM_DIE)).die == 4
    top.act("machine").do(trips.change_procedure(UNDERCLOCK))
    assert (top.clock, top.die, top.effects, top.game.treasure_dice) == (20, 10, {"Torch": 2}, (8,))
    assert top.do(trips.change_procedure(ALARM_DIE)).die == 4
    assert top.do(trips.change_procedure(SIMPLE_MODE)).die == 6


def test_editing_the_dungeon_in_mid_delve_keeps_the_delve():
    top = Tabletop(dungeon=CRYPT).do(trips.go_to_zone(LOWER)).act("search", 4)
    top.dungeon = replace(CRYPT, zones=CRYPT.zones[:1], procedure=house_ruled(UNDERCLOCK, start=30))
    assert top.act("search", 1).clock == 15
    assert top.do(encounters.call_encounter(), 1).encounter.draw.text == "rats"


@pytest.mark.parametrize(
    ("amount", "unit", "faces", "left"),
    [
        ("5", "minutes", (), 5),
        ("2", "hours", (), 120),
        ("1d4+1", "turns", (2,), 30),
        ("4", "points", (), 12),
        ("1d6", "marks", (5,), 5),
    ],
)
def test_an_effect_is_measured_by_a_number_or_dice(amount, unit, faces, left):
    assert Tabletop().do(effects.begin_effect("X", amount, unit), *faces).effects == {"X": left}


def test_a_night_is_eight_hours():
    top = Tabletop(enter=False).do(effects.begin_effect("Ward", "9", "hours"))
    assert top.do(trips.sleep()).effects == {"Ward": 60}


def test_marks_work_under_a_clock_by_hand():
    top = Tabletop().do(effects.begin_effect("Ward", "2", "marks"))
    assert top.do(effects.mark_effect(1)).effects == {"Ward": 1}


def test_a_secret_effect_is_never_named_where_players_may_look():
    top = Tabletop().do(effects.begin_effect("Curse", "1", "points", secret=True))
    events = (*top.events, *top.act("search", 1).told("ended"))
    assert [(event.name, event.secret_name) for event in events] == [("", "Curse")] * 2


def test_every_number_can_be_set_by_hand():
    top = Tabletop(dungeon=CRYPT).do(effects.light("Torch")).do(effects.set_effect(1, 7))
    top.do(referee.set_clock(3)).do(referee.set_die(12)).do(piles.set_pile(CHEST, 5))
    assert (top.clock, top.die, top.effects, top.piles) == (3, 12, {"Torch": 7}, [1000, 5])


def test_naming_members_fills_the_headcount_before_it_grows():
    top = Tabletop().do(roster.set_headcount(1))
    assert top.do(roster.add_member(Member("Ash"))).game.party.headcount == 1
    assert top.do(roster.add_member(Member("Bo", hireling=True))).game.party.headcount == 2
    assert top.do(roster.remove_member(0)).game.party.present == 2


@pytest.mark.parametrize(
    "move",
    [
        referee.set_clock(21),
        referee.set_clock(0),
        referee.set_die(7),
        referee.note(" "),
        referee.roll_dice("lots"),
        piles.claim(URN, 1001),
        piles.claim(9),
        roster.set_headcount(0),
        effects.begin_effect("X", "0", "turns"),
        effects.begin_effect("X", "d7", "usage die"),
        exploring.travel(101),
        exploring.act("dance"),
        encounters.end_encounter(),
        trips.enter(),
        trips.go_to_dungeon("there", "There"),
    ],
)
def test_what_makes_no_sense_is_refused(move):
    with pytest.raises((RuleError, DiceError, LimitError)):
        Tabletop(dungeon=CRYPT).do(move)

"""The figures that the rules are known by."""

from dataclasses import replace

import pytest

from delveclock.odds.evening import encounters
from delveclock.odds.report import figures, house_ruled
from delveclock.odds.waits import wait
from delveclock.rules.action import Action
from delveclock.rules.engines.countdown import Clock, Countdown
from delveclock.rules.party import Party
from delveclock.rules.presets import ALARM_DIE, CLASSIC, SIMPLE_MODE, UNDERCLOCK

WHOLE_ROLL = replace(UNDERCLOCK, engine=Countdown(read_each_die=False))


@pytest.mark.parametrize(
    ("procedure", "mean", "one_roll", "shadowed", "straight"),
    [
        (UNDERCLOCK, 5.8997, 1 / 324, 0.50728, 0.32806),
        (house_ruled("Underclock", None, 8), 4.8713, 0.007812, 0.40556, 0.30111),
        (house_ruled("Underclock", None, 20), 2.6244, 0.0425, 0.22947, 0.20643),
        (WHOLE_ROLL, 5.8638, 0.003086, 0.42222, None),
        (SIMPLE_MODE, 6.1902, 0, 0, 0),
    ],
)
def test_a_clock_of_twenty_has_its_known_figures(procedure, mean, one_roll, shadowed, straight):
    found = figures(procedure)
    assert found["mean_rolls"] == pytest.approx(mean, abs=5e-5)
    assert procedure.engine.pace(Party(), procedure.engine.ladder[0]) == found["mean_rolls"]
    assert found["one_roll"] == pytest.approx(one_roll, abs=6e-7)
    assert found["shadowed"] == pytest.approx(shadowed, abs=5e-6)
    assert straight is None or found["straight_from_shadowing"] == pytest.approx(straight, abs=5e-6)


@pytest.mark.parametrize(
    ("clock", "percents"),
    [
        (10, (5.5556, 22.2222, 53.0093)),
        (6, (8.3333, 55.5556, 82.7932)),
        (3, (50, 83.3333, 93.9815)),
    ],
)
def test_a_low_clock_has_its_known_risk_in_one_two_and_three_rolls(clock, percents):
    actions = [Action("rest", "Rest", rolls=rolls) for rolls in (1, 2, 3)]
    found = [100 * Countdown().risk(Clock(clock=clock), Party(), each, 6) for each in actions]
    assert found == pytest.approx(percents, abs=5e-5)


@pytest.mark.parametrize(
    ("sides", "treasure", "nothing"),
    [(4, 0, 1 / 4), (8, 1 / 8, 1 / 8), (12, 1 / 6, 1 / 12), (20, 1 / 5, 1 / 20)],
)
def test_a_larger_alarm_die_trades_nothing_for_treasure(sides, treasure, nothing):
    expected = dict.fromkeys(("encounter", "omen", "duration"), 0.25)
    expected |= {"treasure": treasure, "nothing": nothing}
    assert {"treasure": 0} | ALARM_DIE.engine.mix(sides) == pytest.approx(expected)


def test_classic_gives_one_encounter_in_eighteen_rooms():
    assert wait(CLASSIC, "rooms").mean == pytest.approx(18)
    assert encounters(CLASSIC, 18, 0) == pytest.approx(1)

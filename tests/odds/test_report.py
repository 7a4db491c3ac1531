from dataclasses import replace

import pytest

from delveclock.odds.report import figures, house_ruled, text_report
from delveclock.odds.waits import MOST_BARS, bar_ends, wait
from delveclock.rules.errors import DelveclockError
from delveclock.rules.phrases import percent
from delveclock.rules.presets import PRESETS, UNDERCLOCK
from delveclock.rules.validator import check_procedure


def test_a_preset_is_named_in_any_case_and_takes_a_start_and_a_die():
    rules = house_ruled(" simple MODE", 30, 7).engine
    assert (rules.start, rules.ladder, rules.explodes) == (30, (7, 8, 10, 12, 20), False)


def test_the_alarm_die_may_start_higher_on_its_ladder():
    assert check_procedure(house_ruled("alarm die", None, 12)).engine.ladder == (12, 20)


@pytest.mark.parametrize(
    ("name", "start", "die", "reason"),
    [
        ("Overclock", None, None, "no procedure “Overclock”. Choose from: Underclock"),
        ("Classic", 20, None, "has no clock"),
        ("Alarm Die", None, 6, "has no d6"),
        ("Underclock", 0, None, "start must be from 4 to 200"),
        ("Underclock", None, 0, "sides must be from 2 to 100"),
    ],
)
def test_what_does_not_apply_is_refused_with_the_reason(name, start, die, reason):
    with pytest.raises(DelveclockError, match=reason):
        check_procedure(house_ruled(name, start, die))


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_preset_reports_four_figures_and_a_histogram_that_adds_up(preset):
    assert list(figures(preset)) == [
        "mean_rolls",
        "one_roll",
        "shadowed",
        "straight_from_shadowing",
    ]
    report = text_report(preset)
    assert f"{figures(preset)['mean_rolls']:.4f}" in report
    rows = report.split("By then\n")[1].splitlines()
    assert sum(float(row.split()[1].strip("<%")) for row in rows) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("unit", ["rooms", "minutes"])
@pytest.mark.parametrize("mean", [1, 5.9, 18, 400, 1_440_000])
def test_a_histogram_has_few_bars_however_long_the_wait(unit, mean):
    ends = bar_ends(unit, mean)
    assert len(ends) <= MOST_BARS
    assert ends[-1] > 2 * mean


def test_rules_with_no_new_room_have_no_wait_in_rooms():
    assert wait(replace(UNDERCLOCK, actions=UNDERCLOCK.actions[1:]), "rooms") is None


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = (-1e-17, 0.0001, 0.1234, 0.9999, 1)
    assert [percent(c, 1) for c in chances] == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]

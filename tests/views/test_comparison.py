"""What the Odds screen compares, and what it says of that."""

from dataclasses import replace
from itertools import accumulate

import pytest

from delveclock.rules.errors import DelveclockError
from delveclock.rules.presets import (
    ALARM_DIE,
    CLASSIC,
    EVERY_ROOM,
    PRESETS,
    UNDERCLOCK,
    WANDERING_MONSTERS,
)
from delveclock.views.comparison import (
    Series,
    Slot,
    comparable,
    curves_of,
    growing_die,
    series_of,
    verdict,
)
from tabletop import house_ruled

LONG = house_ruled(UNDERCLOCK, start=40)
NO_ROOMS = replace(UNDERCLOCK, actions=tuple(a for a in UNDERCLOCK.actions if a.role != "new_room"))


def compared(*procedures):
    return tuple(Series(number, "AB"[number], each) for number, each in enumerate(procedures))


def test_house_rules_are_offered_once_and_marked_with_whose_they_are():
    choices = comparable({"preset": CLASSIC, "in play": LONG, "draft": LONG, "none": None})
    assert choices == PRESETS | {"Underclock (in play)": LONG}


@pytest.mark.parametrize(
    ("start", "die", "name", "engine"),
    [("", "", "A", (20, 6)), (" 20", "D6", "A", (20, 6)), ("40", "d8", "A, d8 from 40", (40, 8))],
)
def test_a_slot_tries_a_clocks_start_and_die(start, die, name, engine):
    series = series_of(0, Slot("A", start, die), UNDERCLOCK)
    assert (series.name, series.procedure.engine.start, series.procedure.engine.ladder[0]) == (
        name,
        *engine,
    )


@pytest.mark.parametrize("start", ["2", "soon"])
def test_a_bad_start_is_refused_only_where_there_is_a_clock(start):
    with pytest.raises(DelveclockError, match="start must be"):
        series_of(0, Slot("A", start), UNDERCLOCK)
    assert series_of(0, Slot("A", start), CLASSIC) == Series(0, "A", CLASSIC)


def test_curves_share_an_axis_and_add_up():
    axis, curves = curves_of(compared(UNDERCLOCK, EVERY_ROOM), "rooms")
    assert [round(curve.mean, 2) for curve in curves] == [5.9, 6]
    assert curves[1].chances == pytest.approx([(5 / 6) ** (end - 1) / 6 for end in axis.ends])
    for curve in curves:
        assert curve.so_far == pytest.approx([*accumulate(curve.chances)])


def test_rules_with_no_new_room_have_no_curve_in_rooms():
    both = compared(NO_ROOMS, UNDERCLOCK)
    assert [curve.series for curve in curves_of(both, "rooms")[1]] == [both[1]]


@pytest.mark.parametrize(
    ("procedures", "said"),
    [
        ((NO_ROOMS,), "Choose rules under which a new room brings a roll."),
        (
            (UNDERCLOCK,),
            "A brings an encounter about every 6 rooms, nine times in ten in rooms 3 to 9.",
        ),
        (
            (EVERY_ROOM, UNDERCLOCK),
            "Both bring an encounter about every 6 rooms, but under B the players can feel it "
            "coming: nine times in ten it falls in rooms 3 to 9, while under A it may fall "
            "anywhere in rooms 1 to 17.",
        ),
        (
            (EVERY_ROOM, WANDERING_MONSTERS),
            "A brings an encounter about every 6 rooms and B about every 12, and nine times in ten "
            "it falls in rooms 1 to 17 under A and in rooms 2 to 34 under B.",
        ),
    ],
    ids=["none", "one", "steadier", "alike"],
)
def test_the_verdict_is_one_sentence(procedures, said):
    assert "".join(getattr(each, "name", each) for each in verdict(compared(*procedures))) == said


def test_the_expedition_takes_a_compared_die_that_grows_or_else_the_alarm_die():
    growing = compared(UNDERCLOCK, house_ruled(ALARM_DIE, interval=30))
    assert growing_die(growing) == growing[1]
    assert growing_die(compared(UNDERCLOCK, CLASSIC)).procedure == ALARM_DIE

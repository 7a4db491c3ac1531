"""The dial's state, and the odds that stand beside it."""

from delveclock.rules.moves import encounters, referee
from delveclock.rules.presets import ALARM_DIE, OVERLOADED
from delveclock.views.dial import RUN_OUT, Meter, meter_of, mix_beside_next
from tabletop import Tabletop


def test_the_dial_heats_as_the_clock_falls():
    top = Tabletop()
    meters = [meter_of(top.do(referee.set_clock(n)).scene()) for n in (20, 16, 15, 10, 5, 1)]
    assert [meter.left for meter in meters] == [20, 16, 15, 10, 5, 1]
    assert [meter.heat for meter in meters] == [0, 0, 1, 2, 3, 3]


def test_the_dial_heats_as_the_die_climbs():
    top = Tabletop(ALARM_DIE)
    meters = [meter_of(top.do(referee.set_die(n)).scene()) for n in (4, 8, 12, 20)]
    assert [(meter.dial.sides, meter.heat) for meter in meters] == [
        (4, 0),
        (8, 1),
        (12, 2),
        (20, 3),
    ]


def test_a_called_encounter_empties_the_meter_and_holds_the_clock():
    meter = meter_of(Tabletop().act("search", 5).do(encounters.call_encounter()).scene())
    assert (meter.left, meter.heat, meter.danger, meter.dial.left) == (0, RUN_OUT, 1, 15)


def test_a_hidden_meter_has_only_its_mood():
    top = Tabletop()
    meters = {meter_of(top.do(referee.set_clock(n)).scene(), hidden=True) for n in range(1, 21)}
    assert meters == {Meter(0, 0), Meter(2, 0.5), Meter(3, 0.75)}


def test_the_mix_of_this_die_stands_beside_that_of_the_next():
    assert mix_beside_next(ALARM_DIE.engine, 8) == (
        ("", "d8", "next d12"),
        ("Encounter", "25%", "25%"),
        ("Omen", "25%", "25%"),
        ("Duration", "25%", "25%"),
        ("Treasure", "12.5%", "16.7%"),
        ("Nothing", "12.5%", "8.33%"),
    )


def test_a_die_that_cannot_grow_has_one_column():
    headings, *rows = mix_beside_next(OVERLOADED.engine, 6)
    assert (headings, rows[-1]) == (("", "d6"), ("Other", "33.3%"))

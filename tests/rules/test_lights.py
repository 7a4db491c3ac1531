"""A light burns as the procedure in use says, and both sides of the screen read the same."""

from dataclasses import replace

import pytest

from delveclock.rules.dice import RandomDice
from delveclock.rules.moves import effects, exploring, trips
from delveclock.rules.party import Party
from delveclock.rules.presets import (
    ALARM_DIE,
    CAIRN,
    KNAVE,
    OVERLOADED,
    UNDERCLOCK,
    WANDERING_MONSTERS,
)
from delveclock.views.players import players_view
from tabletop import CRYPT, Tabletop, table


def rolling(top, face):
    action = next(each for each in top.dungeon.procedure.actions if each.waits)
    return top.do(exploring.act(action.id), face, unseen=RandomDice(1))


@pytest.mark.parametrize(("procedure", "face"), [(OVERLOADED, 5), (KNAVE, 3), (CAIRN, 4)])
def test_a_duration_marks_spells_and_lights_of_any_name(procedure, face):
    top = Tabletop(procedure).do(effects.begin_effect("Bless", "1", "marks"))
    top.do(effects.begin_effect("Candle", "2", "marks", lights=1))
    assert rolling(top, face).effects == {"Candle": 1}
    assert rolling(top, face).effects == {}


@pytest.mark.parametrize(("procedure", "face"), [(OVERLOADED, 6), (KNAVE, 3), (CAIRN, 4)])
def test_the_face_that_puts_out_torches_puts_them_out_at_once(procedure, face):
    top = Tabletop(procedure).do(effects.light("Torch")).do(effects.light("Lantern"))
    assert list(rolling(top, face).effects) == ["Lantern"]


@pytest.mark.parametrize("name", ["Shift", "Shifts", "Delve Shifts"])
def test_knaves_shift_finds_its_table_by_the_name_that_the_book_gives_it(name):
    dungeon = replace(CRYPT, tables=(*CRYPT.tables, table(9, name, "A flood", kind="other")))
    assert [e.text for e in rolling(Tabletop(KNAVE, dungeon), 4).told("rolled")] == ["A flood"]


def test_a_torch_lit_under_a_clock_burns_out_in_an_hour_of_bx():
    top = Tabletop().do(effects.light("Torch")).do(trips.change_procedure(WANDERING_MONSTERS))
    assert top.do(exploring.wait(50), 2, 2).effects == {"Torch": 10}
    assert top.do(exploring.wait(10), 2).effects == {}


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE, CAIRN])
def test_no_torch_or_lantern_outlasts_a_night(procedure):
    top = Tabletop(procedure).do(effects.light("Torch")).do(effects.light("Lantern"))
    assert top.do(trips.leave()).do(trips.sleep()).effects == {}


def test_under_the_underclock_the_players_too_see_a_torch_as_lit():
    [torch] = players_view(Tabletop().do(effects.light("Torch")).scene()).light.effects
    assert (torch.left, torch.nearly_gone) == ("lit", False)


def test_a_secret_light_is_not_listed_but_the_players_number_is_true():
    top = Tabletop(party=Party(4))
    top.do(effects.begin_effect("Glow", "9", "marks", lights=3, secret=True))
    light = players_view(top.scene()).light
    assert (top.game.unlit, light.line, light.effects) == (1, "1 unlit: all at −1 initiative", ())


def test_nobody_is_unlit_on_the_surface_or_before_any_light_is_counted():
    top = Tabletop(enter=False)
    assert top.game.unlit is None
    assert top.do(trips.enter()).game.unlit is None
    assert top.do(effects.light("Torch")).do(effects.set_effect(1, 0)).game.unlit == 4
    assert top.do(trips.leave()).game.unlit is None

"""What has been pasted, the corrections to it, and the dungeon that it would make."""

from dataclasses import replace

import pytest

from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.tray import (
    LEAVE_OUT,
    Tray,
    on_die,
    used_as,
    uses,
    with_found_row,
    with_role,
    without_found_row,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, RuleError
from roomless import SAMPLE

NEW = Dungeon()
CELLAR = "# Cellar\n1-3 Rats\n4-5 A cook\n6 An ox"


def candidate(text):
    (only,) = Tray().with_paste(NEW, text).candidates.values()
    return only


def shape(table):
    return table.die, [(low, high, *cells) for low, high, cells in table.rows]


def names(tray):
    return [table.name for table in tray.outcome(NEW).tables]


def test_pastes_gather_and_typed_text_replaces_only_itself():
    tray = Tray().with_paste(NEW, CELLAR).retyped(NEW, "# Attic\n1. Moth\n2. Bat")
    assert names(tray) == ["Cellar", "Attic"]
    tray = tray.with_paste(NEW, "# Well\n1. Eel\n2. Frog").retyped(NEW, "# Loft\n1. Moth\n2. Owl")
    assert names(tray) == ["Cellar", "Well", "Loft"]
    assert names(tray.retyped(NEW, "")) == ["Cellar", "Well"]


def test_text_with_no_table_is_refused_if_pasted_and_explained_if_typed():
    with pytest.raises(FormatError, match="No table was found"):
        Tray().with_paste(NEW, "Just a remark.")
    tray = Tray().retyped(NEW, "Just a remark.")
    assert "No table was found" in tray.trouble
    assert not tray.retyped(NEW, CELLAR).trouble


def test_only_a_new_dungeon_takes_the_name():
    tray = Tray().with_paste(NEW, CELLAR)
    assert tray.outcome(NEW).name == "Cellar"
    assert tray._replace(name=" Inn ").outcome(NEW).name == "Inn"
    after = tray._replace(name="Inn").outcome(SAMPLE)
    assert replace(after, tables=after.tables[:-1], zones=after.zones[:-1]) == SAMPLE


def test_a_dungeon_file_is_held_whole():
    assert Tray().with_paste(NEW, write_dungeon(SAMPLE), "sample.md").whole == SAMPLE


@pytest.mark.parametrize("use", uses(SAMPLE, candidate(CELLAR))[0])
def test_each_use_on_offer_can_be_chosen(use):
    chosen = used_as(candidate(CELLAR), use)
    assert uses(SAMPLE, chosen)[1] == use
    added = Tray({1: chosen}).outcome(SAMPLE).tables[len(SAMPLE.tables) :]
    assert [table.kind for table in added] == ([] if use == LEAVE_OUT else [use.split()[0]])


def test_one_column_must_hold_the_results():
    table = candidate("d2,Encounter,Omen\n1,Ox,Dung\n2,Eel,Slime").table
    with pytest.raises(RuleError, match="One column must"):
        with_role(table, 0, "omen")
    assert with_role(table, 1, "detail").roles == ("table", "detail")


def test_a_die_renumbers_only_rows_that_fit_it():
    table = candidate("- Ox\n- Eel\n- Rat").table
    assert shape(on_die(table, "2 d2")) == ("2d2", [(2, 2, "Ox"), (3, 3, "Eel"), (4, 4, "Rat")])
    assert on_die(table, "8") == replace(table, die="1d8")
    assert on_die(table, "") == table
    with pytest.raises(FormatError, match="at least one die"):
        on_die(table, "1d0")


def test_a_corrected_row_has_its_new_range_and_tidy_words():
    table = with_found_row(candidate(CELLAR).table, 1, "4", [" Two\n cooks "])
    assert shape(table) == ("1d6", [(1, 3, "Rats"), (4, 4, "Two cooks"), (6, 6, "An ox")])


def test_rows_close_up_on_one_die_and_keep_their_numbers_on_a_curve():
    plain, curve = candidate(CELLAR).table, candidate("2d6\n2-6 Rats\n7 A cook\n8-12 An ox").table
    assert shape(without_found_row(plain, 1)) == ("1d4", [(1, 3, "Rats"), (4, 4, "An ox")])
    assert shape(without_found_row(curve, 1)) == ("2d6", [(2, 6, "Rats"), (8, 12, "An ox")])

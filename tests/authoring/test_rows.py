"""Adding, removing and moving rows, under weights and under ranges."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.authoring.rows import (
    by_range,
    by_weight,
    moved,
    read_range,
    renumbered,
    with_row,
    with_row_moved,
    without_row,
)
from delveclock.rules.errors import LimitError, RuleError
from delveclock.rules.table import Row, Table


def ranged(die, *ranges):
    rows = (Row("ABCD"[i], low=low, high=high, id=10 + i) for i, (low, high) in enumerate(ranges))
    return Table(1, rows=tuple(rows), die=die)


def shape(table):
    return "".join(row.text for row in table.rows), table.die, table.ranges


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("3 – 5", (3, 5)),
        ("96-00", (96, 100)),
        ("00", (100, 100)),
        ("90+", (90, 100)),
        ("<=4", (1, 4)),
    ],
)
def test_a_range_is_read_as_books_write_it(typed, meant):
    assert read_range(typed, "d100") == meant


@pytest.mark.parametrize("typed", ["", "3-", "12-1", "rats"])
def test_half_a_range_is_refused(typed):
    with pytest.raises(RuleError, match="from low to high"):
        read_range(typed, "1d20")


def test_weights_and_ranges_convert_with_the_same_chances():
    weighted = by_weight(ranged("2d6", (2, 4), (5, 9), (10, 12)))
    assert (weighted.die, weighted.weights) == ("", (1, 4, 1))
    assert by_range(weighted) == ranged("1d6", (1, 1), (2, 5), (6, 6))


def test_a_row_that_could_never_come_up_gets_the_least_weight():
    assert by_weight(ranged("1d6", (1, 4), (5, 6), (9, 9))).weights == (2, 1, 1)


def test_sixty_six_faces_never_become_a_d66():
    table = with_row(ranged("1d65", (1, 65)), 1, Row())
    assert (table.die, table.weights) == ("", (65, 1))
    with pytest.raises(RuleError, match="not to 66"):
        by_range(table)


def test_renumbering_closes_gaps_and_overlaps():
    table = ranged("1d6", (1, 2), (2, 3), (6, 6))
    assert renumbered(table) == ranged("1d5", (1, 2), (3, 4), (5, 5))


def test_one_die_grows_and_shrinks_with_its_rows_which_keep_their_widths():
    table = with_row_moved(ranged("1d6", (1, 3), (4, 5), (6, 6)), 0, 1)
    table = with_row(table, 2, Row("N"))
    assert shape(table) == ("BANC", "1d7", ((1, 2), (3, 5), (6, 6), (7, 7)))
    assert shape(without_row(table, 3)) == ("BAN", "1d6", ((1, 2), (3, 5), (6, 6)))


def test_on_a_curve_ranges_stay_put_and_a_new_row_fills_the_gap():
    table = with_row_moved(ranged("2d6", (2, 6), (7, 7), (8, 12)), 2, 1)
    assert shape(table) == ("ACB", "2d6", ((2, 6), (7, 7), (8, 12)))
    table = with_row(without_row(table, 1), 2, Row("N"))
    assert shape(table) == ("ABN", "2d6", ((2, 6), (8, 12), (7, 7)))
    assert with_row(table, 3, Row()).ranges[3] == (13, 13)


@given(st.sampled_from(["1d6", "2d6", "d66"]), st.integers(0, 2), st.integers(0, 2))
def test_a_row_keeps_its_id_through_every_change(die, index, to):
    table = ranged(die, (1, 3), (4, 5), (6, 6))
    ids = {row.text: row.id for row in table.rows}
    changed = by_range(by_weight(renumbered(with_row_moved(table, index, to))))
    assert {row.text: row.id for row in changed.rows} == ids


@pytest.mark.parametrize("to", [-1, 3])
def test_nothing_moves_off_the_end_of_its_list(to):
    with pytest.raises(LimitError, match="from 1 to 3"):
        moved(("a", "b", "c"), 0, to)

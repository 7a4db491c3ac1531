"""One line of a dungeon's lists, found by its id."""

from dataclasses import replace

import pytest

from delveclock.authoring.lines import line_of, typed_fields
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.errors import DelveclockError, RuleError
from delveclock.rules.table import Row
from tabletop import CHEST, CRYPT, LOWER, URN, part

RATS, BATS, MOTHS = (part(CRYPT, text).id for text in ("rats", "bats", "moths"))


@pytest.mark.parametrize(
    ("part_id", "noun"),
    [(LOWER, "zone 2"), (URN, "pile 1"), (2, "table 2"), (BATS, "row 2"), (MOTHS, "reserve row 1")],
)
def test_every_part_is_found_by_its_id_and_only_it_is_removed(part_id, noun):
    line = line_of(CRYPT, part_id)
    assert (line.noun, line.part.id) == (noun, part_id)
    rest = line.removed()
    with pytest.raises(RuleError, match="no longer in the dungeon"):
        line_of(rest, part_id)
    assert all(line_of(rest, each.id).part == each for each in line.siblings if each != line.part)


def test_a_line_moves_within_its_own_list():
    assert line_of(CRYPT, CHEST).moved(0) == replace(CRYPT, piles=CRYPT.piles[::-1])
    rows = line_of(CRYPT, RATS).moved(2).tables[0].rows
    assert [row.text for row in rows] == ["bats", "ghouls", "rats"]


def test_a_row_goes_to_the_reserve_and_back_with_its_id_and_omen_but_not_its_weight():
    rats, heavy = part(CRYPT, "rats"), line_of(CRYPT, RATS).changed(weight=3)
    reserved = line_of(heavy, RATS).transferred()
    assert reserved.tables[0].rows == CRYPT.tables[0].rows[1:]
    assert reserved.tables[0].reserve == (*CRYPT.tables[0].reserve, rats)
    assert line_of(reserved, RATS).transferred() == line_of(CRYPT, RATS).moved(2)


def test_a_row_is_added_at_the_lines_place():
    rows = line_of(CRYPT, BATS).added(Row("owls")).tables[0].rows
    assert [row.text for row in rows] == ["rats", "owls", "bats", "ghouls"]


def test_a_standard_tables_row_is_a_line_too():
    armor, row = STANDARD_TABLES[0], STANDARD_TABLES[0].rows[0]
    changed = line_of(CRYPT, row.id).changed(text="A bucket")
    assert changed.table(armor.id).rows == (replace(row, text="A bucket"), *armor.rows[1:])
    assert line_of(changed, row.id).changed(text=row.text) == CRYPT


@pytest.mark.parametrize(
    ("part_id", "field", "typed", "meant"),
    [
        (URN, "value", "1,200", {"value": 1200}),
        (URN, "value", " ", {"value": 0}),
        (URN, "name", " Jar ", {"name": "Jar"}),
        (RATS, "text", " owls ", {"text": " owls "}),
        (RATS, "weight", "3", {"weight": 3}),
        (RATS, "range", "2+", {"low": 2, "high": 3}),
    ],
)
def test_what_is_typed_is_read_for_its_field(part_id, field, typed, meant):
    assert typed_fields(line_of(CRYPT, part_id), field, typed) == meant


@pytest.mark.parametrize(
    ("part_id", "field", "typed"),
    [(URN, "value", "9oo"), (RATS, "weight", "0"), (RATS, "weight", "")],
)
def test_a_number_that_does_not_fit_is_refused(part_id, field, typed):
    with pytest.raises(DelveclockError, match=f"A {field} must be"):
        typed_fields(line_of(CRYPT, part_id), field, typed)

"""The bundled dungeon and treasure tables are fit to play."""

import pytest

from delveclock.content.sample import SAMPLE
from delveclock.content.treasure import STANDARD_TABLES, with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.expression import parse_expression
from delveclock.rules.row_text import find_dice
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import check_dungeon

SCENES = [row for table in SAMPLE.tables_of("encounters") for row in table.rows + table.reserve]


def test_the_sample_has_four_zones_of_six_encounters_with_reserves():
    tables = [check_dungeon(SAMPLE).zone_table(zone.id) for zone in SAMPLE.zones]
    assert [(table.name, len(table.rows), len(table.reserve)) for table in tables] == [
        (zone.name, 6, 2) for zone in SAMPLE.zones
    ]
    assert len({table.id for table in tables}) == 4


def test_each_scene_has_its_own_omen_and_is_read_at_a_glance():
    assert len({row.omen for row in SCENES}) == len(SCENES)
    assert all(len(row.text) <= 150 and 0 < len(row.omen) <= 100 for row in SCENES)


def test_a_number_appearing_is_always_rolled_and_always_plural():
    found = [(row.text, dice) for row in SCENES for dice in find_dice(row.text)]
    assert len(found) > len(SCENES) / 2
    for text, dice in found:
        assert dice.rolled
        assert min(parse_expression(text[dice.start : dice.end]).ways()) >= 2


@pytest.mark.parametrize("table", with_standard_tables(SAMPLE).tables_of("treasure"))
def test_each_face_of_a_d20_finds_a_different_treasure(table):
    assert len({table.rows[index] for index in table.treasure_rows}) == len(table.rows) == 20
    assert table.secret == (table.id > 0)


def test_play_adds_the_six_standard_tables_once():
    played = with_standard_tables(Dungeon())
    assert [table.id for table in played.tables] == [-1, -2, -3, -4, -5, -6]
    assert with_standard_tables(played) == played


def test_only_a_treasure_table_displaces_the_standard_one_of_its_name():
    own = (Table(1, "ARMOR", (Row("A hat"),), "treasure"), Table(2, "Valuables"))
    assert with_standard_tables(Dungeon(tables=own)).tables == (*own, *STANDARD_TABLES[1:])

"""Tables, and the zones and tiers that name them."""

from dataclasses import replace

import pytest

from delveclock.authoring.tables import (
    copy_of,
    new_table,
    table_in,
    unzoned_tables,
    with_table,
    with_tier,
    with_zone,
    without_table,
    zoned,
)
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.ids import ids_of, numbered
from delveclock.rules.validator import check_dungeon
from tabletop import CRYPT


def test_removing_a_table_frees_its_zones_and_tiers():
    rest = without_table(replace(CRYPT, tiers=(1, 2, 0, 0)), 1)
    assert ([zone.table for zone in rest.zones], rest.tiers) == ([0, 2, 0], (0, 2, 0, 0))
    assert without_table(rest, 2).tiers == ()
    with pytest.raises(RuleError, match="no longer in the dungeon"):
        table_in(rest, 1)


def test_tiers_are_stored_only_while_one_is_chosen():
    chosen = with_tier(CRYPT, 2, 1)
    assert (chosen.tiers, with_tier(chosen, 2, 0)) == ((0, 0, 1, 0), CRYPT)


def test_a_standard_table_is_stored_only_while_it_differs():
    armor = table_in(CRYPT, STANDARD_TABLES[0].id)
    own = with_table(CRYPT, secret := replace(armor, secret=True))
    assert (own.tables, table_in(own, armor.id)) == ((*CRYPT.tables, secret), secret)
    assert with_table(own, armor) == with_table(CRYPT, armor) == CRYPT


@pytest.mark.parametrize("kind", ["encounters", "treasure", "other"])
def test_a_new_table_is_secret_if_it_is_treasure(kind):
    table = new_table(CRYPT, kind)
    assert (table.kind, table.secret) == (kind, kind == "treasure")
    assert table.id not in ids_of(CRYPT)


@pytest.mark.parametrize("table", [CRYPT.tables[0], STANDARD_TABLES[0]], ids=lambda t: t.name)
def test_a_copy_has_the_words_but_not_the_name_or_the_ids(table):
    dungeon = CRYPT
    for _ in range(2):
        dungeon = with_table(dungeon, copy_of(dungeon, table))
    copies = check_dungeon(numbered(dungeon)).tables[2:]
    assert [copy.name for copy in copies] == [f"{table.name} copy", f"{table.name} copy 2"]
    for row, copied in zip(
        table.rows + table.reserve, copies[0].rows + copies[0].reserve, strict=True
    ):
        assert replace(copied, id=row.id) == row != copied


def test_a_first_zone_does_not_displace_the_table_that_was_in_use():
    dungeon = zoned(Dungeon(tables=CRYPT.tables))
    (lower,) = unzoned_tables(dungeon)
    zones = with_zone(dungeon, lower).zones
    assert [(zone.name, zone.table) for zone in zones] == [("Upper", 1), ("Lower", 2)]
    assert zoned(CRYPT) == CRYPT

"""Ids pass from one version of a dungeon to the next."""

from dataclasses import replace

from hypothesis import given

from delveclock.formats.validator import check_dungeon
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.table import Row, Table
from delveclock.ui.screens.share.versions import same_contents, with_ids_of
from strategies import dungeons

RATS, BATS = Table(1, "Cellar", (Row("Rats"),)), Table(2, "Attic", (Row("Bats"),))
OLD = Dungeon(tables=(RATS, BATS))


def ids_after(*tables):
    numbered = tuple(replace(table, id=n) for n, table in enumerate(tables, 1))
    return [table.id for table in with_ids_of(OLD, Dungeon(tables=numbered)).tables]


def test_a_table_keeps_its_id_by_name_in_any_letter_case():
    assert ids_after(Table(0, "ATTIC"), Table(0, "Cellar")) == [2, 1]


def test_a_table_that_was_only_renamed_keeps_its_id():
    assert ids_after(replace(BATS, name="Loft")) == [2]


def test_a_new_table_never_inherits_the_id_of_one_that_has_gone():
    assert ids_after(Table(0, "Well"), BATS) == [3, 2]


def test_zones_and_tiers_follow_their_tables():
    new = Dungeon(zones=(Zone(1, "Up", 1),), tables=(replace(BATS, id=1),), tiers=(0, 1))
    updated = with_ids_of(OLD, new)
    assert (updated.zones[0].table, updated.tiers) == (2, (0, 2))


@given(dungeons(), dungeons())
def test_renumbering_changes_nothing_but_ids(old, new):
    assert same_contents(check_dungeon(with_ids_of(old, new)), new)
    assert with_ids_of(new, new) == new
    assert not same_contents(new, replace(new, notes=f"{new.notes}!"))

import pytest

from delveclock.formats.dungeon_file import read_dungeon
from delveclock.importing.tables.placing import place_tables
from delveclock.importing.tables.reader import read_tables
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.table import Row, Table

FOUR_COLUMNS = "d2,I,II,III,IV\n1,Moths,Rats,Eels,Wyrm\n2,Newts,Bats,Crabs,"


def test_a_title_four_encounter_tables_and_a_treasure_list_make_a_dungeon():
    levels = ("Porch", "Stacks", "Sump", "Vault")
    text = "# The Salt Library\n\nA damp place.\n\n"
    text += "".join(f"## {name}\n\n1. Moths\n2. A clerk\n\n" for name in levels)
    dungeon = read_dungeon(f"{text}## Treasure\n\n- A pin\n- A crown\n".encode())
    assert dungeon.name == "The Salt Library"
    assert dungeon.zones == tuple(Zone(i, name, i) for i, name in enumerate(levels, 1))
    rows = (Row("A pin"), Row("A crown"))
    assert dungeon.tables[4] == Table(5, "Treasure", rows, "treasure", secret=True)


def test_columns_one_to_four_become_four_zones_and_the_tiers():
    dungeon = read_dungeon(FOUR_COLUMNS)
    assert [zone.name for zone in dungeon.zones] == ["I", "II", "III", "IV"]
    assert [row.text for row in dungeon.tier_table(3).rows] == ["Eels", "Crabs"]
    assert [row.text for row in dungeon.zone_table(4).rows] == ["Wyrm"]


@pytest.mark.parametrize("header", ["Omen", "SIGN", "clues", "Omen / Sign"])
def test_an_omen_column_becomes_the_omens(header):
    [table] = read_dungeon(f"d3,Encounter,{header}\n1-2,Moths,Dust\n3,Ox,").tables
    assert table.rows == (Row("Moths", "Dust", weight=2), Row("Ox"))


def test_each_column_may_have_omens_of_its_own():
    dungeon = read_dungeon("d2,Day,Sign,Night,Sign\n1,Ox,Dung,Bats,Squeaks\n2,a,b,c,d")
    assert [table.rows[0] for table in dungeon.tables] == [
        Row("Ox", "Dung"),
        Row("Bats", "Squeaks"),
    ]


@pytest.mark.parametrize("name", ["Books & Maps", "books and maps"])
def test_a_standard_name_makes_the_users_version_of_that_table(name):
    [table] = read_dungeon(f"# {name}\n- A primer\n- An atlas").tables
    assert (table.name, table.kind, table.secret) == ("Books & Maps", "treasure", False)


def test_other_tables_make_no_zones():
    dungeon = read_dungeon("## Encounters\n1. Ox\n2. Eel\n## Rumours\n1. Gold\n2. Ghosts")
    assert [table.kind for table in dungeon.tables] == ["encounters", "other"]
    assert len(dungeon.zones) == 1


def test_two_dice_keep_their_bell_curve():
    [table] = read_dungeon("2-6 Moths\n7 Ox\n8-12 Eels").tables
    assert table.weights == (15, 6, 15)


def test_adding_to_a_dungeon_keeps_what_it_has_in_use():
    old = Table(7, "Cellar", (Row("Ox"),))
    dungeon = place_tables(Dungeon(tables=(old,)), read_tables("# Cellar\n- Eel\n- Rat").tables)
    assert dungeon.zone_table(1) == old
    assert (dungeon.zone_table(2).id, dungeon.zone_table(2).name) == (8, "Cellar 2")


def test_a_zone_whose_table_was_never_filled_in_is_used_first():
    new = Dungeon(zones=(Zone(1, "Level 1", 1),), tables=(Table(1, "Level 1", (Row(),)),))
    dungeon = place_tables(new, read_tables(FOUR_COLUMNS).tables)
    assert [zone.name for zone in dungeon.zones] == ["I", "II", "III", "IV"]
    assert [table.rows[0].text for table in dungeon.tables] == ["Moths", "Rats", "Eels", "Wyrm"]

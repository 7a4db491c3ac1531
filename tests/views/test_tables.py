"""A table as its author sees it."""

from dataclasses import replace

import pytest

from delveclock.authoring.references import names_in
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.dice import CalledDice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Row, Table
from delveclock.views.tables import chance, odds_of, remarks, trial_roll, use_of
from tabletop import CRYPT, table

ARMOR = STANDARD_TABLES[0]


def chances(shown):
    return [chance(shown, odds_of(shown), index) for index in range(len(shown.rows))]


def ranged(die, *ranges):
    return Table(1, rows=tuple(Row("Rats", low=low, high=high) for low, high in ranges), die=die)


@pytest.mark.parametrize(
    ("shown", "figures"),
    [
        (Table(1, rows=tuple(Row("Rats", weight=n) for n in (3, 2, 1))), ["50%", "33.3%", "16.7%"]),
        (ranged("2d6", (2, 2), (3, 11), (12, 12)), ["2.8%", "94.4%", "2.8%"]),
        (ranged("3d6", (3, 3), (4, 18), (19, 19)), ["0.46%", "99.5%", "never"]),
        (ranged("1d6", (1, 2), (2, 3), (6, 6)), ["50%", "25%", "25%"]),
    ],
)
def test_each_row_shows_its_chance(shown, figures):
    assert chances(shown) == [(figure, "") for figure in figures]


def test_a_treasure_row_shows_the_least_die_that_finds_it():
    shown = chances(table(1, "Loot", *"abcdefghijklmnopqrstu", kind="treasure"))
    assert shown[3:5] == [("5%", "from d4"), ("5%", "from d6")]
    assert shown[19:] == [("5%", "from d20"), ("", "reserve")]


def test_a_row_says_what_it_rolls_on_and_what_cannot_be_rolled():
    text = "1d0 rats, [[Gone]], [[1d6]], [[Gone]], [[Lower]] and [[Lower]]"
    tables, (dice, link) = remarks(text, names_in(CRYPT))
    assert (tables, link) == (["Lower"], "No table is named “Gone”.")
    assert dice.startswith("“1d0” needs")


@pytest.mark.parametrize(
    ("dungeon", "shown", "said"),
    [
        (CRYPT, CRYPT.tables[1], "Rolled in Lower. Under the Alarm Die, tiers III, IV."),
        (Dungeon(tables=CRYPT.tables), CRYPT.tables[0], "Rolled in the whole dungeon."),
        (Dungeon(tables=CRYPT.tables), CRYPT.tables[1], "No zone uses it."),
        (CRYPT, ARMOR, "A standard table."),
        (CRYPT, replace(ARMOR, secret=True), "This dungeon's own version"),
    ],
)
def test_a_table_says_where_it_is_rolled(dungeon, shown, said):
    assert use_of(dungeon, shown).startswith(said)


def test_a_trial_rolls_dice_and_follows_references():
    nest = table(3, "Nest", "1d4 rats and [[Lower]]", "bats")
    dungeon = replace(CRYPT, tables=(*CRYPT.tables, nest))
    assert trial_roll(dungeon, nest, 20, CalledDice([1, 3, 2])).text == "3 rats and Lower → worms"


def test_a_trial_of_treasure_rolls_the_chosen_die():
    drawn = trial_roll(CRYPT, ARMOR, 4, CalledDice([2]))
    assert drawn.row == ARMOR.rows[1].id
    assert drawn.working.startswith("Treasure Die, d4: 2")


@pytest.mark.parametrize("kind", ["encounters", "treasure"])
def test_an_empty_table_cannot_be_tried(kind):
    with pytest.raises(RuleError, match="No row"):
        trial_roll(CRYPT, Table(3, kind=kind), 20, CalledDice([]))

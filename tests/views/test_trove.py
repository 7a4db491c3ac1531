"""The treasure tables as the players may know them."""

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.moves import restocking, treasure_dice
from delveclock.views.trove import Prize, Stall, stalls_of, trove_of
from tabletop import Tabletop, table

GEMS = table(1, "Gems", "jet", "opal", "pearl", "ruby", "star", kind="treasure")
RELICS = table(2, "Relics", "bone", kind="treasure", secret=True)


def holding(*dice, tables=(RELICS, GEMS)):
    return Tabletop(dungeon=Dungeon(tables=tables)).do(treasure_dice.set_treasure_dice(dice))


def test_with_no_dice_there_is_no_trove():
    assert trove_of(holding().scene()) is None


def test_a_trove_shows_the_rows_in_reach_as_this_party_would_find_them():
    trove = trove_of(holding(4).do(restocking.strike(102)).scene(), table=GEMS.id)
    assert trove.chosen.prizes == (Prize(1, 2, "jet"), Prize(3, 3, "pearl"), Prize(4, 4, "ruby"))


def test_a_die_that_is_not_held_gives_way_to_the_largest():
    scene = holding(8, 4, 4).scene()
    assert (trove_of(scene).dice, trove_of(scene).chosen) == ((4, 8), None)
    assert [trove_of(scene, sides).sides for sides in (4, 6)] == [4, 8]


def test_a_secret_table_comes_last_with_no_name_and_no_rows():
    gems, door = stalls_of(holding().scene())
    assert (gems.name, door) == ("Gems", Stall(RELICS.id, "The closed door"))


def test_several_closed_doors_are_numbered_and_an_empty_table_is_left_out():
    more = table(3, "Bare", kind="treasure"), table(4, "Idols", "imp", kind="treasure", secret=True)
    stalls = stalls_of(holding(tables=(RELICS, *more)).scene())
    assert [stall.name for stall in stalls] == ["Closed door 1", "Closed door 2"]

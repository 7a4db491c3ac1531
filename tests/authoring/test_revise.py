"""Each part of a dungeon keeps its id from one version to the next, and what cannot is reported."""

from itertools import count

import pytest
from hypothesis import given

from delveclock.authoring.lines import line_of
from delveclock.authoring.revise import revise
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.ids import ids_of, numbered, with_ids
from delveclock.rules.moves import encounters, piles, restocking, trips
from delveclock.rules.presets import ALARM_DIE, UNDERCLOCK
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import check_dungeon
from strategies import dungeons
from tabletop import Tabletop, part

_FRESH = count(2**45, 2**24)


def mint(number):
    return next(_FRESH)


def written(*texts, name="Halls", others=(), **fields):
    """As from a file that was edited by hand: its ids are made afresh."""
    table = Table(1, name, tuple(map(Row, texts)))
    return numbered(Dungeon("Crypt", tables=(table, *others), **fields))


def revised(old, new, *games):
    return revise(old, new, mint, "here", games)


def fate_of(text, old, new):
    """What the row with this text becomes."""
    after, row_id = revised(old, new).after, part(old, text).id
    return after.row(row_id)[1].text if after.home(row_id) else None


HALLS = written(
    "Rats", "Bats", "Ogre", zones=(Zone(1, "Up", 1), Zone(2, "Down")), piles=(Pile(1, "Urn", 2000),)
)


@pytest.mark.parametrize(
    ("rows", "ogre"),
    [
        (("Ogre", "Rats", "Bats"), "Ogre"),
        (("Bats", "Spiders", "Rats"), None),
        (("Rats", "Bats", "Spiders"), None),
        (("Rats", "Bats", "A hungry ogre", "Spiders"), "A hungry ogre"),
        (("Rats", "Bats", "1d4 OGRES"), "1d4 OGRES"),
        (("Rats", "Bats", "An old ogre", "A young ogre"), None),
        (("Rats", "Bats", "Ogre mage", "Ogre"), "Ogre"),
    ],
)
def test_a_row_is_found_by_its_words_and_never_by_its_place(rows, ogre):
    assert fate_of("Ogre", HALLS, written(*rows)) == ogre


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("2d4 giant rats", "2d4 giant spiders"),
        ("2d4 goblins", "2d4 wolves"),
        ("The ogre", "The bats"),
    ],
)
def test_shared_dice_and_small_words_do_not_make_two_rows_one(was, now):
    assert fate_of(was, written("Moths", was), written("Moths", now)) is None


def test_a_row_is_followed_into_another_table_and_a_table_through_a_new_name():
    moved = written(
        "Rats",
        "Bats",
        name="Galleries",
        others=(Table(2, "Den", (Row("Ogre"), Row("Cubs"), Row("Fleas"))),),
    )
    after = revised(HALLS, moved).after
    assert after.table(HALLS.tables[0].id).name == "Galleries"
    assert after.home(part(HALLS, "Ogre").id).name == "Den"


def test_an_omen_in_common_does_not_make_two_rows_one():
    old, new = (
        numbered(Dungeon(tables=(Table(1, "Halls", (Row(text, "Rattling"),)),)))
        for text in ("Skeletons", "Dragon")
    )
    assert fate_of("Skeletons", old, new) is None


def test_a_guess_at_a_claimed_pile_or_a_foretold_row_is_reported():
    party = Tabletop(UNDERCLOCK, HALLS).do(piles.claim(HALLS.piles[0].id))
    party.do(encounters.redraw_omen(HALLS.tables[0].id, part(HALLS, "Ogre").id))
    new = written("Ogre mage", zones=(Zone(1, "Up", 1),), piles=(Pile(1, "Jade urn", 5),))
    assert [loss[1:] for loss in revised(HALLS, new, party.game).losses] == [
        ("guessed", "Ogre", "Ogre mage"),
        ("guessed", "Urn", "Jade urn"),
    ]


def test_a_pile_of_the_same_worth_is_not_the_same_pile():
    after = revised(HALLS, written("Rats", piles=(Pile(1, "Chest", 2000),))).after
    assert after.piles[0].id not in ids_of(HALLS)


def test_where_ids_are_shared_a_row_that_the_author_wrote_anew_is_new():
    ogre = line_of(HALLS, part(HALLS, "Ogre").id)
    rewritten = ogre.changed(id=max(ids_of(HALLS)) + 1)
    assert fate_of("Ogre", HALLS, rewritten) is None
    assert fate_of("Ogre", HALLS, ogre.changed(text="Nine kobolds")) == "Nine kobolds"


def test_the_referees_own_row_is_not_the_authors_later_one():
    end = line_of(HALLS, part(HALLS, "Ogre").id)._replace(position=3)
    mine, theirs = (
        revised(HALLS, end.added(Row(text))).after for text in ("Wolves", "Dire wolves")
    )
    assert fate_of("Wolves", mine, theirs) is None


def test_a_row_that_came_by_file_is_known_when_it_comes_again_by_link():
    end = line_of(HALLS, part(HALLS, "Ogre").id)._replace(position=3)
    mine = revised(HALLS, written("Rats", "Bats", "Ogre", "Wolves")).after
    assert fate_of("Wolves", mine, revised(HALLS, end.added(Row("Wolves"))).after) == "Wolves"


def test_a_standard_table_changed_by_hand_keeps_the_ids_of_its_rows():
    armor = STANDARD_TABLES[0]
    own = Table(2, armor.name, (Row("A colander"), Row(armor.rows[5].text)), "treasure")
    after = revised(HALLS, written("Rats", others=(own,))).after
    assert after.table(armor.id).rows[1].id == armor.rows[5].id


def test_all_that_a_game_remembers_and_would_lose_is_reported():
    old = written(
        "Rats",
        "Bats",
        "Ogre",
        "Moths",
        zones=(Zone(1, "Up", 1), Zone(2, "Down")),
        piles=(Pile(1, "Urn", 9),),
    )
    party = Tabletop(UNDERCLOCK, old, name="Ann's")
    party.do(restocking.strike(part(old, "Ogre").id)).do(restocking.strike(part(old, "Moths").id))
    party.do(restocking.write_in(part(old, "Bats").id, "Eels")).do(piles.claim(old.piles[0].id))
    party.do(encounters.redraw_omen(old.tables[0].id, part(old, "Rats").id))
    party.do(trips.go_to_zone(old.zones[1].id))
    new = written("Pale moths", zones=(Zone(1, "Up", 1),), procedure=ALARM_DIE)
    assert [loss[1:] for loss in revised(old, new, party.game).losses] == [
        ("clock", "Underclock", "Alarm Die"),
        ("zone", "Down", "Up"),
        ("guessed", "Moths", "Pale moths"),
        ("foretold", "Rats", ""),
        ("pile", "Urn", ""),
        ("replaced", "Bats", ""),
        ("struck", "Ogre", ""),
    ]
    assert revised(old, old, party.game).losses == ()


@given(dungeons(), dungeons())
def test_revising_changes_nothing_but_ids(old, new):
    after = check_dungeon(revised(old, new).after)
    assert with_ids(after, count(1)) == with_ids(new, count(1))
    assert revised(new, new).after == new

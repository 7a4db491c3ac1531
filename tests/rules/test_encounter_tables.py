from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from delveclock.rules.dice import FaceNeededError, RandomDice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.moves import encounters, referee, restocking, trips
from delveclock.rules.play import play
from delveclock.rules.presets import ALARM_DIE
from delveclock.rules.table import Row, Table
from tabletop import CRYPT, LOWER, Tabletop, table

WEIGHTED = Table(
    1, "Three", (Row("a", weight=3, id=101), Row("b", weight=2, id=102), Row("c", id=103))
)


def rolled(top, *faces, table_id=1):
    return top.do(referee.roll_table(table_id), *faces).events[0].text


def with_tables(*tables):
    return Tabletop(dungeon=Dungeon(tables=tables))


def exact_chances(top, faces=(), chance=Fraction(1)):
    try:
        return Counter({rolled(top, *faces): chance})
    except FaceNeededError as needed:
        branches = range(1, needed.sides + 1)
        return sum(
            (exact_chances(top, (*faces, f), chance / len(branches)) for f in branches), Counter()
        )


def test_weights_share_out_the_faces():
    assert [rolled(with_tables(WEIGHTED), face) for face in range(1, 7)] == list("aaabbc")


def test_weights_that_total_66_are_not_a_d66():
    assert rolled(with_tables(Table(1, "x", (Row("a", weight=65), Row("b")))), 66) == "b"


def test_ranges_keep_their_bell_curve_with_gaps_rolled_again_and_overlaps_to_the_first():
    bell = Table(
        1,
        "Bell",
        (Row("a", low=2, high=6), Row("b", low=6, high=7), Row("c", low=12, high=12)),
        die="2d6",
    )
    expected = {"a": Fraction(15, 22), "b": Fraction(6, 22), "c": Fraction(1, 22)}
    assert exact_chances(with_tables(bell)) == expected
    assert bell.chances() == pytest.approx(tuple(map(float, expected.values())))


def test_struck_rows_are_skipped_and_the_others_keep_their_weights():
    top = with_tables(WEIGHTED).do(restocking.strike(102))
    assert exact_chances(top) == {"a": Fraction(3, 4), "c": Fraction(1, 4)}


def test_number_appearing_is_rolled_and_damage_is_left_as_written():
    top = with_tables(table(1, "T", "1d8+1 skeletons, 1d6 damage")).do(
        encounters.call_encounter(), 1, 4
    )
    assert top.encounter.draw.text == "5 skeletons, 1d6 damage"
    assert "1d8+1 [4]" in top.encounter.draw.working


@pytest.mark.parametrize(
    ("said", "faces"), [("twice", (1, 2)), ("3 times", (2, 2, 1)), ("three times", (1, 1, 1))]
)
def test_a_reference_is_rolled_as_often_as_it_says(said, faces):
    top = with_tables(table(1, "T", f"Roll {said} on Loot"), table(2, "Loot", "a", "b"))
    finds = "; ".join("ab"[face - 1] for face in faces)
    assert rolled(top, 1, *faces) == f"Roll {said} on Loot → {finds}"
    top = with_tables(table(1, "T", f"Roll {said} on [[Loot]]"), table(2, "Loot", "a", "b"))
    assert rolled(top, 1, *faces) == f"Roll {said} on Loot → {finds}"


def test_a_row_can_refer_to_another_table():
    top = with_tables(table(1, "T", "a thief with [[Loot]]"), table(2, "Loot", "dust", "1d4 rings"))
    assert rolled(top, 1, 2, 3) == "a thief with Loot → 3 rings"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[[T]]", "10 deep"),
        ("[[T]] " * 50, "too many"),
        ("99999999d20 orcs", "1,000 dice"),
        ("1d0 orcs", "at least one"),
        ("900d6 orcs, 900d6 rats", "1,000 dice"),
    ],
)
def test_a_row_that_could_never_finish_says_why_and_still_comes_up(text, reason):
    top = with_tables(table(1, "T", text))
    _, (event,) = play(top.game, top.dungeon, referee.roll_table(1), RandomDice(1))
    assert reason in event.working


def test_the_partys_zone_picks_the_table_and_an_encounter_can_be_rolled_from_another():
    top = Tabletop(dungeon=CRYPT).do(trips.go_to_zone(LOWER)).do(encounters.call_encounter(), 2)
    assert top.encounter.draw.text == "worms"
    assert top.do(encounters.redraw_encounter(1), 3).encounter.draw.text == "ghouls"
    assert top.do(encounters.redraw_encounter(1, 101)).encounter.draw.text == "rats"


@pytest.mark.parametrize("dungeon", [Dungeon(), replace(CRYPT, zones=CRYPT.zones[2:])])
def test_with_no_table_there_is_still_an_encounter(dungeon):
    top = Tabletop(dungeon=dungeon).do(referee.set_clock(1)).act("search", 2)
    assert top.encounter is not None
    assert top.encounter.draw is None


def foretelling():
    return Tabletop(dungeon=CRYPT).do(referee.set_clock(5)).act("search", 2, 3)


def test_an_omen_foretells_the_next_encounter_even_in_another_zone():
    top = foretelling()
    assert top.told("shadowing")[0].sign == "sign of ghouls"
    assert top.do(trips.go_to_zone(LOWER)).act("search", 3).told("shadowing")[0].text == "ghouls"
    assert top.act("search", 4).encounter.draw.text == "ghouls"
    assert top.game.delve.foretold is None


@pytest.mark.parametrize(
    "moves",
    [[encounters.dismiss_foretold()], [trips.leave(), trips.enter()], [restocking.strike(103)]],
)
def test_what_is_foretold_can_be_cleared(moves):
    top = foretelling()
    for move in moves:
        top.do(move)
    assert top.do(encounters.call_encounter(), 1).encounter.draw.text == "rats"


def test_the_alarm_die_rolls_afresh_after_an_omen():
    top = Tabletop(ALARM_DIE, CRYPT).act("important_area", 3, 3).act("important_area", 4, 1)
    assert top.encounter.draw.text == "rats"


def test_with_no_choice_made_a_row_stays():
    top = Tabletop(dungeon=CRYPT).do(encounters.call_encounter(), 2).do(encounters.end_encounter())
    assert rolled(top, 2) == "bats"


def test_a_row_is_replaced_by_typing_or_from_the_reserve_which_runs_down():
    top = Tabletop(dungeon=CRYPT).do(restocking.write_in(101, "newts"))
    top.do(restocking.use_reserve(102, 104)).do(restocking.use_reserve(103, 105))
    assert [rolled(top, face) for face in (1, 2, 3)] == ["newts", "moths", "eels"]
    assert top.dungeon.tables == CRYPT.tables
    with pytest.raises(RuleError, match="no longer in the reserve"):
        top.do(restocking.use_reserve(101, 104))


def test_a_struck_row_stays_struck_across_trips_until_it_is_brought_back():
    top = Tabletop(dungeon=CRYPT).do(restocking.strike(201)).do(restocking.strike(202))
    top.do(trips.leave()).do(trips.enter()).do(encounters.redraw_encounter(2))
    assert (top.encounter.draw, top.encounter.table) == (None, 2)
    assert rolled(top.do(restocking.bring_back(202)), 2, table_id=2) == "worms"


@pytest.mark.parametrize(
    ("edited", "left"),
    [
        ({104: "new", 101: "a", 102: "b", 103: "c"}, {"new", "a", "c"}),
        ({101: "a", 102: "B!", 103: "c"}, {"a", "c"}),
        ({101: "a", 103: "c"}, {"a", "c"}),
        ({102: "b", 103: "c", 101: "a"}, {"a", "c"}),
        ({101: "a", 104: "b", 103: "c"}, {"a", "b", "c"}),
    ],
)
def test_wear_follows_its_row_when_the_table_is_edited(edited, left):
    top = with_tables(table(1, "T", "a", "b", "c")).do(restocking.strike(102))
    rows = tuple(Row(text, id=row_id) for row_id, text in edited.items())
    top.dungeon = Dungeon(tables=(Table(1, "T", rows),))
    assert set(exact_chances(top)) == left


@pytest.mark.parametrize(
    ("name", "faces", "result"),
    [
        ("Reaction", (1, 1), "hostile"),
        ("Reaction", (1, 2), "unfriendly"),
        ("Reaction", (1, 4), "unfriendly"),
        ("Reaction", (1, 5), "uncertain"),
        ("Reaction", (4, 4), "uncertain"),
        ("Reaction", (4, 5), "willing to talk"),
        ("Reaction", (6, 5), "willing to talk"),
        ("Reaction", (6, 6), "friendly"),
        ("Distance", (3, 4), "70 ft"),
        ("Surprise", (2, 3), "the party"),
        ("Surprise", (3, 1), "the creatures"),
        ("Surprise", (1, 2), "both sides"),
        ("Surprise", (3, 6), "neither side"),
    ],
)
def test_follow_ups(name, faces, result):
    top = Tabletop().do(encounters.call_encounter()).do(encounters.follow_up(name), *faces)
    assert top.encounter.follow_ups == {name: result}

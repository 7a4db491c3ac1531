"""Hit points and morale, as different systems write them."""

from random import Random

import pytest

from delveclock.rules.expression import parse_expression
from delveclock.rules.stat_line import hit_points, morale


@pytest.mark.parametrize(
    ("stats", "amounts"),
    [
        ("AC 6 [13], HD 2+1* (10hp), Att 1 × hook (1d8), ML 8", "10"),
        ("AC 13, HD 3, #At 1 maul, Dam 1d10, Ml 9", "3d8"),
        ("HD 1−1, spit 1d4", "1d8-1"),
        ("HD 4 + 2", "4d8+2"),
        ("HD ½", "1d4"),
        ("HP: 1,200, AC 2", "1200"),
        ("HD 1/2, nip", "1d4"),
        ("HD: 2d6+2", "2d6+2"),
        ("2 HD, armour as chain", "2d8"),
        ("7 HP, 2 Armor, 13 STR, ladle (d8)", "7"),
        ("1 Armor, 5 HP, 9 STR", "5"),
        ("5 HP 9 STR 11 DEX", "5"),
        ("AC 12 HP 7 ML 6", "7"),
        ("HD 1 HP 3", "3"),
        ("HD 2; hp 9, 4, 11; AC 5", "9 4 11"),
        ("HP 6, 1 Armor", "6"),
        ("**Armor Class** 15 **Hit Points** 39 (6d8 + 12)", "39"),
        ("| HP | 12 |", "12"),
        ("hp 2d6", "2d6"),
        ("1d4 hp", "1d4"),
        ("Skill 7, Stamina 11", "11"),
        ("RK 14, TW 3", "3d8"),
        ("9", "9"),
        ("3d6+1", "3d6+1"),
        ("Bites for 1d6, and is shpherical", ""),
        ("HD 0", ""),
        ("HD 9999", ""),
        ("", ""),
    ],
)
def test_hit_points_are_a_number_or_else_hit_dice(stats, amounts):
    assert hit_points(stats) == [*map(parse_expression, amounts.split())]


@pytest.mark.parametrize(
    ("stats", "score", "dice"),
    [
        ("HD 2, ML 8 (10 with their aunt)", 8, "2d6"),
        ("HP 6 Morale 7 No armor", 7, "2d6"),
        ("morale: 12", 12, "2d6"),
        ("Morale: Elite (14)", 14, "2d10"),
        ("Morale 55%", 55, "d100"),
        ("HP 8 Morale –", 0, "2d6"),
        ("HD 2, armor 3", 0, "2d6"),
    ],
)
def test_morale_is_rolled_on_the_dice_that_its_score_is_for(stats, score, dice):
    assert morale(stats) == (score, dice)


def test_no_jumble_of_stats_is_an_error():
    chance, bits = Random(1), "HD hp ML d 0 1 99999 + - , ( ) ½ 1/2 : * ² ٣".split() + [" "] * 6
    for _ in range(3000):
        stats = "".join(chance.choices(bits, k=chance.randint(1, 9)))
        assert len(hit_points(stats)) < 9
        assert morale(stats).score >= 0

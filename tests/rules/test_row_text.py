import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.rules.expression import parse_expression
from delveclock.rules.row_text import find_dice, find_references
from delveclock.rules.table import Table


def marked(text):
    """The text with {rolled dice} and <dice left as written>."""
    for start, end, rolled in reversed(find_dice(text)):
        text = text[:start] + ("{%s}" if rolled else "<%s>") % text[start:end] + text[end:]
    return text


def unmarked(text):
    return text.translate(str.maketrans("", "", "{}<>"))


@pytest.mark.parametrize(
    "dice",
    [
        *("1d6", "d6", "2D6", "W6", "2d4+1", "1d6 + 6", "1d6x10", "3d6 × 1,000", "d%", "d66"),
        *("[[1d6]]", "`dice: 1d4`", "1d4-1", "1d4–1", "1d6+1d4", "(1d4+1) x 10", "2к6", "d00"),
    ],
)
def test_every_form_of_dice_is_found_whole_and_can_be_parsed(dice):
    assert marked(f"With {dice} moths") == f"With {{{dice}}} moths"
    assert parse_expression(dice).terms


@pytest.mark.parametrize(
    "text",
    [
        "Moths ({2d4})",
        "Moths ({2d4}) and newts ({d6})",
        "{1d4} ghouls + 1 hound",
        "{2d4} miners - 4 HP, pick (<d6>) or lamp (<d4>)",
        "{2d4} miners with picks (<d6>)",
        "Tunnel hog - 4 HP, 2 Armor, snout (<d8>)",
        "{d6} drudges - 2 HP, nails (<d6>",
        "Bear - 6 HP, paws (<d6+d6>) Critical: <d6> STR dmg",
        "Leech - 2 HP, latch (<d3>, drain <d4>, swarm)",
        "Miners {2d4} - 4 HP",
        "Miners {2d4} HD 1",
        "Miner (AC 7, HD <1d8>, Dmg <1d6>, No. Appearing: {2d4}), with {3d6} sp",
        "Warden, hp 11 (<2d8+2>)",
        "Hydra, <1d4+4>HD (1)",
        "Hidra, <1d4+4>DG (1)",
        "A vent: <2d6> fire damage for <1d4> rounds",
        "It hits for 5 (<1d6+2>) piercing damage",
        "<1d6> points of damage",
        "Asleep for <d6> Turns",
        "Gain <2d4> temporary hit points",
        "{1d6} round shields",
        "{1d4} moths damage the rope",
        "Notched longsword (<1d8>)",
        "Roll <1d6> twice",
        "A purse of {2d6x10}gp",
        "哥布林{1d6}只",
        "{1d0} moths and {99999999d20} newts",
    ],
)
def test_counts_are_rolled_but_damage_hit_dice_and_durations_are_not(text):
    assert marked(unmarked(text)) == text


@pytest.mark.parametrize(
    "text", ["HD5", "D1-6+1", "DC25", "Weapon +1", "d66kobolds", "and 6", "a.org/d20", "R2D2s"]
)
def test_some_things_only_look_like_dice(text):
    assert find_dice(text) == []


NAMES = ("Trinkets", "Odd gems", "Gems", "Mishaps Table", "Strange Bodies", "1d6 Bad Smells", "")
TABLES = [Table(i, name) for i, name in enumerate(NAMES, 1)]


@pytest.mark.parametrize(
    ("text", "written", "name"),
    [
        ("A box of [[trinkets]].", "[[trinkets]]", "Trinkets"),
        ("[[Loot#Gems|a stone]]", "[[Loot#Gems|a stone]]", "Gems"),
        ("[[Notes#^bad-smells]]", "[[Notes#^bad-smells]]", "1d6 Bad Smells"),
        ("Roll on [[Gems]] table", "[[Gems]]", "Gems"),
        ("Roll for Trinket", "Roll for Trinket", "Trinkets"),
        ("Roll for **Trinket**", "Roll for **Trinket**", "Trinkets"),
        ("A chest (roll an odd gem) and dust", "roll an odd gem", "Odd gems"),
        ("Oh. Roll on the mishap table now.", "Roll on the mishap table", "Mishaps Table"),
        ("roll 1d6 on Gems and run", "roll 1d6 on Gems", "Gems"),
        ("Roll twice for a strange body", "Roll twice for a strange body", "Strange Bodies"),
        ("See the Gems table", "See the Gems table", "Gems"),
    ],
)
def test_a_link_or_a_phrase_refers_to_a_table(text, written, name):
    [(start, end, table, _)] = find_references(text, TABLES)
    assert (text[start:end], table.name) == (written, name)


@pytest.mark.parametrize(
    "text", ["[[Nowhere]]", "Roll for initiative", "You see gems", "A troll for gems", "[[ ]]"]
)
def test_a_reference_may_point_at_nothing(text):
    assert find_references(text, TABLES) == []


def test_an_exact_name_wins_over_its_plural():
    tables = [Table(1, "Gems"), Table(2, "Gem")]
    assert [r.table.id for r in find_references("[[Gem]] [[Gems]]", tables)] == [2, 1]


PIECES = ("1d6", "d", "+", " ", "(", ")", "[[", "]]", "roll on ", "Gems", "x10", "HP 4", "İ", "-")


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_what_is_found_is_in_order_and_does_not_overlap(text):
    for found in (find_dice(text), find_references(text, TABLES)):
        edges = [edge for start, end, *_ in found for edge in (start, end)]
        assert edges == sorted(edges)
        assert max(edges, default=0) <= len(text)

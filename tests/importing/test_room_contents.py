from dataclasses import replace
from time import process_time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.importing.contents.furnishing import furnished, stat_blocks
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Level, Room
from delveclock.rules.validator import check_dungeon
from delveclock.views.mentions import creatures_in

NEWT = (
    "## Bestiary\n\n**Mud newts**: HD 1, AC 7, bite 1d4. **Eel**: HD 2, AC 8, bite 1d6 (holds on)."
)


def keyed(*texts, prose=(), name=""):
    rooms = tuple(Room(n, str(n), name, text=text) for n, text in enumerate(texts, 1))
    return check_dungeon(furnished(Dungeon(rooms=rooms), prose, ()))


def denizens(dungeon, at=0):
    found = dungeon.rooms[at].creatures
    return ", ".join(f"{d.number} {dungeon.creature(d.creature).name}" for d in found)


@pytest.mark.parametrize(
    ("before", "stats", "after", "told"),
    [
        (
            "Damp. 4 Bog Wolves: ",
            "AC 13, HD 2, #At 1 bite, Dam 1d6, Mv 60', ML 8",
            "",
            "4 Bog Wolf",
        ),
        ("Three millers (", "AC 7; HD 1; hp 4, 5, 3; Dmg 1d6", ") doze.", "3 Miller"),
        ("Two ghouls gnaw at a mule (", "HD 2*, AC 6, claws 1d3", ").", "2 Ghoul"),
        ("The vat is guarded by a lead ox (", "HD 5, AC 2", ").", "1 Lead ox"),
        (
            "**Sieve Wight** ",
            "AC 5 [14], HD 3** (13hp), Att 1 × touch (1d6), THAC0 17 [+2], ML 12",
            "",
            "1 Sieve Wight",
        ),
        (
            "#### Flour Ghost\n\n",
            "6 HP, 1 Armor, 8 STR, 14 DEX, 12 WIL, choke (d8)",
            "\n\n- Sighs.",
            "1 Flour Ghost",
        ),
        ("**Oven Imp.** ", "STR 6, DEX 15, 3hp, d6 poker", ". Wants coal.", "1 Oven Imp"),
        ("Rat King: ", "4 HP, bite (d6)", "", "1 Rat King"),
        ("Sack Men (3): ", "AC 11, HP 4, LVL 1, ATK flail (d6), MOV 40', MRL 7", "", "3 Sack Man"),
        (
            "DUST HAG\n\n",
            "AC 14, HP 19, ATK 2 claw +3 (1d8), MV near, S +2, D +1, AL C, LV 4",
            "",
            "1 Dust hag",
        ),
        (
            "**Grist, the Starved**\n\n",
            "HP 8 Morale 7 No armor Femur d4",
            "",
            "1 Grist, the Starved",
        ),
        ("2d4 weevils — ", "HD ½, AC 9, bite 1", ".", "5 Weevil"),
        (
            "Six **chaff sprites** whirl about the loft. ",
            "HD 1, AC 5, sting 1d2",
            ".",
            "6 Chaff sprite",
        ),
    ],
)
def test_a_stat_line_of_any_system_is_a_creature_in_its_room(before, stats, after, told):
    dungeon = keyed(before + stats + after)
    assert (denizens(dungeon), [each.stats for each in dungeon.creatures]) == (told, [stats])
    assert dungeon.rooms[0].important


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Bridge. AC 5", ""),
        ("Bridge. AC 5\nLevel 2", ""),
        ("Rope bridge: AC 5, 20 hp", ""),
        ("Gantry. AC 5, and drops to level 2.", ""),
        ("Gantry. AC 5. A fall costs 3 hp.", ""),
        ("Bridge troll: AC 5, 20 hp", "1 Bridge troll"),
        ("Hungry table: AC 5, 20 hp, bite 1d6", "1 Hungry table"),
        ("Tollkeeper: AC 5, Level 2", "1 Tollkeeper"),
        ("Tollkeeper: AC 5, HD 2, club does 3 hp", "1 Tollkeeper"),
    ],
)
def test_an_object_is_no_creature_for_having_an_armour_class(text, told):
    assert denizens(keyed(text)) == told


def test_a_block_under_its_own_heading_keeps_the_rest_as_notes():
    (hulk,) = stat_blocks(
        "> ## Bran Hulk\n> *Large construct, unaligned*\n> ___\n> - **Armor Class** 15 (husks)\n"
        "> - **Hit Points** 45 (6d10 + 12)\n> - **Speed** 30 ft.\n> ___\n> |STR|DEX|\n> |:-:|:-:|\n"
        "> |18 (+4)|8 (-1)|\n> ### Actions\n> ***Slam.*** +6 to hit. *Hit:* 11 (2d6 + 4) damage."
    )
    assert hulk.name == "Bran Hulk"
    assert hulk.stats == "Armor Class 15 (husks), Hit Points 45 (6d10 + 12), Speed 30 ft."
    assert "Slam. +6 to hit" in hulk.notes


@pytest.mark.parametrize(
    ("section", "found"),
    [
        (NEWT, ["Mud newt: HD 1, AC 7, bite 1d4", "Eel: HD 2, AC 8, bite 1d6 (holds on)"]),
        (
            "## Foes\n\n| Name | HD | AC |\n|--|--|--|\n| Newt | 1 | 7 |\n| Eel | 2 | 8 |",
            ["Newt: HD 1, AC 7", "Eel: HD 2, AC 8"],
        ),
        (
            "### Eel\n\nIt is long.\n\nIt is wet.\n\n"
            "| Stat | Value |\n|--|--|\n| Armor Class | 12 |\n| Hit Dice | 2 |",
            ["Eel: Armor Class 12, Hit Dice 2"],
        ),
        (
            "## Foes\n\n### Eel\n\nA long thing.\n\nAC 12, HP 9\nS +1, D +2, LV 2\nAttack: bite",
            ["Eel: AC 12, HP 9, S +1, D +2, LV 2, Attack: bite"],
        ),
        ("## Doors\n\nEach door (AC 15, 20 hp) is oak.", []),
        ("## Poison\n\nA sip costs 2 STR and 3 HP.", []),
        ("## Resting\n\nA level 2 cleric heals 4 hp, or 1d6 hp at level 3.", []),
    ],
)
def test_the_creatures_of_a_section(section, found):
    assert [f"{each.name}: {each.stats}" for each in stat_blocks(section)] == found


def test_a_creature_in_many_rooms_is_one_unless_its_stats_differ():
    dungeon = keyed(
        "3 Carters: AC 12, HD 1, whip 1d4, XP 25 ea. HP 4 ☐☐☐☐ Mule: AC 13, HD 2, kick 1d4",
        "Carter: 1 HD; Armor Class 12; whip (d4); hp 2, 6",
        "Carter: AC 14, HD 3, club 1d6",
    )
    assert [denizens(dungeon, n) for n in range(3)] == [
        "3 Carter, 1 Mule",
        "1 Carter",
        "1 Carter (HD 3)",
    ]


def test_other_stats_make_another_creature_that_is_found_by_its_own_name():
    line = "AC 7, HD 1, hp {}, Att 1 x {}, ML {}".format
    dungeon = keyed(
        f"2 Imps: {line(3, 'fork (1d4)', 6)}",
        f"3 Imps: {line(8, 'hot poker (1d8)', 6)}",
        f"Five imps sulk.\n\nImp: {line(5, 'fork (1d4)', 9)}",
        "4 Imps: AC 7, HD 1",
        "6 imps, as in room 2.",
    )
    told = ["2 Imp", "3 Imp (hot poker)", "5 Imp (ML 9)", "4 Imp", "6 Imp (hot poker)"]
    assert [denizens(dungeon, n) for n in range(5)] == told
    assert all(creatures_in(each.name, dungeon) == [each] for each in dungeon.creatures)


@pytest.mark.parametrize("other", ["## Weather\n\nIt rains.", "The miller lies. Begin in room 2."])
def test_a_block_does_not_take_what_is_not_its_own(other):
    (eel,) = stat_blocks(f"## Eel\n\nHD 2, AC 8\n\n### Habits\n\nShuns light.\n\n{other}")
    assert eel.notes == "Habits\nShuns light."


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("**3 mud newts** bask, and an eel.", "3 Mud newt, 1 Eel"),
        ("A pair of blind eels. The two eels are hungry.", "2 Eel"),
        ("Eels (4) in the race.", "4 Eel"),
        ("Five pale kobolds and 2 crates.", "5 Pale kobold"),
        ("3 bakers (AC 15, HP 7), 1 Head Baker (AC 17, HP 21)", "3 Baker, 1 Head Baker"),
        ("4 eels as in room 9.", "4 Eel"),
        ("Beds for 6 guards.", ""),
        ("2-4 x Ghoul", "3 Ghoul"),
        *((text, "") for text in ("No eels today.", "The eels in 4 hear any noise.")),
        *((text, "") for text in ("The 3 eels in room 4 wake.", "If rung, 2 eels arrive.")),
        *((text, "") for text in ("A statue of an eel.", "Two dead eels.", "3 goblin skulls.")),
        *((text, "") for text in ("An eel's tooth.", "An eel pie.", "Two giant barrels.")),
        *((text, "") for text in ("In room 2 eels swim.", "4 guard towers.", "A 2 HD eel trap.")),
    ],
)
def test_denizens_are_those_that_the_text_counts(text, told):
    assert denizens(keyed(text, prose=[NEWT])) == told


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("A jar holds 120 gp, 1,500 sp and 300 cp.", 273),
        ("40 gold pieces, and a ring worth 500.", 540),
        ("Four **lamps** of tin, 50gp each. A stool, 10 gp.", 210),
        ("Three pearls, each worth 100 gp.", 300),
        ("There are five spoons here. The spoons are worth 2gp each.", 10),
        ("The 2 sacks hold 30 gold each.", 60),
        ("1d6 imps (AC 7, HD 1). Each imp carries 10 gp.", 40),
        ("1d6 imps (AC 7, HD 1, Att 1 x fork). Each carries 10 gp.", 40),
        ("Two imps (AC 7, HD 1) sit on 3 kegs, each with 10 gp.", 30),
        ("The till used to hold 80 gp, but now has 6 gp.", 6),
        ("A tiara that seems worth 700 gp but is really worth 7 gp.", 7),
        ("Once the lid is off, 30 gp that was stolen from the mill.", 30),
        ("A purse of 30 gp, but the ring is fake.", 30),
        *((text, 0) for text in ("It once held 80 gp.", "There was 80 gp here, but it is gone.")),
        *((text, 0) for text in ("A cup (looks worth 90 gp; actually tin).", "9 gp, now looted.")),
        ("2d6 x 100 gp under a slab.", 700),
        *((text, 200) for text in ("Gems: 4 x 50 gp.", "4×50gp", "Here are 2 x 100 gp gems.")),
        *((f"A chest holds 1{space}500 gp.", 1500) for space in " \xa0\u202f"),
        *((text, 500) for text in ("As in room 1 500 gp lie here.", "Rat, hp 2 500 gp")),
        ("A hoard worth 500 gp: 300 gp and a ring (200 gp). A cup, 40 gp.", 540),
        ("A box worth 50 gp: it holds 300 gp.", 350),
        ("500 sp; a helm (100 gp); hoard total 150 gp", 150),
        ("Two opals (50 gp each, 100 gp in all).", 100),
        ("A rug (40 gp), and spoons worth a total of 60 gp.", 100),
        ("A comb worth 75 gp; its owner will pay 200 gp for it.", 75),
        ("It holds a ruby worth 500 gp. Nobody will believe that the ruby is worth 500 gp.", 500),
        *((text, 0) for text in ("Ale costs 2 gp.", "Beds, 5 gp per night.", "Play for 10gp.")),
        *((text, 0) for text in ("A 300 gp reward.", "She offers 50 gold.", "Worth 100 XP.")),
        *((text, 0) for text in ("2 gold rings.", "Each has 1d6 sp.", "He wagers 20 gp.")),
    ],
)
def test_coin_is_a_pile_in_its_room(text, value):
    dungeon = keyed(text, "1 gp")
    assert [pile.value for pile in dungeon.piles if pile.room == 1] == [value] * bool(value)
    assert dungeon.rooms[0].important == bool(value)


def test_an_adventure_with_no_gold_is_reckoned_in_silver():
    assert [pile.value for pile in keyed("30 silver.", "A cup (25s), and 50 cp.").piles] == [30, 30]


@pytest.mark.parametrize(
    ("name", "text", "is_entrance"),
    [
        ("South Entrance", "", True),
        ("", "A cave entrance, hung with ivy.", True),
        ("False entrance", "", False),
        ("Entrance to the vault", "", False),
        ("", "The entrance to this room is low.", False),
        ("Kiln", "Far from the entrance.", False),
    ],
)
def test_the_entrance_is_marked(name, text, is_entrance):
    assert keyed(text, name=name).rooms[0].entrance == is_entrance


def test_a_back_door_is_not_the_only_way_in_and_an_upper_floor_has_none():
    names = (("Yard", 8), ("Back entrance", 8), ("Entrance hall", 9))
    rooms = tuple(Room(n, str(n), name, level=on) for n, (name, on) in enumerate(names, 1))
    dungeon = furnished(Dungeon(levels=(Level(8), Level(9)), rooms=rooms), (), ())
    assert [room.entrance for room in dungeon.rooms] == [True, True, False]


PIECES = """Exits: door leads to from room #1 2 3 0 9999 north ( ) | , . : \\ ** [[ ]] [a](#2)
    HD AC hp gp each worth total 0d0 d6 eels a → level ʘ1 İ ² ٣ - > ## graph --> & x"""


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES.split(), "\n", "\n\n", "\r", "\f"]), max_size=40))
def test_any_text_gives_a_valid_dungeon_and_is_not_changed(pieces):
    for text in (" ".join(pieces), "".join(pieces)):
        rooms = (Room(1, "1", text=text), Room(2, "2", text[:20], aloud=text))
        dungeon = check_dungeon(furnished(Dungeon(rooms=rooms), [text], [text]))
        bare = (replace(r, creatures=(), important=False, entrance=False) for r in dungeon.rooms)
        assert tuple(bare) == rooms


@pytest.mark.parametrize(
    "piece",
    [
        "A door leads to 2, ",
        "Eel: HD 1, AC 2 ",
        "AC 1 ",
        "5 gp each ",
        "5 gp: 1 000 x ",
        "(",
        "2 eels ",
        "1 --> ",
        "under it to 2, ",
    ],
)
def test_time_is_linear(piece):
    def seconds(times):
        text, began = piece * times, process_time()
        furnished(Dungeon(rooms=(Room(1, "1", text=text), Room(2, "2"))), [text], [text])
        return process_time() - began

    assert seconds(1600) < 24 * seconds(200) + 0.05

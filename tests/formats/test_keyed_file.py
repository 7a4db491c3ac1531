"""Rooms in the dungeon file: as the app writes them, and as people do."""

from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign import written_out
from delveclock.authoring.exits import with_exits_typed
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.formats.link import make_link, read_link
from delveclock.importing.intake import read_dungeon, read_sources
from delveclock.importing.source import Source
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, LimitError
from delveclock.rules.ids import FIRST_ID, ids_of, numbered, with_ids
from delveclock.rules.rooms import Exit, Room
from delveclock.rules.validator import MOST_DUNGEON_CHARACTERS, size_of
from frozen_keyed import ICEHOUSE
from keyed import BARROW
from strategies import markdown

FROZEN = (Path(__file__).parents[1] / "frozen" / "dungeon-2-icehouse.md").read_text("utf-8")
HEAD = "# Mill\n\n<!-- Delveclock dungeon, format 2 -->\n\n## Rooms\n\n"


def two_rooms(first, second=""):
    return read_dungeon(f"{HEAD}### 1. Loft\n\n{first}\n\n### 5. Wheel pit\n\n{second}\n")


def ways(dungeon):
    """What is said of each exit, with its rooms by key."""
    keys = {room.id: room.key for room in dungeon.rooms}
    return [
        {
            name: keys[value] if name in ("start", "end") else value
            for name, value in vars(each).items()
            if value and name != "id"
        }
        for each in dungeon.exits
    ]


def test_a_frozen_file_still_opens():
    assert read_dungeon(FROZEN) == ICEHOUSE


def test_a_room_reads_as_an_author_would_write_it():
    assert (
        "### 1. Gate\n\n> Frost furs the latch.\n\n- Marks: entrance\n- Exits:\n"
        "  - north, locked door, to 2: iced shut, until thawed\n  - south, outside\n"
    ) in write_dungeon(ICEHOUSE)


def test_a_rooms_markdown_stays_as_it_was_written():
    text = "A *low* arch & a `rune`.\n\n- one\n- two\n\n| d2 | Find |\n|---|---|\n| 1 | **Ash** |"
    written = write_dungeon(Dungeon(rooms=(Room(1, "1", text=f"## Inside\n\n{text}"),)))
    assert written.endswith(f"### 1\n\n##### Inside\n\n{text}\n")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("north, locked door, to 5", {"direction": "north", "door": "locked"}),
        ("North: a locked door to room 5.", {"direction": "north", "door": "locked"}),
        ("**NE** - door to #5", {"direction": "northeast", "door": "door"}),
        ("south-west → [5](#5-wheel-pit)", {"direction": "southwest"}),
        ("stairs down to the Wheel Pit", {"direction": "down", "look": "stairs"}),
        ("to 5 (secret, one-way)", {"secret": True, "one_way": True}),
        ("5: stuck door", {"door": "stuck"}),
        ("to 5: the key is hidden up north", {"words": "the key is hidden up north"}),
        ("to 5 (a long drop, mind)", {"words": "a long drop, mind"}),
        ("east, a long\n  crawl, to 5", {"direction": "east", "words": "a long crawl"}),
        ("oak door, not locked, to 5", {"door": "door", "words": "oak door, not locked"}),
    ],
)
def test_an_exit_may_be_written_loosely(line, meant):
    assert ways(two_rooms(f"Exits:\n- {line}")) == [{"start": "1", "end": "5", **meant}]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("n 5, e locked, out", ["5 north", "east locked", "True"]),
        ("n5 (locked at 6, or so); ? bars", ["5 north locked at 6, or so", "bars"]),
        ("n, e, out", ["north", "east", "True"]),
        ("oak door u 5 stuck", ["5 up oak door stuck"]),
        ("n 5 down a rope", ["5 north down a rope"]),
        ("north, 5 statues, washed out", ["north 5 statues, washed out"]),
        (
            "north, half-hidden door, not locked, to 5",
            ["5 north half-hidden door, not locked door True"],
        ),
        ("north, barred by 5 beams", ["north barred by 5 beams"]),
        ("north, door, to 5: old, dry, west, outside", ["5 north old, dry door", "west True"]),
        ("concealed steps down to the wheel pit", ["5 down True stairs"]),
    ],
)
def test_a_line_of_exits_means_the_same_in_a_file_and_in_the_editor(line, meant):
    bare, read = two_rooms(""), ways(two_rooms(f"Exits: {line}"))
    assert ways(with_exits_typed(bare, bare.rooms[0].id, line)) == read
    assert [" ".join(map(str, [*each.values()][1:])) for each in read] == meant


@pytest.mark.parametrize(
    "written",
    [
        "**Exits:**\n\n* north, to 5\n* west, outside",
        "#### Exits\n\n1. north, to 5\n\n2. west, outside",
        "Exits: north, to 5; west, outside",
        "__Exits__: north to 5, west to outside.",
        "- north, to 5\n- west, outside",
    ],
)
def test_so_may_a_list_of_them(written):
    dungeon = two_rooms(f"Sacks.\n\n{written}\n\nFlour.\n\n- a rope\n- a ladder to nowhere")
    assert ways(dungeon) == [
        {"start": "1", "end": "5", "direction": "north"},
        {"start": "1", "direction": "west", "outside": True},
    ]
    assert dungeon.rooms[0].text == "Sacks.\n\nFlour.\n\n- a rope\n- a ladder to nowhere"


def test_an_exit_written_from_both_sides_is_one_exit_with_all_that_either_says():
    dungeon = two_rooms(
        "Exits:\n- north, door, to 5: oak\n- down, to 5",
        "Exits:\n- up, secret, to 1\n- south, locked door, to 1: barred",
    )
    both = {"start": "1", "end": "5"}
    assert ways(dungeon) == [
        both | {"direction": "north", "door": "locked", "words": "oak; barred"},
        both | {"direction": "down", "secret": True},
    ]


@pytest.mark.parametrize("where", ["to 99", "to the old well: mind the step", "to 1"])
def test_an_exit_to_a_key_that_is_not_there_leads_nowhere_yet_and_loses_no_words(where):
    dungeon = two_rooms(f"Exits:\n- north, door, {where}")
    assert ways(dungeon) == [{"start": "1", "direction": "north", "door": "door", "words": where}]


def test_a_key_is_looked_for_on_its_own_level_first():
    dungeon = read_dungeon(
        HEAD.replace("Rooms", "Level 1")
        + "### 1\nExits: to 2; down to 2 on Level 2\n### 2\n## Level 2\n### 1\nExits: to 2\n### 2"
    )
    at = [room.id for room in dungeon.rooms].index
    assert [(at(e.start), at(e.end)) for e in dungeon.exits] == [(0, 1), (0, 3), (2, 3)]
    assert [level.name for level in dungeon.levels] == ["Level 1", "Level 2"]


@pytest.mark.parametrize(
    "heading",
    ["### 7) Bin", "### 7: Bin", "### Room 7 — Bin", "### **7. Bin**", "## 7 Bin", "### 7\\. Bin"],
)
def test_a_room_may_be_added_at_the_end_under_any_usual_heading(heading):
    dungeon = read_dungeon(f"{FROZEN}\n{heading}\n\n> Chaff.\n\nCreatures: 2 frost moths\n")
    room = dungeon.rooms[-1]
    assert (room.key, room.name, room.aloud, room.creatures[0].number) == ("7", "Bin", "Chaff.", 2)


def test_a_fact_that_makes_no_sense_stays_as_text_and_so_does_a_later_quotation():
    text = "Dark.\n\n> HERE LIES NOBODY\n\nCreatures: 2d6 rats\n\nRest: never"
    assert (two_rooms(text).rooms[0].text, two_rooms(text).rooms[0].aloud) == (text, "")


def test_a_second_quotation_is_the_referees():
    room = two_rooms("> A desk.\n>\n> A stool.\n\n> It is a mimic.").rooms[0]
    assert (room.aloud, room.text) == ("A desk.\n\nA stool.", "> It is a mimic.")


@pytest.mark.parametrize("words", ["secret door behind the altar", "behind the tapestry"])
def test_an_exit_that_its_own_words_hide_is_secret_unless_the_app_wrote_it_as_open(words):
    read = two_rooms(f"- Exits:\n  - north, to 5: {words}")
    assert [(each.secret, each.words) for each in read.exits] == [(True, words)]
    shown = replace(read, exits=(replace(read.exits[0], secret=False),))
    assert ways(read_dungeon(write_dungeon(shown))) == ways(shown)


def test_creatures_may_be_listed_in_any_plural():
    kinds = "## Creatures\n### Wolf\n### Harpy\n### Rat man\n"
    read = two_rooms("- Creatures: 2 wolves, 3 harpies, 4 rat men", kinds)
    assert [each.number for each in read.rooms[0].creatures] == [2, 3, 4]


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ("- Marks: entrence", "It takes any of entrance, important, passage."),
        ("- Rest: safe", "“- Rest: safe” is kept as text"),
        ("- Creatures: 2d6 × Rat", "plain numbers"),
        ("- Zone: Prch\n## Zones\n| Zone | Table |\n| Porch | |", "“Prch” is a new zone"),
        ("## Procedure: Underclock\n- Start: 30", "“- Start: 30” changes no rule"),
    ],
)
def test_a_slip_that_changes_what_is_played_is_pointed_out(slip, told):
    (doubt,) = read_sources([Source(f"{HEAD}### 1. Loft\n{slip}")]).doubts
    assert told in doubt


def test_a_pile_in_a_room_that_is_not_there_is_named():
    with pytest.raises(FormatError, match=r"Line \d+: the file has no room “9”"):
        read_dungeon(FROZEN.replace("| 80 | 1 on Pit |", "| 80 | 9 |"))


def test_ids_are_not_dealt_out_by_position_once_an_exit_is_redirected():
    kept = with_ids(BARROW, count(FIRST_ID))
    edited = read_dungeon(write_dungeon(kept).replace("one way, to 4", "one way, to 12"))
    assert set(ids_of(edited)) & set(ids_of(kept)) == {kept.identity}


@given(st.lists(markdown, max_size=8).map("\n".join))
def test_whatever_is_typed_among_the_rooms_is_read_or_refused_in_words(text):
    try:
        dungeon = two_rooms(text, f"Exits:\n- {text}")
    except FormatError:
        return
    assert read_dungeon(write_dungeon(dungeon)) == dungeon


def filled(letter):
    """As many rooms, passages and exits as there may be, and then as many characters."""
    far = (-100_000, -100_000)
    rooms = [Room(n, str(n), passage=n > 1_000, pin=far, spot=far) for n in range(1, 6_001)]
    exits = (
        Exit(n, n % 5_999 + 1, 6_000, "northeast", "", "locked", secret=True, at=far * 2)
        for n in range(10_000)
    )
    dungeon = Dungeon(rooms=tuple(rooms), exits=tuple(exits))
    rooms[0] = replace(rooms[0], text=letter * (MOST_DUNGEON_CHARACTERS - size_of(dungeon) - 2))
    return numbered(replace(dungeon, rooms=tuple(rooms)))


@pytest.mark.parametrize("letter", ["🎲", "\U0010fffd"])
def test_the_largest_dungeon_comes_back_from_its_file_and_its_link(letter):
    dungeon = filled(letter)
    assert size_of(dungeon) == MOST_DUNGEON_CHARACTERS
    written = write_dungeon(dungeon)
    assert read_dungeon(written.encode()) == dungeon == read_link(make_link(dungeon, "")).dungeon
    with pytest.raises(LimitError, match="1,000,000 characters"):
        read_dungeon(written.replace("#", "# X", 1))


def test_a_thousand_rooms_of_nearly_a_thousand_characters_fit():
    dungeon = written_out(1_000, 950)
    assert read_dungeon(write_dungeon(dungeon)).rooms[-1].text == dungeon.rooms[-1].text
    assert read_link(make_link(dungeon, "")).dungeon == dungeon


@pytest.mark.parametrize(
    ("text", "limit"),
    [("### 1\n" * 7_000, "rooms"), ("### 1\n" + "- up, to 2\n" * 30_000, "exits")],
    ids=["rooms", "exits"],
)
def test_too_many_are_refused(text, limit):
    with pytest.raises(LimitError, match=limit):
        read_dungeon(HEAD + text)


def test_the_manuals_example_reads_as_it_says():
    manual = (Path(__file__).parents[2] / "docs" / "dungeon-file.md").read_text("utf-8")
    example = manual.partition("## Rooms in the file")[2].split("```")[1].removeprefix("markdown")
    dungeon = read_dungeon(HEAD + example)
    assert [each.get("end") for each in ways(dungeon)] == [None, "2", None]
    assert write_dungeon(dungeon).endswith(example[example.index("\n## Creatures") :])

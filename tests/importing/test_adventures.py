"""Keyed adventures in the shapes that people write them. The fixtures are in adventures/."""

import re
from pathlib import Path

import pytest

from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.intake import dungeon_of, read_dungeon, read_file, read_sources
from delveclock.importing.reading import Rulings
from delveclock.importing.source import Source
from delveclock.rules.errors import LimitError
from delveclock.views.mentions import also_named

FOLDER = Path(__file__).parent / "adventures"
# Its title, its rooms, its exits, and the kind and the rows of each table.
READINGS = {
    "headings.md": (
        "The Candle Works",
        "1. Porch|2. Dipping hall|3. Counting room|4. Cellar",
        "1>2 3>4*",
        [("encounters", 3)],
    ),
    "run-ins.md": (
        "THE EEL PRIORY",
        "1. Water Gate|2. Cloister|3. Refectory|4. Bell Chamber",
        "1>2 3>4",
        [("other", 4)],
    ),
    "levels.md": ("Hollow Mill", "1|2|3|1|2|3", "2>1", []),
    "lettered.md": ("Two Burrows", "A1|A2. Larder|A3|D1|D2. Shrine|D3", "", []),
    "printed.txt": (
        "THE LIME KILNS",
        "1. GATEHOUSE|2. KILN MOUTH|3. TALLY ROOM|4. PIT HEAD|5. WHITE HALL",
        "",
        [],
    ),
    "obsidian.md": ("Glass Orchard", "1. Lodge|2. Nursery|3. Press house", "1>2 2>3", []),
    "homebrewery.md": ("The Toll of Gulls", "T1. Causeway|T2. Toll booth|T3. Roost", "", []),
    "page.html": ("The Ice House", "1. Steps|2. Ice pit|3. Drain", "1>2", [("encounters", 2)]),
    "grid.md": ("Rook Tower", "1. Undercroft|2. Guardroom|3. Roof", "1>2", []),
    "unnumbered.md": ("The Sunk Ferry", "1. Deck|2. Cabin|3. Cargo hold", "", []),
    "french.txt": ("Le Pigeonnier", "1. Entrée|2. Volière|3. Cave", "", []),
}
SAVED_AS = {
    "as it is": str.encode,
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as Notepad's Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "in a Western code page": lambda text: text.encode("cp1252"),
    "with spaces at the ends": lambda text: f"\n\n{text}\n\n".replace(".\n", ". \n").encode(),
    "with no-break spaces": lambda text: re.sub(r"(?<=\d\.) ", "\xa0", text).encode(),
}


def text_of(name):
    return (FOLDER / name).read_text("utf-8")


def dungeon_in(name):
    return read_dungeon(text_of(name), name)


def gist(dungeon):
    keys = {room.id: room.key for room in dungeon.rooms}
    exits = (f"{keys[e.start]}>{keys[e.end]}{'*' * e.secret}" for e in dungeon.exits if e.end)
    tables = [(table.kind, len(table.rows)) for table in dungeon.tables]
    return dungeon.name, "|".join(r.title for r in dungeon.rooms), " ".join(sorted(exits)), tables


def titles(text, **rulings):
    return [room.title for room in read_sources([Source(text)], Rulings(**rulings)).dungeon.rooms]


def test_every_fixture_has_its_reading():
    assert {path.name for path in FOLDER.glob("*.*")} == set(READINGS)


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", READINGS)
def test_an_adventure_is_read_alike_however_it_is_saved(name, saved):
    assert gist(read_dungeon(SAVED_AS[saved](text_of(name)), name)) == READINGS[name]


@pytest.mark.parametrize("name", READINGS)
def test_what_was_imported_comes_back_from_its_dungeon_file(name):
    dungeon = dungeon_in(name)
    again = read_dungeon(write_dungeon(dungeon))
    assert gist(again) == gist(dungeon)
    assert [(r.aloud, r.text) for r in again.rooms] == [(r.aloud, r.text) for r in dungeon.rooms]


def test_a_room_keeps_its_lists_and_its_creature_and_ends_before_the_next_chapter():
    dungeon = dungeon_in("headings.md")
    porch, hall, counting, cellar = dungeon.rooms
    assert porch.aloud == "Tallow has run down the steps and set there."
    assert porch.text == "The latch is warm. A door north leads to 2."
    assert "2. Cut a wick, and it bleeds.\n\n### Wax moth" in hall.text
    assert counting.text.endswith("Every page has the same sum.")
    assert cellar.text == "The chandler sits here, dipped to the neck."
    assert dungeon.notes.startswith("# The Candle Works\n\n## Setup\n\n1. The chandler has")
    assert dungeon.notes.endswith("## Afterwards\n\nThe stranger comes to collect.")
    assert (dungeon.author, dungeon.licence) == ("A Delveclock fixture", "CC0")
    assert [(pile.value, pile.room) for pile in dungeon.piles] == [(240, counting.id)]


def test_hooks_in_the_shape_of_rooms_are_notes():
    dungeon = dungeon_in("run-ins.md")
    assert "A Wager" in dungeon.notes
    assert dungeon.rooms[-1].text == "The bell hangs mouth upward, full of elvers."
    assert not dungeon.zones


def test_keys_that_start_again_are_another_level():
    dungeon = dungeon_in("levels.md")
    names = [dungeon.level_names()[room.level] for room in dungeon.rooms]
    assert names == ["Level 1"] * 3 + ["Level 2"] * 3
    assert [(e.start, e.end) for e in dungeon.exits] == [(dungeon.rooms[1].id, dungeon.rooms[3].id)]


def test_a_printed_page_leaves_no_head_number_or_map_label_in_a_room():
    reading = read_file(text_of("printed.txt"))
    gatehouse, mouth, tally, _, hall = (room.text for room in reading.dungeon.rooms)
    assert gatehouse.endswith(
        "Under the bench there are 2 leather aprons and a jar of goose grease."
    )
    assert mouth.endswith("are glazed, and a draught blows outward at all hours of the day.")
    assert tally.endswith("very small teeth.")
    assert hall.endswith("only their eyes still move.")
    left_out = [line.text for p in reading.parts if p.fate == "left out" for line in p.lines]
    heads = ["4", "The Lime Kilns Part One", "5", "Part One The Lime Kilns"]
    assert left_out == [*heads, "1 2", "3", "4 5"]


@pytest.mark.parametrize(
    ("name", "aloud"),
    [
        ("obsidian.md", "Something chimes whenever the wind drops."),
        ("homebrewery.md", "Weed lies over the stones like combed hair."),
        ("page.html", "Your breath hangs before you."),
    ],
)
def test_only_a_box_that_is_meant_for_the_players_is_read_aloud(name, aloud):
    assert dungeon_in(name).rooms[0].aloud == aloud


@pytest.mark.parametrize(
    "box",
    [
        "> [!secret]\n> It lies.",
        "> **GM:** it lies.",
        "> [!warning] Trap\n> It lies.",
        "> [!warning] Ready ambush\n> It lies.",
        "> [!secret] Description of the trap\n> It lies.",
        "> [!gm] Read this first\n> It lies.",
        "> [!dread]\n> It lies.",
        "{{descriptive,secret\nIt lies.\n}}",
        "{{note\nIt lies.\n}}",
        *(f"> {label} it lies." for label in ("**Trap:**", "**Hidden lever**:", "Treasure:")),
        *("> **Development.** It lies.", "> Damp. **If rung:** it lies.", "> Damp. ||It lies.||"),
    ],
)
def test_a_box_for_the_referee_is_never_read_aloud(box):
    first, _ = read_dungeon(f"## Room 1\n{box}\n\n## Room 2\nBare.").rooms
    assert (first.aloud, "lies" in first.text) == ("", True)


@pytest.mark.parametrize(
    ("written", "keys"),
    [
        ("{}. Cellar: A wet floor and a door.", "1 2 3"),
        ("#{} Cellar: A wet floor and a door.", "1 2 3"),
        ("({}) Cellar. A wet floor and a door.", "1 2 3"),
        ("Area {}\nA wet floor.", "1 2 3"),
        ("Room {} — Cellar\nA wet floor.", "1 2 3"),
        ("**{}** A wet floor and a door in the wall of a cellar.", "1 2 3"),
        ("### Cellar ({})\nA wet floor and a door.", "1 2 3"),
        ("### B{}F Cellar\nA wet floor and a door.", "B1F B2F B3F"),
        ("### 2.{} Cellar\nA wet floor and a door.", "2.1 2.2 2.3"),
        ("### 0{}: Cellar\nA wet floor and a door.", "1 2 3"),
        ("- **D{}** A wet floor and a door.", "D1 D2 D3"),
    ],
)
def test_keys_are_written_in_many_ways(written, keys):
    rooms = read_dungeon("\n\n".join(written.format(n) for n in (1, 2, 3))).rooms
    assert " ".join(room.key for room in rooms) == keys
    assert all(room.text.startswith("A wet floor") for room in rooms)


def test_an_index_of_the_key_is_not_a_second_level():
    index = "## Map\n\n1. Porch\n2. Dipping hall\n3. Counting room\n4. Cellar\n\n"
    text = text_of("headings.md")
    assert titles(text.replace("## Setup", index + "## Setup")) == titles(text)


def test_a_note_for_each_room_is_one_dungeon_in_the_order_of_its_keys():
    notes = [Source(path.read_text(), path.name) for path in sorted((FOLDER / "notes").iterdir())]
    dungeon = dungeon_of(read_sources(notes))
    assert gist(dungeon)[1:3] == ("1. Boot room|2. Scullery|10. Cistern", "1>2 2>10")
    assert dungeon.rooms[2].text.endswith("A ring lies in the silt.")


def test_a_key_goes_on_from_one_paste_to_the_next():
    first, _, second = text_of("headings.md").partition("### 3.")
    pastes = [Source(first), Source("### 3." + second)]
    assert gist(dungeon_of(read_sources(pastes))) == READINGS["headings.md"]


def test_each_levels_wandering_table_is_its_zone():
    table = "\n\n#### Wandering monsters (d2)\n\n1. {0} rats\n2. {0} bats\n\n"
    text = text_of("levels.md").replace("## Level 1\n", "## Level 1" + table.format("Dry"))
    dungeon = read_dungeon(text.replace("### Level 2\n", "### Level 2" + table.format("Wet")))
    firsts = [dungeon.zone_table(room.zone).rows[0].text for room in dungeon.rooms]
    assert firsts == ["Dry rats"] * 3 + ["Wet rats"] * 3


def test_a_gap_in_the_key_is_doubted():
    reading = read_file(text_of("headings.md").replace("### 3. Counting", "Counting"))
    assert [doubt[:16] for doubt in reading.doubts] == ["The key skips 3."]


def test_the_referee_rules_what_a_list_is():
    text = text_of("run-ins.md")
    hooks, rooms, monks = (guess.anchor for guess in read_file(text).guesses)
    ruled = read_sources([Source(text)], Rulings({hooks: "key", rooms: "table", monks: "left out"}))
    assert [room.name for room in ruled.dungeon.rooms] == ["A Debt", "A Cousin", "A Wager"]
    assert [len(table.rows) for table in ruled.tables] == [4]
    assert "Mending" not in ruled.dungeon.notes
    assert "Water Gate" in read_sources([Source(text)], Rulings({rooms: "notes"})).dungeon.notes


def test_rooms_are_split_and_joined_and_that_outlasts_an_edit_above():
    text = text_of("headings.md")
    anchors = {line.text: line.anchor for part in read_file(text).parts for line in part.lines}
    rulings = {"splits": (anchors["The ledgers"],), "joins": (anchors["2. Dipping hall"],)}
    wanted = ["1. Porch", "3. Counting room", "3a. The ledgers", "4. Cellar"]
    assert titles(text, **rulings) == wanted
    edited = read_sources(
        [Source(text.replace("## Setup", "New.\n\n## Setup"))], Rulings(**rulings)
    )
    assert [room.title for room in edited.dungeon.rooms] == wanted
    assert "2. Dipping hall\n\nRacks of wicks" in edited.dungeon.rooms[0].text


def test_what_is_added_to_a_dungeon_file_by_hand_loses_nothing():
    own = write_dungeon(read_dungeon("d2 Beasts\n1 Newt\n2 Toad"))
    added = (
        "\n## Lore\n\n- The weir is new\n\n## Room 8\n\nA loft.\n\n- Hay\n\n## Room 9\n\nA sty.\n"
    )
    dungeon = read_dungeon(own + added)
    assert dungeon.notes == "## Lore\n\n- The weir is new"
    assert [(r.key, r.text) for r in dungeon.rooms] == [("8", "A loft.\n\n- Hay"), ("9", "A sty.")]


def test_a_dungeon_file_and_a_paste_are_both_kept():
    own = write_dungeon(read_dungeon("d2 Beasts\n1 Newt\n2 Toad"))
    reading = read_sources([Source(own), Source(text_of("page.html"))])
    assert gist(dungeon_of(reading))[1:] == (*READINGS["page.html"][1:3], [("encounters", 2)] * 2)
    rooms = [part.room for part in reading.parts if part.fate == "room"]
    assert rooms == [room.id for room in reading.dungeon.rooms]


def test_too_many_rooms_are_refused():
    with pytest.raises(LimitError, match="1,000 rooms"):
        read_dungeon("".join(f"## Room {c}{n}\nDust.\n" for c in "AB" for n in range(1, 600)))


@pytest.mark.parametrize("written", ["# {0}. Store {0}", "Room {0}", "**{0}. Store**"])
def test_a_room_at_the_top_of_each_page_is_not_a_running_head(written):
    pages = (written.format(n) + "\n\nDamp sacks lie about on the floor." for n in range(1, 5))
    assert [room.key for room in read_dungeon("\n\f\n".join(pages)).rooms] == [*"1234"]


ROOM = (
    "{0}. A damp cave, where water runs down the wall and away under a door that is green with age."
)


def listed(first, last):
    return "\n".join(ROOM.format(number) for number in range(first, last + 1)) + "\n\n"


def test_a_key_counts_on_past_the_end_of_a_table_above_it():
    table = "**Encounters d4**\n" + "".join(f"{n}. {n} newts\n" for n in range(1, 5))
    assert len(titles(f"{table}\n**Rooms**\n{listed(1, 7)}")) == 7


def test_two_plain_lists_of_rooms_under_their_own_titles_are_two_levels():
    dungeon = read_dungeon(f"**The Quay**\n{listed(1, 5)}**Below the Tide**\n{listed(1, 6)}")
    assert [*dungeon.level_names().values()] == ["The Quay", "Below the Tide"]
    assert len(dungeon.rooms) == 11


@pytest.mark.parametrize(
    ("keys", "read"),
    [
        (["I.", "II.", "III.", "IV."], "I II III IV"),
        (["①", "②", "③"], "1 2 3"),
        (["Room One:", "Room Two:", "Room Three:"], "1 2 3"),
        (["1.", "1.", "1."], "1 2 3"),
        (["A.", "B.", "1.", "2.", "3."], "A B 1 2 3"),
        (["M1.", "M2a.", "M2b.", "M3-M5.", "M6."], "M1 M2a M2b M3-M5 M6"),
    ],
)
def test_keys_count_in_many_ways(keys, read):
    text = "".join(f"**{key} Cellar** A wet floor, and a door in the wall.\n" for key in keys)
    reading = read_file(f"# Key\n\n{text}")
    assert (" ".join(room.key for room in reading.dungeon.rooms), reading.doubts) == (read, ())


def test_numbered_chapters_are_not_the_rooms_within_them():
    rooms = "".join(f"### 2.{n} Cellar\nA wet floor, and a door in the wall.\n" for n in (1, 2, 3))
    text = f"## 1. Background\nIt fell.\n## 2. Below\n{rooms}## 3. Aftermath\nIt rose.\n"
    assert titles(text) == ["2.1. Cellar", "2.2. Cellar", "2.3. Cellar"]


def test_a_notes_front_matter_gives_its_title_and_its_exits():
    note = "---\ntitle: {0}\nexits:\n  - {1}\ntags: wet\n---\nWater runs down the wall.\n"
    names = ["Gate", "Cellar", "Well"]
    notes = [Source(note.format(name, n % 3 + 1), f"0{n}-x.md") for n, name in enumerate(names, 1)]
    assert gist(dungeon_of(read_sources(notes)))[1:3] == (
        "1. Gate|2. Cellar|3. Well",
        "1>2 2>3 3>1",
    )


def test_a_tag_that_only_starts_like_a_table_swallows_nothing():
    text = (
        "Roll.\n\n<table-roller></table-roller>\n\n| d4 | Find |\n|-|-|\n| 1-3 | Pin |\n| 4 | Key |"
    )
    assert [len(table.rows) for table in read_file(text).tables] == [2]


def test_a_heading_among_the_rooms_that_names_a_place_is_a_room():
    text = text_of("headings.md").replace(
        "### 1. Porch", "### Entrance: the lane\nMud.\n### 1. Porch"
    )
    found = titles(text.replace("## Afterwards", "### Old cistern\nDry.\n### Doors\nThey stick."))
    assert (found[0], found[2:]) == (
        "0. Entrance: the lane",
        [*titles(text)[2:5], "4a. Old cistern"],
    )


def test_a_name_in_capitals_needs_no_stop_after_it():
    text = "".join(f"{n}. WET CELLAR A door in the wall stands ajar.\n" for n in (1, 2, 3))
    assert titles(text) == [f"{n}. WET CELLAR" for n in (1, 2, 3)]


def test_neither_a_rooms_note_nor_a_level_gives_the_dungeon_its_title():
    notes = [Source("---\ntitle: Cellar\n---\nA wet wall.", f"{n} cellar.md") for n in (1, 2, 3)]
    assert (len((dungeon := read_sources(notes).dungeon).rooms), dungeon.name) == (3, "")
    assert read_dungeon(text_of("levels.md").partition("\n")[2], "mill.md").name == "mill"


@pytest.mark.parametrize(
    ("written", "second"),
    [
        ("{} the cold Cellar", "2. the cold Cellar"),
        ("Cell {}", "2. Cell 2"),
        ("Cell {}: Wet", "2. Wet"),
    ],
)
def test_a_heading_needs_only_its_number(written, second):
    text = "".join(f"### {written.format(n)}\nA door in the wall of a room.\n" for n in (1, 2, 3))
    assert titles(f"## Key\n{text}")[1] == second


@pytest.mark.parametrize(
    "text",
    [
        "Doors: barred. Monsters: (2) hermits. Loot: (3) cups.",
        "A guard on the bridge (area 2) sees.",
    ],
)
def test_a_number_in_brackets_is_not_always_a_room(text):
    dungeon = read_dungeon(f"## Room 1\n{text}\n## Room 2\nBare.\n## Room 3\nBare.")
    assert (len(dungeon.rooms), dungeon.exits) == (3, ())


@pytest.mark.parametrize(
    ("text", "aloud", "rest"),
    [
        ("**Read aloud:** It is wet. **GM:** it is acid.", "It is wet.", "**GM:** it is acid."),
        ('Read aloud: "It is wet." A pit lies here.', '"It is wet."', "A pit lies here."),
        ("*If the players stay for long, the floor gives way.*", "", "*If the players"),
    ],
)
def test_read_aloud_text_stops_where_the_referees_begins(text, aloud, rest):
    first, _ = read_dungeon(f"## Room 1\n\n{text}\n\n## Room 2\nBare.").rooms
    assert (first.aloud, first.text[: len(rest)]) == (aloud, rest)


@pytest.mark.parametrize(
    "box", ["A sign reads: keep out.", "Smell: wet dog.", "A **red door.**", "**Cold** air stirs."]
)
def test_a_colon_or_bold_type_alone_does_not_make_a_box_the_referees(box):
    assert read_dungeon(f"## Room 1\n> {box}\n\n## Room 2\nBare.").rooms[0].aloud == box


@pytest.mark.parametrize(
    ("written", "name", "aside"),
    [
        ("Nave - a mimic here", "Nave", "a mimic here\n"),
        ("Nave—Secret Door", "Nave", "Secret Door\n"),
        ("Nave - North Aisle", "Nave - North Aisle", ""),
        ("Half-built nave", "Half-built nave", ""),
    ],
)
def test_a_dash_in_a_rooms_name_may_set_off_an_aside(written, name, aside):
    first, _ = read_dungeon(f"## Room 1: {written}\nPews.\n## Room 2\nBare.").rooms
    assert (first.name, first.text) == (name, f"{aside}Pews.")


def test_numbered_headings_that_name_places_are_a_key_with_hardly_any_text():
    text = "## 1. Porch\nA bell.\n## 2. Well\nWet.\n## 3. Ossuary\nBones.\n## 4. Vault\nDust."
    assert [room.key for room in read_dungeon(text).rooms] == [*"1234"]


def test_an_aside_in_a_rooms_name_goes_to_its_text():
    first, _ = read_dungeon("## Room 1: Nave (an ambush)\nPews.\n## Room 2\nBare.").rooms
    assert (first.name, first.text) == ("Nave", "(an ambush)\nPews.")


def test_bullets_added_to_a_dungeon_file_are_notes_and_no_table():
    own = write_dungeon(read_dungeon("d2 Beasts\n1 Newt\n2 Toad"))
    dungeon = read_dungeon(own + "\n## My prep\n\n- bring dice\n- buy cake\n")
    assert (len(dungeon.tables), dungeon.notes) == (1, "## My prep\n\n- bring dice\n- buy cake")


def test_an_exit_to_a_room_that_was_joined_leads_to_the_whole():
    text = text_of("headings.md")
    cellar = next(p for p in read_file(text).parts if p.title == "4. Cellar").lines[0].anchor
    text = text.replace("The latch is warm.", "A stair leads down to 4.")
    dungeon = read_sources([Source(text)], Rulings(joins=(cellar,))).dungeon
    assert gist(dungeon)[2] == "1>2 1>3"


def test_a_room_with_its_own_kind_of_creature_does_not_show_the_other_kind():
    room = "## Room {}\n2 Newts: HD 1, AC 7, {}, ML 6\n\nThe newts are asleep.\n"
    dungeon = read_dungeon(room.format(1, "bite 1d4") + room.format(2, "spear 1d8"))
    assert len(dungeon.creatures) == 2
    assert [also_named(each, dungeon) for each in dungeon.rooms] == [[], []]


def test_a_lettered_summary_under_its_own_title_is_not_more_rooms():
    summary = "".join(f"{key}. Cellar: wet.\n" for key in "ABC")
    assert titles(f"## Areas\n{summary}\n## Rooms\n{listed(1, 5)}") == [*"12345"]

"""The editor, driven by its labels."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.content.treasure import STANDARD_TABLES
from delveclock.importing.intake import read_dungeon
from delveclock.rules.dice import CalledDice
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.game import Draw, foretold, wear_of
from delveclock.rules.ids import FIRST_ID, with_ids
from delveclock.rules.moves import encounters, piles, restocking
from delveclock.rules.presets import ALARM_DIE, CAIRN, KNAVE
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import MOST_DUNGEON_CHARACTERS, size_of
from delveclock.storage.library import Library
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from referee import Referee
from roomless import SAMPLE
from strategies import dungeons


def identified(dungeon):
    return with_ids(dungeon, count(FIRST_ID))


BEASTS = Table(1, "Beasts", (Row("Rats"), Row("Bats"), Row("Cats")), reserve=(Row("Gnats"),))
TRINKETS = Table(2, "Trinkets", (Row("A thimble"),), kind="other")


def cave(beasts=BEASTS):
    zones, piles = (Zone(1, "Mouth", 1),), (Pile(1, "Hoard", 900),)
    return identified(Dungeon("Cave", zones=zones, tables=(beasts, TRINKETS), piles=piles))


CAVE, EMPTY = cave(), identified(Dungeon())
RATS, BATS, CATS = (row.id for row in CAVE.tables[0].rows)
ARMOR = STANDARD_TABLES[0]


def editing(dungeon=CAVE, table=""):
    """A referee whose game is in this dungeon, with the editor open."""
    library = Library(store := {})
    library.add_dungeon(dungeon, "sample")
    library.documents.flush()
    return edit(Referee(store), table)


def edit(author, table=""):
    author.go(places.EDITOR, "sample")
    if table:
        author.tap(table)
    return author


def reopened(author, table=""):
    return edit(Referee(author.store), table)


def saved(author):
    return Library(author.store).dungeon("sample")


def rows_of(author):
    return [row.text for row in saved(author).tables[0].rows]


def chances(author):
    return [each.text for each in author.page.all("span", **{"class": "chance"})[1:]]


def type_in(author, label, text, start=""):
    for length in range(len(text) + 1):
        author.fill(label, start + text[:length])


def use(author, noun, tool):
    if author.find(f"Tools for {noun}", "button")["aria-expanded"] == "false":
        author.tap(f"Tools for {noun}")
    author.tap(tool)


def stock(author, table_id=CAVE.tables[0].id):
    session = Referee(author.store).session
    stocked = wear_of(session.game).stocked(session.dungeon.table(table_id))
    return [row and row.text for row in stocked]


def held(referee, label):
    return referee.find(label, "input", "textarea").value


def with_rows(*rows, **table):
    return cave(replace(BEASTS, rows=rows, **table))


def ranged(die, *ranges):
    rows = (Row("ABCDEF"[i], low=low, high=high) for i, (low, high) in enumerate(ranges))
    return editing(with_rows(*rows, die=die), "Beasts")


def test_a_dungeon_can_be_written_from_nothing():
    author = editing(EMPTY)
    type_in(author, "Dungeon name", "The Well")
    type_in(author, "Notes", "\nDamp.\n")
    author.tap("Add encounter table")
    type_in(author, "Table name", "Shaft")
    type_in(author, "Row 1", "1d4 frogs")
    type_in(author, "Omen of row 1", "Croaking")
    author.fill("Weight of row 1", 3)
    author.tap("Add a reserve row")
    type_in(author, "Reserve row 1", "A newt")
    author.tap("Back to")
    author.tap("Add a zone")
    author.fill("Tier III", "Shaft")
    author.tap("Add a pile")
    type_in(author, "Name of pile 1", "Wishes")
    type_in(author, "Value of pile 1", "1,200")
    shaft = Table(1, "Shaft", (Row("1d4 frogs", "Croaking", 3),), reserve=(Row("A newt"),))
    well = Dungeon(
        "The Well",
        "\nDamp.\n",
        zones=(Zone(1, "Shaft", 1),),
        tables=(shaft,),
        piles=(Pile(1, "Wishes", 1200),),
        tiers=(0, 0, 1, 0),
    )
    assert identified(saved(author)) == identified(well)
    assert held(author, "Notes") == "\nDamp.\n"


def test_zones_piles_and_tables_are_reordered_and_removed_by_tap():
    author = editing(SAMPLE)
    use(author, "zone 1", "Move down")
    author.tap("Move down")
    use(author, "pile 2", "Remove")
    use(author, "table 5", "Move up")
    after = saved(author)
    assert [SAMPLE.zones.index(zone) for zone in after.zones] == [1, 2, 0, 3]
    assert [SAMPLE.piles.index(pile) for pile in after.piles] == [0, 2, 3, 4, 5]
    assert [SAMPLE.tables.index(table) for table in after.tables] == [0, 1, 2, 4, 3]


def test_removing_a_table_frees_its_zones_and_tiers_and_undo_brings_all_back():
    dungeon = replace(CAVE, tiers=(0, CAVE.tables[0].id, 0, 0))
    author = editing(dungeon, "Beasts")
    author.tap("Remove table")
    assert saved(author) == replace(
        CAVE, zones=(Zone(CAVE.zones[0].id, "Mouth"),), tables=CAVE.tables[1:]
    )
    author.tap("Undo")
    assert (saved(author), held(author, "Table name")) == (dungeon, "Beasts")


def test_a_first_zone_does_not_displace_the_table_that_was_in_use():
    author = editing(Dungeon(tables=(BEASTS, replace(TRINKETS, kind="encounters"))), "Trinkets")
    author.tap("Give it a zone")
    assert [zone.table for zone in saved(author).zones] == [t.id for t in saved(author).tables]


def test_each_row_shows_its_chance_and_treasure_the_least_die_that_finds_it():
    author = editing(with_rows(Row("Ox", weight=3), Row("Eel", weight=2), Row("Bat")), "Beasts")
    assert chances(author) == ["50%", "33.3%", "16.7%"]
    author.fill("Kind", "Treasure")
    assert chances(author) == ["15% from d4", "10% from d4", "75% from d6"]


def test_gaps_and_overlaps_are_pointed_out_and_can_be_renumbered_away():
    author = ranged("1d6", (1, 2), (2, 3), (6, 6))
    assert "Overlap: two rows have 2" in author.page.text
    assert "Gap: no row has 4–5" in author.page.text
    author.tap("Renumber the rows")
    table = saved(author).tables[0]
    assert (table.die, table.ranges) == ("1d5", ((1, 2), (3, 4), (5, 5)))
    assert "Gap" not in author.page.text


def test_weights_and_ranges_convert_with_the_same_chances():
    author = ranged("2d6", (2, 4), (5, 9), (10, 12))
    author.fill("Rows have", "Weights")
    assert [row.weight for row in saved(author).tables[0].rows] == [1, 4, 1]
    author.fill("Rows have", "Ranges")
    assert saved(author).tables[0].ranges == ((1, 1), (2, 5), (6, 6))


def test_rows_are_moved_added_reserved_and_removed_by_tap():
    author = ranged("1d6", (1, 3), (4, 5), (6, 6))
    use(author, "row 1", "Move down")
    author.tap("Add below")
    use(author, "row 4", "Remove")
    type_in(author, "Range of row 3", "6+")
    assert (rows_of(author), saved(author).tables[0].ranges) == (
        ["B", "A", ""],
        ((1, 2), (3, 5), (6, 6)),
    )
    use(author, "row 1", "To the reserve")
    use(author, "reserve row 1", "To the table")
    assert (rows_of(author), held(author, "Reserve row 1")) == (["A", "", "Gnats"], "B")


def test_a_range_is_saved_whatever_it_passes_through():
    author = ranged("d100", (1, 1))
    type_in(author, "Range of row 1", "96-00")
    assert saved(author).tables[0].ranges == ((96, 100),)


@pytest.mark.parametrize(
    ("label", "typed", "reason"),
    [
        ("Range of row 1", "3-", "from low to high"),
        ("Range of row 1", "12-1", "from low to high"),
        ("Range of row 1", "", "from low to high"),
        ("Die", "2d", "is not dice"),
        ("Die", "1d0", "at least one die"),
        ("Die", "99999999d20", "at most 1,000 dice"),
        ("Die", "", "Type a die"),
        ("Table name", "", "needs a name"),
        ("Table name", "trinkets", "Another table has that name"),
        ("Table name", "Beasts [old]", "no square brackets"),
    ],
)
def test_what_is_not_yet_valid_is_kept_with_its_reason(label, typed, reason):
    author = ranged("1d6", (1, 6))
    before, was = saved(author), held(author, label)
    author.fill(label, typed)
    author.tap("Test roll")
    again = author.reload()
    field = again.find(label, "input")
    assert field.value == typed
    assert reason in again.page.all(id=field["aria-describedby"])[0].text
    assert saved(author) == before
    again.tap("Discard")
    assert held(again, label) == was


def test_a_draft_moves_with_its_row_and_goes_with_it():
    author = editing(CAVE, "Beasts")
    author.fill("Weight of row 2", "0")
    use(author, "row 1", "Remove")
    assert [held(author, f"Weight of row {n}") for n in (1, 2)] == ["0", "1"]
    use(author, "row 1", "Remove")
    assert held(author, "Weight of row 1") == "1"
    assert not author.session.drafts.under()


def test_a_tables_drafts_go_with_it():
    author = editing()
    author.fill("Value of pile 1", "lots")
    kept = author.session.drafts.under()
    author.tap("Beasts")
    author.fill("Table name", "")
    author.fill("Weight of row 2", "0")
    author.tap("Remove table")
    assert author.session.drafts.under() == kept != {}


@pytest.mark.parametrize("length", [200, 30_000])
def test_text_past_the_limit_is_refused_and_stays_in_its_field(length):
    full = replace(CAVE, notes="x" * (MOST_DUNGEON_CHARACTERS - size_of(CAVE) - 2))
    author = editing(full, "Beasts")
    author.fill("Row 1", "y" * length)
    assert "at most 1,000,000 characters" in author.page.text
    assert held(author, "Row 1") == "y" * length
    author.tap("Add a row")
    assert "at most 1,000,000 characters" in author.message
    assert saved(author) == full


def test_half_of_a_character_cannot_spoil_the_save():
    author = editing()
    author.fill("Notes", "Bats \ud83e")
    assert saved(author).notes == "Bats ?"


def test_a_long_table_is_paged_and_a_row_can_go_anywhere_in_it():
    author = editing(with_rows(*(Row(f"Beast {n}") for n in range(1, 201))), "Beasts")
    assert "Beast 26" not in author.page.text
    author.tap("Next")
    assert held(author, "Row 26") == "Beast 26"
    author.fill("Go to rows", "176")
    assert held(author.reload(), "Row 200") == "Beast 200"
    author.tap("Tools for row 200")
    author.fill("Position", 30)
    author.tap("Move there")
    assert held(author, "Row 30") == rows_of(author)[29] == "Beast 200"
    author.tap("Add a row")
    assert held(author, "Row 201") == ""


def test_a_run_of_typing_is_one_named_step():
    author = editing(CAVE, "Beasts")
    type_in(author, "Row 1", " and mice", "Rats")
    field = author.find("Row 1", "textarea")
    author.send(Tap(field["data-change"], field["data-arg"]))
    type_in(author, "Row 1", "!!", "Rats and mice")
    type_in(author, "Omen of row 1", "Squeaks")
    assert author.find("Undo", "button")["title"] == "Row 1 omen"
    seen = []
    for step in ("Undo", "Undo", "Undo", "Redo", "Redo", "Redo"):
        author.tap(step)
        seen.append(saved(author).tables[0].rows[0])
    mice, loud = Row("Rats and mice", id=RATS), Row("Rats and mice!!", id=RATS)
    assert seen == [loud, mice, Row("Rats", id=RATS), mice, loud, replace(loud, omen="Squeaks")]


def test_undo_never_overwrites_another_tab():
    first = editing()
    first.fill("Dungeon name", "Grotto")
    undo = first.find("Undo", "button")
    reopened(first).fill("Notes", "Theirs")
    first.press(undo)
    assert "changed elsewhere" in first.message
    first.fill("Dungeon name", "Grottoes")
    first.tap("Undo")
    assert (saved(first).name, saved(first).notes) == ("Grotto", "Theirs")


def test_a_table_removed_in_another_tab_gives_way_to_the_dungeon():
    first = editing(CAVE, "Beasts")
    reopened(first, "Beasts").tap("Remove table")
    first.send(Tap("host.storage"))
    assert held(first, "Dungeon name") == "Cave"


def test_a_standard_table_is_stored_only_while_it_differs():
    author, armor = editing(EMPTY, "Armor"), ARMOR
    author.tap("Test roll")
    assert saved(author).tables == ()
    type_in(author, "Row 1", "A bucket")
    bucket = replace(armor.rows[0], text="A bucket")
    assert saved(author).tables == (replace(armor, rows=(bucket, *armor.rows[1:])),)
    assert not author.page.all("input", **{"aria-label": "Table name"})
    edit(author, "Armor")
    author.fill("Row 1", armor.rows[0].text)
    assert saved(author).tables == ()
    author.fill("Secret from the players", True)
    assert saved(author).tables[0].secret
    author.tap("Use the standard")
    assert (saved(author).tables, held(author, "Row 1")) == ((), armor.rows[0].text)


def test_a_table_that_becomes_treasure_is_secret():
    author = editing(CAVE, "Trinkets")
    author.fill("Kind", "Treasure")
    author.tap("Back to")
    author.tap("Add treasure table")
    assert [table.secret for table in saved(author).tables_of("treasure")] == [True, True]


def test_a_test_roll_follows_references_and_leaves_the_game_alone():
    author = editing(with_rows(Row("1d4 rats with", "Squeaks"), Row("Bats")), "Beasts")
    author.tap("Tools for row 1")
    author.fill("Refer to a table", "Trinkets")
    before, author.session.dice = dict(author.store), CalledDice([1, 3, 1])
    author.tap("Test roll")
    assert "3 rats with Trinkets → A thimbleSqueaks" in author.page.all(id="edit-trial")[0].text
    assert author.store == before


def test_a_row_says_what_in_it_cannot_be_rolled():
    author = editing(with_rows(Row("1d0 rats, [[Gone]], [[1d6]] and [[Beasts]]")), "Beasts")
    author.tap("Test roll")
    assert author.page.text.count("No table is named") == 1
    for said in ("“1d0” needs", "No table is named “Gone”", "Rolls on Beasts", "at most 10 deep"):
        assert said in author.page.text


def test_references_follow_a_rename_whatever_names_it_passes_through():
    author = editing(
        with_rows(Row("[[Trinkets]] or [[Beasts]]"), Row("Roll on Trinkets")), "Trinkets"
    )
    type_in(author, "Table name", "Beasts' junk")
    assert rows_of(author) == ["[[Beasts' junk]] or [[Beasts]]", "Roll on [[Beasts' junk]]"]


def delving(dungeon=CAVE):
    author = editing(dungeon)
    author.tap("Table")
    author.tap("Enter the dungeon")
    author.tap("New room", 5)
    edit(author)
    return author


def test_a_struck_row_stays_struck_however_the_table_is_edited():
    author = delving()
    author.play(restocking.strike(BATS))
    delve = author.session.game.delve
    author.tap("Beasts")
    author.tap("Add a row")
    type_in(author, "Row 2", "Giant bats")
    use(author, "row 2", "Move up")
    type_in(author, "Row 1", "Cats")
    assert stock(author) == [None, "Rats", "Cats", None]
    type_in(author, "Row 1", "Owls")
    use(author, "row 1", "Remove")
    author.tap("Add a row")
    assert stock(author) == ["Rats", "Cats", None, None]
    author.tap("Undo")
    author.tap("Undo")
    assert stock(author) == [None, "Rats", "Cats", None]
    assert author.session.game.delve == delve


def test_undo_on_the_table_takes_back_only_its_own_strike_after_an_edit():
    author = delving()
    author.play(restocking.strike(RATS))
    author.play(restocking.strike(BATS))
    author.tap("Beasts")
    type_in(author, "Row 1", "Giant rats")
    author.tap("Add a row")
    author.tap("Table")
    author.tap("Undo")
    assert stock(author) == [None, "Bats", "Cats", None]


def test_removing_a_struck_row_does_not_strike_its_twin():
    author = delving(with_rows(Row("Rats"), Row("Rats")))
    author.play(restocking.strike(RATS))
    author.tap("Beasts")
    use(author, "row 1", "Remove")
    assert stock(author) == ["Rats"]


def test_a_used_reserve_row_stays_used_when_reworded():
    author = delving()
    author.play(restocking.use_reserve(RATS, CAVE.tables[0].reserve[0].id))
    author.tap("Beasts")
    type_in(author, "Reserve row 1", "Midges")
    assert wear_of(author.session.game).reserve(saved(author).tables[0]) == []


def test_what_was_foretold_follows_its_row():
    author = delving()
    author.session.dice = CalledDice([2])
    author.play(encounters.call_omen())
    author.tap("Beasts")
    use(author, "row 1", "Remove")
    type_in(author, "Row 1", "Owls")
    assert foretold(author.session.game, saved(author)) == Draw(BATS, "Owls")


def test_wear_passes_between_a_standard_table_and_the_own_version():
    author = delving()
    author.play(restocking.strike(ARMOR.rows[4].id))
    author.tap("Armor")
    type_in(author, "Row 1", "A bucket")
    assert stock(author, ARMOR.id).index(None) == 4
    author.tap("Use the standard")
    assert stock(author, ARMOR.id).index(None) == 4


def test_a_new_pile_is_not_taken_for_a_removed_one():
    author = delving()
    author.play(piles.claim(CAVE.piles[0].id, 900))
    edit(author)
    assert "The party in play has left 0" in author.page.text
    use(author, "pile 1", "Remove")
    author.tap("Add a pile")
    author.fill("Value of pile 1", 900)
    assert wear_of(author.session.game).valued_piles(saved(author))[0].value == 900


def test_a_new_procedure_takes_effect_in_the_game_and_undo_gives_the_clock_back():
    author = delving()
    game = author.session.game
    author.fill("Procedure", "Alarm Die")
    assert author.session.procedure == saved(author).procedure == ALARM_DIE
    for step in ("Undo", "Redo", "Undo"):
        author.tap(step)
    assert (author.session.game, game.delve.clock, saved(author)) == (game, 15, CAVE)


def test_a_new_procedure_is_no_step_of_the_game():
    author = delving()
    save = author.session.save
    author.fill("Procedure", "Alarm Die")
    assert "starts afresh under “Alarm Die”" in author.message
    author.tap("Table")
    assert (author.meter, author.session.save) == (4, save)
    author.tap("Undo")
    assert (author.session.procedure, author.meter) == (ALARM_DIE, 4)


def test_a_game_keeps_a_procedure_chosen_on_the_table_until_told_otherwise():
    author = editing()
    author.tap("Table")
    author.fill("Procedure", "Knave")
    edit(author)
    author.fill("Procedure", "Cairn")
    assert (saved(author).procedure, author.session.procedure) == (CAIRN, KNAVE)
    assert "has chosen its own" in author.message
    author.tap("Play by the dungeon's")
    assert (author.session.procedure, author.session.game.procedure) == (CAIRN, None)


@pytest.mark.parametrize(
    ("label", "leads_to"),
    [
        ("Paste tables", ("importer.screen.draw", "sample")),
        ("House rules", ("house_rules.screen.draw", "sample")),
        ("Share", ("editor.screen.draw", "sample", "share.sending.draw", "sample")),
        ("All dungeons", ("library.screen.draw", "")),
    ],
)
def test_the_dungeons_page_leads_on(label, leads_to):
    author = editing()
    author.tap(label)
    assert author.session.place[: len(leads_to)] == leads_to


def test_export_gives_the_dungeon_as_a_file():
    author = editing()
    author.tap("Export")
    assert read_dungeon(author.downloaded()) == CAVE


def test_the_sheet_has_every_row():
    long = Table(9, "Long", tuple(Row(f"Beast {n}.") for n in range(300)))
    author = editing(replace(SAMPLE, tables=(*SAMPLE.tables, long)))
    author.tap("Print")
    assert {"do": "print"} in author.frame.orders
    sheet = author.page.all("article")[0].text
    for table in saved(author).tables:
        assert all(row.text in sheet and row.omen in sheet for row in table.rows + table.reserve)
    assert all(pile.name in sheet for pile in SAMPLE.piles)


def test_users_text_stays_text():
    words = '</textarea><img src=x>"<!--'
    author = editing()
    for label in ("Dungeon name", "Notes", "Name of zone 1", "Name of pile 1", "Value of pile 1"):
        author.fill(label, words)
    author.tap("Beasts")
    for label in ("Table name", "Row 1", "Omen of row 1", "Weight of row 1"):
        author.fill(label, words)
        assert held(author, label) == words
    for step in ("Tools for row 1", "Test roll", "Back to", "Print"):
        author.tap(step)
        assert not author.page.all("img")


TYPED = st.sampled_from(["", "2", "3-4", "2d6", "Armor", "[[Armor]]", "roll on Armor", "5-"])
LEAVING = (places.LIBRARY, places.IMPORT, places.HOUSE_RULES, "share.", "editor.printing")


@settings(max_examples=40)
@given(st.sampled_from([CAVE, SAMPLE]) | dungeons(), st.data())
def test_any_run_of_edits_saves_a_dungeon_that_opens_and_can_all_be_undone(dungeon, data):
    author = editing(dungeon)
    for _ in range(15):
        controls = author.page.all("main")[0].all("button", "input", "textarea", "select")
        usable = [c for c in controls if not c.get("data-tap").startswith(LEAVING)]
        usable = [c for c in usable if "disabled" not in c.attributes]
        control = usable[data.draw(st.integers(0, len(usable) - 1))]
        if control.name == "button":
            author.press(control)
        else:
            choices = [option["value"] for option in control.all("option")]
            author.change(control, data.draw(st.sampled_from(choices) if choices else TYPED))
    assert saved(author) == author.session.stored_dungeon("sample")
    edited = saved(author)
    for step, reached in (("Undo", dungeon), ("Redo", edited)):
        if data.draw(st.booleans()):
            author = reopened(author)
        while "disabled" not in author.find(step, "button").attributes:
            author.tap(step)
        assert saved(author) == reached

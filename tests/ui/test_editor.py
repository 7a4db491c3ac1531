"""The editor, driven by its labels."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.content.sample import SAMPLE
from delveclock.content.treasure import STANDARD_TABLES
from delveclock.formats.dungeon_file import read_dungeon
from delveclock.formats.validator import MOST_DUNGEON_CHARACTERS, stored_size
from delveclock.rules.dice import CalledDice
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.moves import encounters, piles, restocking
from delveclock.rules.presets import ALARM_DIE, CAIRN, UNDERCLOCK
from delveclock.rules.row_text import find_references
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import wear_of
from delveclock.ui.kit.taps import Tap
from referee import Referee
from strategies import dungeons

BEASTS = Table(1, "Beasts", (Row("Rats"), Row("Bats"), Row("Cats")), reserve=(Row("Gnats"),))
TRINKETS = Table(2, "Trinkets", (Row("A thimble"),), kind="other")
CAVE = Dungeon(
    "Cave", zones=(Zone(1, "Mouth", 1),), tables=(BEASTS, TRINKETS), piles=(Pile(1, "Hoard", 900),)
)


class Author(Referee):
    """A referee whose game is in this dungeon, with the editor open."""

    def __init__(self, dungeon=CAVE, table="", store=None):
        super().__init__(store)
        if store is None:
            self.session.library.put_dungeon("sample", dungeon)
        self.edit(table)

    def edit(self, table=""):
        self.send(Tap("kit.widgets.go", "editor.screen.draw sample"))
        if table:
            self.tap(table)

    @property
    def saved(self):
        return Referee(self.store).session.stored_dungeon("sample")

    @property
    def rows(self):
        return [row.text for row in self.saved.tables[0].rows]

    @property
    def text(self):
        return self.page.text

    @property
    def chances(self):
        return [each.text for each in self.page.all("span", **{"class": "chance"})[1:]]

    def type(self, label, text, start=""):
        for length in range(len(text) + 1):
            self.fill(label, start + text[:length])

    def use(self, noun, tool):
        if self.find(f"Tools for {noun}", "button")["aria-expanded"] == "false":
            self.tap(f"Tools for {noun}")
        self.tap(tool)

    def play(self, move):
        self.session.play(move)
        self.session.library.documents.flush()

    def stock(self, table_id=1):
        session = Referee(self.store).session
        return [
            row and row.text
            for row in wear_of(session.game).stocked(session.dungeon.table(table_id))
        ]


def held(referee, label):
    return referee.find(label, "input", "textarea").value


def with_rows(*rows, **table):
    return replace(CAVE, tables=(replace(BEASTS, rows=rows, **table), TRINKETS))


def ranged(die, *ranges):
    rows = (Row("ABCDEF"[i], low=low, high=high) for i, (low, high) in enumerate(ranges))
    return Author(with_rows(*rows, die=die), "Beasts")


def test_a_dungeon_can_be_written_from_nothing():
    author = Author(Dungeon())
    author.type("Dungeon name", "The Well")
    author.type("Notes", "\nDamp.\n")
    author.tap("Add encounter table")
    author.type("Table name", "Shaft")
    author.type("Row 1", "1d4 frogs")
    author.type("Omen of row 1", "Croaking")
    author.fill("Weight of row 1", 3)
    author.tap("Add a reserve row")
    author.type("Reserve row 1", "A newt")
    author.tap("Back to")
    author.tap("Add a zone")
    author.fill("Tier III", "Shaft")
    author.tap("Add a pile")
    author.type("Name of pile 1", "Wishes")
    author.type("Value of pile 1", "1,200")
    shaft = Table(1, "Shaft", (Row("1d4 frogs", "Croaking", 3),), reserve=(Row("A newt"),))
    assert author.saved == Dungeon(
        "The Well",
        "\nDamp.\n",
        zones=(Zone(1, "Shaft", 1),),
        tables=(shaft,),
        piles=(Pile(1, "Wishes", 1200),),
        tiers=(0, 0, 1, 0),
    )
    assert held(author, "Notes") == "\nDamp.\n"


def test_zones_piles_and_tables_are_reordered_and_removed_by_tap():
    author = Author(SAMPLE)
    author.use("zone 1", "Move down")
    author.tap("Move down")
    author.use("pile 2", "Remove")
    author.use("table 5", "Move up")
    assert [zone.id for zone in author.saved.zones] == [2, 3, 1, 4]
    assert [pile.id for pile in author.saved.piles] == [1, 3, 4, 5, 6]
    assert [table.id for table in author.saved.tables] == [1, 2, 3, 5, 4]


def test_removing_a_table_frees_its_zones_and_tiers_and_undo_brings_all_back():
    dungeon = replace(CAVE, tiers=(0, 1, 0, 0))
    author = Author(dungeon, "Beasts")
    author.tap("Remove table")
    assert author.saved == replace(CAVE, zones=(Zone(1, "Mouth"),), tables=(TRINKETS,))
    author.tap("Undo")
    assert (author.saved, held(author, "Table name")) == (dungeon, "Beasts")


def test_a_first_zone_does_not_displace_the_table_that_was_in_use():
    author = Author(Dungeon(tables=(BEASTS, replace(TRINKETS, kind="encounters"))), "Trinkets")
    author.tap("Give it a zone")
    assert [zone.table for zone in author.saved.zones] == [1, 2]


def test_each_row_shows_its_chance():
    author = Author(with_rows(Row(weight=3), Row(weight=2), Row()), "Beasts")
    assert author.chances == ["50%", "33.3%", "16.7%"]
    assert ranged("2d6", (2, 2), (3, 11), (12, 12)).chances == ["2.8%", "94.4%", "2.8%"]


def test_a_treasure_row_shows_the_least_die_that_finds_it():
    author = Author(with_rows(*map(Row, "abcdefghijklmnopqrstu"), kind="treasure"), "Beasts")
    assert author.chances[3:5] == ["5% from d4", "5% from d6"]
    assert author.chances[20].strip() == "reserve"


def test_gaps_and_overlaps_are_pointed_out_and_can_be_renumbered_away():
    author = ranged("1d6", (1, 2), (2, 3), (6, 6))
    assert "Overlap: two rows have 2" in author.text
    assert "Gap: no row has 4–5" in author.text
    author.tap("Renumber the rows")
    table = author.saved.tables[0]
    assert (table.die, table.ranges) == ("1d5", ((1, 2), (3, 4), (5, 5)))
    assert "Gap" not in author.text


def test_weights_and_ranges_convert_with_the_same_chances():
    author = ranged("2d6", (2, 4), (5, 9), (10, 12))
    author.fill("Rows have", "Weights")
    assert [row.weight for row in author.saved.tables[0].rows] == [1, 4, 1]
    author.fill("Rows have", "Ranges")
    assert author.saved.tables[0].ranges == ((1, 1), (2, 5), (6, 6))


def test_sixty_six_faces_never_become_a_d66():
    author = ranged("1d65", (1, 65))
    author.tap("Add a row")
    assert author.saved.tables[0].weights == (65, 1)
    author.fill("Rows have", "Ranges")
    assert "not to 66" in author.message


def test_one_die_grows_and_shrinks_with_its_rows_which_keep_their_widths():
    author = ranged("1d6", (1, 3), (4, 5), (6, 6))
    author.use("row 1", "Move down")
    author.tap("Add below")
    author.use("row 4", "Remove")
    table = author.saved.tables[0]
    assert (author.rows, table.die, table.ranges) == (
        ["B", "A", ""],
        "1d6",
        ((1, 2), (3, 5), (6, 6)),
    )


def test_on_a_curve_ranges_stay_put_and_a_new_row_fills_the_gap():
    author = ranged("2d6", (2, 6), (7, 7), (8, 12))
    author.use("row 3", "Move up")
    assert (author.rows, author.chances[1]) == (["A", "C", "B"], "16.7%")
    author.tap("To the reserve")
    author.tap("Add a row")
    assert author.saved.tables[0].ranges == ((2, 6), (8, 12), (7, 7))
    assert author.saved.tables[0].reserve == (Row("Gnats"), Row("C"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("3 – 5", (3, 5)), ("96-00", (96, 100)), ("00", (100, 100)), ("90+", (90, 100))],
)
def test_a_range_is_read_as_books_write_it(typed, meant):
    author = ranged("d100", (1, 1))
    author.type("Range of row 1", typed)
    assert author.saved.tables[0].ranges == (meant,)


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
    before, was = author.saved, held(author, label)
    author.fill(label, typed)
    author.tap("Test roll")
    again = author.reload()
    field = again.find(label, "input")
    assert field.value == typed
    assert reason in again.page.all(id=field["aria-describedby"])[0].text
    assert author.saved == before
    again.tap("Discard")
    assert held(again, label) == was


def test_a_draft_moves_with_its_row_and_goes_with_it():
    author = Author(CAVE, "Beasts")
    author.fill("Weight of row 2", "0")
    author.use("row 1", "Remove")
    assert [held(author, f"Weight of row {n}") for n in (1, 2)] == ["0", "1"]
    author.use("row 1", "Remove")
    assert held(author, "Weight of row 1") == "1"
    assert not [key for key in author.session.library.drafts if key.startswith("editor|")]


@pytest.mark.parametrize("length", [200, 30_000])
def test_text_past_the_limit_is_refused_and_stays_in_its_field(length):
    full = replace(CAVE, notes="x" * (MOST_DUNGEON_CHARACTERS - stored_size(CAVE) - 11))
    author = Author(full, "Beasts")
    author.fill("Row 1", "y" * length)
    assert "at most 250,000 characters" in author.text
    assert held(author, "Row 1") == "y" * length
    author.tap("Add a row")
    assert "at most 250,000 characters" in author.message
    assert author.saved == full


def test_half_of_a_character_cannot_spoil_the_save():
    author = Author()
    author.fill("Notes", "Bats \ud83e")
    assert author.saved.notes == "Bats ?"


def test_a_long_table_is_paged_and_a_row_can_go_anywhere_in_it():
    author = Author(with_rows(*(Row(f"Beast {n}") for n in range(1, 201))), "Beasts")
    assert "Beast 26" not in author.text
    author.tap("Next")
    assert held(author, "Row 26") == "Beast 26"
    author.fill("Go to rows", "176")
    assert held(author.reload(), "Row 200") == "Beast 200"
    author.tap("Tools for row 200")
    author.fill("Position", 30)
    author.tap("Move there")
    assert held(author, "Row 30") == author.rows[29] == "Beast 200"
    author.tap("Add a row")
    assert held(author, "Row 201") == ""


def test_a_run_of_typing_is_one_named_step():
    author = Author(CAVE, "Beasts")
    author.type("Row 1", " and mice", "Rats")
    field = author.find("Row 1", "textarea")
    author.send(Tap(field["data-change"], field["data-arg"]))
    author.type("Row 1", "!!", "Rats and mice")
    author.type("Omen of row 1", "Squeaks")
    assert author.find("Undo", "button")["title"] == "Row 1 omen"
    seen = []
    for step in ("Undo", "Undo", "Undo", "Redo", "Redo", "Redo"):
        author.tap(step)
        seen.append(author.saved.tables[0].rows[0])
    mice, loud = Row("Rats and mice"), Row("Rats and mice!!")
    assert seen == [loud, mice, Row("Rats"), mice, loud, replace(loud, omen="Squeaks")]


def test_undo_never_overwrites_another_tab():
    first = Author()
    first.fill("Dungeon name", "Grotto")
    undo = first.find("Undo", "button")
    Author(store=first.store).fill("Notes", "Theirs")
    first.press(undo)
    assert "changed elsewhere" in first.message
    first.fill("Dungeon name", "Grottoes")
    first.tap("Undo")
    assert (first.saved.name, first.saved.notes) == ("Grotto", "Theirs")


def test_a_table_removed_in_another_tab_gives_way_to_the_dungeon():
    first = Author(CAVE, "Beasts")
    Author(table="Beasts", store=first.store).tap("Remove table")
    first.send(Tap("host.storage"))
    assert held(first, "Dungeon name") == "Cave"


def test_a_standard_table_is_stored_only_while_it_differs():
    author, armor = Author(Dungeon(), "Armor"), STANDARD_TABLES[0]
    author.tap("Test roll")
    assert author.saved.tables == ()
    author.type("Row 1", "A bucket")
    assert author.saved.tables == (replace(armor, id=1, rows=(Row("A bucket"), *armor.rows[1:])),)
    author.edit("Armor")
    author.fill("Row 1", armor.rows[0].text)
    assert author.saved.tables == ()
    author.fill("Secret from the players", True)
    assert author.saved.tables[0].secret
    author.tap("Use the standard")
    assert (author.saved.tables, held(author, "Row 1")) == ((), armor.rows[0].text)


def test_a_table_that_becomes_treasure_is_secret():
    author = Author(CAVE, "Trinkets")
    author.fill("Kind", "Treasure")
    author.tap("Back to")
    author.tap("Add treasure table")
    assert [table.secret for table in author.saved.tables_of("treasure")] == [True, True]


def test_a_test_roll_follows_references_and_leaves_the_game_alone():
    author = Author(with_rows(Row("1d4 rats with", "Squeaks"), Row("Bats")), "Beasts")
    author.tap("Tools for row 1")
    author.fill("Refer to a table", "Trinkets")
    before, author.session.dice = dict(author.store), CalledDice([1, 3, 1])
    author.tap("Test roll")
    assert "3 rats with Trinkets → A thimbleSqueaks" in author.page.all(id="edit-trial")[0].text
    assert author.store == before


def test_a_row_says_what_in_it_cannot_be_rolled():
    author = Author(with_rows(Row("1d0 rats, [[Gone]], [[1d6]] and [[Beasts]]")), "Beasts")
    author.tap("Test roll")
    assert author.text.count("No table is named") == 1
    for said in ("“1d0” needs", "No table is named “Gone”", "Rolls on Beasts", "at most 10 deep"):
        assert said in author.text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Rats, [[Trinkets]], [[trinket|loot]]", "Rats, [[Beasts' junk]], [[Beasts' junk|loot]]"),
        ("[[Trinkets]] or [[Beasts]]", "[[Beasts' junk]] or [[Beasts]]"),
        ("Roll twice on the Trinkets table.", "Roll twice on [[Beasts' junk]]."),
        ("Rats (roll for a trinket)", "Rats (roll for a [[Beasts' junk]])"),
        ("Trinkets abound; roll on Beasts", "Trinkets abound; roll on Beasts"),
    ],
)
def test_references_follow_a_rename_whatever_names_it_passes_through(before, after):
    author = Author(with_rows(Row(before), reserve=(Row(before),)), "Trinkets")
    author.type("Table name", "Beasts' junk")
    table, targets = author.saved.tables[0], find_references(before, CAVE.tables)
    assert (table.rows, table.reserve) == ((Row(after),), (Row(after),))
    found = find_references(after, author.saved.tables)
    assert [each.table.id for each in found] == [each.table.id for each in targets]


def test_a_face_that_rolls_on_a_table_follows_its_rename():
    weather = replace(TRINKETS, name="Environment")
    author = Author(Dungeon(procedure=CAIRN, tables=(weather,)), "Environment")
    author.type("Table name", "Weather")
    assert author.saved.procedure.engine.faces[2].table == "Weather"


def delving(dungeon=CAVE):
    author = Author(dungeon)
    author.tap("Table")
    author.tap("Enter the dungeon")
    author.tap("New room", 5)
    author.edit()
    return author


def test_a_struck_row_stays_struck_however_the_table_is_edited():
    author = delving()
    author.play(restocking.strike(1, 1))
    delve = author.session.game.delve
    author.tap("Beasts")
    author.tap("Add a row")
    author.type("Row 2", "Giant bats")
    author.use("row 2", "Move up")
    author.type("Row 1", "Cats")
    assert author.stock() == [None, "Rats", "Cats", ""]
    author.type("Row 1", "Owls")
    author.use("row 1", "Remove")
    author.tap("Add a row")
    assert author.stock() == ["Rats", "Cats", "", ""]
    author.tap("Undo")
    author.tap("Undo")
    assert author.stock() == [None, "Rats", "Cats", ""]
    assert author.session.game.delve == delve


def test_undo_on_the_table_takes_back_only_its_own_strike_after_an_edit():
    author = delving()
    author.play(restocking.strike(1, 0))
    author.play(restocking.strike(1, 1))
    author.tap("Beasts")
    author.type("Row 1", "Giant rats")
    author.tap("Add a row")
    author.tap("Table")
    author.tap("Undo")
    assert author.stock() == [None, "Bats", "Cats", ""]


def test_removing_a_struck_row_does_not_strike_its_twin():
    author = delving(with_rows(Row("Rats"), Row("Rats")))
    author.play(restocking.strike(1, 0))
    author.tap("Beasts")
    author.use("row 1", "Remove")
    assert author.stock() == ["Rats"]


def test_a_used_reserve_row_stays_used_when_reworded():
    author = delving()
    author.play(restocking.use_reserve(1, 0))
    author.tap("Beasts")
    author.type("Reserve row 1", "Midges")
    assert wear_of(author.session.game).reserve(author.saved.tables[0]) == []


def test_what_was_foretold_follows_its_row():
    author = delving()
    author.session.dice = CalledDice([2])
    author.play(encounters.call_omen())
    author.tap("Beasts")
    author.use("row 1", "Remove")
    author.type("Row 1", "Owls")
    assert author.session.game.delve.foretold.place.index_in(author.saved.tables[0]) == 0


def test_wear_passes_between_a_standard_table_and_the_own_version():
    author = delving()
    author.play(restocking.strike(-1, 4))
    author.tap("Armor")
    author.type("Row 1", "A bucket")
    assert author.stock(3).index(None) == 4
    author.tap("Use the standard")
    assert author.stock(-1).index(None) == 4


def test_a_new_pile_is_not_taken_for_a_removed_one():
    author = delving()
    author.play(piles.claim(1, 900))
    author.edit()
    assert "The party has left 0" in author.text
    author.use("pile 1", "Remove")
    author.tap("Add a pile")
    author.fill("Value of pile 1", 900)
    assert wear_of(author.session.game).valued_piles(author.saved)[0].value == 900


def test_a_new_procedure_takes_effect_in_the_game_and_undo_gives_the_clock_back():
    author = delving()
    game = author.session.game
    author.fill("Procedure", "Alarm Die")
    assert author.session.procedure == author.saved.procedure == ALARM_DIE
    for step in ("Undo", "Redo", "Undo"):
        author.tap(step)
    assert (author.session.game, game.delve.clock, author.saved) == (game, 15, CAVE)


def test_the_tables_undo_takes_a_new_procedure_back_for_the_game():
    author = delving()
    author.fill("Procedure", "Alarm Die")
    author.tap("Table")
    assert author.meter == 4
    author.tap("Undo")
    assert (author.session.procedure, author.meter) == (UNDERCLOCK, 15)


def test_a_new_procedure_displaces_one_chosen_on_the_table():
    author = Author()
    author.tap("Table")
    author.fill("Procedure", "Knave")
    author.edit()
    author.fill("Procedure", "Cairn")
    assert author.session.procedure == CAIRN


@pytest.mark.parametrize(
    ("label", "leads_to"),
    [
        ("Paste tables", ("importer.screen.draw", "sample")),
        ("House rules", ("house_rules.screen.draw", "sample")),
        ("Share", ("editor.screen.draw", "sample", "share.sending.draw", "sample")),
        ("All dungeons", ("library.dungeons.draw", "")),
    ],
)
def test_the_dungeons_page_leads_on(label, leads_to):
    author = Author()
    author.tap(label)
    assert author.session.place[: len(leads_to)] == leads_to


def test_export_gives_the_dungeon_as_a_file():
    author = Author()
    author.tap("Export")
    assert read_dungeon(author.downloaded()) == CAVE


def test_the_sheet_has_every_row():
    long = Table(9, "Long", tuple(Row(f"Beast {n}.") for n in range(300)))
    author = Author(replace(SAMPLE, tables=(*SAMPLE.tables, long)))
    author.tap("Print")
    assert {"do": "print"} in author.frame.orders
    sheet = author.page.all("article")[0].text
    for table in author.saved.tables:
        assert all(row.text in sheet and row.omen in sheet for row in table.rows + table.reserve)
    assert all(pile.name in sheet for pile in SAMPLE.piles)


def test_users_text_stays_text():
    words = '</textarea><img src=x>"<!--'
    author = Author()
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
LEAVING = ("kit.widgets.go", "kit.widgets.open_sheet", "editor.export", "editor.printing")


@settings(max_examples=40)
@given(st.sampled_from([CAVE, SAMPLE]) | dungeons(), st.data())
def test_any_run_of_edits_saves_a_dungeon_that_opens_and_can_all_be_undone(dungeon, data):
    author = Author(dungeon)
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
    assert author.saved == author.session.stored_dungeon("sample")
    edited = author.saved
    for step, reached in (("Undo", dungeon), ("Redo", edited)):
        if data.draw(st.booleans()):
            author = Author(store=author.store)
        while "disabled" not in author.find(step, "button").attributes:
            author.tap(step)
        assert author.saved == reached

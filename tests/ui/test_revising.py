"""Changing a dungeon under a game, from each screen that can."""

import pytest

from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.formats.link import make_link, read_link
from delveclock.importing.intake import read_dungeon
from delveclock.rules.moves import encounters, piles, restocking, trips
from delveclock.rules.presets import ALARM_DIE, CAIRN
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import File, Tap
from referee import Referee
from tabletop import part

BASE = "https://example.org/"


def crypt(*rows, urn=2000, procedure="Underclock", name="Crypt"):
    """The link that the command line makes from a file written by hand."""
    lines = [f"# {name}", "<!-- Delveclock dungeon, format 1 -->", f"## Procedure: {procedure}"]
    lines += ["## Zones", "| Zone | Table |", "| Upper | Halls |", "| Lower | Halls |"]
    lines += ["## Piles", "| Pile | Value |", f"| Urn | {urn} |"]
    lines += ["## Encounters: Halls", "| Weight | Result |"]
    lines += [f"| 1 | {row} |" for row in rows or ("Rats", "Bats", "Ogre")]
    lines += ["### Reserve", "| Weight | Result |", "| 1 | A peddlar with [[Trinkets]] |"]
    lines += ["## Table: Trinkets", "| Weight | Result |", "| 1 | a thimble |"]
    return make_link(read_dungeon("\n".join(lines)), BASE)


def follow(referee, link):
    referee.send(Tap("host.address", value=link))
    return referee


def id_of(referee, words):
    return part(referee.session.dungeon, words).id


def stocked(referee):
    scene = referee.session.scene
    return [row and row.text for row in scene.wear.stocked(scene.dungeon.tables[0])]


def edit(referee, table=""):
    return referee.go(
        places.EDITOR, f"{referee.session.game.dungeon} {table and id_of(referee, table)}".strip()
    )


def remove(referee, noun):
    referee.tap(f"Tools for {noun}")
    referee.tap("Remove")


def link_from(referee, name):
    referee.go(places.LIBRARY).tap(f"Share {name}")
    link = referee.find("Copy link", "button")["data-copy"]
    referee.tap("Close")
    return link


def pasted(text):
    referee = Referee(address=BASE).go(places.IMPORT)
    referee.fill("Paste, drop or type an adventure or tables", text)
    referee.tap("Import and play")
    return referee


@pytest.fixture
def referee():
    referee = Referee(address=crypt())
    referee.tap("Run this dungeon")
    return referee.play(trips.enter())


@pytest.mark.parametrize(
    ("rows", "left"),
    [
        (("Bats", "Spiders", "Rats"), ["Eels", "Spiders", "Rats"]),
        (("Rats", "Bats", "Spiders"), ["Rats", "Eels", "Spiders"]),
        (("Spiders", "A hungry ogre", "Rats", "Bats"), ["Spiders", None, "Rats", "Eels"]),
    ],
)
def test_through_an_update_a_strike_stays_with_its_row_or_goes_with_it(referee, rows, left):
    referee.play(
        restocking.strike(id_of(referee, "Ogre")),
        restocking.write_in(id_of(referee, "Bats"), "Eels"),
    )
    follow(referee, crypt(*rows)).tap("Update mine")
    assert stocked(referee) == left


def test_the_preview_of_an_update_says_what_changes_and_what_cannot_be_carried(referee):
    referee.play(restocking.strike(id_of(referee, "Ogre")))
    before = dict(referee.store)
    shown = follow(referee, crypt("Rats", "Bats", "Spiders", "Eels", urn=5)).reachable.text
    assert "Only its name says that this may be another version of “Crypt”" in shown
    assert "Piles: 1 changed.Rows of “Halls”: 2 added, 1 removed." in shown
    assert "Gone, and already struck off by “The party”: “Ogre”." in shown
    assert referee.store == before


def test_what_was_taken_from_a_pile_stays_taken_when_it_is_revalued(referee):
    follow(referee.play(piles.claim(id_of(referee, "Urn"))), crypt(urn=2100)).tap("Update mine")
    assert [
        pile.value for pile in referee.session.scene.wear.valued_piles(referee.session.dungeon)
    ] == [100]


@pytest.mark.parametrize("wear", [restocking.strike, lambda row: restocking.write_in(row, "Eels")])
def test_a_new_row_is_born_live_whatever_it_is_typed_through(referee, wear):
    remove(edit(referee.play(wear(id_of(referee, "Ogre"))), "Halls"), "row 3")
    referee.tap("Add a row")
    for text in ("Ogre", "Ogre riding a wolf"):
        referee.fill("Row 3", text)
        assert stocked(referee) == ["Rats", "Bats", text]


def test_an_id_is_not_used_again_after_undo_or_in_a_restored_copy(referee):
    def added(referee):
        edit(referee, "Halls").tap("Add a row")
        row_id = referee.session.dungeon.tables[0].rows[-1].id
        referee.tap("Undo")
        return row_id

    first, elsewhere = added(referee), Referee()
    elsewhere.send(Tap("settings.screen.restore", data=referee.session.library.backup().encode()))
    assert elsewhere.session.dungeon.name == "Crypt"
    assert len({first, added(referee), added(referee.reload()), added(elsewhere)}) == 4


def test_an_omen_leads_to_its_row_as_that_now_reads(referee):
    referee.play(encounters.redraw_omen(id_of(referee, "Halls"), id_of(referee, "Ogre")))
    edit(referee, "Halls").fill("Row 3", "2d1 trolls")
    assert (
        "Foretold: 2d1 trolls"
        in referee.go(places.TABLE).play(trips.go_to_zone(id_of(referee, "Lower"))).page.text
    )
    assert referee.play(encounters.call_encounter()).session.scene.encounter.draw.text == "2 trolls"


def test_an_omen_whose_row_has_gone_leads_to_a_fresh_roll(referee):
    referee.play(encounters.redraw_omen(id_of(referee, "Halls"), id_of(referee, "Ogre")))
    remove(edit(referee, "Halls"), "row 3")
    assert "“Ogre” was foretold" in referee.message
    assert referee.play(encounters.call_encounter()).session.scene.encounter.draw.text in (
        "Rats",
        "Bats",
    )


def test_a_row_put_in_during_play_follows_a_correction_and_a_renamed_table(referee):
    rats, bats, spare = (
        id_of(referee, words) for words in ("Rats", "Bats", "A peddlar with [[Trinkets]]")
    )
    referee.play(
        restocking.use_reserve(rats, spare), restocking.write_in(bats, "An imp, [[Trinkets]]")
    )
    edit(referee, "Halls").fill("Reserve row 1", "A pedlar with [[Trinkets]]")
    edit(referee, "Trinkets").fill("Table name", "Junk")
    for row, met in (
        (rats, "A pedlar with Junk → a thimble"),
        (bats, "An imp, Trinkets → a thimble"),
    ):
        referee.play(encounters.redraw_encounter(id_of(referee, "Halls"), row))
        assert referee.session.scene.encounter.draw.text == met


def test_an_encounter_from_a_table_that_has_gone_is_never_rerolled_on_a_new_one(referee):
    referee.play(encounters.redraw_encounter(id_of(referee, "Trinkets")))
    edit(referee, "Trinkets").tap("Remove table")
    referee.tap("Add treasure table")
    referee.fill("Row 1", "A crown")
    referee.go(places.TABLE).tap("Reroll")
    assert referee.session.scene.encounter.draw.text in ("Rats", "Bats", "Ogre")


def test_a_party_whose_zone_is_removed_is_told_and_undo_takes_it_back_there(referee):
    remove(edit(referee.play(trips.go_to_zone(id_of(referee, "Lower")))), "zone 2")
    assert (
        referee.message == "“The party” was in “Lower”. That zone is gone, so they are in “Upper”."
    )
    referee.go(places.TABLE).tap("Search", 1)
    edit(referee).tap("Undo")
    assert referee.go(places.TABLE).find("Zone", "select").value == str(id_of(referee, "Lower"))


def test_after_keeping_both_the_senders_next_link_updates_the_senders_copy():
    author = pasted("d2 Halls\n1 Rats\n2 Bats")
    referee = Referee(address=link_from(author, "Halls"))
    referee.tap("Run this dungeon")
    edit(referee, "Halls").fill("Row 1", "My own rats")
    for text, choice in (("Owls", "Keep both"), ("Eels", "Update mine")):
        edit(author, "Halls").fill("Row 2", text)
        follow(referee, link_from(author, "Halls")).tap(choice)
    library = referee.session.library
    held = {
        each.name: [row.text for row in library.dungeon(i).tables[0].rows]
        for i, each in library.dungeons().items()
    }
    assert (held["Halls"], held["Halls 2"]) == (["My own rats", "Bats"], ["Rats", "Eels"])
    edit(author, "Halls").fill("Row 2", "Newts")
    follow(referee, link_from(author, "Halls")).fill("Which of yours", "Halls", nth=0)
    assert [each.text for each in referee.find("Which of yours", "select").all("option")] == [
        "Halls 2",
        "Halls (in play)",
    ]


def test_two_strangers_dungeons_of_one_name_are_not_versions_of_each_other():
    referee, stranger = pasted("1 Rats\n2 Bats"), pasted("1 Owls\n2 Eels")
    assert referee.session.dungeon.name == stranger.session.dungeon.name
    shown = follow(referee, link_from(stranger, stranger.session.dungeon.name)).reachable.text
    assert "Run this dungeon" in shown
    assert "Update" not in shown


def test_a_version_is_known_by_its_identity_under_another_name():
    author = pasted("d2 Halls\n1 Rats\n2 Bats")
    referee = Referee(address=link_from(author, "Halls"))
    referee.tap("Run this dungeon")
    edit(author).fill("Dungeon name", "Galleries")
    author.fill("Notes", "Second printing")
    assert (
        "This is another version of “Halls”"
        in follow(referee, link_from(author, "Galleries")).reachable.text
    )
    referee.tap("Update mine")
    assert referee.session.dungeon.name == "Galleries"


@pytest.mark.parametrize("choice", ["Keep both", "Update mine"])
def test_taking_in_a_version_leaves_the_game_in_play_untouched(referee, choice):
    referee.play(trips.leave(), trips.go_to_dungeon("sample", ""), trips.change_procedure(CAIRN))
    save = referee.session.save
    follow(referee, crypt(urn=1)).tap(choice)
    assert referee.session.save == save


def by_link(referee):
    follow(referee, crypt(procedure="Alarm Die")).tap("Update mine")


def in_the_editor(referee):
    edit(referee).fill("Procedure", "Alarm Die")


def in_house_rules(referee):
    referee.go(places.HOUSE_RULES, referee.session.game.dungeon).fill("Start from", "Alarm Die")
    referee.tap("Save")


@pytest.mark.parametrize("change", [by_link, in_the_editor, in_house_rules])
@pytest.mark.parametrize("own", [None, CAIRN], ids=["following", "with its own"])
def test_a_game_takes_its_dungeons_new_procedure_unless_it_has_chosen_its_own(referee, change, own):
    change(referee.play(*[trips.change_procedure(own)] * bool(own)))
    assert referee.session.procedure == (own or ALARM_DIE)
    assert referee.play(trips.leave(), trips.enter()).session.procedure == (own or ALARM_DIE)
    edit(referee).tap("Export")
    assert read_dungeon(referee.downloaded()).procedure == ALARM_DIE
    assert read_link(link_from(referee, "Crypt")).dungeon.procedure == ALARM_DIE


@pytest.mark.parametrize("change", [by_link, in_the_editor, in_house_rules])
def test_undoing_a_new_procedure_gives_the_old_clock_back(referee, change):
    referee.tap("Search", 5)
    change(referee)
    edit(referee).tap("Undo")
    assert referee.go(places.TABLE).meter == 15


def test_a_dungeon_has_one_history_wherever_it_is_changed(referee):
    original = referee.session.dungeon
    edit(referee, "Trinkets").tap("Remove table")
    referee.go(places.LIBRARY).tap("More for Crypt")
    referee.fill("Name", "Tomb")
    referee.tap("Rename")
    referee.go(places.IMPORT, referee.session.game.dungeon).fill(
        "Paste, drop or type an adventure or tables", "1 Owls\n2 Eels"
    )
    referee.tap("Import and edit")
    in_house_rules(referee)
    follow(referee, crypt(urn=1, name="Tomb")).tap("Update mine")
    referee, taken = edit(referee.reload()), []
    for _ in range(5):
        referee.tap("Undo")
        taken.append(referee.message.removeprefix("Took back: "))
    assert taken == [
        "Update to another version",
        "House rules",
        "Import",
        "Dungeon name",
        "Remove Trinkets",
    ]
    assert referee.session.dungeon == original


def test_a_file_edited_by_hand_updates_the_dungeon_that_it_came_from(referee):
    referee.play(restocking.strike(id_of(referee, "Ogre")))
    text = write_dungeon(referee.session.stored_dungeon(referee.session.game.dungeon))
    text = text.replace("| 1 | Rats |\n", "").replace("Ogre", "Two ogres")
    referee.go(places.IMPORT).send(
        Tap("importer.intake.open_files", files=(File("Crypt.md", text.encode()),))
    )
    referee.tap("Compare with mine")
    assert "“Two ogres” is taken to be “Ogre” reworded" in referee.reachable.text
    referee.tap("Update mine")
    assert stocked(referee) == ["Bats", None]


@pytest.mark.parametrize(("by_hand", "listed"), [(3000, 3000), (500, 1000)])
def test_a_pile_set_by_hand_keeps_that_value_through_an_update(referee, by_hand, listed):
    referee.play(
        piles.set_pile(id_of(referee, "Urn"), by_hand), piles.claim(id_of(referee, "Urn"), 100)
    )
    follow(referee, crypt(urn=listed)).tap("Update mine")
    assert (
        referee.session.scene.wear.valued_piles(referee.session.dungeon)[0].value == by_hand - 100
    )


def test_undoing_house_rules_made_from_a_partys_own_choice_leads_back_to_that_choice(referee):
    referee.play(trips.change_procedure(ALARM_DIE)).tap("Machine")
    referee.go(places.HOUSE_RULES).fill("Name", "Ours")
    referee.tap("Save")
    assert referee.message.endswith("they replaced: Alarm Die.")
    edit(referee).tap("Undo")
    assert (referee.session.procedure, referee.go(places.TABLE).meter) == (ALARM_DIE, 8)


def test_house_rules_tell_what_they_do_to_another_game_of_the_same_name(referee):
    referee.session.library.add_game(referee.session.game)
    referee.play(trips.change_procedure(CAIRN))
    referee.go(places.HOUSE_RULES).fill("Name", "Ours")
    referee.tap("Save")
    assert "is underground, and starts afresh under “Ours”" in referee.message
    assert "has chosen its own" not in referee.message


def test_a_reworded_omen_is_still_fit_to_read_aloud(referee):
    referee.play(encounters.redraw_omen(id_of(referee, "Halls"), id_of(referee, "Ogre")))
    edit(referee, "Halls").fill("Omen of row 3", "A smell of [[Halls]]")
    assert "A smell of something hidden" in referee.go(places.TABLE).result.text


def test_the_card_follows_an_edit_to_what_it_shows(referee):
    halls, ogre = id_of(referee, "Halls"), id_of(referee, "Ogre")
    edit(referee.play(encounters.redraw_omen(halls, ogre)), "Halls").fill("Row 3", "Troll")
    assert "It points to: Troll" in referee.go(places.TABLE).result.text
    remove(edit(referee, "Halls"), "row 3")
    assert "Troll" not in referee.go(places.TABLE).result.text
    edit(referee.play(encounters.redraw_encounter(halls, id_of(referee, "Rats"))), "Halls").fill(
        "Row 1", "Mice"
    )
    assert "Its row now reads: Mice" in referee.go(places.TABLE).result.text


def test_many_losses_make_one_short_message(referee):
    rats, bats, ogre = (id_of(referee, text) for text in ("Rats", "Bats", "Ogre"))
    referee.play(restocking.strike(rats), restocking.write_in(bats, "Eels"))
    edit(referee.play(encounters.redraw_omen(id_of(referee, "Halls"), ogre)), "Halls").tap(
        "Remove table"
    )
    assert referee.message == "Removed Halls. With it went 1 omen, 1 replacement, 1 strike."


def test_faces_asked_for_are_dropped_when_another_tab_changes_the_tables(referee):
    referee.session.library.change_settings(own_dice=True, every_die=True)
    referee.tap("Call encounter")
    remove(edit(Referee(referee.store), "Halls"), "row 3")
    referee.send(Tap("host.storage"))
    assert referee.session.keypad is None


@pytest.mark.parametrize(
    "place", ["shelves.dungeons.draw\n\n\n", "editor.screen.draw\nsample 2 - 0 0 0 0 0\n\n"]
)
def test_a_place_kept_by_an_older_version_gives_way_without_a_word(place):
    assert Referee(place=place).message == ""

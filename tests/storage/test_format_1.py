"""All that the first release made opens whole. frozen/shown-1.json is what that release showed."""

import json
import re
from functools import cache

import pytest

from delveclock.formats.documents import Settings
from delveclock.formats.link import read_link
from delveclock.formats.mapping import dump_json
from delveclock.importing.intake import read_dungeon
from delveclock.rules.moves import trips
from delveclock.rules.presets import UNDERCLOCK
from delveclock.storage import keys
from delveclock.storage.library import SAMPLE_DUNGEON, Library
from delveclock.ui.kit import places
from delveclock.ui.kit.session import MISSING_DUNGEON
from delveclock.ui.kit.taps import Tap
from delveclock.views.secrecy import public
from delveclock.views.wording import paragraph
from referee import Referee
from storage.observing import FROZEN, digest, frozen, observe
from storage.stores import Watched, restore

# What is worded anew.
REWORDED = {
    r"to 3\. It struck 0 and bounced to 3": "to 0 and bounces to 3",
    r"(on the d\d+)\. Duration: lights and spells burn down": r"\1: Duration",
    r" Duration: lights and spells burn down\.": "",
    r" \(worth ([\d,]+)\)": r", worth \1",
}


def reworded(text):
    for was, now in REWORDED.items():
        text = re.sub(was, now, text)
    return json.loads(text)


SHOWN, VEILS = reworded(dump_json(frozen("shown-1"))), "Вуали (the Veils)"
APIARY, WEIR = "Edit The Salt Apiary", "Edit The Glass Weir"

# Where today differs on purpose. Without the rest-die option, a die lasts for one delve, so one
# that was set by hand on the surface is no longer the next delve's.
CHANGED_NOW = {"Day Shift": {"die": 6}}
# The 400 taken from a pile stay taken when the editor revalues it at 1,200.
REVALUED = ('["Wax ingots",1200]', '["Wax ingots",800]')
# Under other rules for the same engine, the delve goes on from where it stood.
KEPT_ON = {"Choose Simple Mode": {"clock": 5, "counts": {"Known room": 1}}}


def as_it_burns(shown):
    """A light burns as the rules in use say, whichever it was lit under."""
    if shown["procedure"].startswith(("B/X", "Classic")) and shown["effects"] == [
        ["Lantern", 4, "marks", 3, False]
    ]:
        return shown | {"effects": [["Lantern", 240, "minutes", 3, False]]}
    return shown


@cache
def migrated():
    return Referee(frozen("save-1-rich")).store


def backup_of(store, version=1):
    return json.dumps({"delveclock": "backup", "version": version, "documents": store})


def documents(store):
    wanted = (key for key in store if key.startswith(keys.PREFIX) and key != keys.MINTS)
    return {key: store[key] for key in wanted}


def opened(name=VEILS):
    referee = Referee(dict(migrated()), seed=7)
    if name != VEILS:
        referee.tap("Dungeons")
        if SHOWN["games"][name]["in the bin"]:
            referee.tap(f"Put back {name}")
        referee.tap(f"Switch to {name}")
    return referee


def seen(referee):
    game, library = referee.session.save.game, referee.session.library
    return observe(game, library.dungeon(game.dungeon) or MISSING_DUNGEON, library.dungeon)


def can(referee, label):
    return "disabled" not in referee.find(label, "button").attributes


def test_the_game_in_play_the_dungeons_the_bin_and_the_settings_are_as_they_were():
    session = opened().session
    library = session.library
    assert session.game.name == SHOWN["in play"]
    for binned, listed in ((False, "dungeons"), (True, "dungeons in the bin")):
        own = (i for i in library.dungeons(binned=binned) if i != SAMPLE_DUNGEON)
        assert [digest(library.dungeon(i)) for i in own] == SHOWN[listed]
        names = {name for name, game in SHOWN["games"].items() if game["in the bin"] == binned}
        assert {save.game.name for save in library.saves(binned=binned).values()} == names
    was = json.loads(frozen("save-1-rich")[keys.OLD_SETTINGS])["settings"]
    was["bin"] = tuple(key.replace(keys.SITE, keys.PREFIX) for key in was["bin"])
    assert session.settings == Settings(
        **was | {"dismissed": ("home screen",)}, sample_offered=True
    )
    assert not library.documents.problems


@pytest.mark.parametrize("name", SHOWN["games"])
@pytest.mark.parametrize("label", ["Undo", "Redo"])
def test_a_game_is_as_it_was_now_and_after_each_step(name, label):
    referee, expected = opened(name), SHOWN["games"][name]["now"]
    steps, start = SHOWN["games"][name][label.lower()], referee.session.save
    assert seen(referee) == expected | CHANGED_NOW.get(name, {})
    step = referee.find(label, "button")
    for changes in steps:
        referee.press(step)
        assert seen(referee) == as_it_burns(expected := expected | changes)
    assert not can(referee, label)
    back = referee.find("Redo" if label == "Undo" else "Undo", "button")
    for _ in steps:
        referee.press(back)
    assert (referee.session.save.game, referee.session.save.log) == (start.game, start.log)


@pytest.mark.parametrize("name", SHOWN["games"])
def test_a_log_reads_as_it_did_and_tells_the_players_no_more(name):
    log, shown = opened(name).session.scene.log, SHOWN["games"][name]
    assert [paragraph(entry) for entry in log] == shown["log"]
    assert [" ".join(event.kind for event in public(entry)) for entry in log] == shown["public"]


@pytest.mark.parametrize("name", SHOWN["games"])
def test_roll_again_makes_the_roll_that_it_would_have(name):
    referee, shown = opened(name), SHOWN["games"][name]["roll again"]
    offered = any(button.label == "Roll again" for button in referee.page.all("button"))
    # The release offered none during an encounter, even for a roll made within it.
    assert offered == bool(shown and (shown["offered"] or name in ("Lamplighters", "Night Post")))
    if shown:
        referee.send(Tap("table.card.roll_again"))
        assert paragraph(referee.session.scene.latest) == shown["with seed 7"]
        assert referee.session.save.log_length == len(SHOWN["games"][name]["log"])


def facts(recap):
    """All but its note and its story."""
    blocks = recap.partition("## What happened")[0].split("\n\n")
    return {block for block in blocks if block.startswith(("#", "-", "`"))}


@pytest.mark.parametrize("name", [n for n, game in SHOWN["games"].items() if "recaps" in game])
def test_every_delve_has_its_recap_with_the_figures_chart_and_treasure_that_it_had(name):
    referee = opened(name).go(places.RECAP)
    for number, recaps in reversed(list(enumerate(SHOWN["games"][name]["recaps"]))):
        referee.tap("Save as Markdown")
        assert facts(referee.downloaded()) >= facts(recaps["Referee's"])
        assert "before dates were kept" in referee.downloaded()
        assert can(referee, "Earlier") == bool(number)
        if number:
            referee.tap("Earlier")


@pytest.mark.parametrize("label", ["Undo", "Redo"])
def test_the_editor_steps_as_it_did_and_wear_comes_back_with_its_row(label):
    referee, expected = opened().go(places.LIBRARY), SHOWN["games"][VEILS]["now"]
    referee.tap(APIARY)
    for step in json.loads(dump_json(SHOWN["editor"][label.lower()]).replace(*REVALUED)):
        assert referee.find(label, "button")["title"] == step["label"]
        referee.tap(label)
        dungeon = referee.session.stored_dungeon(referee.session.game.dungeon)
        assert digest(dungeon) == {"name": step["name"], "sha256": step["sha256"]}
        expected = expected | step["game"] | KEPT_ON.get(step["label"].split(": ")[-1], {})
        assert seen(referee) == as_it_burns(expected)
    assert not can(referee, label)


@pytest.mark.parametrize(
    ("way", "fields"),
    [
        (["Note"], {"Note": "Ask Ясна about the\nsecond lad"}),
        (["Roll…"], {"Dice": "2d6+"}),
        (["Travel, wait"], {"Rooms": "1", "Minutes": "4"}),
        (["Effect"], {"Name": "Bee swa", "Lasts": "2d", "Measured in": "hours"}),
        (["Effect"], {"People lit": "1", "For my eyes only": "1"}),
        (["Party"], {"New member": "Tam"}),
        (["Set by hand"], {"Clock": "1"}),
        (["Treasure"], {"Something else": "A jar of som", "Worth": "7"}),
        (["Set by hand", "House rules"], {"Die ladder": "d4, d6, d"}),
        (["Dungeons", WEIR, "House rules"], {"Minutes between rolls": "45"}),
        (["Dungeons", WEIR, "Sluices"], {"Range of row 2": "3-", "Die": "2d"}),
        (["Dungeons", APIARY], {"Value of pile 1": "lots"}),
        (["Dungeons", APIARY, "Соты"], {"Range of row 3": "3-"}),
        (["Dungeons", APIARY, "Armor"], {"Weight of row 2": "x"}),
        (["Dungeons", "More for Day Shift"], {"Name": "Day Shi"}),
        (["Dungeons", "More for New dungeon"], {"Name": "The Unfini"}),
        (["Dungeons"], {"Paste a dungeon's link": "https://example.org/delveclock/#dc1"}),
    ],
    ids=lambda value: ascii(list(value)[-1]),
)
def test_a_draft_shows_in_its_field(way, fields):
    referee = opened()
    for label in way:
        referee.tap(label)
    assert {n: referee.find(n, "input", "select", "textarea").value for n in fields} == fields


def typed(element):
    return [field.value for field in element.all("input", "textarea")]


@pytest.mark.parametrize(
    ("table", "row", "texts"),
    [("Stair Dwellers", 6, ["1d4 moth coll", "Torn ne"]), ("Armor", 3, ["A wax breastpl", ""])],
)
def test_a_half_written_row_shows_at_its_row(table, row, texts):
    referee = opened("Pickers")
    referee.tap("Tables")
    referee.fill("Table", table)
    referee.tap("Replace", nth=row - 1)
    assert typed(referee.reachable) == texts


def test_a_half_typed_claim_shows_at_its_pile():
    referee = opened()
    referee.tap("Treasure")
    assert typed(referee.reachable.all("li", **{"class": "pile"})[3]) == ["700", "12"]


def test_an_import_goes_on_from_where_it_stood():
    referee = opened().go(places.IMPORT)
    assert "A rolling marble" in referee.page.text
    assert "d6 Cellar smells\n1-3 Wet coal\n4-5 Old apples\n6 Someth" in typed(referee.page)
    referee.press(referee.page.all(**{"class": "found-rows single"})[0].all("button")[1])
    assert referee.find("Number or range", "input").value == "2-"


def test_the_only_drafts_left_behind_are_positions_that_named_no_table():
    was = json.loads(frozen("save-1-rich")["delveclock:drafts"])["drafts"]
    carried = [key for key in was if not key.startswith(("editor-steps|", "editor.row_taps.move|"))]
    assert len(opened().session.drafts.under()) == len(carried) == len(was) - 3


def test_a_die_that_lasted_one_delve_is_not_the_partys_afterwards():
    store = frozen("save-1-rich")
    save = json.loads(store["delveclock:game:06a8e9b43e"])  # Simple Mode, with a d10
    save["game"]["delve/state"] = {"clock": 9}
    referee = Referee({"delveclock:game:a": json.dumps(save | {"undo": [], "redo": []})})
    assert seen(referee)["die"] == 10
    assert seen(referee.play(trips.leave(), trips.change_procedure(UNDERCLOCK)))["die"] == 6


@pytest.mark.parametrize("name", SHOWN["links"])
def test_a_link_holds_what_it_did(name):
    shared = read_link(frozen("links-1")[name])
    game = shared.game and observe(shared.game, shared.dungeon)
    assert {"dungeon": digest(shared.dungeon), "game": game} == SHOWN["links"][name]


@pytest.mark.parametrize("name", [name for name, link in SHOWN["links"].items() if link["game"]])
@pytest.mark.parametrize("store", [dict, migrated])
def test_a_game_from_a_link_plays_on_in_a_clean_browser_or_beside_its_own_save(name, store):
    referee = Referee(dict(store()), address=frozen("links-1")[name])
    offers = {button.label for button in referee.reachable.all("button")}
    referee.tap(min(offers & {"Continue this game", "Update mine and continue"}))
    shown, now = SHOWN["links"][name]["game"], seen(referee)
    assert now == shown


@pytest.mark.parametrize("name", SHOWN["files"])
def test_a_dungeon_file_holds_what_it_did(name):
    assert digest(read_dungeon((FROZEN / name).read_bytes(), name)) == SHOWN["files"][name]


def test_a_backup_adds_nothing_to_the_save_that_it_was_made_from():
    referee = opened()
    told = restore(referee, backup_of(frozen("save-1-rich")))
    assert told == "Everything in that backup is already here."
    assert documents(referee.store) == documents(migrated())


@pytest.mark.parametrize("writes", [0, 2, 5, 12, 17, 26, 29, 34, 36, 38, 39, 44, -1])
def test_a_backup_restores_whole_from_before_during_or_after_the_migration(writes):
    """The start-up page's rescue takes every key as it stands, old and new alike."""
    store = Referee(Watched(frozen("save-1-rich"))).store
    referee = Referee(first_visit=True)
    restore(referee, backup_of(store.states[writes], version=2 if writes else 1))
    referee.session.library.change_settings(backed_up=Library(migrated()).settings.backed_up)
    referee.session.documents.flush()
    assert documents(referee.store) == documents(migrated())


def rows(count, **row):
    return {"tables": [{"id": 1, "rows": [row] * count}]}


def numbered(part, count, **fields):
    return {part: [{"id": n + 1, **fields} for n in range(count)]}


SHAPES = {
    "notes": {},
    "long rows": rows(100, text="地" * 2_400),
    "short rows": rows(10_000, text="a", omen="b"),
    "blank rows": {"tables": [{"id": n + 1, "rows": [{}] * 10_000} for n in range(8)]},
    "ranges": {"tables": [rows(8_000, text="a", low=1, high=1)["tables"][0] | {"die": "d6"}]},
    "reserve": {"tables": [{"id": 1, "reserve": [{"text": "a", "omen": "b"}] * 10_000}]},
    "tables": numbered("tables", 5_000, name="a", rows=[{"text": "a"}]),
    "zones": numbered("zones", 10_000, name="a"),
    "piles": numbered("piles", 10_000, name="a"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_dungeon_right_at_the_old_size_limit_opens(shape):
    data = SHAPES[shape] | {"notes": ""}
    data["notes"] = "n" * (250_000 - len(dump_json(data)))
    assert data["notes"]
    referee = Referee({"delveclock:dungeon:big": dump_json({"v": 1, "dungeon": data})})
    assert referee.reload().session.dungeon.notes == data["notes"]

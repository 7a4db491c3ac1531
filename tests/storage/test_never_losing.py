import json
from dataclasses import replace
from random import Random

import pytest

from campaign import ACTIONS, DUNGEONS, long_campaign
from delveclock.formats.dungeon_document import Edit
from delveclock.formats.link import make_link
from delveclock.formats.log import CHUNK_ENTRIES
from delveclock.formats.save import write_move
from delveclock.rules.moves import encounters, exploring, piles, restocking
from delveclock.storage import keys
from delveclock.storage.editing import change_dungeon
from delveclock.storage.history import UNDO_STEPS
from delveclock.storage.library import Library
from delveclock.ui.kit import places, registry
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.table import card
from delveclock.views.wording import paragraph
from referee import Referee
from roomless import SAMPLE
from storage.stores import Blocked, Cramped, Fragile, PowerCut, note, notes, size, whole_log

GAME = keys.GAME + "first"
SEARCH = Tap("kit.widgets.play_move", write_move(exploring.act("search")))


def add_to_haul(referee, text, value=""):
    referee.send(Tap("table.treasure.add_to_haul", fields={"text": text, "value": value}))


def with_notes(library, text):
    change_dungeon(library, "sample", replace(library.dungeon("sample"), notes=text), Edit("Notes"))
    return library.dungeon("sample")


def delving(store=None):
    referee = Referee(store)
    referee.tap("Enter the dungeon")
    return referee


def test_undo_goes_back_sixty_steps_across_reloads_and_redo_brings_back_the_same():
    referee, games = delving(), []
    for step in range(250):
        games.append(referee.session.game)
        if step % 5 == 0:
            add_to_haul(referee, f"coin {step}", "1")
        else:
            referee.tap("Encounter over" if games[-1].delve.encounter else "Search")
    end = referee.session.save
    for before in games[: -UNDO_STEPS - 1 : -1]:
        referee = referee.reload()
        referee.tap("Undo")
        assert referee.session.game == before
    assert "disabled" in referee.find("Undo", "button").attributes
    for _ in range(UNDO_STEPS):
        referee.tap("Redo")
    again = referee.reload().session.save
    assert (again.game, again.log) == (end.game, end.log)


@pytest.mark.parametrize("writes", range(4))
def test_a_crash_between_any_two_writes_keeps_every_finished_tap(writes):
    store = Fragile()
    referee, written = Referee(store), []
    while len(referee.session.save.log) < CHUNK_ENTRIES + 79:  # the next tap seals a chunk
        written.append(str(len(written)))
        note(referee, written[-1])
    store.writes_left, store.fault = writes, PowerCut
    try:
        note(referee, "last")
        written.append("last")
    except PowerCut:
        assert writes < 3
    survivor = Referee(dict(store))
    note(survivor, "after")
    assert notes(survivor.store) == [*written, "after"]
    assert survivor.session.save.chunks == 1


@pytest.mark.parametrize("writes", range(4))
def test_a_crash_in_the_very_first_start_leaves_something_that_opens(writes):
    store = Fragile()
    store.writes_left, store.fault = writes, PowerCut
    with pytest.raises(PowerCut):
        Referee(store, first_visit=True)
    referee = Referee(dict(store), first_visit=True)
    referee.tap("Enter the dungeon")
    assert len(referee.session.library.dungeons()) == len(referee.session.library.saves()) == 1


def test_with_storage_full_play_goes_on_and_catches_up_when_there_is_room():
    store = Fragile()
    referee = delving(store)
    store.writes_left, good = 0, dict(store)
    note(referee, "unsaved")
    assert store == good
    referee.tap("Download a backup")
    assert notes(json.loads(referee.downloaded())["documents"]) == ["unsaved"]
    store.writes_left = float("inf")
    note(referee, "saved")
    assert notes(store) == ["unsaved", "saved"]
    assert not referee.page.all(role="alert")


def test_unsaved_taps_never_overwrite_what_another_tab_saved_meanwhile():
    store = Fragile()
    stuck = delving(store)
    store.writes_left = 0
    note(stuck, "stuck")
    store.writes_left = float("inf")
    note(Referee(store), "other tab")
    note(stuck, "still stuck")
    assert notes(store) == ["other tab"]
    assert "Another tab" in stuck.page.all(role="alert")[0].text


def test_with_storage_blocked_play_goes_on():
    referee = delving(Blocked())
    referee.tap("Search", 2)
    assert referee.meter == 18
    assert "full or blocked" in referee.page.all(role="alert")[0].text


def test_two_tabs_share_one_game_and_one_undo_history():
    first = delving()
    second = Referee(first.store)
    first.tap("Search", 2)
    second.tap("Search", 3)
    first.tap("Undo")
    second.send(Tap("host.storage"))
    assert (first.meter, second.meter) == (18, 18)


@pytest.mark.parametrize("key", [GAME, keys.DUNGEON + "sample", keys.SETTINGS, keys.DRAFTS])
@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda raw: raw[:-9], "damaged"),
        (lambda raw: raw.replace('"v":2', '"v":3'), "newer"),
        (lambda raw: "[" * 100_000, "nested"),
        (lambda raw: "null", "not a Delveclock"),
        (lambda raw: raw[:-1] + ',"extra":1}', "unknown"),
    ],
)
def test_a_document_that_cannot_be_opened_is_kept_and_offered(key, damage, reason):
    before = delving()
    before.session.drafts.put("x", "y")
    before.tap("Search", 1)
    store = before.store
    store[key] = bad = damage(store[key])
    referee = Referee(store)
    referee.tap("Note")
    referee.fill("Note", "play goes on")
    referee.tap("Add to the log")
    referee.go(places.SETTINGS).fill("Roll my own dice", True)
    referee.go(places.TABLE)
    assert reason in referee.page.all(role="alert")[0].text
    referee.tap("See and download")
    referee.tap("Download")
    assert json.loads(referee.downloaded())["documents"][key] == bad == store[key]
    assert "play goes on" in referee.result.text


def test_a_damaged_log_chunk_costs_only_that_part_of_the_log():
    store = long_campaign()
    store[keys.log_key("first", 0)] = '{"v":2,"log":"AAAA"}'
    entries = Referee(store).session.scene.log[CHUNK_ENTRIES - 1 : CHUNK_ENTRIES + 1]
    assert ["cannot be read" in paragraph(entry) for entry in entries] == [True, False]


def test_a_bug_in_a_tap_shows_a_message_and_leaves_the_game_as_it_was(monkeypatch):
    referee = delving()
    act, good = registry.HANDLERS[SEARCH.name], dict(referee.store)
    monkeypatch.setitem(registry.HANDLERS, SEARCH.name, lambda *args: (act(*args), 1 / 0))
    referee.app.handle(SEARCH)
    assert "hit a bug" in referee.page.all(role="alert")[0].text
    assert (referee.store, referee.meter) == (good, 20)


def test_a_bug_in_drawing_saves_nothing_and_still_offers_the_backup(monkeypatch):
    referee = delving()
    good = dict(referee.store)
    monkeypatch.setattr(card, "draw", lambda *_, **__: 1 / 0)
    referee.app.handle(SEARCH)
    assert referee.store == good
    referee.frame = referee.app.handle(Tap(referee.find("Download a backup", "button")["data-tap"]))
    assert json.loads(referee.downloaded())["documents"][GAME] == good[GAME]


def test_three_years_of_play_fit_in_one_and_a_half_million_characters():
    store = long_campaign()
    library = Library(store)
    save = library.in_play()[1]
    assert (save.log_length, len(library.dungeons()), len(save.history.undo)) == (
        ACTIONS,
        DUNGEONS,
        UNDO_STEPS,
    )
    assert size(store) < 1_500_000


def test_other_sites_keys_are_left_alone():
    referee = delving({"other:game:x": "theirs"})
    referee.tap("Settings")
    referee.tap("Download a backup")
    assert "theirs" not in referee.downloaded()
    assert referee.store["other:game:x"] == "theirs"


def test_text_in_any_script_is_stored_at_its_own_length():
    referee = delving()
    text = "".join(map(chr, Random(1).choices(range(0x4E00, 0x5A00), k=20_000)))
    with_notes(referee.session.library, text)
    note(referee, "x")
    assert text in referee.store[keys.DUNGEON + "sample"]


def test_a_copy_that_does_not_fit_leaves_no_chunks_behind_until_it_does():
    store = Cramped(long_campaign())
    referee, before = Referee(store), set(store)
    store.leave(30_000)
    referee.send(Tap("library.housekeeping.copy_game", "first"))
    assert set(store) == before
    store.room = float("inf")
    note(referee, "room at last")
    library = Library(store)
    (copy,) = library.saves().keys() - {"first"}
    assert whole_log(library, copy) == whole_log(library, "first")[:ACTIONS]


def test_an_update_that_does_not_fit_leaves_the_old_version_stored():
    store = Cramped()
    referee = Referee(store)
    mine = with_notes(referee.session.library, "mine")
    referee.send(Tap("host.address", value=make_link(SAMPLE, "https://example.org/")))
    store.leave(3_000)
    referee.tap("Update mine")
    assert Library(store).dungeon("sample") == referee.session.library.dungeon("sample") == mine
    assert "no room for both versions" in referee.message


def test_undo_does_not_keep_copies_of_the_haul_or_of_a_foretold_row():
    referee = delving()
    table = referee.session.dungeon.tables[0]
    row = table.rows[0].id
    referee.play(restocking.write_in(row, "x" * 2_000), encounters.redraw_omen(table.id, row))
    assert len(referee.session.scene.foretold.text) == 2_000
    for number in range(300):
        add_to_haul(referee, f"coin {number}")
    for number in range(30):
        referee.play(piles.drop_from_haul(0))
        referee.send(Tap("table.calls.set_clock", fields={"clock": str(number % 9 + 9)}))
    assert len(referee.session.game.haul) == 270
    assert sum(map(len, referee.session.save.history.undo)) < 25_000


def test_half_an_emoji_cannot_spoil_a_save():
    referee = delving()
    add_to_haul(referee, "gem \ud83d")
    assert referee.reload().session.game.haul[0].text == "gem ?"


def test_roll_again_runs_nothing_but_a_roll_whatever_the_save_says():
    referee = delving()
    referee.session.save = referee.session.save._replace(again='["library.screen.new_game",{}]')
    referee.send(Tap("table.card.roll_again"))
    assert (referee.session.game_id, referee.message) == (
        "first",
        "There is no such move to make now.",
    )

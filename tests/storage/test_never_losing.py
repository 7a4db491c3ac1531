import json
from dataclasses import replace

import pytest

from campaign import ACTIONS, DUNGEONS, long_campaign
from delveclock.content.sample import SAMPLE
from delveclock.formats.link import make_link
from delveclock.formats.log import CHUNK_ENTRIES
from delveclock.storage import keys
from delveclock.storage.history import UNDO_STEPS
from delveclock.storage.library import Library
from delveclock.ui.kit import registry
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.table import dial
from referee import Referee

GAME = keys.GAME + "first"


class PowerCut(BaseException):
    pass


class Fragile(dict):
    """Raises `fault` from the Nth write on."""

    writes_left, fault = float("inf"), OSError

    def __setitem__(self, key, value):
        self.writes_left -= 1
        if self.writes_left < 0:
            raise self.fault
        super().__setitem__(key, value)


class Blocked(dict):
    def refuse(self, *_):
        raise OSError

    get = __setitem__ = __iter__ = pop = refuse


def note(referee, text):
    return referee.send(Tap("table.calls.note", fields={"note": str(text)}))


def notes(store):
    library = Library(store)
    game_id, save = library.in_play()
    entries = library.entries(game_id, 0, save.log_length)
    return [entry[0].hidden for entry in entries if entry[0].kind == "note"]


def delving(store=None):
    referee = Referee(store)
    referee.tap("Enter the dungeon")
    return referee


def test_undo_goes_back_sixty_steps_across_reloads_and_redo_brings_back_the_same():
    referee, games = delving(), []
    for step in range(250):
        games.append(referee.session.game)
        if step % 5 == 0:
            referee.send(Tap("table.haul.add", fields={"text": f"coin {step}", "value": "1"}))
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
        Referee(store)
    referee = delving(dict(store))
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
        (lambda raw: raw.replace('"v":1', '"v":2'), "newer"),
        (lambda raw: "[" * 100_000, "nested"),
        (lambda raw: "null", "not a Delveclock"),
        (lambda raw: raw[:-1] + ',"extra":1}', "unknown"),
    ],
)
def test_a_document_that_cannot_be_opened_is_kept_and_offered(key, damage, reason):
    before = delving()
    before.session.set_draft("x", "y")
    before.tap("Search", 1)
    store = before.store
    store[key] = bad = damage(store[key])
    referee = Referee(store)
    referee.tap("Note")
    referee.fill("Note", "play goes on")
    referee.tap("Add to the log")
    referee.fill("Roll my own dice", True)
    assert reason in referee.page.all(role="alert")[0].text
    referee.tap("See and download")
    referee.tap("Download")
    assert json.loads(referee.downloaded())["documents"][key] == bad == store[key]
    assert "play goes on" in referee.page.all(id="lines")[0].text


def test_a_damaged_log_chunk_costs_only_that_part_of_the_log():
    store = long_campaign()
    store[keys.log_key("first", 0)] = '{"v":1,"log":"AAAA"}'
    entries = Library(store).entries("first", CHUNK_ENTRIES - 1, CHUNK_ENTRIES + 1)
    assert ["cannot be read" in entry[0].hidden for entry in entries] == [True, False]


def test_a_bug_in_a_tap_shows_a_message_and_leaves_the_game_as_it_was(monkeypatch):
    referee = delving()
    act, good = registry.HANDLERS["table.pad.act"], dict(referee.store)
    monkeypatch.setitem(registry.HANDLERS, "table.pad.act", lambda *args: (act(*args), 1 / 0))
    referee.app.handle(Tap("table.pad.act", "search"))
    assert "hit a bug" in referee.page.all(role="alert")[0].text
    assert (referee.store, referee.meter) == (good, 20)


def test_a_bug_in_drawing_saves_nothing_and_still_offers_the_backup(monkeypatch):
    referee = delving()
    good = dict(referee.store)
    monkeypatch.setattr(dial, "draw", lambda scene: 1 / 0)
    referee.app.handle(Tap("table.pad.act", "search"))
    assert referee.store == good
    referee.frame = referee.app.handle(Tap(referee.find("Download a backup", "button")["data-tap"]))
    assert json.loads(referee.downloaded())["documents"][GAME] == good[GAME]


def test_three_years_of_play_fit_in_one_and_a_half_million_characters():
    store = long_campaign()
    library = Library(store)
    save = library.in_play()[1]
    assert (save.log_length, len(library.dungeons()), len(save.undo)) == (
        ACTIONS,
        DUNGEONS,
        UNDO_STEPS,
    )
    assert sum(len(key) + len(raw) for key, raw in store.items()) < 1_500_000


def test_other_sites_keys_are_left_alone():
    referee = delving({"other:game:x": "theirs"})
    referee.tap("Rules")
    referee.tap("Download a backup")
    assert "theirs" not in referee.downloaded()
    assert referee.store["other:game:x"] == "theirs"


def test_text_in_any_script_is_stored_at_its_own_length():
    referee = delving()
    library = referee.session.library
    library.put_dungeon("sample", replace(library.dungeon("sample"), notes="地下" * 500))
    note(referee, "x")
    assert "地下" * 500 in referee.store[keys.DUNGEON + "sample"]


class Cramped(dict):
    room = float("inf")

    def __setitem__(self, key, value):
        if sum(map(len, (self | {key: value}).values())) > self.room:
            raise OSError
        super().__setitem__(key, value)

    def leave(self, characters):
        self.room = sum(map(len, self.values())) + characters


def test_a_copy_that_does_not_fit_leaves_no_chunks_behind_until_it_does():
    store = Cramped(long_campaign())
    referee, before = Referee(store), set(store)
    store.leave(30_000)
    referee.send(Tap("library.games.duplicate", "first"))
    assert set(store) == before
    store.room = float("inf")
    note(referee, "room at last")
    library = Library(store)
    (copy,) = library.saves().keys() - {"first"}
    assert library.entries(copy, 0, ACTIONS) == library.entries("first", 0, ACTIONS)


def test_an_update_that_does_not_fit_leaves_the_old_version_stored():
    store = Cramped()
    referee = Referee(store)
    referee.session.library.put_dungeon("sample", mine := replace(SAMPLE, notes="mine"))
    referee.send(Tap("host.address", value=make_link(SAMPLE, "https://example.org/")))
    store.leave(3_000)
    referee.tap("Update mine")
    assert Library(store).dungeon("sample") == mine


def test_a_tab_that_saw_storage_cleared_does_not_overwrite_what_came_after():
    idle = delving()
    idle.store.clear()
    idle.send(Tap("host.storage"))
    note(Referee(idle.store), "new campaign")
    note(idle, "from the idle tab")
    assert notes(idle.store) == ["new campaign", "from the idle tab"]


def test_undo_does_not_keep_copies_of_the_haul_or_of_a_foretold_row():
    referee = delving()
    referee.send(Tap("table.stock.write_in", "1 0", fields={"text": "x" * 20_000, "omen": ""}))
    referee.send(Tap("table.stock.redraw", "omen 1 0"))
    for number in range(300):
        referee.send(Tap("table.haul.add", fields={"text": f"coin {number}", "value": ""}))
    for number in range(30):
        referee.send(Tap("table.haul.drop", "0"))
        referee.send(Tap("table.by_hand.set_clock", fields={"clock": str(number % 9 + 9)}))
    assert sum(map(len, referee.session.save.undo)) < 25_000


def test_half_an_emoji_cannot_spoil_a_save():
    referee = delving()
    referee.send(Tap("table.haul.add", fields={"text": "gem \ud83d", "value": ""}))
    assert referee.reload().session.game.haul[0].text == "gem ?"


def test_roll_again_runs_nothing_but_a_roll_whatever_the_save_says():
    referee = delving()
    referee.session.save = referee.session.save._replace(again='["library.games.create"]')
    referee.send(Tap("table.offers.roll_again"))
    assert (referee.session.game_id, referee.message) == (
        "first",
        "There is nothing to roll again.",
    )

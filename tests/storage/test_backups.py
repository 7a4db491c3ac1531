import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

from campaign import ACTIONS, DUNGEONS, long_campaign
from delveclock.formats.backup import MOST_BACKUP_BYTES
from delveclock.rules.errors import FormatError
from delveclock.storage import keys
from delveclock.storage.backups import backup_of, restore_backup
from delveclock.storage.library import Library
from delveclock.ui.kit.taps import Tap
from delveclock.views.wording import paragraph
from referee import Referee
from strategies import dungeons

FROZEN = Path(__file__).parent.parent / "frozen"


def restore(referee, text, encoding="utf-8"):
    referee.send(Tap("safekeeping.restore", data=text.encode(encoding)))
    return referee.message


def played(face):
    referee = Referee()
    referee.tap("Enter the dungeon")
    referee.tap("Search", face)
    return referee


@settings(max_examples=40)
@given(dungeons())
def test_any_dungeon_comes_back_from_a_save_and_from_a_backup(dungeon):
    store, fresh = {}, Library({})
    library = Library(store)
    dungeon_id = library.add_dungeon(dungeon)
    library.documents.flush()
    restore_backup(fresh, backup_of(Library(store)).encode())
    assert Library(store).dungeon(dungeon_id) == fresh.dungeon(dungeon_id) == dungeon


def test_a_whole_campaign_moves_to_a_new_device():
    old, new = Library(long_campaign()), Referee()
    assert (
        restore(new, backup_of(old)) == f"Added 1 game and {DUNGEONS - 1} dungeons from the backup."
    )
    library = Library(new.store)
    assert library.in_play() == old.in_play()
    assert library.entries("first", 0, ACTIONS) == old.entries("first", 0, ACTIONS)


def test_restoring_adds_beside_what_differs_and_a_second_time_adds_nothing():
    there, here = played(2), played(5)
    library = there.session.library
    there.send(Tap("table.stock.strike", "1 0"))
    library.put_dungeon("sample", replace(library.dungeon("sample"), notes="edited there"))
    before = dict(here.store)
    assert restore(here, backup_of(library)) == "Added 1 game and 1 dungeon from the backup."
    assert restore(here, backup_of(library)) == "Everything in that backup is already here."
    assert all(here.store[key] == before[key] for key in before if key != keys.REVISION)
    here.tap("Dungeons")
    here.tap("Switch to The party (restored)")
    assert (here.meter, here.session.dungeon.notes) == (18, "edited there")
    assert list(here.session.game.wear) == [here.session.game.dungeon]
    here.tap("Undo")
    assert not here.session.game.wear


def test_a_damaged_document_travels_in_a_backup_without_spoiling_the_rest():
    there, here = played(2), Referee()
    there.store[keys.GAME + "bad"] = "{oops"
    restore(here, backup_of(Library(there.store)))
    assert (here.store[keys.GAME + "bad"], here.meter) == ("{oops", 18)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_still_restores(encoding):
    here = Referee()
    restore(here, backup_of(played(2).session.library).replace("\n", "\r\n"), encoding)
    assert here.meter == 18


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Delveclock backup"),
        (b"1. Rats\n2. Bats", "use Import"),
        (b"\x89PNG\xff\xff", "not Unicode"),
        (b'{"delveclock": "backup", "version": 1, "docu', "cut short"),
        (b'{"delveclock": "backup", "version": 2, "documents": {}}', "newer"),
        (b'{"delveclock": "backup", "version": 1, "documents": {"a": 1}}', "damaged"),
        (b" " * (MOST_BACKUP_BYTES + 1), "at most 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_backup_says_why(data, reason):
    library = Library({})
    with pytest.raises(FormatError, match=reason):
        restore_backup(library, data)
    assert not library.documents.unsaved


@pytest.mark.parametrize("kind", ["save", "backup"])
def test_the_frozen_samples_of_version_one_open_whole(kind):
    text = (FROZEN / f"{kind}-1.json").read_text(encoding="utf-8")
    referee = Referee(json.loads(text) if kind == "save" else None)
    if kind == "backup":
        restore(referee, text)
    session, library = referee.session, referee.session.library
    game = session.game
    assert (game.name, session.dungeon.name, session.procedure.name) == (
        "Frozen party",
        "Crypt",
        "Alarm Die",
    )
    assert (referee.meter, game.treasure_dice, len(game.haul)) == (8, (6,), 20)
    assert (game.party.rations, game.party.members[0].name) == (7, "Åsa")
    assert [(effect.name, effect.secret) for effect in game.effects] == [
        ("Torch", False),
        ("Curse", True),
    ]
    assert (game.delve.encounter.draw.text, session.settings.theme, session.draft("note")) == (
        "moths",
        "dark",
        "half",
    )
    log = [paragraph(entry) for entry in library.entries(session.game_id, 0, 999)]
    assert (len(log), log[1]) == (231, "Note: 0")
    assert len(library.dungeons(binned=True)) == 1
    referee.tap("Redo")
    assert session.game.delve.encounter.follow_ups == {"Distance": "70 ft"}
    for _ in range(60):
        referee.tap("Undo")
    assert (session.procedure.name, referee.meter, session.game.haul) == ("Underclock", 20, ())
    assert not library.documents.problems


def test_a_backup_can_be_restored_again_once_its_copy_has_moved_on():
    backup, here = backup_of(played(2).session.library), played(5)
    restore(here, backup)
    for name in ("Dungeons", "Switch to The party (restored)", "Leave the dungeon"):
        here.tap(name)
    assert restore(here, backup).startswith("Added 1 game")


def test_a_backup_mends_a_damaged_dungeon_and_log_and_the_damaged_dungeon_is_kept():
    store = long_campaign()
    backup, good = backup_of(Library(store)), dict(store)
    broken = (keys.DUNGEON + "sample", keys.log_key("first", 3))
    store |= dict.fromkeys(broken, "{oops")
    restore(Referee(store), backup)
    assert [store[key] for key in broken] == [good[key] for key in broken]
    assert [key.startswith(keys.DUNGEON) for key in store if store[key] == "{oops"] == [True]

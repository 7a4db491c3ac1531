"""The Dungeons screen: games and dungeons side by side, and the bin."""

import time
from dataclasses import replace

from delveclock.formats.link import make_link
from delveclock.rules.moves import treasure_dice
from delveclock.rules.moves.referee import note
from delveclock.storage import keys
from delveclock.ui.kit.taps import Tap
from referee import Referee
from roomless import SAMPLE


def taps(referee, *names):
    for name in names:
        referee.tap(name)
    return referee


def test_games_stand_side_by_side():
    referee = taps(Referee(), "Enter the dungeon")
    referee.tap("Search", 4)
    assert taps(referee, "Dungeons", "New game", "Enter the dungeon").meter == 20
    assert taps(referee, "Dungeons", "Switch to The party").meter == 16


def test_a_duplicate_game_has_the_whole_log_and_goes_its_own_way():
    referee = Referee()
    for number in range(300):
        referee.play(note(str(number)))
    taps(
        referee, "Dungeons", "More for The party", "Duplicate", "Switch to The party (copy)", "Undo"
    )
    copied = list(referee.session.scene.log)
    first = list(taps(referee, "Dungeons", "Switch to The party").session.scene.log)
    assert (len(first), copied) == (300, first[:-1])


def test_undo_leaves_a_new_name_alone():
    referee = taps(Referee(), "Enter the dungeon", "Dungeons", "More for The party")
    referee.fill("Name", "Tuesday")
    assert taps(referee, "Rename", "Table", "Undo").session.game.name == "Tuesday"


def test_what_is_deleted_can_be_restored_at_once_or_after_a_reload():
    referee = taps(Referee(), "Enter the dungeon", "Dungeons", "More for The party", "Delete")
    assert referee.session.game.delve is None
    assert "first" in taps(referee, "Restore").session.library.saves()
    taps(referee, f"More for {SAMPLE.name}", "Delete")
    assert not referee.session.library.dungeons()
    assert list(taps(referee.reload(), "Put back").session.library.dungeons()) == ["sample"]


def test_a_dungeon_in_use_is_not_deleted_for_good_and_a_game_outlives_one_that_is_lost():
    referee = taps(Referee(), "Enter the dungeon", "Dungeons", f"More for {SAMPLE.name}", "Delete")
    assert "is playing in that dungeon" in taps(referee, "Delete for good").message
    del referee.store[keys.DUNGEON + "sample"]
    referee = taps(referee.reload(), "Table", "Call encounter")
    assert "turn to your book" in referee.result.text


def test_a_party_moves_to_another_dungeon_with_its_dice_and_haul_but_not_its_wear():
    referee = taps(Referee(), "Enter the dungeon", "Treasure", "Claim", "Close")
    referee.play(treasure_dice.set_treasure_dice((8,)))
    taps(referee, "Leave the dungeon", "Dungeons", f"More for {SAMPLE.name}", "Duplicate")
    taps(referee, f"Play {SAMPLE.name} (copy)", "Take “The party” there", "Treasure")
    game = referee.session.game
    assert (game.treasure_dice, len(game.haul)) == ((8,), 1)
    assert referee.find("Value", "input").value == str(SAMPLE.piles[0].value)


def test_nothing_of_a_dungeon_deleted_for_good_is_left_in_storage():
    referee = taps(Referee(), "Dungeons", "New dungeon")
    referee.fill("Notes", "a zugzwang")
    referee.fill("Dungeon name", "Doomed")
    referee.fill("Notes", "")
    taps(referee, "Dungeons", "More for Doomed", "Delete", "Delete for good", "Delete for good")
    assert "zugzwang" not in "".join(referee.store.values())


def test_deleting_for_good_asks_first_and_names_what_would_go():
    referee = taps(Referee(), "Dungeons", "New dungeon", "Dungeons", "More for New dungeon")
    library = taps(referee, "Delete", "Delete for good").session.library
    assert "This erases “New dungeon”" in referee.reachable.text
    assert len(taps(referee, "Keep it").session.library.dungeons(binned=True)) == 1
    taps(referee, "Delete for good", "Delete for good")
    assert (library.dungeons(binned=True), referee.page.all("dialog")) == ({}, [])


def test_deleting_a_damaged_save_asks_first():
    referee = Referee(Referee().store | {keys.DRAFTS: "{oops"})
    taps(referee, "Note", "Close", "See and download", "Delete for good")
    assert referee.store[keys.DRAFTS] == "{oops"
    assert keys.DRAFTS not in taps(referee, "Delete for good").store


def test_versions_in_the_bin_are_dated_and_come_back_under_names_of_their_own(monkeypatch):
    referee = Referee()
    for day in (2, 2, 9):
        when = time.mktime((2027, 1, day, 20, 15, 0, 0, 0, -1))
        monkeypatch.setattr(time, "time", lambda when=when: when)
        newer = replace(SAMPLE, notes=referee.session.dungeon.notes + "!")
        referee.send(Tap("host.address", value=make_link(newer, "https://example.org/")))
        referee.tap("Update mine")
    referee = taps(referee.reload(), "Dungeons")
    assert "Dungeon, binned 9 Jan 2027, 20:15" in referee.page.text
    library = taps(referee, "Put back", "Put back", "Put back").session.library
    assert [each.name.removeprefix(SAMPLE.name) for each in library.dungeons().values()] == [
        "",
        " (until 2 Jan 2027)",
        " (until 2 Jan 2027) 2",
        " (until 9 Jan 2027)",
    ]


def test_games_put_back_or_duplicated_never_share_a_name():
    referee = taps(Referee(), "Dungeons", "More for The party", "Delete", "Put back")
    taps(referee, *["More for The party", "Duplicate"] * 2)
    assert len({save.game.name for save in referee.session.library.saves().values()}) == 4

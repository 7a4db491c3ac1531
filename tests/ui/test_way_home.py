"""Leaving, and all that the way home offers, as a referee taps it."""

import re
from dataclasses import replace
from random import Random

import pytest

from delveclock.formats.link import make_link
from delveclock.rules.dungeon import Pile
from delveclock.rules.haul import MOST_CARRIED, worth_of
from delveclock.rules.moves import effects, encounters, piles, roster, treasure_dice, trips, walking
from delveclock.rules.moves import referee as calls
from delveclock.rules.party import Member
from delveclock.rules.presets import ALARM_DIE, PRESETS, UNDERCLOCK
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from delveclock.views import way_home
from keyed import BARROW, room
from link_samples import BASE
from players_games import DOOR, VAULT, marked_dungeon, secrets_in, sent, watching
from referee import Referee, parse
from tabletop import CHEST, CRYPT, URN

PORCH = replace(BARROW, piles=(Pile(URN, "Urn", 1000, room(1)), Pile(CHEST, "Chest", 900)))


def inside(dungeon=CRYPT, procedure=UNDERCLOCK):
    return watching(replace(dungeon, procedure=procedure)).play(trips.enter())


def taps(referee, *labels):
    for label in labels:
        referee.tap(label)
        assert not (referee.session.message and referee.session.message.error), referee.message
    return referee


def home(referee):
    return next(iter(referee.page.all(id="way-home")), None)


def figures(referee):
    pairs = zip(home(referee).all("dt"), home(referee).all("dd"), strict=True)
    return {name.text: figure.text.strip() for name, figure in pairs}


def claim(referee, nth, part=None):
    return referee.play(piles.claim(referee.session.dungeon.piles[nth].id, part))


def held(referee):
    return [find.private or find.text for find in referee.session.game.haul]


@pytest.fixture
def back():
    """Out again, with a pile that is not appraised, a key and a cup."""
    referee = claim(inside(), 0).play(piles.add_to_haul("A key"), piles.add_to_haul("A cup", 50))
    return taps(referee, "Leave the dungeon")


def test_looting_and_leaving_is_two_taps_and_banking_two_more():
    referee, sent_taps = inside(PORCH), []
    handle = referee.app.handle
    referee.app.handle = lambda tap: sent_taps.append(tap) or handle(tap)
    taps(referee, "Take", "Go outside")
    assert (len(sent_taps), figures(referee)["Found"]) == (2, "1,000 1 find")
    taps(referee, "Appraise all", "Split and bank 1,000")
    assert (len(sent_taps), referee.session.game.banked, held(referee)) == (4, 1000, [])
    assert "4 shares of 250" in referee.result.text


def _fled(referee):
    referee.play(encounters.call_encounter(), encounters.end_encounter("fled"))


def _lost(referee):
    referee.play(walking.place(referee.session.dungeon.rooms[11].id))


@pytest.mark.parametrize(
    ("dungeon", "before", "labels"),
    [
        (CRYPT, None, ["Leave"]),
        (BARROW, None, ["Go outside"]),
        (BARROW, None, ["Way out", "Leave the dungeon"]),
        (BARROW, None, ["More", "Leave the dungeon"]),
        (BARROW, _fled, ["Flee outside"]),
        (BARROW, _lost, ["Way out", "Leave anyway"]),
    ],
)
@pytest.mark.parametrize("percent", [0, 35])
def test_every_way_of_leaving_says_its_cost_and_opens_the_way_home(
    dungeon, before, labels, percent
):
    referee = inside(dungeon, replace(UNDERCLOCK, degeneration=percent))
    if before:
        before(referee)
    said = taps(referee, *labels[:-1]).find(labels[-1], "button").label
    assert re.findall(r"loses (\d+)", said) == ["350"] * bool(percent)
    taps(referee, labels[-1])
    assert not referee.page.all("dialog")
    assert figures(referee).get("Lost") == ("350 off Urn" if percent else None)


def test_the_route_out_says_what_leaving_will_cost():
    referee = taps(inside(BARROW), "Go to 2", "Way out")
    assert "On leaving, unclaimed treasure loses 200 (Urn)." in referee.reachable.text


def test_it_counts_this_delve_alone():
    referee = taps(inside().play(piles.add_to_haul("Old", 7)), "Search", "Leave the dungeon")
    referee.play(effects.light("Lantern"), trips.enter(), *[effects.light("Torch")] * 2)
    referee.play(effects.begin_effect("A curse", "5", "hours", secret=True))
    referee.tap("New room", 1)
    referee.tap("Known room")
    for ending in ("slain", "fled", "slain"):
        referee.play(encounters.call_encounter(), encounters.end_encounter(ending))
    referee.play(roster.set_rations(3))
    taps(referee, "Rest: secret room")
    claim(referee, 1, 400).play(piles.add_to_haul("A cup", 50), piles.drop_from_haul(0))
    minutes = referee.session.game.delve.minutes
    taps(referee, "Leave the dungeon", "Sleep a night", "Sleep a night")
    assert figures(referee) == {
        "Time": f"{minutes} min",
        "New rooms": "1 and 1 known",
        "Encounters": "3 2 won, 1 fled from",
        "Light, spells": "2 Torch ×2",
        "Rations eaten": "3",
        "Found": "450 2 finds",
        "Given up": "1 from the haul",
        "Lost": "160 off Urn",
    }
    assert "2 nights so far" in home(referee).text
    taps(referee, "Appraise all", "Split and bank")
    assert figures(referee)["Found"] == "450 2 finds"


def test_a_delve_past_what_is_read_says_so(monkeypatch):
    monkeypatch.setattr(way_home, "MOST_READ", 3)
    referee = taps(inside(), "Known room", "Known room")
    assert "last part" not in home(taps(inside(), "Leave the dungeon")).text
    assert "last part" in home(taps(referee, "Leave the dungeon")).text


def test_one_tap_puts_it_away_and_one_brings_it_back_across_reloads(back):
    assert home(back.reload())
    again = taps(back, "Done").reload()
    assert not home(again)
    assert home(taps(again, "The way home"))
    assert home(taps(again, "Done", "Treasure", "Share it out"))
    assert not again.page.all("dialog")


def test_it_follows_undo_and_never_outlasts_setting_out(back):
    assert not home(taps(back, "Undo"))
    assert home(taps(back, "Redo"))
    assert not home(taps(back, "Enter the dungeon"))
    assert home(taps(back, "Undo"))
    assert home(taps(back, "Done", "Undo", "Leave the dungeon"))


def test_only_what_is_appraised_and_ticked_is_banked_and_undo_brings_it_back(back):
    before = back.session.game
    taps(back, "Split and bank 50")
    assert (held(back), back.session.game.banked) == (["Urn", "A key"], 50)
    assert "4 shares of 12, and 2 over" in back.result.text
    assert taps(back, "Undo").session.game == before
    back.fill("Bank", False, nth=0)
    back.fill("Bank", True, nth=1)
    assert held(taps(back.reload(), "Bank 1 find")) == ["Urn", "A cup"]


def test_shares_leave_out_hirelings_and_the_absent_and_a_bad_number_loses_nothing(back):
    back.play(*map(roster.add_member, (Member("Wat", hireling=True), Member("Ida", absent=True))))
    assert back.find("Shares", "input").value == "2"
    for bad in ("", "0", "two", "1000"):
        back.fill("Shares", bad)
        back.tap("Split and bank")
        assert "The number of shares must" in back.message
        assert len(held(back)) == 3
    back.fill("Shares", "5")
    assert "5 shares of 10" in taps(back, "Split and bank").result.text


def test_nothing_is_banked_from_inside():
    referee = inside().play(piles.add_to_haul("A cup", 50), trips.bank())
    assert referee.message == "The party must leave the dungeon first."


def test_the_bank_lists_every_deposit_however_long_ago(back):
    for n in range(12):
        back.play(piles.add_to_haul(f"Ring {n}!", 1), trips.bank(), *[calls.roll_dice("d6")] * 11)
    taps(back, "Treasure", "In the bank: 62")
    assert "Ring 2!, worth 1" in back.reachable.text
    earlier = taps(back, "Earlier").reachable.text
    assert re.findall(r"Ring \d+|A cup", earlier) == ["Ring 1", "A cup", "Ring 0"]


def test_setting_out_banks_coin_before_what_may_yet_be_used():
    referee = claim(inside().play(piles.add_to_haul("A key")), 0)
    referee.play(*(piles.add_to_haul(f"Gem {n}", 10) for n in range(MOST_CARRIED)))
    assert "Any more are banked" in home(taps(referee, "Leave the dungeon")).text
    taps(referee, "Enter the dungeon")
    assert held(referee)[:3] == ["A key", "Urn", "Gem 2"]
    assert "The party banks 20." in referee.result.text
    assert len(held(taps(referee, "Undo"))) == MOST_CARRIED + 2


@pytest.mark.parametrize("seed", range(len(PRESETS)))
def test_under_any_procedure_the_haul_stays_small_and_no_coin_is_lost_or_told(seed):
    chance, won = Random(seed), 0
    referee = watching(marked_dungeon(list(PRESETS.values())[seed]))
    for _ in range(4):
        taps(referee, "Enter the dungeon")
        assert len(held(referee)) <= MOST_CARRIED
        for _ in range(9):
            claim(referee, chance.randrange(8), 77)
        referee.play(piles.add_to_haul("A cup", cup := chance.randrange(3) * 1000))
        won += 9 * 77 + cup
        taps(referee, "Leave the dungeon").play(*[trips.bank(3)] * chance.randrange(2))
        game = referee.session.game
        assert game.banked + worth_of(game.haul) == won
    taps(referee, "Enter the dungeon")
    told = seen(referee)
    assert not secrets_in(told)
    assert not [n for n in re.findall(r"(?:banks|worth) (\d[\d,]*\d)", told) if n[-3:] != "000"]
    record = taps(referee.go(places.TABLE), "Treasure", "In the bank").reachable.text
    assert len(re.findall(r"SECRET_pile\d, worth 77", record)) == 36 - sum(
        not find.appraised for find in referee.session.game.haul
    )


def seen(referee):
    """All that the players have: their window, and the recap that is posted to them."""
    referee.send(Tap("host.players", value="open"))
    window = parse(sent(referee)).text
    referee.go(places.RECAP).tap("Spoiler-free")
    return window + referee.find("Copy", "button")["data-copy"]


def test_appraising_and_banking_tell_a_piles_worth_and_never_its_name():
    referee = claim(inside(VAULT), 2)
    for label, is_told in (("Leave", False), ("Appraise all", True), ("Split and bank", True)):
        told = seen(taps(referee.go(places.TABLE), label))
        assert ("3,000" in told, secrets_in(told)) == (is_told, set())
        assert "1,600" not in told  # what leaving took off the best pile


def test_a_die_is_spent_from_it_with_real_dice():
    referee = inside(VAULT, ALARM_DIE).play(treasure_dice.set_treasure_dice((6,)))
    taps(referee, "Leave the dungeon").fill("Roll my own dice", True)
    taps(referee, "Spend a die").go(places.TROVE, f"6 {DOOR}")
    taps(referee, "Spend the d6", "3")
    assert held(referee) == ["SECRET_prize2"]
    assert figures(referee)["Found"] == "0 1 find"
    assert "Spend a die" not in home(referee).text


def test_rations_and_restocking_are_on_it(back):
    back.fill("Rations in hand", "9")
    assert back.session.game.party.rations == 9
    assert "Bring back" not in taps(back, "Restock").reachable.text
    assert home(taps(back, "Strike", "Bring back", "Close"))


def test_a_link_carries_the_total_and_opens_on_the_way_home_without_figures(back):
    game = taps(back, "Split and bank").session.game
    link = make_link(back.session.stored_dungeon(game.dungeon), BASE, game)
    other = taps(Referee(address=link), "Continue this game", "The way home")
    assert not figures(other)
    assert "In the bank: 50" in home(other).text
    assert taps(other, "Appraise", "Split and bank").session.game.banked == 1050


def test_closing_a_find_returns_to_its_place_in_the_list(back):
    taps(back, "Treasure").tap("Change this find", nth=2)
    back.tap("Close")
    assert (focus := {"do": "focus", "id": "find-0"}) in back.frame.orders
    assert "Urn" in back.reachable.all(id="find-0")[0].parent.text
    assert focus not in taps(back, "Appraise").frame.orders
    taps(back, "Close", "Change this find", "Close")
    assert not back.page.all("dialog")


def test_saving_a_find_twice_changes_it_once(back):
    taps(back, "Treasure", "Change this find").fill("Worth", "60")
    save, length = back.find("Save", "button"), back.session.save.log_length
    back.press(save)
    back.press(save)
    assert (back.session.game.haul[-1].value, back.session.save.log_length) == (60, length + 1)
    assert back.page.all("dialog")


def test_a_rooms_heading_says_what_is_left_in_it():
    referee = inside(BARROW)
    referee.play(walking.place(referee.session.dungeon.rooms[2].id))

    def marks():
        return [each.text for each in referee.page.all(id="room-heading")[0].all("small")]

    assert marks() == ["Ghoul (3)", "Treasure worth 1,000", "3 exits"]
    taps(referee, "Take", "Lower the number of Ghoul")
    assert marks() == ["Ghoul (2)", "3 exits"]


def test_it_says_why_nothing_can_be_banked_yet():
    referee = taps(claim(inside(), 0), "Leave the dungeon")
    assert "Appraise a find to split and bank it." in home(referee).text
    assert "to split and bank it" not in home(taps(referee, "Appraise all")).text

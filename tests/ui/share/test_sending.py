"""The Share sheet."""

from dataclasses import replace
from itertools import count

import pytest

import link_samples
from delveclock.formats.link import Shared, read_link
from delveclock.importing.intake import read_dungeon
from delveclock.rules.ids import FIRST_ID, with_ids
from delveclock.rules.presets import ALARM_DIE
from link_samples import BASE
from referee import Referee
from roomless import SAMPLE

MANOR = with_ids(link_samples.MANOR, count(FIRST_ID))


@pytest.fixture
def referee():
    referee = Referee(address=f"{BASE}?from=a-chat")
    referee.session.library.add_dungeon(MANOR)
    referee.fill("Procedure", "Alarm Die")
    referee.tap("Enter the dungeon")
    referee.tap("Dungeons")
    return referee


def link_of(referee):
    return referee.find("Copy link", "button")["data-copy"]


def test_the_link_and_the_file_hold_the_dungeons_own_procedure_and_no_standard_table(referee):
    referee.tap(f"Share {SAMPLE.name}")
    assert "Your party's own choice, Alarm Die, goes only with the game" in referee.reachable.text
    assert link_of(referee).startswith(f"{BASE}#")
    assert read_link(link_of(referee)) == Shared(SAMPLE)
    referee.tap("Save file")
    assert read_dungeon(referee.downloaded()) == SAMPLE


def test_another_dungeon_goes_with_its_own_procedure_and_no_game(referee):
    referee.tap(f"Share {MANOR.name}")
    assert read_link(link_of(referee)) == Shared(MANOR)
    assert "Include the game" not in referee.reachable.text


def test_the_game_travels_only_when_asked_each_time(referee):
    referee.tap(f"Share {SAMPLE.name}")
    referee.fill("Include the game in play", True)
    assert read_link(link_of(referee)) == Shared(SAMPLE, replace(referee.session.game, dungeon=""))
    referee.tap("Close")
    referee.tap(f"Share {SAMPLE.name}")
    assert read_link(link_of(referee)).game is None


@pytest.mark.parametrize(("dungeon", "long"), [(MANOR, False), (SAMPLE, True)], ids=["no", "yes"])
def test_a_long_link_says_where_it_may_be_cut_and_has_no_qr_code(referee, dungeon, long):
    referee.tap(f"Share {dungeon.name}")
    assert ("Discord cuts a message at 2,000" in referee.reachable.text) == long
    assert ("disabled" in referee.find("QR code", "button").attributes) == long


@pytest.mark.parametrize(
    ("procedure", "named"),
    [
        (ALARM_DIE, "Alarm Die"),
        (replace(ALARM_DIE, actions=ALARM_DIE.actions[:1]), "Alarm Die, house rules"),
    ],
)
def test_sender_and_receiver_see_the_same_name_for_the_rules(referee, procedure, named):
    referee.session.library.add_dungeon(replace(MANOR, name="Ruled", procedure=procedure))
    referee.tap("Dungeons")
    referee.tap("Share Ruled")
    assert f"Rules: {named}." in referee.reachable.text
    receiver = Referee(address=link_of(referee))
    assert named in [line.text for line in receiver.reachable.all("p")]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_games_link_keeps_the_number_hidden(referee, hidden):
    referee.session.library.change_settings(hide_number=hidden)
    referee.tap(f"Share {SAMPLE.name}")
    referee.fill("Include the game in play", True)
    tablet = Referee(address=link_of(referee))
    tablet.tap("Continue this game")
    assert tablet.session.settings.hide_number == hidden

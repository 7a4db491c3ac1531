"""When a backup is asked for, and when it counts as made."""

import json

import pytest

from delveclock.rules.moves.referee import note
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from referee import Referee


def write_dungeons(referee, number):
    for _ in range(number):
        referee.go(places.LIBRARY).tap("New dungeon")
    return referee.go(places.LIBRARY)


def reminded(referee):
    return "Back up now" in referee.page.text


def answer(referee, order, outcome):
    referee.send(Tap("host.file", value=json.dumps(order | {"outcome": outcome})))


def test_dungeons_that_were_never_played_are_worth_a_backup():
    referee = write_dungeons(Referee(), 4)
    assert not reminded(referee)
    assert reminded(write_dungeons(referee, 1).reload())
    referee.tap("Not now")
    assert not reminded(referee)


def test_long_writing_is_worth_a_backup_but_the_editor_is_not_interrupted():
    referee = Referee().go(places.EDITOR, "sample")
    for thousands in range(1, 9):
        referee.fill("Notes", "x" * 1_000 * thousands)
    assert (reminded(referee), reminded(referee.go(places.TABLE))) == (False, True)


@pytest.mark.parametrize(
    ("outcome", "counts"),
    [("downloaded", True), ("shared", True), ("cancelled", False), ("refused", False)],
)
def test_a_backup_counts_only_once_it_has_left(outcome, counts):
    referee = write_dungeons(Referee(), 5)
    (order,) = referee.tap("Back up now").orders
    assert reminded(referee)
    answer(referee, order | {"name": "a recap.md"}, "shared")
    assert reminded(referee)
    answer(referee, order, outcome)
    assert reminded(referee.reload()) != counts


def test_a_backup_does_not_count_for_what_was_played_while_it_waited():
    referee = write_dungeons(Referee(), 5)
    (order,) = referee.tap("Back up now").orders
    answer(referee.play(*[note("later")] * 150), order, "shared")
    assert reminded(referee)


def test_a_mac_is_not_sent_to_a_home_screen():
    mac = Referee(device={"erases_storage": True})
    assert "Safari erases" in mac.page.text
    assert "Home Screen" not in mac.page.text + mac.go(places.RULEBOOK).page.text

"""What the Odds screen says of rules that leave a figure with no meaning, and of drafts."""

from dataclasses import replace

import pytest

from delveclock.rules.engines.countdown import Countdown
from delveclock.rules.moves.trips import change_procedure
from delveclock.rules.presets import ALARM_DIE, CLASSIC, UNDERCLOCK
from delveclock.ui.kit import places
from referee import Referee


def odds_with_room(procedure, **costs):
    referee, (room, *others) = Referee(), procedure.actions
    actions = (replace(room, **costs), *(each for each in others if each.role != "rest"))
    referee.session.play(change_procedure(replace(procedure, actions=actions)))
    referee.tap("Odds")
    referee.tap("Hours")
    return referee


def text(referee, region):
    return referee.page.all(id=f"{region}-figures")[0].text


def test_rooms_that_take_no_time_have_no_figures_in_hours():
    referee = odds_with_room(ALARM_DIE, rolls=1, minutes=0)
    assert "new rooms take no time, so there is no wait in hours" in text(referee, "wait")
    assert text(referee, "expedition").endswith("so the hours would never pass.")


def test_rooms_that_bring_no_roll_give_figures_for_waiting_and_say_so():
    referee = odds_with_room(UNDERCLOCK, rolls=0, minutes=10)
    assert "this is for a party that waits" in text(referee, "wait")
    assert "this is for a party that waits" in text(referee, "warning")
    assert "None can come" in text(referee, "evening")
    assert "there is no rest to take" in text(referee, "evening")


def test_a_wait_too_long_to_chart_still_gives_its_mean():
    slow = replace(UNDERCLOCK, engine=Countdown(start=200, ladder=(2,), bounce=200))
    said = text(odds_with_room(slow, minutes=10), "wait")
    assert "the mean is" in said
    assert "too many ways to chart" in said


def test_hours_that_would_hold_the_screen_up_are_not_worked_out():
    vast = replace(UNDERCLOCK, engine=Countdown(start=200, ladder=(30, 60, 100), bounce=200))
    referee = odds_with_room(vast, minutes=1_440, rolls=10, step=1)
    assert "too many ways to work out" in text(referee, "wait")


@pytest.mark.parametrize("chosen", [UNDERCLOCK, CLASSIC], ids=["the dungeon's", "the party's"])
def test_a_draft_that_began_as_a_preset_is_followed(chosen):
    def compared():
        return referee.page.all("table", **{"aria-label": "Warnings"})[0].all("tr")[2].text

    referee = Referee()
    referee.session.play(change_procedure(chosen))
    referee.go(places.HOUSE_RULES).tap("Compare in full")
    assert chosen.name in compared()
    referee.go(places.HOUSE_RULES).fill("Name", "Mine")
    referee.tap("Odds")
    assert "Mine (draft)" in compared()
    referee.go(places.HOUSE_RULES).tap("Discard")
    referee.tap("Odds")
    assert chosen.name in compared()

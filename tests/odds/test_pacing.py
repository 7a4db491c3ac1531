from dataclasses import replace

import pytest

from delveclock.odds.pacing import paced, proposals
from delveclock.odds.waits import wait
from delveclock.rules.action import Action
from delveclock.rules.engines.countdown import Countdown
from delveclock.rules.presets import ALARM_DIE, UNDERCLOCK
from delveclock.rules.validator import check_procedure

SLOW_ROOMS = replace(
    UNDERCLOCK,
    engine=Countdown(bounce=9, ladder=(5, 6, 7, 8, 9, 10, 11, 12)),
    actions=(Action("room", "Room", rolls=2, every=3, role="new_room"),),
)


def test_one_in_eight_rooms_keeps_the_d6_and_winds_the_clock_higher():
    start, die, rooms = proposals(UNDERCLOCK, 8)[0]
    assert (start, die) == (29, 6)
    assert rooms == pytest.approx(8, abs=0.1)


def test_a_pace_out_of_the_dies_reach_changes_the_die():
    assert proposals(UNDERCLOCK, 60)[0].die == 4


@pytest.mark.parametrize("procedure", [UNDERCLOCK, SLOW_ROOMS])
@pytest.mark.parametrize("rooms", [1, 8, 100])
def test_each_proposal_is_legal_and_gives_the_pace_that_it_claims(procedure, rooms):
    for proposal in proposals(procedure, rooms):
        changed = check_procedure(paced(procedure, proposal.start, proposal.die))
        assert wait(changed, "rooms").mean == pytest.approx(proposal.rooms, abs=1e-9)


def test_rules_with_no_clock_or_no_rooms_get_no_proposal():
    assert proposals(ALARM_DIE, 8) == []
    assert proposals(replace(UNDERCLOCK, actions=UNDERCLOCK.actions[1:]), 8) == []

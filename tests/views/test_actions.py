"""Each action's cost, risk and key, and the rules in a minute."""

import pytest

from delveclock.rules.action import Action
from delveclock.rules.moves import encounters, referee
from delveclock.rules.phrases import percent
from delveclock.rules.presets import ALARM_DIE, PRESETS, UNDERCLOCK
from delveclock.views.actions import RESERVED_KEYS, offers_of, rules_in_a_minute, shortcuts
from tabletop import Tabletop, house_ruled


def offers(top, **settings):
    return {offer.action.id: offer for offer in offers_of(top.scene(**settings))}


@pytest.mark.parametrize("procedure", PRESETS.values(), ids=PRESETS)
def test_every_action_is_offered_with_a_key_of_its_own(procedure):
    offered = offers(Tabletop(procedure))
    assert list(offered) == [action.id for action in procedure.actions]
    assert len({offer.key for offer in offered.values()} - set(RESERVED_KEYS)) == len(offered)


def test_a_label_with_no_free_letter_still_gets_a_key():
    assert shortcuts((Action("one", "探索"), Action("two", "The"))) == {"one": "a", "two": "b"}


def test_nothing_is_offered_on_the_surface():
    assert not offers(Tabletop(enter=False))


def test_an_action_tells_its_risk_and_a_rest_what_it_does_to_the_die():
    top = Tabletop().do(referee.set_clock(3))
    room, rest = offers(top)["new_room"], offers(top)["rest"]
    assert (room.cost, room.risk) == ("1 roll", "50% risk")
    assert (rest.cost, rest.risk) == ("then d8: 4.9 rolls from full", "2 rolls, 83% risk")
    assert not any(offer.risk for offer in offers(top, hide_odds=True).values())


def test_a_risk_is_never_rounded_to_nothing_or_to_certain():
    assert [percent(p) for p in (0, 0.003, 0.5, 0.998, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_known_room_counts_down_its_free_uses():
    top = Tabletop()
    costs = [offers(top)["known_room"].cost]
    costs += [offers(top.act("known_room"))["known_room"].cost for _ in range(2)]
    assert costs == ["2 more free", "1 more free", "1 roll"]


def test_an_encounter_holds_up_only_what_takes_time():
    offered = offers(Tabletop(ALARM_DIE).do(encounters.call_encounter()))
    waiting = {name for name, offer in offered.items() if offer.waits}
    assert waiting == {"important_area", "short_activity", "rest"}
    assert not any(offer.risk for offer in offered.values())


def test_a_cost_follows_the_chosen_length_and_the_ends_of_the_ladder():
    offered = offers(Tabletop(ALARM_DIE), short_activity=30)
    costs = [offered[name].cost for name in ("short_activity", "rest", "machine")]
    assert costs == ["30 min", "1 h, stays d4", "to d8"]


def test_the_rules_in_a_minute_show_house_rules():
    points, costs, faces = rules_in_a_minute(house_ruled(UNDERCLOCK, start=12))
    assert points[0][0] == "The clock starts at 12."
    assert ("Known room", "1 roll, once in every 3 uses") in costs
    assert not faces


def test_the_rules_in_a_minute_gather_like_faces():
    _, costs, faces = rules_in_a_minute(ALARM_DIE)
    assert ("Short activity", "10 to 30 min") in costs
    assert {("Treasure", "7, 11, 16, 20"), ("Encounter, table IV", "15, 19")} <= set(faces)

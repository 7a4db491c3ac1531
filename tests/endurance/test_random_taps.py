"""Random taps on every screen. DELVECLOCK_ENDURANCE=50 runs 50 times as many."""

import time
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from delveclock.rules import hazards
from delveclock.rules.moves import (
    encounters,
    exploring,
    trips,
)
from delveclock.rules.presets import EVENTFUL
from delveclock.ui.kit import places
from endurance.tapper import pick, usable, use
from referee import Referee
from tapping import EFFORT, WEEK, left_in_a_fight


@pytest.mark.parametrize("seed", range(4 * EFFORT))
def test_random_taps_on_every_screen_hit_no_bug_and_lose_nothing(seed):
    chance, referee = Random(seed), Referee(seed=seed, first_visit=seed % 2 == 1)
    for _ in range(250):
        referee = use(referee, chance.choice(usable(referee)), chance)


EVENING = {
    *("follow_up", "wound", "next_round", "check_morale", "end_encounter", "roll_dice"),
    *("table.fight.meet", "table.fight.open_tally", "table.bands.add_band", "table.bands.draw"),
    *("table.bands.type_encounter", "table.dice_tray.roll_table"),
    *("table.way_home.leave", "table.homecoming.bank", "sleep", "table.treasure.haul"),
    *("table.bank.draw", "table.notebook.editing", "table.calls.more", "table.bands.typing"),
    *("table.previously.dismiss", "table.notes.note", "table.log.seek", places.NOTES, places.RECAP),
}


@pytest.mark.parametrize("seed", range(EFFORT))
def test_random_taps_at_the_table_reach_the_fight_the_way_home_and_the_week(seed, monkeypatch):
    """Now and then it comes back to the fight a week on."""
    chance, tried, now = Random(seed), Counter(), time.time()
    saves = left_in_a_fight()
    for step in range(6000):
        if step % 60 == 0:
            referee = Referee(dict(saves), seed=step + seed)
        elif chance.random() < 0.02:
            monkeypatch.setattr(time, "time", lambda then=(now := now + WEEK): then)
        if referee.session.place.screen not in (places.TABLE, places.RECAP):
            referee.go(places.TABLE)
        referee = use(referee, pick(referee, tried, EVENING, chance), chance)
        if tried.keys() >= EVENING:
            return
    pytest.fail(f"It never reached {EVENING - tried.keys()}")


@pytest.mark.parametrize("seed", range(EFFORT))
def test_random_taps_reach_events_on_the_clock_and_the_haven_and_combat_rolls(seed):
    rules = replace(EVENTFUL, haven=hazards.HAVEN, combat=hazards.COMBAT)
    rules = replace(rules, engine=replace(rules.engine, start=6))
    chance, wanted = Random(seed), {"landed", "haven", "combat"}
    screens = (places.HOUSE_RULES, places.TABLE, places.TABLE)
    for step in range(6000):
        if step % 25 == 0:
            screen = screens[step // 25 % len(screens)]
            start = chance.choice([trips.leave(), encounters.call_encounter(), exploring.wait(1)])
            referee = Referee(seed=step + seed)
            referee.play(trips.change_procedure(rules), trips.enter(), start)
        if referee.session.place.screen != screen:
            referee.go(screen)
        referee = use(referee, chance.choice(usable(referee)), chance)
        wanted -= {event.kind for event in referee.session.scene.latest}
        if not wanted:
            return
    pytest.fail(f"It never reached {wanted}")

from dataclasses import replace

import pytest

from delveclock.rules import presets
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Drawn
from delveclock.rules.moves import effects, encounters, referee, restocking, treasure_dice, trips
from delveclock.rules.presets import ALARM_DIE
from delveclock.rules.table import Row, Table
from delveclock.rules.treasure_dice import steppable, with_treasure
from delveclock.views.wording import gravest
from tabletop import BARE, CRYPT, LOWER, UPPER, Tabletop, house_ruled, table

TIERED = Dungeon(tables=tuple(table(n, f"T{n}", f"tier {n}") for n in (1, 2, 3, 4)))
RESULTS = {
    ("none", 0): (1,),
    ("duration", 0): (2, 5, 9, 13, 17),
    ("treasure", 0): (7, 11, 16, 20),
    ("omen", 1): (3,),
    ("omen", 2): (6,),
    ("omen", 3): (10,),
    ("omen", 4): (14, 18),
    ("encounter", 1): (4,),
    ("encounter", 2): (8,),
    ("encounter", 3): (12,),
    ("encounter", 4): (15, 19),
}


def alarm(sides=4, dungeon=None, rules=ALARM_DIE, **game):
    return Tabletop(rules, dungeon, **game).do(referee.set_die(sides))


@pytest.mark.parametrize(
    ("kind", "tier", "face"),
    [(*result, face) for result, faces in RESULTS.items() for face in faces],
)
def test_each_of_the_twenty_results(kind, tier, face):
    top = alarm(20, TIERED).act("important_area", face, *[1] * bool(tier))
    assert gravest(top.events) == kind
    drawn = [event.text for event in top.events if isinstance(event, Drawn)]
    assert drawn == [f"tier {tier}"] * bool(tier)


def test_short_activities_add_up_to_an_hour_and_spare_minutes_carry_over():
    top = alarm().act("short_activity").act("short_activity", minutes=30).act("short_activity", 1)
    assert top.game.delve.state.spare == 10
    assert top.act("important_area", 1).game.delve.state.spare == 10


def test_four_buttons_step_the_die_up_in_no_time_even_in_an_encounter():
    top = alarm().act("important_area", 4)
    assert [top.act(b).die for b in ("machine", "violence", "new_zone", "raise_the_stakes")] == [
        8,
        12,
        20,
        20,
    ]
    assert top.game.delve.minutes == 60


def test_only_a_zone_not_yet_visited_on_this_delve_steps_the_die():
    top = Tabletop(ALARM_DIE, CRYPT, enter=False).do(trips.go_to_zone(LOWER)).do(trips.enter())
    assert [top.do(trips.go_to_zone(zone)).die for zone in (UPPER, LOWER, UPPER, BARE)] == [
        8,
        8,
        8,
        12,
    ]
    assert top.do(trips.leave()).do(trips.enter()).die == 4
    assert top.do(trips.go_to_zone(UPPER)).die == 8


def test_a_rest_drops_two_steps_before_its_roll_and_no_result_undoes_it():
    top = alarm(20).do(referee.note("x")).act("rest", 8)
    assert (top.told("face")[0].sides, top.die, bool(top.encounter)) == (8, 8, True)
    assert top.game.delve.since_rest == 0
    assert not top.told("rested")
    assert alarm(8).act("rest", 1).die == 4


def test_a_rest_falls_due_after_six_hours_and_stops_nothing():
    top = alarm()
    due = [bool(top.act("important_area", 1).told("rest_due")) for _ in range(7)]
    assert due == [False] * 5 + [True, False]


def test_a_duration_marks_every_light_and_spell_but_not_what_runs_on_time():
    top = alarm().do(effects.light("Torch")).do(effects.light("Lantern"))
    top.do(effects.begin_effect("Ward", "3", "marks")).do(effects.begin_effect("Fly", "3", "hours"))
    assert top.act("important_area", 2).effects == {"Torch": 1, "Lantern": 3, "Ward": 2, "Fly": 120}
    assert "Torch" not in top.act("important_area", 2).effects


def test_a_usage_die_steps_down_on_one_or_two_until_it_is_gone():
    top = alarm().do(effects.begin_effect("Oil", "d20", "usage die"))
    left = [
        top.act("important_area", 2, face).effects.get("Oil") for face in (3, 2, 1, 1, 2, 1, 4, 2)
    ]
    assert left == [20, 12, 10, 8, 6, 4, 4, None]


def test_a_duration_can_put_out_one_light_at_random_instead():
    top = alarm(rules=house_ruled(ALARM_DIE, snuffs_a_light=True))
    top.do(effects.light("Torch")).do(effects.begin_effect("Ward", "3", "marks")).do(
        effects.light("Lantern")
    )
    assert top.act("important_area", 2, 2).effects == {"Torch": 2, "Ward": 3}


@pytest.mark.parametrize(
    ("held", "after"),
    [((), (4,)), ((4,), (6,)), ((12, 4), (20, 4)), ((20,), (20, 4)), ((20, 8, 4), (20, 10, 4))],
)
def test_treasure_steps_the_largest_die_that_is_not_a_d20(held, after):
    assert with_treasure(held, steppable(held)) == after
    assert alarm(8, treasure_dice=held).act("important_area", 7).game.treasure_dice == after


@pytest.mark.parametrize(("new_die", "after"), [(True, (6, 4)), (False, (8,))])
def test_the_players_can_choose_between_the_step_and_a_new_d4(new_die, after):
    rules = house_ruled(ALARM_DIE, players_choose_treasure=True)
    top = alarm(8, rules=rules, treasure_dice=(6,)).act("important_area", 7)
    assert top.do(treasure_dice.choose_treasure(new_die=new_die)).game.treasure_dice == after
    with pytest.raises(RuleError):
        top.do(treasure_dice.choose_treasure(new_die=True))


def trove(rows, *held):
    items = table(1, "Hoard", *(f"item {n}" for n in range(1, rows + 1)), kind="treasure")
    return Tabletop(ALARM_DIE, Dungeon(tables=(items,)), treasure_dice=held)


def finds(top):
    return [find.text for find in top.game.haul]


def test_the_face_picks_the_row_and_the_die_is_gone():
    top = trove(20, 8, 4, 4).do(treasure_dice.spend(4, 1), 3)
    assert (finds(top), top.game.treasure_dice) == (["item 3"], (8, 4))
    with pytest.raises(RuleError, match="no d20"):
        top.do(treasure_dice.spend(20, 1))


def test_rows_past_twenty_replace_an_item_once_found():
    top = trove(21, 4, 4, 4)
    for _ in range(3):
        top.do(treasure_dice.spend(4, 1), 2)
    assert finds(top) == ["item 2", "item 21", "item 21"]


def test_a_face_past_a_short_table_takes_its_last_row_and_a_struck_row_passes_down():
    top = trove(5, 20, 20).do(treasure_dice.spend(20, 1), 17).do(restocking.strike(105))
    assert finds(top.do(treasure_dice.spend(20, 1), 17)) == ["item 5", "item 4"]


def test_treasure_dice_last_from_dungeon_to_dungeon():
    top = trove(5, 12).do(trips.leave()).do(trips.go_to_dungeon("there", "There"))
    assert (top.game.dungeon, top.game.treasure_dice) == ("there", (12,))


@pytest.mark.parametrize(
    ("preset", "rooms", "outcomes"),
    [
        (presets.CLASSIC, 3, "encounter omen nothing nothing nothing nothing"),
        (presets.EVERY_ROOM, 1, "encounter omen nothing nothing nothing nothing"),
        (presets.OVERLOADED, 1, "encounter omen text text duration duration"),
        (presets.WANDERING_MONSTERS, 2, "encounter nothing nothing nothing nothing nothing"),
        (presets.CAIRN, 1, "encounter omen text duration text nothing"),
        (presets.KNAVE, 1, "encounter text duration text omen nothing"),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_the_other_presets_roll_when_they_should_and_read_as_published(preset, rooms, outcomes):
    top, seen = Tabletop(preset), []
    for face in range(1, 7):
        for _ in range(rooms - 1):
            top.act("new_room")
        seen.append(top.act("new_room", face).told("face")[0].outcome)
        if top.encounter:
            top.do(encounters.end_encounter())
    assert seen == outcomes.split()


def test_the_overloaded_die_burns_lanterns_and_torches_apart():
    top = Tabletop(presets.OVERLOADED).do(effects.light("Torch")).do(effects.light("Lantern"))
    assert top.act("search", 5).effects == {"Torch": 2, "Lantern": 3}


def test_a_torch_burns_by_the_hour_where_no_face_marks_it():
    assert Tabletop(presets.CLASSIC).do(effects.light("Torch")).act("search").effects == {
        "Torch": 50
    }


def test_a_face_can_roll_on_a_table_of_the_dungeons():
    dungeon = Dungeon(tables=(table(1, "shift", "the tide turns", kind="other"),))
    assert (
        Tabletop(presets.KNAVE, dungeon).act("search", 4, 1).told("rolled")[0].text
        == "the tide turns"
    )


@pytest.mark.parametrize(
    ("count", "spread"),
    [(1, [1, 1, 1, 1]), (2, [1, 1, 2, 2]), (3, [1, 1, 2, 3]), (4, [1, 2, 3, 4])],
)
def test_tables_spread_over_the_tiers_in_order(count, spread):
    dungeon = replace(TIERED, tables=TIERED.tables[:count])
    assert [dungeon.tier_table(tier).id for tier in (1, 2, 3, 4)] == spread


def test_a_tier_can_name_its_own_table():
    assert [replace(TIERED, tiers=(4, 0)).tier_table(tier).id for tier in (1, 2, 3)] == [4, 2, 3]


def test_a_treasure_table_keeps_its_ranges_when_it_has_reserve_rows_past_twenty():
    pairs = (Row(f"pair {n}", low=2 * n - 1, high=2 * n, id=100 + n) for n in range(1, 11))
    hoard = Table(1, "Hoard", (*pairs, Row("spare", low=21, high=21, id=121)), "treasure", "1d20")
    top = Tabletop(ALARM_DIE, Dungeon(tables=(hoard,)), treasure_dice=(20, 20))
    assert finds(top.do(treasure_dice.spend(20, 1), 12).do(treasure_dice.spend(20, 1), 11)) == [
        "pair 6",
        "spare",
    ]

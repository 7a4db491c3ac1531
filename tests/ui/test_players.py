"""The window's view, the turned tablet, the trove and the handout."""

import pytest

from delveclock.content.treasure import STANDARD_TABLES
from delveclock.formats.save import write_move
from delveclock.rules.errors import RuleError
from delveclock.rules.moves import effects, piles, referee, restocking, treasure_dice, trips
from delveclock.rules.presets import ALARM_DIE
from delveclock.ui.kit.taps import NeedsExtrasError, Tap
from delveclock.ui.screens.players import turned
from players_games import DOOR, marked_dungeon, secrets_in, sent, watching
from referee import Referee, parse
from tabletop import house_ruled

ARMOR = [row.text for row in STANDARD_TABLES[0].rows]


@pytest.fixture
def watched():
    return watching(marked_dungeon()).play(trips.enter())


def seen(watched, **attributes):
    return parse(sent(watched)).all(**attributes)


def test_the_window_shows_the_clock_and_every_die_of_an_explosion(watched):
    watched.tap("New room", 6, 3)
    (meter,), (result,) = seen(watched, role="meter"), seen(watched, role="status")
    assert (meter.label, meter["aria-valuenow"]) == ("Underclock", "11")
    assert [die.label for die in result.all(role="img")] == ["d6: 6", "d6: 3"]


def test_the_window_shows_the_alarm_die_and_what_it_brought():
    watched = watching(marked_dungeon(ALARM_DIE)).play(trips.enter())
    watched.tap("Violence")
    watched.tap("Important area", 7)
    (meter,) = seen(watched, role="meter")
    assert (meter.label, meter["aria-valuenow"]) == ("Alarm Die", "8")
    assert seen(watched, role="status")[0]["data-kind"] == "treasure"
    assert "the party gains a d4" in sent(watched)


def test_the_window_shows_light_effects_running_out_and_the_haul(watched):
    watched.play(effects.light("Torch"), effects.begin_effect("Bless", "1", "turns"))
    watched.play(piles.add_to_haul("A <b>gold</b> cup", 1200))
    text = parse(sent(watched)).text
    for words in ("1 unlit: all at −1 initiative", "Bless 10 min", "1,200", "A <b>gold</b> cup"):
        assert words in text
    watched.tap("Search", 4)
    assert "Bless ends." in sent(watched)


def test_the_same_roll_twice_lands_twice_even_with_the_number_hidden(watched):
    watched.session.library.change_settings(hide_number=True)
    watched.tap("Search", 1)
    first = sent(watched)
    watched.tap("Search", 1)
    assert sent(watched) != first


def test_the_heartbeat_is_off_at_first_then_quickens_and_stops_at_an_encounter(watched):
    assert "data-pulse" not in sent(watched)
    watched.session.library.change_settings(heartbeat=True)
    views = (parse(sent(watched.play(referee.set_clock(clock)))) for clock in (20, 10, 1))
    slow, quicker, racing = (int(view.children[0]["data-pulse"]) for view in views)
    assert slow < quicker < racing
    watched.tap("Noise", 5)
    assert "data-pulse" not in sent(watched)


def test_nothing_is_drawn_for_a_window_until_one_opens_or_after_it_closes():
    referee = Referee()
    referee.tap("Enter the dungeon")
    assert not sent(referee)
    referee.send(Tap("host.players", value="open"))
    assert sent(referee)
    referee.send(Tap("host.players", value="closed"))
    referee.tap("Search")
    assert not sent(referee)


def test_of_two_tabs_only_the_one_that_was_tapped_sends(watched):
    other = watching(store=watched.store)
    watched.tap("Search", 2)
    other.send(Tap("host.storage"))
    assert (bool(sent(watched)), sent(other), other.meter) == (True, None, 18)


def test_a_blocked_window_is_explained(watched):
    watched.send(Tap("host.players", value="blocked"))
    assert "pop-ups" in watched.message


def test_the_trove_shows_the_rows_in_reach_as_this_party_would_find_them(watched):
    watched.play(
        treasure_dice.set_treasure_dice((8, 4)), restocking.strike(STANDARD_TABLES[0].rows[1].id)
    )
    watched.tap("Trove")
    assert all(table.name in parse(sent(watched)).text for table in STANDARD_TABLES)
    assert "The closed door" in sent(watched)
    watched.fill("Treasure table", "Armor")
    with_either, with_the_d8 = (
        [li.text for li in ul.all("li")] for ul in parse(sent(watched)).all("ul")
    )
    assert with_either == [f"1–2 {ARMOR[0]}", f"3 {ARMOR[2]}", f"4 {ARMOR[3]}"]
    assert with_the_d8 == [f"{face} {ARMOR[face - 1]}" for face in range(5, 9)]
    watched.tap("Spend the d8", 6)
    assert ARMOR[5] in seen(watched, role="status")[0].text


def turn(watched, label="Turn the tablet"):
    watched.tap("Players")
    watched.tap(label)
    return watched


def faces_the_players(referee):
    page = referee.app.page()
    return "Hold to turn back" in page and 'id="tabs"' not in page and not secrets_in(page)


@pytest.mark.parametrize(
    "tap",
    [
        Tap("table.screen.draw"),
        Tap("table.log.draw"),
        Tap("table.log.step", "back"),
        Tap("kit.widgets.play_move", write_move(trips.leave())),
        Tap("chrome.restore"),
        Tap("kit.safekeeping.download_backup"),
        Tap("players.turned.turn", "trove"),
        Tap("players.turned.spend", f"20 {DOOR}"),
        Tap("players.turned.gone"),
        Tap("host.address", value="https://example.test/#damaged"),
        Tap("host.failed", value="SECRET_reason"),
        Tap("host.update_ready"),
    ],
)
def test_nothing_but_the_gesture_turns_the_tablet_back(watched, tap):
    turn(watched.play(treasure_dice.set_treasure_dice((20,)), referee.note("SECRET_note")))
    page, store = watched.app.page(), dict(watched.store)
    assert not [order for order in watched.send(tap).orders if order["do"] == "download"]
    assert (watched.app.page(), watched.store) == (page, store)
    assert faces_the_players(watched)
    assert faces_the_players(watched.reload())
    watched.send(Tap("kit.widgets.turn_back"))
    assert watched.page.all(id="tabs")


def test_a_link_waits_until_the_tablet_is_turned_back(watched):
    place = turn(watched).frame.place
    opened = Referee(watched.store, place=place, address="https://example.test/#damaged")
    assert faces_the_players(opened)
    assert {"do": "clear_fragment"} not in opened.frame.orders
    assert {"do": "clear_fragment"} in opened.send(Tap("kit.widgets.turn_back")).orders


@pytest.mark.parametrize(
    "fault", [RuleError("SECRET_why"), KeyError("SECRET_why"), NeedsExtrasError()]
)
def test_a_turned_tablet_that_cannot_be_drawn_offers_only_the_gesture(watched, monkeypatch, fault):
    def fail(scene):
        raise fault

    turn(watched)
    monkeypatch.setattr(turned, "players_view", fail)
    watched.app.handle(Tap("host.failed"))
    assert faces_the_players(watched)
    assert [button.label for button in watched.page.all("button")] == ["Hold to turn back"]


@pytest.mark.parametrize("own_dice", [False, True])
def test_at_a_trove_the_players_choose_and_spend_for_themselves(watched, own_dice):
    watched.session.library.change_settings(own_dice=own_dice)
    turn(watched.play(treasure_dice.set_treasure_dice((8, 4))), "Turn it at a trove")
    for label in ("Armor", "d4"):
        watched.press(next(b for b in watched.page.all("button") if b.text == label))
    assert "Armor" in parse(sent(watched)).all("h2")[0].text
    watched.tap("Spend the d4", 3)
    if own_dice:
        watched.tap("3")
    assert ARMOR[2] in watched.page.all(role="status")[0].text
    assert watched.session.game.treasure_dice == (8,)
    watched.tap("Back to the trove")
    watched.tap("The closed door")
    assert faces_the_players(watched)


def test_the_players_make_their_own_treasure_choice():
    watched = watching(marked_dungeon(house_ruled(ALARM_DIE, players_choose_treasure=True)))
    watched.play(trips.enter(), treasure_dice.set_treasure_dice((6,)), referee.set_die(8))
    watched.tap("Important area", 7)
    turn(watched).tap("Take a new d4")
    assert watched.session.game.treasure_dice == (6, 4)


def test_the_handout_has_the_rules_and_every_open_row(watched):
    watched.tap("Players")
    watched.tap("Handout")
    text = watched.page.text
    assert "The clock starts at 20." in text
    assert all(row.text in text for table in STANDARD_TABLES for row in table.rows)
    assert {"do": "print"} in watched.tap("Print").orders

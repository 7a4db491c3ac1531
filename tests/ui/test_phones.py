"""What the players' phones are sent, and what they may choose. The line itself is in browser/."""

import json
from dataclasses import replace
from random import Random

import pytest

from delveclock.formats.documents import Settings
from delveclock.formats.servers import relay_address, turn_address
from delveclock.rules.errors import DelveclockError
from delveclock.rules.hazards import HAVEN
from delveclock.rules.moves import encounters, exploring, referee, treasure_dice, trips
from delveclock.rules.presets import ALARM_DIE, ALARM_POOL, TENSION_POOL, UNDERCLOCK
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from delveclock.views.servers import who_is_contacted
from mapped import SOURCES
from players_games import (
    keyed_vault,
    marked_dungeon,
    open_move,
    room_move,
    secret_move,
    secrets_in,
    watching,
)
from referee import Referee, parse
from sitebuild.environment import WEB

ALLOWED = json.loads((WEB / "js/phones/allowed.json").read_text("utf-8"))


def followed(host=None, names=("Sam",)):
    host = host or Referee()
    news = {"game": host.session.game_id, "address": "https://a.test/#k", "following": names}
    host.send(Tap("host.phones", value=json.dumps(news)))
    return host


def parts(host):
    (order,) = (each for each in host.frame.orders if each["do"] == "show_phones")
    return {name: html for name, html in order.items() if name != "do"}


def offered(host):
    buttons = parse(parts(host)["choices"]).all("button")
    return {each.label: each["data-choice"] for each in reversed(buttons)}


def choose(host, token, game=None):
    sent = {"game": game or host.session.game_id, "choice": token, "name": "Sam"}
    host.send(Tap("host.choice", value=json.dumps(sent)))


def risks(host):
    return [each.label for each in parse(parts(host)["risks"]).all("li")]


def at_a_trove(*dice):
    return followed().play(treasure_dice.set_treasure_dice(dice)).go(places.TROVE)


@pytest.mark.parametrize(
    "procedure", [UNDERCLOCK, ALARM_DIE, ALARM_POOL], ids=lambda each: each.name
)
def test_a_secret_tap_changes_nothing_on_the_phones(procedure):
    host, chance, known = followed(watching(marked_dungeon(procedure))), Random(2), set()
    for _ in range(120):
        before, secret = parts(host), chance.random() < 0.4
        host.play(secret_move(chance) if secret else open_move(chance, host.session.scene))
        known |= secrets_in(" ".join(find.text for find in host.session.game.haul))
        told = secrets_in("".join(parts(host).values()))
        assert {each for each in told - known if "creature" not in each} == set()
        assert parts(host) == before or not secret


@pytest.mark.parametrize("source", SOURCES)
def test_all_that_is_drawn_for_a_phone_gets_past_its_filter(source):
    host, chance = followed(watching(keyed_vault(source))), Random(1)
    host.play(treasure_dice.set_treasure_dice((8, 20)))
    drawn = set(parts(host.go(places.TROVE)).values())
    host.tap("Close")
    for _ in range(60):
        drawn |= set(parts(host.play(room_move(chance, host.session.scene))).values())
    assert not {each for each in secrets_in("".join(drawn)) if "key" in each or "text" in each}
    elements = parse("".join(drawn)).all()
    names = {name for each in elements for name in each.attributes if name[:5] not in "data-aria-"}
    assert {each.name for each in elements} <= set(ALLOWED["tags"].split())
    assert names <= set(ALLOWED["attributes"].split())


def test_the_risks_are_those_of_the_clock_and_are_hidden_with_it():
    host = followed().play(trips.enter(), referee.set_clock(2))
    assert risks(host)[0] == "67% Pressing on"  # a 3 or more takes it below 0
    assert risks(host)[1].startswith("0% to ")
    assert risks(host.play(encounters.call_encounter())) == []
    host.play(encounters.end_encounter()).go(places.PLAYERS).fill("Hide the number", True)
    assert risks(host) == []


def test_going_home_is_the_chance_on_the_referees_way_out():
    host = followed(Referee(first_visit=True)).play(trips.enter())
    for key in (4, 6, 14, 19):
        host.tap(f"Go to {key}")
        host.play(referee.set_clock(20))
    host.play(referee.set_clock(1))
    chance = risks(host)[2].removesuffix(" Going home")
    assert chance != "0%"
    assert f"{chance} risk" in host.find("Way out", "button").label


def test_a_die_is_spent_once_however_many_tap_and_can_be_undone():
    host = at_a_trove(8, 8)
    token = offered(host)["Spend the d8"]
    choose(host, token)
    assert host.message == "Sam chose: Spend the d8."
    choose(host.go(places.TROVE), token)
    assert (host.session.game.treasure_dice, len(host.session.game.haul)) == ((8,), 1)
    host.tap("Close")
    host.tap("Undo")
    assert host.session.game.treasure_dice == (8, 8)


def test_nothing_is_spent_away_from_a_trove_or_for_another_game():
    host = at_a_trove(8)
    token = offered(host)["Spend the d8"]
    choose(host, token, game="another")
    host.tap("Close")
    assert offered(host) == {}
    for sent in (token, "", places.SPEND):
        choose(host, sent)
    assert host.session.game.treasure_dice == (8,)


def test_a_turned_tablet_stays_turned_when_a_phone_spends():
    host = at_a_trove(8).go(places.TURN, "trove")
    choose(host, offered(host)["Spend the d8"])
    assert host.session.turned
    assert len(host.session.game.haul) == 1


def test_with_real_dice_a_phones_spending_asks_for_the_face():
    host = at_a_trove(8)
    host.session.library.change_settings(own_dice=True)
    choose(host, offered(host)["Spend the d8"])
    assert (host.session.keypad.sides, offered(host)) == (8, {})


def handing(**settings):
    host = followed().play(trips.enter())
    host.session.library.change_settings(players_roll=True, **settings)
    return host.play(exploring.act("search"))


@pytest.mark.parametrize("settings", [{}, {"own_dice": True, "every_die": True}])
def test_a_die_that_is_handed_over_waits_for_one_phone(settings):
    host = handing(**settings)
    before, token = host.session.save.log_length, offered(host)["Roll the d6"]
    assert host.meter == 20
    choose(host, token)
    choose(host, token)
    assert host.meter < 20
    assert host.session.save.log_length == before + 1
    host.tap("Undo")
    assert host.meter == 20


def test_one_tap_on_a_phone_rolls_a_whole_pool():
    host = followed().play(trips.change_procedure(TENSION_POOL), trips.enter(), referee.set_die(4))
    host.session.library.change_settings(players_roll=True)
    choose(host, offered(host.play(exploring.act("noise")))["Roll the pool"])
    assert "on 4d6" in host.result.text


def test_a_die_that_is_not_the_pools_is_called_by_its_sides():
    host = followed().play(trips.change_procedure(replace(TENSION_POOL, haven=HAVEN)))
    host.play(trips.enter(), trips.leave()).session.library.change_settings(players_roll=True)
    assert [*offered(host.play(trips.roll_haven()))] == ["Roll the d6"]


def test_the_referee_can_roll_or_cancel_a_die_that_was_handed_over():
    rolled, cancelled = handing().reload(), handing(hide_number=True)
    rolled.tap("Roll it for me")
    token = offered(cancelled)["Roll"]
    cancelled.tap("Cancel")
    choose(cancelled, token)
    assert rolled.meter < cancelled.meter == 20


def test_with_nobody_following_the_die_is_not_handed_over():
    host = followed(names=()).play(trips.enter())
    host.session.library.change_settings(players_roll=True)
    assert host.play(exploring.act("search")).meter < 20


def test_another_game_is_not_shown_on_this_ones_phones():
    host = followed()
    host.session.library.start_game(host.session.game.dungeon)
    assert not [each for each in host.play(trips.enter()).frame.orders if "phones" in each["do"]]


def test_inviting_names_who_is_contacted_and_carries_the_groups_servers():
    host = Referee().go(places.PLAYERS)
    assert "public Nostr relays, and Google's and Cloudflare's" in host.page.text
    host.go(places.SETTINGS).fill("Nostr relay", "Relay.Example.org")
    host.fill("TURN or STUN server", "turn.example.org:3478")
    host.tap("Save the servers")
    assert "needs its user name" in host.message
    host.fill("TURN user name", "us")
    host.fill("TURN password", "p&w")
    host.tap("Save the servers")
    told = host.go(places.PLAYERS).page.text
    assert "relay at relay.example.org, and your server at turn.example.org:" in told
    (order,) = host.tap("Invite").orders
    given = [order[name] for name in ("relay", "turn", "user", "password")]
    assert given == ["wss://relay.example.org", "turn:turn.example.org:3478", "us", "p&w"]


@pytest.mark.parametrize(
    ("read", "typed", "address"),
    [
        (relay_address, " HTTPS://r.example/Path ", "wss://r.example/Path"),
        (relay_address, "ws://localhost:7777", "ws://localhost:7777"),
        (relay_address, "ws://r.example", None),
        (relay_address, "javascript:alert(1)", None),
        (relay_address, "r" * 300, None),
        (turn_address, "TURNS://t.example:443?transport=TCP", "turns:t.example:443?transport=tcp"),
        (turn_address, "stun:t.example", "stun:t.example"),
        (turn_address, "t.example:99999", None),
        (turn_address, "https://t.example", None),
    ],
)
def test_a_servers_address_is_read_as_people_type_it(read, typed, address):
    if address:
        assert read(typed) == address
    else:
        with pytest.raises(DelveclockError):
            read(typed)


def test_the_result_is_copied_as_the_players_know_it():
    host = watching(marked_dungeon()).play(trips.enter())
    host.tap("Search", 4)
    copied = host.go("table.calls.more").find("Copy the result", "button")["data-copy"]
    assert copied == "Search: 4 on a d6\nAll quiet\nUnderclock: 16. 12 min in"
    host.play(encounters.call_encounter())
    copied = host.find("Copy the result", "button")["data-copy"]
    assert "Something has found you" in copied
    assert not secrets_in(copied)


@pytest.mark.parametrize(
    ("turn", "host"), [("turn:t.example?transport=tcp", "t.example"), ("stun:[fd00::1]", "fd00::1")]
)
def test_the_groups_server_is_named_by_its_host_alone(turn, host):
    assert f"your server at {host}: they" in who_is_contacted(Settings(turn=turn))

"""The players' phones, over a real relay and real WebRTC, in a network of the tests' own."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import button, clock, eventually, first_visit, reload, saved, tap
from browser.namespace import RELAY, URL
from browser.phones import CATCH_UP_MS, Group, notice, wait_state, with_own_relay
from browser.problems import Problems
from delveclock.rules.moves import treasure_dice, trips
from players_games import keyed_vault, secrets_in, watching
from referee import Referee

UNREACHABLE = "WebSocket connection", "Failed to load resource"

# A peer who has the invitation and runs no code of ours. It keeps what it hears.
INTRUDE = """async fragment => {
    const hex = all => [...new Uint8Array(all)].map(n => n.toString(16).padStart(2, 0)).join("");
    const how = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
    const keys = await crypto.subtle.generateKey(how, true, ["sign"]);
    const seal = await crypto.subtle.exportKey("raw", keys.publicKey);
    const key = hex(await crypto.subtle.digest("SHA-256", seal)).slice(0, 32);
    const sign = text => crypto.subtle.sign(how, keys.privateKey, new TextEncoder().encode(text));
    window.signed = async (told, text = JSON.stringify(told)) =>
        [hex(seal), hex(await sign(text)), text].join(" ");
    Object.assign(window, { heard: [], peers: [], answer() {} });
    window.line = openLine({ key, ...Object.fromEntries(new URLSearchParams(fragment)) }, 9e6, {
        onJoin: peer => peers.push(peer),
        onMessage: (text, peer) => (heard.push(text), answer(text, peer)),
    });
    return key;
}"""
TELL = """parts => void (window.answer = async (text, peer) => {
    const { nonce, has } = JSON.parse(text);
    line.send(await signed({ nonce, from: has, to: "forged", parts }), peer);
})"""
NASTY = (
    '<p id="name">Still here</p><script>window.ran = 1</script>'
    '<img src="http://127.0.0.1:9/a" onerror="window.ran = 1"><a href="javascript:ran=1">Tap</a>'
    '<meta http-equiv="refresh" content="0; url=index.html"><iframe src="index.html"></iframe>'
    '<form action="index.html"><input name="password"></form><style>* { display: none }</style>'
    '<svg onload="window.ran = 1"><use href="http://127.0.0.1:9/b#c"/><image href="icon.svg"/>'
    '<rect fill="url(http://127.0.0.1:9/d#e)"/></svg><b style="top: 0" onclick="ran=1">b</b>'
)


@pytest.fixture
def problems():
    found = Problems(URL)
    yield found
    assert not found.unexpected()


@pytest.fixture
def gather(namespace, problems):
    groups = []

    def gather(referee=None):
        groups.append(Group(namespace.browser, with_own_relay(referee), problems.watch))
        return groups[-1]

    yield gather
    for group in groups:
        group.close()


def delving():
    return Referee(first_visit=True).play(trips.enter())


def in_step(group, *phones):
    now = clock(group.referee).get_attribute("aria-valuenow")
    for phone in phones:
        expect(clock(phone)).to_have_attribute("aria-valuenow", now, timeout=CATCH_UP_MS)
        wait_state(phone, "live")


def set_clock(group, value):
    tap(group.referee, "Table", "More", "Set by hand")
    field = group.referee.get_by_role("dialog").locator("[name=clock]")
    field.fill(str(value))
    field.press("Enter")
    expect(clock(group.referee)).to_have_attribute("aria-valuenow", str(value))


def intruder(group, fragment):
    page = group.device()
    page.goto(URL + "line.html")
    return page, page.evaluate(INTRUDE, fragment)


def test_six_phones_follow_a_whole_delve_and_are_sent_no_secret(gather):
    start = watching(keyed_vault("plan")).play(treasure_dice.set_treasure_dice((8,)))
    group, sockets = gather(start), []
    referee = group.referee
    referee.on("websocket", lambda socket: sockets.append(socket.url))
    tap(referee, "Players")
    expect(referee.get_by_text("Inviting contacts your relay at 127.0.0.1")).to_be_visible()
    assert (sockets, len(referee.frames)) == ([], 1)
    group.invite()
    phones = first, second, *_ = group.join(6)
    assert {url.rstrip("/") for url in sockets} == {RELAY}
    first.get_by_label("Your name").fill("<b>Sam")
    first.keyboard.press("Enter")
    expect(referee.locator("#following")).to_contain_text(re.compile("6 phones following<b>Sam"))
    check_access(referee)
    tap(referee, "Close", "Table", "Enter the dungeon")
    for _ in range(6):
        referee.locator("#room .go:enabled", has_text="Go to").first.tap()
        if button(referee, "Encounter over").count():
            tap(referee, "Encounter over")
        in_step(group, *phones)
    tap(referee, "More", "Call encounter")
    for phone in phones:
        expect(phone.get_by_role("status", name="Result")).to_contain_text("has found you")
        assert not secrets_in(phone.content())
    tap(referee, "Encounter over")
    expect(first.get_by_text("Going home")).to_be_visible()
    expect(first.get_by_role("img", name="Map of")).to_be_visible()

    tap(referee, "Treasure", "Trove")
    second.get_by_text("Curios").tap()
    check_access(second)
    button(second, "Spend the d8").tap()
    expect(first.get_by_role("heading", name="1 find")).to_be_visible()
    tap(referee, "Undo")
    expect(first.get_by_role("heading", name="No haul yet")).to_be_visible()

    tap(referee, "More")
    referee.get_by_label("Hand the die to the players").check()
    tap(referee, "Close", "Search")
    expect(referee.get_by_role("dialog")).to_contain_text("The players have the die")
    tap(phones[-1], "Roll the d")
    expect(first.get_by_role("status", name="Result")).to_contain_text("Search")
    in_step(group, *phones)
    tap(referee, "More", "Leave the dungeon")
    for phone in phones:
        expect(phone.get_by_text("On the surface")).to_be_visible()
        assert not secrets_in(phone.content())
    fetched = first.evaluate(
        """() => [window, frames[0]].flatMap(each => each.performance.getEntries())
            .filter(each => each.entryType === "navigation" || each.initiatorType !== "iframe")
            .reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)"""
    )
    assert 50_000 < fetched <= 150_000


def test_late_joiners_reloads_and_a_second_tab_catch_up(gather):
    group = gather(delving())
    group.invite()
    (early,) = group.join(1)
    tap(group.referee, "Close")
    set_clock(group, 11)
    (late,) = group.join(1)
    in_step(group, early, late)
    early.reload()
    reload(group.referee)
    set_clock(group, 9)
    in_step(group, early, late)
    first, group.referee = group.referee, first_visit(group.referee.context.new_page(), URL)
    set_clock(group, 7)
    in_step(group, early, late)
    group.referee.close()
    group.referee = first
    set_clock(group, 5)
    in_step(group, early, late)


def test_a_locked_phone_and_a_dropped_network_go_stale_and_catch_up(gather, namespace, problems):
    problems.expect(*UNREACHABLE, "Trystero")
    group = gather(delving())
    group.invite()
    locked, other = group.join(2)
    sleep = locked.context.new_cdp_session(locked)
    sleep.send("Debugger.enable")
    sleep.send("Debugger.pause")
    expect(group.referee.locator("#following")).to_contain_text("1 phone following")
    tap(group.referee, "Close")
    set_clock(group, 12)
    sleep.send("Debugger.disable")
    in_step(group, locked, other)
    namespace.set_connected(False)
    try:
        set_clock(group, 4)  # the referee plays on
        expect(notice(other)).to_contain_text("Out of date since")
        expect(clock(other)).to_have_attribute("aria-valuenow", "12")
        check_access(other)
    finally:
        namespace.set_connected(True)
    in_step(group, locked, other)
    expect(notice(other)).to_be_hidden()


def test_an_invitation_is_stopped_opened_again_and_replaced(gather):
    group = gather(delving())
    referee, old = group.referee, group.invite()
    (phone,) = group.join(1)
    tap(referee, "Stop")
    expect(notice(phone).get_by_text("has stopped sharing")).to_be_visible()
    eventually(referee, lambda: len(referee.frames) == 1)
    assert len(reload(referee).frames) == 1
    assert group.invite() == old
    wait_state(phone, "live")
    tap(referee, "Replace it", "Replace it")
    expect(notice(phone).get_by_text("has replaced this invitation")).to_be_visible()
    assert group.read_invitation() != old
    tap(referee, "Close")
    set_clock(group, 6)
    (new,) = group.join(1)
    in_step(group, new)
    expect(clock(phone)).to_have_attribute("aria-valuenow", "20")
    tap(referee, "Dungeons", "New game")
    expect(notice(new).get_by_text("has closed this game")).to_be_visible()
    assert old[-32:] not in json.dumps(saved(referee))


def test_a_phone_that_cannot_connect_says_what_to_try(gather, problems):
    problems.expect(*UNREACHABLE)
    group, key = gather(), "0" * 32
    cases = {
        f"relay={RELAY}&key={key}": "that the referee has this game open",
        f"relay=ws://127.0.0.1:9/&key={key}": "No relay answers",
        f"relay={RELAY}&key={key[:-1]}": "This invitation is cut short",
        f"relay=javascript:1&key={key}": "This invitation is cut short",
    }
    phones = [group.phone(f"{URL}phone.html#{fragment}") for fragment in cases]
    for phone, advice in zip(phones, cases.values(), strict=True):
        expect(notice(phone).get_by_text(advice)).to_be_visible(timeout=CATCH_UP_MS)
    check_access(phones[0])


def test_the_referee_is_told_of_a_turn_server_that_does_not_answer(gather):
    start = delving()
    start.session.library.change_settings(turn="turn:127.0.0.1:9", turn_user="a", turn_password="b")
    group = gather(start)
    group.invite()
    expect(group.referee.locator("#following")).to_contain_text(
        "Your TURN server does not answer", timeout=CATCH_UP_MS
    )
    in_step(group, *group.join(1))  # it shares the referee's network


def test_a_follower_that_sends_nonsense_changes_nothing(gather):
    group = gather(delving().play(treasure_dice.set_treasure_dice((8,))))
    fragment = group.invite().partition("#")[2]
    (phone,) = group.join(1)
    before = saved(group.referee)
    asking = {"nonce": "n", "has": "h", "name": "Eve"}
    taps = ("table.log.step", '["leave",{}]', "0", "__proto__")
    for nonsense in (
        [json.dumps(asking | {"choice": each}) for each in taps],
        ["{", "null", "[" * 1000, json.dumps(asking | {"name": {"length": 1}})],
        ["x" * 3_000_000, *[json.dumps(asking)] * 200],
    ):
        page, _ = intruder(group, fragment)
        eventually(page, lambda page=page: page.evaluate("peers.length") >= 2)
        page.evaluate("all => all.forEach(text => line.send(text))", nonsense)
        page.wait_for_timeout(500)
        page.close()

    # It plays back a view that the referee really signed, and then signs one of its own.
    page, _ = intruder(group, fragment)
    eventually(page, lambda: page.evaluate("peers.length") >= 2)
    page.evaluate("text => line.send(text)", json.dumps(asking))
    eventually(page, lambda: page.evaluate("heard.some(text => text.includes('parts'))"))
    assert saved(group.referee) == before
    tap(group.referee, "Close")
    set_clock(group, 8)
    in_step(group, phone)
    page.evaluate(
        """async () => {
            const told = heard.filter(text => text.includes("parts"));
            const { to } = JSON.parse(told.at(-1).slice(260));
            await line.send(told[0]);
            await line.send(await signed({ from: to, to: "x", parts: { map: "Forged" } }));
        }"""
    )
    page.wait_for_timeout(1000)
    assert clock(phone).get_attribute("aria-valuenow") == "8"
    assert "Forged" not in phone.content()
    set_clock(group, 5)
    in_step(group, phone)


@pytest.mark.parametrize("policy", ["enforced", "bypassed"])
def test_a_strangers_invitation_cannot_run_script_or_load_anything(gather, problems, policy):
    problems.expect("Content Security Policy")  # Chromium says so of what it merely parses
    group, asked = gather(), []
    stranger, key = intruder(group, f"relay={RELAY}")
    stranger.evaluate(TELL, {"stage": NASTY, "map": "<b>" * 100_000, "constructor": "x"})
    phone = group.device(bypass_csp=policy == "bypassed")
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto(f"{URL}phone.html#relay={RELAY}&key={key}")
    expect(phone.get_by_text("Still here")).to_be_visible(timeout=CATCH_UP_MS)
    expect(phone.get_by_text("too large to show")).to_be_visible()
    left = phone.locator("[data-part=stage]").inner_html()
    assert set(re.findall(r"<(\w+)", left)) == {"p", "svg", "use", "rect", "b"}
    assert not re.search("http|style|ran|href", left)
    assert phone.evaluate("window.ran") is None
    assert all(re.search(r"(phone|line)\.html|\.woff2$|icon\.svg$", url) for url in asked)

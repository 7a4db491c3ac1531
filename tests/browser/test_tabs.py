"""Two tabs on one save."""

import re

import pytest
from playwright.sync_api import expect

from browser.driving import (
    button,
    clock,
    eventually,
    log_length,
    reload,
    saved,
    set_hidden,
    tap,
    visit,
)

# Clicks on the shared clock's beat, so that the tabs really do act in the same moments.
KEEP_LIGHTING = """([start, times]) => {
    const light = () => document.querySelector("[data-key=l]").click();
    const beat = n => new Promise(go => setTimeout(go, start + n * 40 - Date.now())).then(light);
    window.lit = Promise.all(Array.from({ length: times }, (_, n) => beat(n)));
}"""


def test_two_tabs_follow_each_other_and_share_one_undo_history(table, open_tab):
    other = open_tab()
    tap(table, "Enter the dungeon")
    tap(other, "New room")
    expect(button(table, "Undo")).to_have_accessible_description(re.compile("New room"))
    expect(clock(table)).to_have_attribute(
        "aria-valuenow", clock(other).get_attribute("aria-valuenow")
    )
    tap(table, "Undo")
    expect(clock(other)).to_have_attribute("aria-valuenow", "20")


@pytest.mark.parametrize("address", ["url", "insecure_url"])
def test_tabs_that_act_at_once_lose_no_tap(context, site, address):
    tabs = [visit(context.new_page(), getattr(site, address)) for _ in range(3)]
    table, times = tabs[0], 16
    before = log_length(table)
    start = table.evaluate("Date.now()") + 500
    for tab in tabs:
        tab.evaluate(KEEP_LIGHTING, [start, times])
    for tab in tabs:
        tab.evaluate("lit")
    eventually(table, lambda: log_length(table) == before + times * len(tabs))
    eventually(table, lambda: all(saved(tab) == saved(table) for tab in tabs))


@pytest.mark.parametrize("address", ["url", "insecure_url"])
def test_a_lone_tab_answers_inside_the_click(page, site, address):
    table = visit(page, getattr(site, address))
    tap(table, "Enter the dungeon")
    answer = button(table, "New room").evaluate(
        "button => (button.click(), document.querySelector('[role=meter]').ariaValueNow)"
    )
    assert answer != "20"


def test_a_hidden_tab_lets_go_of_the_write_lock_before_it_can_be_suspended(table):
    def holds_lock():
        return "delveclock:pen" in str(table.evaluate("navigator.locks.query()")["held"])

    assert holds_lock()
    set_hidden(table, True)
    eventually(table, lambda: not holds_lock())


def test_a_reload_asks_first_while_a_tap_waits_its_turn(table, open_tab):
    other, asked = open_tab(), []
    tap(other, "Enter the dungeon")
    expect(button(table, "New room")).to_be_visible()
    before = log_length(table)
    table.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    button(table, "New room").evaluate("button => (button.click(), location.reload())")
    eventually(table, lambda: log_length(table) > before)
    reload(table)
    assert asked == ["beforeunload"]


def test_play_goes_on_when_the_tab_with_the_write_lock_closes(table, open_tab):
    other = open_tab()
    tap(other, "Enter the dungeon")
    expect(button(other, "New room")).to_be_visible()
    other.close()
    tap(table, "New room")
    expect(clock(table)).not_to_have_attribute("aria-valuenow", "20")


def start_a_second_game(table, open_tab):
    tap(table, "Enter the dungeon")
    other = open_tab()
    tap(other, "Dungeons", "New game")
    expect(button(other, "Enter the dungeon")).to_be_visible()
    return other


def test_each_tab_keeps_its_game_and_a_new_tab_opens_the_one_last_played(table, open_tab):
    other = start_a_second_game(table, open_tab)
    eventually(table, lambda: saved(table) == saved(other))
    expect(button(reload(table), "New room")).to_be_visible()
    expect(button(open_tab(), "Enter the dungeon")).to_be_visible()
    tap(table, "Light a torch")
    expect(table.locator("#strip")).to_contain_text("Torch lit")
    eventually(table, lambda: saved(table) == saved(other))
    expect(button(reload(other), "Enter the dungeon")).to_be_visible()
    expect(button(open_tab(), "Light")).to_contain_text("Torch lit")


def test_the_stored_screen_is_never_of_another_game(table, open_tab, site, context):
    other = start_a_second_game(table, open_tab)
    context.add_init_script("""addEventListener("DOMContentLoaded", () => {
        window.firstShown = document.getElementById("app")?.textContent })""")
    table.goto(site.url + "blank")
    other.goto(site.url + "blank")  # so the stored screen is this one's
    stored = "localStorage['delveclock:shell:screen']"
    eventually(table, lambda: "Enter the dungeon" in table.evaluate(stored))
    assert "Enter the dungeon" not in visit(table, site.url).evaluate("firstShown")
    table.goto(site.url + "blank")
    eventually(other, lambda: "New room" in other.evaluate(stored))
    assert "New room" not in open_tab().evaluate("firstShown")


def test_the_players_window_shows_the_game_of_the_tab_that_opened_it(table, open_tab):
    other = start_a_second_game(table, open_tab)
    with table.expect_popup() as opening:
        tap(table, "Open the players' window")
    window = opening.value
    expect(window.get_by_role("status", name="Result")).to_contain_text("enters")
    window.evaluate("""() => {
        window.views = [];
        new MutationObserver(() => views.push(document.body.textContent))
            .observe(view, { subtree: true, childList: true, characterData: true });
    }""")
    tap(other, "Sleep a night")
    eventually(table, lambda: saved(table) == saved(other))
    tap(table, "Light a torch")
    eventually(window, lambda: "Torch" in window.evaluate("views.join()"))
    assert not [view for view in window.evaluate("views") if not re.search("enters|Torch", view)]
    tap(other, "Sleep a night")
    expect(window.reload() and window.get_by_role("status", name="Result")).to_contain_text("Torch")
    tap(reload(table), "Dungeons", "New game")
    expect(window.get_by_role("status", name="Result")).to_contain_text("The dungeon waits")

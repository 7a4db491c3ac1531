"""Two tabs on one save."""

import re

from playwright.sync_api import expect

from browser.driving import button, clock, eventually, log_length, saved, set_hidden, tap

# Clicks on the shared clock's beat, so that the tabs really do act in the same moments.
KEEP_SLEEPING = """([start, times]) => {
    const sleep = () => [...document.querySelectorAll("button")]
        .find(button => button.textContent.startsWith("Sleep a night")).click();
    const beat = n => new Promise(go => setTimeout(go, start + n * 40 - Date.now())).then(sleep);
    window.slept = Promise.all(Array.from({ length: times }, (_, n) => beat(n)));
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


def test_tabs_that_act_at_once_lose_no_tap(table, open_tab):
    tabs, times = [table, open_tab(), open_tab()], 40
    before = log_length(table)
    start = table.evaluate("Date.now()") + 500
    for tab in tabs:
        tab.evaluate(KEEP_SLEEPING, [start, times])
    for tab in tabs:
        tab.evaluate("slept")
    eventually(table, lambda: log_length(table) == before + times * len(tabs))
    eventually(table, lambda: all(saved(tab) == saved(table) for tab in tabs))


def test_a_lone_tab_answers_inside_the_click(table):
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


def test_play_goes_on_when_the_tab_with_the_write_lock_closes(table, open_tab):
    other = open_tab()
    tap(other, "Enter the dungeon")
    expect(button(other, "New room")).to_be_visible()
    other.close()
    tap(table, "New room")
    expect(clock(table)).not_to_have_attribute("aria-valuenow", "20")

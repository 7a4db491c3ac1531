"""Taps and types at random on the real page. DELVECLOCK_ENDURANCE=50 runs 50 times as many."""

from random import Random

import pytest

from browser.driving import reload, saved
from tapping import EFFORT, TYPED

# The players' window and the turned tablet have tests of their own, and would trap the tapper.
USE_A_CONTROL = """async ([pick, choice, text]) => {
    const within = document.querySelector("dialog[open]") ?? document.getElementById("app");
    const kinds = "button, select, textarea, input:not([type=file])";
    const controls = [...within.querySelectorAll(kinds)]
        .filter(each => !each.disabled && each.checkVisibility() && !each.matches("[data-share]"))
        .filter(each => !/players' window|^Turn/.test(each.textContent + each.title));
    const control = controls[Math.floor(pick * controls.length)];
    if (control.matches("button, [type=checkbox], [type=radio]")) control.click();
    else {
        if (control.options) control.selectedIndex = Math.floor(choice * control.options.length);
        else control.value = text;
        for (const type of ["input", "change"])
            control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    while (document.querySelector("[data-pending]"))
        await new Promise(done => setTimeout(done, 10));
    return document.body.innerText;
}"""


@pytest.mark.parametrize("seed", range(EFFORT))
def test_random_taps_bring_no_error_and_lose_nothing(table, seed):
    chance = Random(seed)
    table.evaluate("window.print = () => {}")
    for step in range(1, 451):
        shown = table.evaluate(
            USE_A_CONTROL, [chance.random(), chance.random(), chance.choice(TYPED)]
        )
        for trouble in ("hit a bug", "went wrong", "could not start", "cannot be opened, and"):
            assert trouble not in shown
        if step % 150 == 0:
            before = saved(table)
            assert saved(reload(table)) == before

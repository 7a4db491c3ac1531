"""The screen stays on during a delve."""

from browser.driving import eventually, set_hidden, tap, visit

# A headless browser refuses the real thing.
WAKE_LOCKS = """window.held = new Set();
navigator.wakeLock.request = async () => {
    const lock = new EventTarget();
    lock.release = () => held.delete(lock) && lock.dispatchEvent(new Event("release"));
    held.add(lock);
    return lock;
};
document.addEventListener("visibilitychange", () => held.forEach(lock => lock.release()));"""


def test_the_screen_stays_awake_for_a_delve_even_after_being_hidden(page, site):
    def expect_locks(count):
        eventually(page, lambda: page.evaluate("held.size") == count)

    page.add_init_script(WAKE_LOCKS)
    visit(page, site.url)
    expect_locks(0)
    tap(page, "Enter the dungeon", "Known room")
    expect_locks(1)
    set_hidden(page, True)
    expect_locks(0)
    set_hidden(page, False)
    expect_locks(1)
    tap(page, "Leave the dungeon")
    expect_locks(0)

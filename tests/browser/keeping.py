"""Steps for the tests of keeping saves safe."""

from pathlib import Path

from browser.driving import tap

FILL_STORAGE = """() => {
    for (const key of Object.keys(localStorage))
        if (key.includes("shell:screen")) localStorage.removeItem(key);
    let filler = "";
    for (let size = 2 ** 22; size >= 1; size /= 2) {
        const more = filler + "x".repeat(size);
        try { localStorage.setItem("another-site", more); filler = more; } catch {}
    }
}"""


def download(page, name, within=None):
    with page.expect_download() as started:
        tap(within or page, name)
    return Path(started.value.path())


def write_note(page, text):
    tap(page, "Note")
    page.get_by_label("Note", exact=True).fill(text)
    tap(page, "Add to the log")


def log(page):
    """What the log says. It is folded away again."""
    tap(page, "Log")
    said = page.get_by_role("dialog", name="The log").inner_text()
    tap(page, "Close")
    return said

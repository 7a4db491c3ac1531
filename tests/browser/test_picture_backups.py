"""Pictures leave in every kind of backup, and come back from one."""

import base64
import json

import pytest
from playwright.sync_api import expect

from browser.apple import home_screen_app, safari
from browser.driving import eventually, first_visit, reload, tap
from browser.keeping import download
from browser.picturing import (
    RED,
    add_picture,
    database,
    file,
    image,
    look,
    open_picture_page,
)
from delveclock.formats.backup import MOST_BACKUP_BYTES

WATCH_PACKING = """const read = FileReader.prototype.readAsDataURL;
    FileReader.prototype.readAsDataURL = function (blob) {
        this.addEventListener("loadend", () => { window.packed = true; });
        read.call(this, blob);
    };"""


@pytest.fixture
def backup(page, site):
    add_picture(open_picture_page(page, site.url))
    tap(page, "Settings")
    return download(page, "Download a backup").read_bytes()


@pytest.fixture
def other(new_context, site):
    """Another device, on its Settings."""
    tap(device := first_visit(new_context().new_page(), site.url), "Settings")
    return device


@pytest.fixture
def app(new_context, site):
    page = home_screen_app(new_context)
    page.add_init_script(WATCH_PACKING)
    add_picture(open_picture_page(page, site.url))
    return page


def restore(page, data, said):
    page.get_by_label("Restore from a backup").set_input_files(file(data, "backup.json"))
    expect(page.locator("#toast")).to_contain_text(said, timeout=60_000)


def expect_the_picture(page):
    tap(page, "Table")
    expect(image(page)).to_be_visible()
    assert look(page, (0.02, 0.02)) == [(800, 500), RED]


def sent(page):
    eventually(page, lambda: page.evaluate("sheet.files.length"))
    return page.evaluate("sheet.files.pop().text")


def test_a_backup_carries_a_picture_and_mends_one_that_is_spoilt(backup, other):
    restore(other, backup, "Put back 1 picture.")
    expect(other.locator("#toast")).to_contain_text("Added 1 game and 1 dungeon")
    restore(other, backup, "Everything in that backup is already here.")
    expect_the_picture(reload(other))
    database(other, "spoil")
    expect(reload(other).get_by_text("The picture is missing")).to_be_visible()
    tap(other, "Settings")
    restore(other, backup, "Put back 1 picture.")
    expect(other.locator("#toast")).not_to_contain_text("already here")
    expect_the_picture(other)


def test_a_backup_that_another_program_saved_again_keeps_its_picture(backup, other):
    tidied = json.dumps(json.loads(backup), sort_keys=True, separators=(",", ":"))
    for data in (
        tidied.replace("/", "\\/").encode(),
        backup.decode().replace("\n", "\r\n").encode("utf-8-sig"),
        backup.decode().encode("utf-16"),
    ):
        restore(other, data, "Put back 1 picture.")
        assert database(other, "lose")
        tap(other, "Settings")  # which clears the message


def test_only_a_raster_picture_is_put_back(backup, other):
    whole = json.loads(backup)
    ((name, sound),) = whole["pictures"].items()
    svg = base64.b64encode(b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    for bad in (
        f"data:image/svg+xml;base64,{svg.decode()}",
        f"data:image/png;base64,{svg.decode()}",
        sound[:50],
        "icon-180.png",
        7,
    ):
        data = json.dumps(whole | {"pictures": {name: bad, "unnamed": sound}}).encode()
        restore(other, data, "1 picture in the backup cannot be read.")
        assert not database(other)
        tap(other, "Settings")


def test_pictures_do_not_count_against_a_backups_limit(backup, other, tmp_path):
    whole = json.loads(backup)
    ballast = "data:image/png;base64," + "A" * (MOST_BACKUP_BYTES // 12)
    whole["pictures"] = {f"p{n}": ballast for n in range(13)} | whole["pictures"]
    (path := tmp_path / "backup.json").write_text(json.dumps(whole))
    other.get_by_label("Restore from a backup").set_input_files(path)
    expect(other.locator("#toast")).to_contain_text("Put back 1 picture.", timeout=60_000)
    expect_the_picture(other)


def test_a_backup_says_when_it_has_to_go_without_a_picture(backup, page):
    database(page, "lose")
    assert "pictures" not in json.loads(download(page, "Download a backup").read_bytes())
    expect(page.get_by_role("alert")).to_contain_text("without 1 picture")


def test_the_share_sheet_gets_the_pictures_inside_the_tap(app, other):
    app.evaluate("""() => { // both taps at once, so that there is no time to fetch them
        for (const name of ["settings.screen.draw", "kit.safekeeping.download_backup"])
            document.querySelector(`[data-tap="${name}"]`).click();
    }""")
    tap(app, "Save or send")
    text = sent(app)
    eventually(reload(app), lambda: app.evaluate("window.packed"))
    tap(app, "Download a backup")
    assert json.loads(sent(app))["pictures"] == json.loads(text)["pictures"]
    restore(other, text.encode(), "Put back 1 picture.")


def test_a_backup_that_is_copied_as_text_has_its_pictures(app, new_context, site):
    app.evaluate("navigator.share = undefined")
    tap(app, "Settings", "Download a backup", "Copy as text")
    expect(app.get_by_role("dialog")).to_contain_text("Copied")
    text = app.evaluate("navigator.clipboard.readText()")
    tap(other := first_visit(safari(new_context), site.url), "Dungeons")
    other.evaluate("text => navigator.clipboard.writeText(text)", text)
    other.get_by_label("Paste a dungeon's link").press("ControlOrMeta+v")
    expect(other.locator("#toast")).to_contain_text("Put back 1 picture.")
    expect_the_picture(other)


def test_a_failed_start_still_gets_the_pictures_out(app, other, site, problems):
    problems.expect("no WebAssembly")
    app.add_init_script("WebAssembly.compileStreaming = async () => { throw 'no WebAssembly'; }")
    app.reload()
    eventually(app, lambda: app.evaluate("window.packed"))
    tap(app, "Download my data")
    restore(other, sent(app).encode(), "Put back 1 picture.")
    expect_the_picture(other)

"""Nothing is lost: side-by-side games, backups, full storage, damaged saves and bugs."""

import json

import pytest
from playwright.sync_api import expect

from browser.driving import button, eventually, first_visit, put_saves, reload, saved, tap, visit
from browser.hosting import IPAD
from browser.keeping import FILL_STORAGE, download, log, write_note
from campaign import DUNGEONS, long_campaign
from delveclock.storage import keys
from referee import Referee
from roomless import SAMPLE
from sitebuild.environment import ROOT

GAME = keys.GAME + "first"


def test_games_and_dungeons_stand_side_by_side(table):
    write_note(table, "first party")
    tap(table, "Enter the dungeon", "Treasure")
    button(table, "Claim").first.tap()
    tap(table, "Close", "Leave the dungeon", "Dungeons", f"More for {SAMPLE.name}", "Duplicate")
    tap(table, f"More for {SAMPLE.name} (copy)")
    table.get_by_label("Name", exact=True).fill("The Annex")
    tap(table, "Rename", "More for The Annex", "Delete", "Restore", "Play The Annex", "Take")
    expect(table.locator("#treasure")).to_contain_text("1 find")
    tap(table, "Dungeons", "New game")
    assert "first party" not in log(table)
    tap(table, "Dungeons", "Switch to The party")
    assert "first party" in log(table)
    tap(reload(table), "Undo")
    expect(button(table, "Redo")).to_have_accessible_description("The party travels to The Annex")


def test_a_backup_carries_three_years_to_another_device(page, site, new_context):
    put_saves(page, site.url, long_campaign())
    write_note(visit(page, site.url), "packed")
    tap(page, "Settings")
    backup = download(page, "Download a backup")
    other = visit(new_context().new_page(), site.url)
    write_note(other, "already here")
    tap(other, "Settings")
    other.get_by_label("Restore from a backup").set_input_files(backup)
    expect(other.locator("#toast")).to_contain_text(f"1 game and {DUNGEONS - 1} dungeons")
    tap(other, "Table")
    assert "already here" in log(other)
    tap(other, "Dungeons", "Switch to The party (restored)")
    assert "packed" in log(reload(other))


def test_with_storage_full_play_goes_on_and_the_backup_has_the_unsaved_taps(table):
    write_note(table, "safe")
    good = saved(table)[GAME]
    table.evaluate(FILL_STORAGE)
    write_note(table, "unsaved " * 250)
    assert "unsaved" in log(table)
    expect(table.get_by_role("alert")).to_contain_text("full or blocked")
    assert saved(table)[GAME] == good
    assert "unsaved" in download(table, "Download a backup").read_text()
    table.evaluate("localStorage.removeItem('another-site')")
    tap(table, "Enter the dungeon")
    assert "unsaved" in log(reload(table))


def test_leaving_the_page_asks_first_only_while_something_is_unsaved(table):
    def stay(dialog):
        asked.append(dialog.type)
        dialog.dismiss()

    asked = []
    table.on("dialog", stay)
    write_note(table, "safe")
    reload(table).evaluate(FILL_STORAGE)
    assert not asked
    write_note(table, "unsaved " * 250)
    table.evaluate("setTimeout(() => location.reload())")
    eventually(table, lambda: asked)
    assert "unsaved" in log(table)
    table.evaluate("localStorage.removeItem('another-site')")
    tap(table, "Enter the dungeon")
    assert "unsaved" in log(reload(table))
    assert asked == ["beforeunload"]


def test_with_storage_blocked_play_goes_on(page, site):
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(
            window, name, { get() { throw new DOMException("denied", "SecurityError"); } })"""
    )
    tap(first_visit(page, site.url), "Enter the dungeon", "Go to 2")
    assert "Rolled" in log(page)
    assert GAME in json.loads(download(page, "Download a backup").read_text())["documents"]


@pytest.mark.parametrize(("bad", "why"), [('{"v":2,"gam', "damaged"), ('{"v":9}', "newer")])
def test_a_save_that_cannot_be_opened_is_kept_and_offered(page, site, bad, why):
    put_saves(page, site.url, Referee().store | {GAME: bad})
    expect(visit(page, site.url).get_by_role("alert")).to_contain_text(why)
    tap(page, "Enter the dungeon", "New room", "See and download")
    assert json.loads(download(page, "Download").read_text())["documents"] == {GAME: bad}
    assert saved(page)[GAME] == bad


def test_a_save_of_format_1_opens_where_it_was_left_and_outlasts_a_reload(page, site):
    def expect_it_as_left():
        expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "5")
        expect(page.get_by_label("Zone", exact=True).locator(":checked")).to_have_text("Throne")
        assert "Shadowing: A dry hum. It points to: 3 salt bees." in log(page)
        expect(page.locator("#effects")).to_contain_text("Lantern")
        expect(button(page, "Smoke the comb")).to_be_enabled()
        expect(page.get_by_role("alert")).to_have_count(0)

    old = json.loads((ROOT / "tests/frozen/save-1-rich.json").read_bytes())
    put_saves(page, site.url, old)
    visit(page, site.url)
    expect_it_as_left()
    upgraded = saved(page)
    assert upgraded.keys() & old.keys() == {keys.REVISION, keys.OLD_SETTINGS}
    assert saved(reload(page)) == upgraded
    expect_it_as_left()
    tap(page, "Undo")
    expect(page.get_by_role("meter")).to_have_attribute("aria-valuenow", "8")
    tap(reload(page), "Redo")
    expect_it_as_left()


def test_a_bug_in_python_shows_a_message_and_leaves_the_game_as_it_was(table, problems):
    problems.expect("KeyError")
    tap(table, "Enter the dungeon")
    before = saved(table)
    table.evaluate("""async () => (await delveclock.python.interpreter).runPython(
        "from delveclock.rules.moves import effects; effects.FUEL = {}")""")
    tap(table, "Light a torch")
    expect(table.get_by_role("alert")).to_contain_text("hit a bug")
    assert saved(table) == before
    tap(table, "Close", "New room")
    assert "Rolled" in log(table)


def test_entering_asks_for_persistent_storage(page, site):
    page.add_init_script("navigator.storage.persist = async () => { document.title = 'asked'; }")
    tap(visit(page, site.url), "Enter the dungeon")
    expect(page).to_have_title("asked")


def test_safari_is_advised_to_install_before_play_and_not_in_mid_delve(site, new_context):
    page = visit(new_context(user_agent=IPAD).new_page(), site.url)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    tap(page, "Enter the dungeon")
    expect(page.get_by_text("Add to Home Screen")).to_be_hidden()


def test_saves_that_another_page_erases_are_saved_again_whole_with_no_tap(page, site, context):
    put_saves(page, site.url, long_campaign())
    write_note(visit(page, site.url), "precious")
    before, stranger = saved(page), context.new_page()
    stranger.goto(site.url + "blank")
    stranger.evaluate("localStorage.clear()")
    expect(page.get_by_role("alert")).to_contain_text("has saved it again")
    assert saved(page) | {keys.REVISION: ""} == before | {keys.REVISION: ""}
    assert "precious" in log(reload(page))


def test_a_long_paste_outlasts_a_reload_and_gives_its_room_to_the_game(table):
    text = "A very long note. " * 100_000
    tap(table, "Dungeons")
    table.get_by_label("Paste a dungeon's link").fill(text)
    assert reload(table).get_by_label("Paste a dungeon's link").input_value() == text
    tap(table, "Table")
    table.evaluate(FILL_STORAGE)
    write_note(table, "saved all the same")
    expect(table.get_by_role("alert")).to_contain_text("closes: text that you typed or pasted.")
    assert "saved all the same" in log(reload(table))


def test_writing_a_dungeon_asks_for_persistent_storage_and_rules_shows_the_answer(page, site):
    page.add_init_script("""let granted = false;
        navigator.storage.persist = async () => (granted = true);
        navigator.storage.persisted = async () => granted;""")
    put_saves(page, site.url, {"another-site": "x" * 2_000_000})
    tap(visit(page, site.url), "Settings")
    expect(page.locator("#storage")).to_contain_text("About 40% full.Not persistent")
    tap(page, "Dungeons", "New dungeon", "Settings")
    expect(page.locator("#storage")).to_contain_text("Persistent: the browser has agreed")


def test_a_backup_is_suggested_only_once_the_party_is_out(page, site):
    put_saves(page, site.url, long_campaign())
    expect(button(visit(page, site.url), "Back up now")).to_be_hidden()
    tap(page, "Leave the dungeon")
    download(page, "Back up now")
    expect(button(page, "Back up now")).to_be_hidden()

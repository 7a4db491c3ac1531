"""From a link in Safari to a safe campaign in the Home Screen app, on the stand-ins of apple.py."""

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.apple import home_screen_app, safari
from browser.driving import (
    button,
    clock,
    eventually,
    put_saves,
    reload,
    saved,
    tap,
    visit,
    wait_offline_ready,
)
from browser.keeping import download, log, write_note
from delveclock.formats.link import make_link
from delveclock.importing.intake import read_dungeon
from delveclock.rules.moves.referee import note
from delveclock.storage.library import Library
from delveclock.storage.restoring import restore_backup
from link_samples import MANOR
from referee import Referee
from roomless import SAMPLE


@pytest.fixture
def app(new_context, site):
    """It is due a backup."""
    page = home_screen_app(new_context)
    put_saves(page, site.url, Referee().play(*[note("busy")] * 150).store)
    return visit(page, site.url)


def sent(page):
    eventually(page, lambda: page.evaluate("sheet.files.length"))
    return page.evaluate("sheet.files.pop()")


def copied(page, name):
    tap(page, name)
    expect(page.get_by_role("dialog").locator(".message")).to_contain_text("opied")
    return page.evaluate("navigator.clipboard.readText()")


def paste(page, text):
    page.get_by_label("Paste a dungeon's link").fill(text)
    tap(page, "Open the link")


def test_a_link_that_opens_in_safari_is_copied_into_the_app(new_context, site):
    tab = visit(safari(new_context), make_link(MANOR, site.url))
    link = copied(reload(tab), "Copy link")
    app = visit(home_screen_app(new_context), site.url)
    expect(app.get_by_text("Safari erases")).to_have_count(0)
    tap(app, "Bring it over")
    paste(app, link)
    check_access(app)
    tap(app, "Run this dungeon")
    expect(app.get_by_role("heading", level=1)).to_contain_text(MANOR.name)
    expect(button(app, "Bring it over")).to_have_count(0)


@pytest.mark.parametrize("luggage", ["link", "backup"])
def test_a_game_begun_in_safari_comes_along_to_the_app(new_context, site, luggage):
    tab = visit(safari(new_context), make_link(MANOR, site.url))
    tap(tab, "Run this dungeon", "Enter the dungeon", "Settings", "Move to the Home Screen")
    expect(tab.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    check_access(tab)
    app = visit(home_screen_app(new_context), site.url)
    tap(app, "Bring it over")
    if luggage == "link":
        paste(app, copied(tab, "Copy link"))
        tap(app, "Continue this game")
    else:
        backup = download(tab, "Download a backup", tab.get_by_role("dialog"))
        app.get_by_label("Choose the backup").set_input_files(backup)
    expect(button(app, "Leave the dungeon")).to_be_visible()
    expect(reload(app).get_by_role("heading", level=1)).to_contain_text(MANOR.name)
    expect(clock(app)).to_have_attribute("aria-valuenow", "20")


def test_safari_on_a_mac_is_advised_to_back_up_and_not_to_install(new_context, site):
    mac = visit(safari(new_context, touch_points=0), site.url)
    expect(mac.locator("#notices")).to_contain_text("Back up after each game")
    expect(mac.get_by_text("Home Screen")).to_have_count(0)


def test_a_backup_leaves_by_the_share_sheet_and_a_cancelled_one_does_not_count(app):
    app.evaluate("sheet.answer = 'cancel'")
    tap(app, "Back up now")
    expect(app.get_by_role("alert")).to_contain_text("was not saved")
    assert not Library(saved(app)).settings.backed_up
    tap(reload(app), "Back up now")
    assert restore_backup(Library({}), sent(app)["text"].encode()).games == 1
    expect(button(app, "Back up now")).to_have_count(0)


def test_a_file_whose_tap_had_to_wait_is_offered_again(app):
    ask_for_the_lock = "new BroadcastChannel('delveclock:pen').postMessage('please')"
    holds_lock = "navigator.locks.query().then(({held}) => held.some(l => l.name.endsWith('pen')))"
    wait_offline_ready(app)
    app.evaluate(ask_for_the_lock)
    eventually(app, lambda: not app.evaluate(holds_lock))
    tap(app, "Back up now")
    expect(app.get_by_role("dialog")).to_contain_text("Not saved yet")
    assert not Library(saved(app)).settings.backed_up
    tap(app, "Save or send")
    assert sent(app)["name"].startswith("delveclock-backup-")
    expect(app.get_by_role("dialog")).to_have_count(0)
    expect(button(app, "Back up now")).to_have_count(0)


def test_with_no_share_sheet_a_backup_travels_as_text(app, table):
    app.evaluate("navigator.share = undefined")
    write_note(app, "by clipboard")
    tap(app, "Back up now")
    text = copied(app, "Copy as text")
    assert not Library(saved(app)).settings.backed_up
    tap(table, "Dungeons")
    paste(table, text)
    tap(table, "Table")
    assert "by clipboard" in log(table)


def test_a_dungeon_file_and_a_recap_leave_by_the_share_sheet_too(app):
    tap(app, "Enter the dungeon", "Leave the dungeon", "Recap", "Save as Markdown")
    assert sent(app)["name"] == "Evening 1, referee's recap.md"
    tap(app, "Dungeons", f"Share {SAMPLE.name}", "Save file")
    assert read_dungeon(sent(app)["text"]) == SAMPLE


def test_a_failed_start_still_gets_the_saves_out(new_context, site, problems):
    problems.expect(".wasm")
    page, store = home_screen_app(new_context), Referee().play(note("rescued")).store
    put_saves(page, site.url, store)
    site.broken.add(".wasm")
    page.goto(site.url)
    tap(page, "Download my data")
    text = sent(page)["text"]
    assert "rescued" in text
    page.evaluate("navigator.share = undefined")
    tap(page, "Download my data")
    expect(page.get_by_label("Your data, to copy")).to_have_value(text)


def test_the_players_window_gives_way_to_the_turned_tablet(app):
    tap(app, "Players")
    expect(app.get_by_text("Screen Mirroring")).to_be_visible()
    expect(button(app, "Open the players' window")).to_have_count(0)
    tap(app, "Table", "Open the players' window")
    expect(app.get_by_role("dialog")).to_contain_text("only one window")
    tap(app, "Turn the tablet")
    expect(button(app, "Hold to turn back")).to_be_visible()


def test_no_link_leads_the_app_to_a_page_with_no_way_back(app):
    tap(app, "Rules")
    expect(button(app, "Copy the licences' address")).to_be_attached()
    expect(app.get_by_role("link")).to_have_count(0)

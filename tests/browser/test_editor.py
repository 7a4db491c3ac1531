"""The editor in a browser: typing, focus, layout and print."""

import re

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import button, go_offline, reload, tap, visit
from delveclock.importing.intake import read_dungeon
from roomless import SAMPLE

FIRST_ROW = SAMPLE.tables[0].rows[0].text
SIDEWAYS = "() => document.documentElement.scrollWidth > innerWidth"
CLIPPED = "field => field.scrollHeight > field.clientHeight + 1"
COUNT_PRINTS = "window.printed = 0; window.print = () => { window.printed += 1; }"


def field(page, label):
    return page.get_by_label(label, exact=True)


def put_caret(field, at):
    """Not by Home or End, which only scroll on a Mac."""
    field.evaluate("(field, at) => { field.focus(); field.setSelectionRange(at, at); }", at)


def edit(page, *further):
    tap(page, "Dungeons", "Edit The Dead Letter Office", *further)
    return page


def test_half_typed_text_survives_a_roll_a_rotation_and_a_reload(table):
    page = edit(table, "The Counter")
    field(page, "Rows have").select_option("Ranges")
    field(page, "Row 1").fill("")
    page.keyboard.type("2d4 sorters with ")
    field(page, "Range of row 2").fill("")
    page.keyboard.type("2-")
    for upheaval in (
        lambda: tap(page, "Test roll"),
        lambda: page.set_viewport_size({"width": 768, "height": 1024}),
        lambda: reload(page),
    ):
        upheaval()
        expect(field(page, "Row 1")).to_have_value("2d4 sorters with ")
        expect(field(page, "Range of row 2")).to_have_value("2-")
        expect(field(page, "Range of row 2")).to_have_accessible_description(re.compile("3-5"))
    put_caret(field(page, "Range of row 2"), 2)
    page.keyboard.type("3")
    expect(page.get_by_text("Overlap: two rows have 3").first).to_be_visible()


def test_typing_keeps_its_caret_and_is_undone_in_one_step(table):
    page = edit(table, "The Counter")
    put_caret(field(page, "Row 1"), 0)
    page.keyboard.type("Now [[Armor]] ")
    expect(field(page, "Row 1")).to_have_value(f"Now [[Armor]] {FIRST_ROW}")
    tap(page, "Undo")
    expect(field(page, "Row 1")).to_have_value(FIRST_ROW)
    expect(button(page, "Undo")).to_be_disabled()


def test_undo_and_redo_survive_a_reload(table):
    page = edit(table, "The Counter")
    field(page, "Row 1").fill("Moths")
    for step, text in (("Undo", FIRST_ROW), ("Redo", "Moths")):
        reload(page)
        tap(page, step)
        expect(field(page, "Row 1")).to_have_value(text)


def test_typing_goes_on_as_a_standard_table_becomes_the_dungeons_own(table):
    page = edit(table, "Armor")
    put_caret(field(page, "Row 2"), 0)
    page.keyboard.type("Just ")
    expect(field(page, "Row 2")).to_have_value(re.compile("^Just One left gauntlet"))
    tap(page, "Use the standard")
    expect(field(page, "Row 2")).to_have_value(re.compile("^One left gauntlet"))


def test_a_row_is_added_written_moved_and_removed_by_keyboard(table):
    page = edit(table, "The Counter")
    button(page, "Add a row").press("Enter")
    page.keyboard.type("Moths")
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(field(page, "Row 5")).to_have_value("Moths")
    for _ in range(5):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Remove", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    expect(field(page, "Row 7")).to_have_count(0)
    expect(button(page, "Tools for row 5")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(field(page, "Row 5")).to_have_value("Moths")


def test_the_editor_opens_edits_and_exports_offline(table, site):
    go_offline(table, site)
    page = edit(reload(table))
    field(page, "Dungeon name").fill("The Sorting House")
    with page.expect_download() as download:
        tap(page, "Export")
    assert download.value.suggested_filename == "The Sorting House.md"
    assert read_dungeon(download.value.path().read_text("utf-8")).name == "The Sorting House"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_passes_axe_and_fits_a_phone(page, site, scheme):
    def check():
        check_access(page)
        assert not page.evaluate(SIDEWAYS)

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    page.add_init_script(COUNT_PRINTS)
    edit(visit(page, site.url), "The Counter")
    for label in ("Table name", "Row 1", "Omen of row 1", "Weight of row 2"):
        field(page, label).fill("W" * 200)
    tap(page, "Tools for row 1", "Test roll")
    assert not field(page, "Row 1").evaluate(CLIPPED)
    check()
    field(page, "Rows have").select_option("Ranges")
    field(page, "Range of row 1").fill("1-2")
    check()
    tap(page, "Back to", "Tools for zone 1")
    for label in ("Dungeon name", "Name of zone 1", "Name of pile 1"):
        field(page, label).fill("W" * 200)
    check()
    for steps in (["Lost Property"], ["Back to", "Print"]):
        tap(page, *steps)
        check()


def test_the_sheet_prints_black_on_white_under_the_dark_theme(page, site):
    page.emulate_media(color_scheme="dark")
    page.add_init_script(COUNT_PRINTS)
    edit(visit(page, site.url), "Print")
    expect(page.get_by_role("article")).to_contain_text(FIRST_ROW)
    assert page.evaluate("printed") == 1
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
    inks = page.locator("article *").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert set(inks) == {"rgb(0, 0, 0)"}

"""The Odds screen and the house-rules editor."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import button, reload, tap, visit
from delveclock.formats.link import make_link
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.presets import ALARM_DIE

LONG_NAME = "<i>" + "W" * 197


def field(page, label):
    return page.get_by_label(label, exact=True)


def edit_rules(page):
    tap(page, "Odds", "House rules")
    expect(page.get_by_role("heading", name="House rules")).to_be_visible()


def tab_to(page, control):
    for _ in range(120):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError(f"Tab never reaches {control}")


def test_the_charts_follow_a_start_as_it_is_typed(table):
    tap(table, "Odds")
    expect(table.get_by_text("Both bring an encounter about every 6 rooms")).to_be_visible()
    table.get_by_text("The numbers").tap()
    field(table, "Start").press_sequentially("200")
    expect(field(table, "Start")).to_have_value("200")
    expect(table.get_by_role("img", name="Underclock, d6 from 200: mean 48.76")).to_be_visible()
    expect(table.get_by_role("row", name="Mean 48.76 6.00")).to_be_visible()


@pytest.mark.parametrize("first", ["40", "20"], ids=["changed", "still a preset"])
def test_odds_follow_a_compared_draft_as_it_is_changed_and_saved(table, first):
    def chart(name):
        return table.get_by_role("img", name=f"Rooms until an encounter under {name}")

    edit_rules(table)
    field(table, "Start").fill(first)
    tap(table, "Compare in full")
    expect(field(table, "Start").last).to_have_attribute("placeholder", first)
    tap(table, "House rules")
    field(table, "Start").fill("200")
    field(table, "Name").fill("Slow")
    tap(table, "Odds")
    expect(chart("Slow (draft): mean 48.76")).to_be_visible()
    tap(table, "House rules")
    field(table, "Start").fill("29")
    tap(table, "Save", "Odds")
    expect(chart("Slow (in play): mean 8.0")).to_have_count(2)
    expect(table.get_by_text("(draft)")).to_have_count(0)


def test_half_made_rules_show_the_reason_and_outlast_a_reload(table):
    edit_rules(table)
    field(table, "Die ladder").fill("d8, d6")
    expect(table.get_by_role("alert")).to_contain_text("larger than the one before")
    expect(field(reload(table), "Die ladder")).to_have_value("d8, d6")
    tap(table, "Discard")
    expect(field(table, "Die ladder")).to_have_value("d6, d8, d10, d12, d20")


def test_a_preset_resets_fields_that_have_been_touched(table):
    edit_rules(table)
    field(table, "Counts as").first.select_option("A rest")
    table.get_by_label("The die explodes").uncheck()
    field(table, "Start").fill("33")
    field(table, "Start from").select_option("Underclock")
    expect(field(table, "Start")).to_have_value("20")
    expect(field(table, "Counts as").first).to_have_value("new_room")
    expect(table.get_by_label("The die explodes")).to_be_checked()


def test_house_rules_travel_in_the_link(page, site, new_context):
    table = visit(page, make_link(Dungeon("Crypt"), site.url))
    tap(table, "Run this dungeon")
    edit_rules(table)
    field(table, "Start").fill("12")
    tap(table, "Add an action")
    field(table, "Button").last.fill("Pray")
    tap(table, "Save", "Dungeons", "Share Crypt")
    link = table.get_by_role("textbox", name="Link,").input_value()
    friend = visit(new_context().new_page(), link)
    tap(friend, "Run this dungeon", "Enter the dungeon")
    expect(friend.get_by_role("meter")).to_have_attribute("aria-valuenow", "12")
    expect(button(friend, "Pray")).to_be_enabled()


def test_both_screens_work_by_keyboard(table):
    def press(name):
        tab_to(table, button(table, name))
        table.keyboard.press("Enter")

    press("Rules")
    press("Odds")
    expect(button(table, "Hours")).to_be_visible()
    press("Hours")
    expect(table.get_by_text("mean 1 h 10 min")).to_be_visible()
    press("Make it a house rule")
    tab_to(table, field(table, "Start"))
    table.keyboard.type("40")
    tab_to(table, table.get_by_label("The die explodes"))
    table.keyboard.press("Space")
    press("Save")
    press("Table")
    press("Enter the dungeon")
    expect(table.get_by_role("meter")).to_have_attribute("aria-valuenow", "40")


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 360), ("dark", 1024)])
def test_both_screens_pass_axe_and_fit_with_long_names(page, site, scheme, width):
    def check():
        check_access(page)
        expect(page.locator("main i")).to_have_count(0)

    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)
    dungeon = Dungeon(LONG_NAME, procedure=replace(ALARM_DIE, name=LONG_NAME))
    tap(visit(page, make_link(dungeon, site.url)), "Run this dungeon")
    tap(page, "Odds", "Add a procedure", "Add a procedure")
    page.get_by_text("The numbers").tap()
    check()
    tap(page, "House rules")
    field(page, "Button").first.fill(LONG_NAME)
    field(page, "Rolls").first.fill("99")
    check()
    field(page, "Start from").select_option("Underclock")
    check()


def test_the_hours_count_a_new_rooms_own_minutes(table):
    edit_rules(table)
    field(table, "Minutes").first.fill("1440")
    field(table, "Start").fill("4")
    tap(table, "Compare in full", "Hours")
    expect(table.get_by_role("img", name="(draft): mean 25 h 32 min")).to_be_visible()

"""Links from one device to another."""

import base64
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import button, clock, go_offline, reload, saved, tab_to, tap, visit
from delveclock.formats.link import make_link, read_link
from delveclock.importing.intake import read_dungeon
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import FIRST_ID, numbered
from delveclock.storage.library import Library
from frozen_keyed import ICEHOUSE, in_the_icehouse
from link_samples import HOSTILE, MANOR, hostile_dungeon_and_game, run_node
from roomless import SAMPLE

PIXELS = """async (png) => {
    const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt());
    const image = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data, width, height } = pen.getImageData(0, 0, image.width, image.height);
    return [data.join(), width, height];
}"""
READ_QR = """const [data, width, height] = given;
    console.log(require("jsqr")(Uint8ClampedArray.from(data.split(",")), width, height)?.data)"""


def share(page, name):
    tap(page, "Dungeons", f"Share {name}")
    return page.get_by_role("textbox", name="Link,")


@pytest.fixture
def manor(page, site):
    tap(visit(page, make_link(MANOR, site.url)), "Run this dungeon")
    return page


def test_a_link_copied_in_one_profile_is_played_in_a_fresh_one(manor, new_context, site):
    manor.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tap(manor, "Dungeons", f"Edit {MANOR.name}")
    manor.get_by_label("Procedure").select_option("Alarm Die")
    share(manor, MANOR.name)
    tap(manor, "Copy link")
    expect(manor.get_by_text("The link is copied.")).to_be_visible()
    link = manor.evaluate("navigator.clipboard.readText()")

    guest = visit(new_context().new_page(), f"{link}).")
    expect(guest.get_by_role("dialog")).to_contain_text("4 zones · 5 tables · 44 rows")
    assert guest.url == site.url
    tap(guest, "Run this dungeon")
    guest.get_by_label("Roll my own dice").check()
    tap(guest, "Enter the dungeon", "Important area")
    guest.get_by_role("button", name="4", exact=True).tap()
    result = guest.get_by_role("status", name="Result")
    expect(result).to_have_attribute("data-kind", "encounter")
    assert any(row.text[4:] in result.inner_text() for row in MANOR.tables[0].rows)


def test_a_game_moves_to_another_device_without_its_undo(manor, new_context):
    manor.get_by_label("Roll my own dice").check()
    tap(manor, "Enter the dungeon", "New room")
    manor.get_by_role("button", name="5", exact=True).tap()
    field = share(manor, MANOR.name)
    manor.get_by_label("Include the game in play").check()
    expect(manor.get_by_text("no log or undo")).to_be_visible()

    tablet = visit(new_context().new_page(), field.input_value())
    tap(tablet, "Continue this game")
    expect(clock(tablet)).to_have_attribute("aria-valuenow", "15")
    expect(button(tablet, "Undo")).to_be_disabled()


def test_an_updates_preview_says_what_changes_and_what_the_party_would_lose(page, site):
    first = replace(numbered(MANOR), identity=FIRST_ID)
    gardens, *others = first.tables
    tap(visit(page, make_link(first, site.url)), "Run this dungeon", "Tables")
    button(page, "Strike").first.tap()
    tap(page, "Close")
    second = replace(first, notes="Wipe your feet.", piles=())
    second = replace(second, tables=(replace(gardens, rows=gardens.rows[1:]), *others))
    before = saved(page)
    page.goto(make_link(second, site.url))
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        [
            "The notes change.",
            "Piles: 1 removed.",
            "Rows of “Gardens”: 1 removed.",
            re.compile(
                f"^Gone, and already struck off by “The party”: “{gardens.rows[0].text[:9]}"
            ),
        ]
    )
    check_access(page)
    assert saved(page) == before
    tap(page, "Update mine")
    expect(page.locator("#toast")).to_contain_text("Updated.")
    library = Library(saved(page))
    assert library.dungeon(library.in_play()[1].game.dungeon) == second


def test_the_systems_share_sheet_is_given_the_link(page, site):
    page.add_init_script("navigator.share = async ({ url }) => { window.sent = url; }")
    link = share(visit(page, site.url), SAMPLE.name).input_value()
    tap(page, "Send")
    assert page.evaluate("sent") == link


def test_a_link_too_long_for_a_chat_offers_the_file(table):
    share(table, SAMPLE.name)
    expect(table.get_by_role("dialog")).to_contain_text("Discord cuts a message at 2,000")
    with table.expect_download() as download:
        tap(table, "Save file")
    assert read_dungeon(Path(download.value.path()).read_bytes()) == SAMPLE


@pytest.mark.parametrize(
    ("scheme", "length"), [("light", 100), ("dark", 1_040), ("dark", 1_900), ("light", 2_930)]
)
def test_an_independent_reader_scans_the_qr_code_from_the_screen(page, site, scheme, length):
    """1,040 characters would make a code of version 23, which jsQR cannot read."""
    noise = base64.b64encode(Random(1).randbytes(3_000)).decode()
    dungeons = (Dungeon("The Well", noise[:end]) for end in range(0, len(noise), 8))
    dungeon = next(each for each in dungeons if len(make_link(each, site.url)) >= length)
    page.emulate_media(color_scheme=scheme)
    tap(visit(page, make_link(dungeon, site.url)), "Run this dungeon")
    link = share(page, dungeon.name).input_value()
    tap(page, "QR code")
    picture = page.get_by_role("img", name="QR code").screenshot()
    assert run_node(READ_QR, page.evaluate(PIXELS, base64.b64encode(picture).decode())) == link
    assert replace(read_link(link).dungeon, identity=0) == dungeon


def test_links_are_followed_pasted_and_made_offline(table, site, open_tab):
    go_offline(table, site)
    tab = open_tab(make_link(MANOR, ""))
    tap(tab, "Run this dungeon", "Dungeons")
    tab.get_by_label("Paste a dungeon's link").fill(make_link(Dungeon("The Well"), site.url))
    tap(tab, "Open the link", "Add to my dungeons")
    share(tab, "The Well")
    tap(tab, "QR code")
    expect(tab.get_by_role("img", name="QR code")).to_be_visible()


def test_a_link_in_a_second_tab_leaves_the_first_tabs_delve_alone(table, open_tab):
    tap(table, "Enter the dungeon", "Known room")
    expect(button(table, "Undo")).to_have_accessible_description("Known room")
    games = {key: text for key, text in saved(table).items() if ":game:" in key}
    second = open_tab(make_link(MANOR, ""))
    tap(reload(second), "Add to my dungeons")
    expect(second.get_by_text("Added to your dungeons.")).to_be_visible()
    assert games
    assert games.items() <= saved(table).items()
    expect(clock(table)).to_have_attribute("aria-valuenow", "20")


def test_a_cut_link_says_so_and_changes_nothing(table, site):
    before = saved(table)
    table.goto(make_link(MANOR, site.url)[:900])
    expect(table.get_by_role("alert")).to_contain_text("cut short")
    assert saved(table) == before


def test_hostile_text_is_only_text_on_every_tab_and_in_the_players_window(page, site):
    dungeon, game = hostile_dungeon_and_game()
    visit(page, make_link(dungeon, site.url, game))
    expect(page.get_by_role("heading", name=HOSTILE)).to_be_visible()
    tap(page, "Continue this game")
    tabs = page.get_by_role("navigation", name="Screens")
    for name in ("Table", "Dungeons", "Rules", "Settings", "Players"):
        tab = tabs.get_by_role("button", name=name, exact=True)
        tab.tap()
        expect(tab).to_have_attribute("aria-current", "page")
        expect(page.locator("[data-injected]")).to_have_count(0)
    with page.context.expect_page() as opened:
        page.get_by_text("Open the players' window").tap()
    expect(opened.value.locator("body")).to_contain_text(HOSTILE)
    expect(opened.value.locator("[data-injected]")).to_have_count(0)


def test_the_security_policy_would_stop_markup_that_slipped_through(table, problems):
    problems.expect("Content Security Policy")
    refused = table.evaluate("""() => new Promise(resolve => {
        addEventListener("securitypolicyviolation", event => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran=1">');
    })""")
    assert (refused, table.evaluate("window.ran")) == ("script-src-attr", None)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_sheets_pass_axe_and_work_by_keyboard_on_a_phone(page, site, scheme):
    def check_sheet():
        expect(page.get_by_role("dialog")).to_be_visible()
        check_access(page)

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme)
    visit(page, make_link(replace(MANOR, name="W" * 200), site.url))
    check_sheet()
    tab_to(page, "Run this dungeon", within=8)
    share(page, "W")
    check_sheet()
    tab_to(page, "QR code", within=8)
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    check_sheet()
    page.keyboard.press("Escape")
    expect(button(page, "Share W")).to_be_focused()


def test_a_keyed_game_moves_by_link_and_outlasts_a_reload(page, site):
    visit(page, make_link(ICEHOUSE, site.url, in_the_icehouse()))
    expect(page.get_by_role("dialog")).to_contain_text("3 rooms · 1 zone")
    check_access(page)
    tap(page, "Continue this game")
    expect(reload(page).get_by_role("region", name="Room", exact=True)).to_contain_text("Sump")
    library = Library(saved(page))
    assert library.dungeon(library.in_play()[1].game.dungeon).rooms == ICEHOUSE.rooms

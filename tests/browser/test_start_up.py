"""What shows, and what a tap does, before Python is up; and a start that fails."""

import json
import re

import pytest
from playwright.sync_api import expect

from browser.driving import (
    button,
    clock,
    eventually,
    first_visit,
    log_length,
    put_saves,
    reload,
    saved,
    tap,
    visit,
    wait_ready,
)
from delveclock.formats.backup import write_backup
from delveclock.rules.moves import encounters, fighting, treasure_dice, trips
from delveclock.storage.library import Library
from delveclock.storage.restoring import restore_backup
from referee import Referee

pytestmark = pytest.mark.as_shipped

WAITING = "Lighting the torches"
PYTHON_IS_LOADING_AND_LOADED = (
    "Boolean(window.delveclock?.python.interpreter)",
    "window.delveclock?.python.interpreter?.then(Boolean)",
)


@pytest.fixture
def browser_context_args(browser_context_args):
    return browser_context_args | {"service_workers": "block"}


@pytest.fixture
def restart(site):
    """Load the page with Python kept back. Returns the function that lets it start."""

    def begin(page):
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        release = site.hold("/app-")
        page.goto(site.url, wait_until="domcontentloaded")

        def finish():
            expect(page.locator("html[data-ready]")).to_have_count(0)
            release()
            wait_ready(page)

        return finish

    return begin


def test_a_first_visit_shows_the_table_and_the_share_that_has_been_downloaded(page, restart):
    finish = restart(page)
    expect(button(page, "Enter the dungeon")).to_be_visible()
    expect(page.locator("#start-up")).to_have_text(re.compile(r"Downloading [89]\d%"))
    finish()
    expect(page.locator("#start-up")).to_have_count(0)


def test_the_table_starts_plays_and_restarts_without_the_second_archive(table, site):
    tap(table, "Enter the dungeon", "Call encounter", "Reaction", "Pick", "Close", "Encounter over")
    for sheet in ("Party", "Trove", "Treasure", "Effect", "Set by hand", "Log"):
        tap(reload(table), sheet, "Close")
    tap(table, "Undo", "Redo", "Leave the dungeon")
    expect(button(reload(table), "Enter the dungeon")).to_be_visible()
    assert not [path for path in site.requests if re.search("/(extras|libraries)-", path)]


def test_what_a_start_leaves_unimported_is_there_when_play_needs_it(page, site):
    referee = Referee().play(treasure_dice.set_treasure_dice((8,)), trips.enter())
    referee.play(encounters.call_encounter(), fighting.add_band("Rats", "2", "hp 3"))
    referee.tap("Trove")
    referee.tap("Spend the d8")
    put_saves(page, site.url, referee.store)
    before = saved(first_visit(page, site.url))
    tap(page, "Roll again")
    assert saved(page) != before
    expect(page.get_by_role("region", name="Tally")).to_contain_text("Rats")
    tap(page, "Encounter over", "Leave the dungeon")
    expect(reload(page).get_by_role("region", name="The way home")).to_contain_text("The haul")
    tap(page, "Log", "Previously")
    expect(page.get_by_role("region", name="Previously")).to_contain_text("What happened")
    assert not [path for path in site.requests if re.search("/(extras|libraries)-", path)]


def test_the_page_starts_through_pyscript(page, site):
    page.add_init_script("addEventListener('py:done', () => { window.ranPyScript = true })")
    assert first_visit(page, site.url).evaluate("window.ranPyScript")


def test_a_later_visit_shows_the_last_screen_before_python_is_up(table, restart):
    tap(table, "Enter the dungeon", "New room")
    screen = table.locator("#screen").inner_text()
    finish = restart(table)
    expect(table.locator("#screen")).to_have_text(screen, use_inner_text=True)
    finish()
    expect(table.locator("#screen")).to_have_text(screen, use_inner_text=True)


@pytest.mark.parametrize("part", ["build", "revision", "place"])
def test_a_stored_screen_that_does_not_match_is_never_shown(table, site, restart, part):
    tap(table, "Enter the dungeon")
    table.goto(site.url + "blank")
    table.evaluate(
        """part => {
            const key = "delveclock:shell:screen";
            localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), [part]: "x" });
        }""",
        part,
    )
    finish = restart(table)
    expect(table.locator("#app")).to_contain_text(WAITING)
    finish()
    expect(button(table, "New room")).to_be_visible()


def test_a_tab_comes_back_to_its_own_place_and_not_to_another_tabs(table, open_tab, restart):
    other = open_tab()
    tap(table, "Note")
    tap(other, "Roll…")
    restart(table)()
    expect(table.get_by_role("dialog")).to_have_accessible_name(re.compile("note", re.I))


def test_one_early_tap_is_pending_and_then_acts_exactly_once(table, restart):
    tap(table, "Enter the dungeon")
    before = log_length(table)
    finish = restart(table)
    tap(table, "New room", "New room", "Search")
    expect(table.locator("[data-pending]")).to_have_text(re.compile("^New room"))
    finish()
    expect(button(table, "Undo")).to_have_accessible_description(re.compile("New room"))
    expect(table.locator("[data-pending]")).to_have_count(0)
    assert log_length(reload(table)) == before + 1


def test_an_early_choice_on_a_first_visit_is_kept(page, restart):
    finish = restart(page)
    page.get_by_label("Procedure").select_option(label="Alarm Die")
    finish()
    expect(page.get_by_role("meter", name="Alarm Die")).to_be_visible()


def test_an_early_tap_is_dropped_if_the_game_has_moved_on(table, open_tab, restart):
    tap(table, "Enter the dungeon")
    other = open_tab()
    finish = restart(table)
    tap(table, "New room")
    tap(other, "Known room")
    expect(button(other, "Undo")).to_have_accessible_description(re.compile("Known room"))
    before = log_length(other)
    finish()
    expect(table.get_by_role("alert")).to_contain_text("early tap was dropped")
    assert log_length(table) == before


def test_reloading_during_start_up_loses_nothing_and_repeats_nothing(table, site, restart):
    tap(table, "Enter the dungeon", "New room")
    before = saved(table)
    restart(table)
    tap(table, "Search")  # still pending when the page goes
    table.goto(site.url + "blank")
    site.gates["/app-"].set()
    table.goto(site.url, wait_until="commit")
    for stage in ("true", "Boolean(window.delveclock)", *PYTHON_IS_LOADING_AND_LOADED):
        table.goto(site.url, wait_until="commit")
        eventually(table, lambda stage=stage: table.evaluate(stage))
    assert saved(reload(table)) == before


@pytest.mark.parametrize("file", [".wasm", "/runtime-", "/stdlib-", "/pyscript-", "-glue-"])
def test_a_failed_start_says_why_and_offers_a_backup(table, site, problems, file):
    problems.expect("503", file)
    tap(table, "Enter the dungeon", "New room")
    before = saved(table)
    table.context.new_cdp_session(table).send("Network.clearBrowserCache")
    site.broken.add(file)
    table.reload()
    expect(table.locator("#start-failed")).to_contain_text(file)
    with table.expect_download() as download:
        tap(table, "Download my data")
    backup = download.value.path().read_bytes()
    assert json.loads(backup) == json.loads(write_backup(before))
    assert restore_backup(Library({}), backup)[0] == 1
    site.broken.clear()
    tap(table, "Try again")
    assert saved(wait_ready(table)) == before


def test_the_backup_of_a_failed_start_holds_every_key_but_the_shells_own(page, site, problems):
    problems.expect("503", ".wasm")
    names = ("", "shell", "shellfish:1", "not:yet:invented", "Žofie 🕯")
    ours = {f"delveclock:{name}": f'{{}} $& "{name}\n' for name in names}
    put_saves(page, site.url, ours | {"delveclock:shell:place": "odds", "another-app": "x"})
    site.broken.add(".wasm")
    page.goto(site.url)
    with page.expect_download() as download:
        tap(page, "Download my data")
    assert download.value.suggested_filename == "delveclock-backup.json"
    assert json.loads(download.value.path().read_bytes()) == json.loads(write_backup(ours))


def test_an_exception_in_the_pages_python_is_a_failed_start(page, site, problems):
    problems.expect("no_such_module")
    html = (site.folder / "index.html").read_text("utf-8")
    html = html.replace("from delveclock.browser", "from no_such_module")
    page.route(site.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(site.url)
    expect(page.locator("#start-failed")).to_contain_text("No module named 'no_such_module'")


def test_the_app_plays_with_every_kind_of_storage_blocked(page, site):
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage", "indexedDB"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied") } });
        navigator.locks.request = () => Promise.reject(new DOMException("Denied"));""")
    tap(first_visit(page, site.url), "Enter the dungeon", "Go to 2")
    expect(clock(page)).not_to_have_attribute("aria-valuenow", "20")


def test_the_app_plays_and_saves_over_plain_http(page, site):
    assert not visit(page, site.insecure_url).evaluate("isSecureContext")
    tap(page, "Enter the dungeon", "New room")
    expect(clock(reload(page))).not_to_have_attribute("aria-valuenow", "20")


def test_two_fresh_launches_roll_different_dice(new_context, site):
    def clocks():
        page = visit(new_context().new_page(), site.url)
        tap(page, "Enter the dungeon")
        for _ in range(12):  # twelve d6 agree less than once in a billion tries
            tap(page, "New room")
            yield clock(page).get_attribute("aria-valuenow")
            tap(page, "Undo")

    assert list(clocks()) != list(clocks())

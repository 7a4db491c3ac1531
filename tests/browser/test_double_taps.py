"""The second half of a double tap acts only on the control that the first half did."""

import pytest
from playwright.sync_api import expect

from browser.driving import button, centre, clock, double_tap, log_length, saved, tap, visit
from delveclock.storage.library import Library


@pytest.fixture
def table(page, site):
    page.clock.install()  # before any tap, or an earlier tap's timer would run on real time
    return visit(page, site.url)


def game(page):
    return Library(saved(page)).in_play()[1].game


def face(page, number):
    return page.get_by_role("button", name=str(number), exact=True)


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_entering_the_dungeon_logs_nothing_else(table, pointer):
    before = log_length(table)
    double_tap(table, centre(button(table, "Enter the dungeon")), pointer)
    assert log_length(table) == before + 1


def test_search_enters_no_face_but_six_and_six_count_twice(table):
    table.get_by_label("Roll my own dice").check()
    tap(table, "Enter the dungeon")
    double_tap(table, centre(button(table, "Search")))
    expect(table.get_by_role("dialog")).to_contain_text("Tap its face.")
    double_tap(table, centre(face(table, 6)))
    expect(table.get_by_role("dialog")).to_contain_text("So far: 6, 6")
    before = log_length(table)
    double_tap(table, centre(face(table, 1)))
    expect(clock(table)).to_have_attribute("aria-valuenow", "7")
    expect(table.get_by_role("dialog")).to_have_count(0)
    assert log_length(table) == before + 1


def test_a_torchs_x_spares_the_lantern(table):
    tap(table, "Enter the dungeon", "Light a torch", "Light a lantern", "Light")
    expect(table.locator(".effects li")).to_have_count(2)
    double_tap(table, centre(table.locator(".effects li .square").first))
    assert len(game(table).effects) == 1


def test_a_sheet_outlasts_the_double_tap_that_opened_it_and_a_stepper_counts_twice(table):
    double_tap(table, centre(button(table, "Party")))
    before = game(table).party.headcount
    double_tap(table, centre(button(table, "Increase the headcount")))
    assert game(table).party.headcount == before + 2


def test_claiming_part_of_a_pile_does_not_go_on_to_claim_the_rest(table):
    tap(table, "Enter the dungeon", "Treasure")
    table.get_by_label("Take", exact=True).first.fill("100")
    double_tap(table, centre(button(table, "Claim").first))
    assert [find.value for find in game(table).haul] == [100]


def test_search_and_search_count_twice(table):
    tap(table, "Enter the dungeon")
    table.evaluate("""async () => (await delveclock.python.interpreter).runPython(
        "import random; random.Random.randint = lambda *_: 1")""")
    double_tap(table, centre(button(table, "Search")))
    expect(clock(table)).to_have_attribute("aria-valuenow", "18")

"""Takes the README's pictures from the built site."""

from playwright.sync_api import sync_playwright

from browser.driving import first_visit, put_saves, tap, wait_offline_ready
from browser.hosting import TABLET, Site, launch_options
from delveclock.rules.dice import CalledDice, RandomDice
from delveclock.rules.moves import (
    effects,
    exploring,
    piles,
    treasure_dice,
    trips,
    walking,
)
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Host
from sitebuild.environment import ROOT, dist_folder

PICTURES = ROOT / "docs" / "pictures"
SETTLE_MS = 2500  # for the dice to land


def a_tense_moment():
    """Scripted, so that the pictures change only when the app does."""
    store = {}
    session = Session(store, Host())
    session.library.change_settings(dismissed=("lessons",))
    session.dice = CalledDice([4, 2, 3, 6, 2], RandomDice(5))
    rooms = {room.key: room.id for room in session.dungeon.rooms}
    for move in (
        trips.enter(),
        effects.light("Lantern"),
        walking.go_from(rooms["2"], rooms["1"]),
        exploring.act("search"),
        piles.claim(session.dungeon.piles[0].id),
        treasure_dice.set_treasure_dice((8, 4)),
        walking.go_from(rooms["5"], rooms["2"]),
        effects.begin_effect("Invisibility", "3", "turns"),
        exploring.act("noise"),
    ):
        session.play(move)
    session.documents.flush()
    return store


def take(page, name):
    page.wait_for_timeout(SETTLE_MS)
    page.screenshot(path=PICTURES / f"{name}.png")


def main():
    with sync_playwright() as playwright, Site(dist_folder()) as site:
        browser = playwright.chromium.launch(**launch_options())
        page = browser.new_context(**TABLET, color_scheme="dark").new_page()
        put_saves(page, site.url, a_tense_moment())
        take(wait_offline_ready(first_visit(page, site.url)), "table")
        with page.expect_popup() as opening:
            tap(page, "Open the players' window")
        opening.value.set_viewport_size({"width": 1440, "height": 810})
        take(opening.value, "players")
        page.emulate_media(color_scheme="light")
        tap(page, "Odds")
        take(page, "odds")


if __name__ == "__main__":
    main()

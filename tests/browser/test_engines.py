"""A smoke test in WebKit, in Firefox, and in Chromium calling itself an iPad.

Playwright drives only its own builds of the first two, so the installed ones go through WebDriver.
"""

import os
import subprocess
from contextlib import contextmanager
from dataclasses import replace

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from browser.driving import START_MS
from browser.hosting import IPAD, launch_options
from browser.picturing import ON_ITS_SIDE
from delveclock.formats.link import make_link
from delveclock.rules.presets import ALARM_DIE
from pdfs import book
from sitebuild.environment import find_program
from tabletop import CRYPT


def installed(*names):
    found = next(filter(None, map(find_program, names)), None)
    return found or pytest.skip(f"{names[0]} is not on the PATH")


def fenced(options, site):
    """A request for any other host goes to the test's own server, which has nothing for it."""
    own = f"127.0.0.1:{site.server_port}"
    ways = {"httpProxy": own, "sslProxy": own, "noProxy": ["127.0.0.1"]}
    options.proxy = webdriver.Proxy({"proxyType": "manual", **ways})
    return options


@contextmanager
def webkit(site, monkeypatch):
    driver, screen = installed("WebKitWebDriver"), [installed("Xvfb"), "-displayfd", "1"]
    options = fenced(webdriver.WebKitGTKOptions(), site)
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            monkeypatch.setenv("DISPLAY", f":{display.stdout.readline().strip()}")
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver)) as browser:
                yield browser
        finally:
            display.terminate()


def firefox(site, monkeypatch):
    options = fenced(webdriver.FirefoxOptions(), site)
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


def ipad(site, monkeypatch):
    options, launch = webdriver.ChromeOptions(), launch_options()
    options.binary_location = launch["executable_path"] or installed("chromium")
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    for argument in ("--headless", f"--user-agent={IPAD}", *as_root, *launch["args"]):
        options.add_argument(argument)
    browser = webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))
    # Pyodide goes by these, too.
    browser.execute_cdp_cmd(
        "Emulation.setUserAgentOverride", {"userAgent": IPAD, "platform": "iPad"}
    )
    return browser


def find(browser, xpath):
    wait = WebDriverWait(browser, START_MS / 1000, poll_frequency=0.05)
    return wait.until(lambda browser: browser.find_element(By.XPATH, xpath))


def tap(browser, *names):
    for name in names:
        within = "//dialog" if browser.find_elements(By.TAG_NAME, "dialog") else ""
        named = f"starts-with(normalize-space(), '{name}') or @aria-label = '{name}'"
        find(browser, f"/html[@data-ready]{within}//button[{named}]").click()


def shows(browser, meter, kind):
    find(browser, f"/html[@data-ready]//*[@role='meter'][@aria-valuenow={meter}]")
    return find(browser, f"//*[@role='status'][@data-kind='{kind}']").text


@pytest.mark.parametrize("engine", [webkit, firefox, ipad])
def test_a_delve_a_reload_and_a_link(engine, site, monkeypatch):
    with engine(site, monkeypatch) as browser:
        browser.set_window_size(1024, 900)
        browser.get(site.url)
        find(browser, "/html[@data-ready]//label[contains(., 'Roll my own dice')]").click()
        tap(browser, "Enter the dungeon", "Go to 2", "6", "6", "6", "3")
        met = shows(browser, 0, "encounter")
        find(browser, "/html[@data-offline-ready]")
        browser.refresh()
        assert shows(browser, 0, "encounter") == met
        tap(browser, "Encounter over", "Search", "6", "6", "6", "2")
        shows(browser, 3, "shadowing")
        tap(browser, "More", "Leave the dungeon", "Rules", "Odds")
        find(browser, "//main//*[local-name() = 'svg'][@role='img']")

        browser.get(site.url + "blank")
        site.stop()
        browser.get(make_link(replace(CRYPT, procedure=ALARM_DIE), site.url))
        find(browser, "/html[@data-ready]//dialog")
        tap(browser, "Run this dungeon", "Enter the dungeon", "Important area", "3")
        assert "sign of" in shows(browser, 4, "omen")


@pytest.mark.parametrize("engine", [webkit, firefox, ipad])
def test_a_pdf_is_read_in_its_worker_offline(engine, site, monkeypatch, tmp_path):
    (file := tmp_path / "mill.pdf").write_bytes(book(4))
    with engine(site, monkeypatch) as browser:
        browser.set_window_size(1024, 900)
        browser.get(site.url)
        find(browser, "/html[@data-offline-ready]")
        browser.get(site.url + "blank")  # WebDriver's refresh goes past Firefox's service worker
        site.stop()
        browser.get(site.url)
        tap(browser, "Dungeons", "Import")
        find(browser, "//*[@data-pdf]//input[@type='file']").send_keys(str(file))
        find(browser, "//*[contains(text(), '4 rooms')]")


# A wide photo, marked as one to be turned a quarter clockwise, is dropped on the page.
DROP_A_PHOTO = """const [exif, done] = arguments;
const canvas = Object.assign(document.createElement("canvas"), { width: 5000, height: 2500 });
const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "linen", lineWidth: 30 });
pen.fillRect(0, 0, 5000, 2500);
for (const x of [1250, 2500, 3750]) pen.strokeRect(x - 450, 650, 900, 1200);
canvas.toBlob((jpeg) => {
    const parts = [jpeg.slice(0, 2), new Uint8Array(exif), jpeg.slice(2)];
    const files = [new File(parts, "map.jpg", { type: "image/jpeg" })];
    const drop = Object.assign(new Event("drop"), { dataTransfer: { files, types: [] } });
    done(document.dispatchEvent(drop));
}, "image/jpeg");"""
PICTURE = "//*[local-name() = 'image'][@href]"
PIN = "//*[contains(@class, 'map-room')]"
BOX = "const b = arguments[0].getBoundingClientRect(); return [b.x, b.y, b.width, b.height]"

# The words whose tails are cut off by the box that shortens them.
CLIPPED = """const pen = document.createElement("canvas").getContext("2d"), words = new Range();
return [...document.querySelectorAll("#app *")].filter((each) => {
    const style = getComputedStyle(each), box = each.getBoundingClientRect();
    if (style.overflowY !== "hidden" || each.children.length || box.height < 9) return false;
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    words.selectNodeContents(each);
    const ink = pen.measureText(each.textContent);
    const baseline = words.getClientRects()[0]?.bottom - ink.fontBoundingBoxDescent;
    return baseline + ink.actualBoundingBoxDescent > box.bottom + 0.5;
}).map((each) => each.textContent);"""


def touch(browser, part, down=0.5):
    """With the pointer, as the map pans by the same events."""
    x, y, width, height = browser.execute_script(BOX, part)
    actions = ActionBuilder(browser, duration=0)
    actions.pointer_action.move_to_location(x + width / 2, y + height * down).click()
    actions.perform()


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_photo_is_scaled_upright_pinned_and_delved_in(engine, site, monkeypatch):
    with engine(site, monkeypatch) as browser:
        browser.set_window_size(1024, 900)
        browser.get(site.url)
        tap(browser, "Dungeons", "New dungeon", "Write a key", "Use a picture")
        find(browser, "//input[@data-picture-file]")
        browser.execute_async_script(DROP_A_PHOTO, list(ON_ITS_SIDE))
        for key in (1, 2, 3):
            find(browser, f"//*[@id='pin-prompt'][contains(., 'Room {key}')]")
            touch(browser, find(browser, PICTURE), down=key / 4)
        find(browser, "//*[contains(text(), '3 of 3 rooms pinned')]")
        tap(browser, "Dungeons")
        find(browser, "//li[contains(., '3 rooms')]/button[. = 'Play']").click()
        find(browser, "//label[contains(., 'Roll my own dice')]").click()
        tap(browser, "Enter the dungeon")
        for key, face, left in ((2, "5", 15), (3, "4", 11)):
            tap(browser, "Whole map")
            touch(browser, find(browser, f"{PIN}[. = '{key}']"))
            find(browser, "//dialog")
            tap(browser, "Go there", face)
            find(browser, f"//*[@role='meter'][@aria-valuenow={left}]")

        browser.refresh()
        image = find(browser, f"/html[@data-ready]{PICTURE}")
        assert len(browser.find_elements(By.XPATH, f"{PIN}[contains(@class, 'visited')]")) == 3
        assert browser.execute_script(CLIPPED) == []
        _, top, _, height = browser.execute_script(BOX, image)
        for key in (1, 2, 3):
            _, y, _, size = browser.execute_script(BOX, find(browser, f"{PIN}[. = '{key}']"))
            assert (y + size / 2 - top) / height == pytest.approx(key / 4, abs=0.02)
        measure = """const [{ href }, done] = arguments, image = new Image();
            image.onload = () => done([image.naturalWidth, image.naturalHeight]);
            image.src = href.baseVal;"""
        assert browser.execute_async_script(measure, image) == [2048, 4096]
        tap(browser, "Way out", "Walk there")
        find(browser, "//*[@id='table-map-label'][contains(., 'The party is in 1.')]")

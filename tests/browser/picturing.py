"""Steps for the tests of pictures, which draw their own."""

import base64
import struct
from dataclasses import replace

from playwright.sync_api import expect

from browser.driving import first_visit, put_saves, saved, tap
from delveclock.rules.rooms import Room
from delveclock.storage.library import Library
from tabletop import CRYPT

RED, BLUE, WHITE = (200, 0, 0), (0, 0, 200), (255, 255, 255)
ROOMS = ("Porch", "Well", "Ossuary", "Shrine")
TOMB = replace(
    CRYPT,
    name="Tomb",
    rooms=tuple(Room(1000 + n, str(n), name) for n, name in enumerate(ROOMS, 1)),
)
# As a camera marks a photo that has to be turned a quarter clockwise.
_EXIF = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, 6, 0, 0)
ON_ITS_SIDE = b"\xff\xe1" + struct.pack(">H", len(_EXIF) + 2) + _EXIF

# Four chambers in a row, with a red top left corner and a blue bottom right one.
_DRAW = """([width, height, type, paper, ink, noisy]) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    if (noisy) {
        const pixels = pen.createImageData(width, height);
        let seed = 1;
        const next = () => (seed = Math.imul(seed, 1664525) + 1013904223) >>> 24;
        pixels.data.forEach((_, at) => { pixels.data[at] = at % 4 === 3 ? 255 : next(); });
        pen.putImageData(pixels, 0, 0);
    }
    pen.scale(width / 100, height / 100);
    const fill = (colour, ...box) => { pen.fillStyle = colour; pen.fillRect(...box); };
    if (paper) {
        fill(paper, 0, 0, 100, 100);
        fill("rgb(200 0 0)", 0, 0, 8, 8);
        fill("rgb(0 0 200)", 92, 92, 8, 8);
    }
    pen.strokeStyle = ink;
    for (const x of [12, 32, 52, 72]) pen.strokeRect(x, 35, 16, 30);
    return canvas.toDataURL(type).split(",")[1];
}"""
_LOOK = """async (image, points) => {
    const picture = await createImageBitmap(await (await fetch(image.href.baseVal)).blob());
    const { width, height } = picture;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const at = ([x, y]) => [...pen.getImageData(x * width, y * height, 1, 1).data.slice(0, 3)];
    return [[width, height], ...points.map(at)];
}"""
_DATABASE = """async (act) => {
    if (!(await indexedDB.databases()).length) return [];
    const done = request => new Promise(go => { request.onsuccess = () => go(request.result); });
    const database = await done(indexedDB.open("delveclock:pictures"));
    const store = database.transaction("pictures", "readwrite").objectStore("pictures");
    const names = await done(store.getAllKeys());
    if (act === "lose") store.clear();
    const spoilt = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 1, 2, 3]).buffer;
    if (act === "spoil") for (const name of names) store.put(spoilt, name);
    await new Promise(go => { store.transaction.oncomplete = go; });
    database.close();
    return names;
}"""


def drawn(page, width=800, height=500, kind="png", paper="white", ink="black", *, noisy=False):
    """A file, as Playwright takes one."""
    data = page.evaluate(_DRAW, [width, height, f"image/{kind}", paper, ink, noisy])
    return file(base64.b64decode(data), f"map.{kind}", f"image/{kind}")


def file(data, name="map.png", kind="image/png"):
    return {"name": name, "mimeType": kind, "buffer": data}


def on_its_side(jpeg):
    return jpeg | {"buffer": jpeg["buffer"][:2] + ON_ITS_SIDE + jpeg["buffer"][2:]}


def open_picture_page(page, url, dungeon=TOMB):
    library = Library(store := {})
    library.start_game(library.add_dungeon(dungeon, "tomb"))
    library.documents.flush()
    put_saves(page, url, store)
    tap(first_visit(page, url), "Dungeons", f"Edit {dungeon.name}")
    page.locator("[data-tap$=open_key]").tap()
    tap(page, "Use a picture")
    return page


def picker(page):
    return page.get_by_label("Choose a picture").or_(page.get_by_label("Replace the picture"))


def image(page):
    return page.locator("image[data-picture][href^='blob:']")


def add_picture(page, picture=None):
    """Returns its name, once it is shown."""
    before = [level.picture for level in tomb(page).levels]
    picker(page).set_input_files(picture or drawn(page))
    expect(image(page)).to_be_visible(timeout=60_000)
    for name in filter(None, before):
        expect(image(page)).not_to_have_attribute("data-picture", name, timeout=60_000)
    return image(page).get_attribute("data-picture")


def look(page, *points):
    """The picture's size, and then its colour at each of these fractions of it."""
    return [tuple(each) for each in image(page).evaluate(_LOOK, points)]


def is_like(colour, wanted):
    return all(abs(a - b) < 25 for a, b in zip(colour, wanted, strict=True))


def tap_picture(page, across, down):
    box = image(page).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * across, box["y"] + box["height"] * down)


def pin_all(page):
    for n, name in enumerate(ROOMS):
        expect(page.locator("#pin-prompt")).to_contain_text(name)
        tap_picture(page, 0.2 + 0.2 * n, 0.5)
    expect(page.get_by_text("4 of 4 rooms pinned")).to_be_visible()


def tomb(page):
    return Library(saved(page)).dungeon("tomb")


def database(page, act=""):
    """The names in IndexedDB. It can then "lose" or "spoil" their pictures."""
    return page.evaluate(_DATABASE, act)

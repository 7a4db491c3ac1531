"""The referee's own picture: in, pinned, played on, lost and cleared away."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import (
    button,
    clock,
    eventually,
    first_visit,
    go_offline,
    reload,
    tap,
    wait_offline_ready,
)
from browser.picturing import (
    BLUE,
    RED,
    ROOMS,
    TOMB,
    WHITE,
    add_picture,
    database,
    drawn,
    file,
    image,
    is_like,
    look,
    on_its_side,
    open_picture_page,
    picker,
    pin_all,
    tap_picture,
    tomb,
)

MISSING = "The picture is missing from this device."
HAND_OVER = """(target, [type, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], "map.png", { type: "image/png" }));
    const how = { bubbles: true, dataTransfer: transfer, clipboardData: transfer };
    target.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, how));
}"""


@pytest.fixture
def pinning(page, site):
    return open_picture_page(page, site.url)


def test_an_evening_on_a_picture_with_pins(pinning, site):
    def go_to(key, face):
        page.locator("#map .map-room").filter(has_text=key).tap()
        tap(page, "Go there")
        page.get_by_role("dialog").get_by_role("button", name=str(face), exact=True).tap()
        expect(room).to_contain_text(ROOMS[int(key) - 1])

    page, room = pinning, pinning.get_by_role("region", name="Room")
    check_access(page)
    add_picture(page)
    pin_all(page)
    check_access(page)
    for n, each in enumerate(tomb(page).rooms):
        assert each.pin == pytest.approx((160 + 160 * n, 250), abs=3)
    tap(page, "Table")
    page.get_by_label("Roll my own dice").check()
    tap(page, "Enter the dungeon")
    expect(room).to_contain_text("Porch")
    expect(image(page)).to_be_visible()
    page.evaluate("window.shown = document.querySelector('image')")
    go_to("2", 5)
    go_to("3", 4)
    assert page.evaluate("shown.isConnected && shown.href.baseVal")  # no patch made it blink
    expect(page.locator("#map .map-room.visited")).to_have_count(3)
    check_access(page)
    go_offline(page, site)
    expect(image(reload(page))).to_be_visible()
    expect(clock(page)).to_have_attribute("aria-valuenow", "11")
    go_to("4", 3)
    tap(page, "Undo")
    expect(room).to_contain_text("Ossuary")
    tap(page, "Go to 2", "Way out", "Walk there")
    expect(room).to_contain_text("Porch")
    tap(page, "Way out")
    tap(page.get_by_role("dialog"), "Leave the dungeon")
    expect(button(page, "Enter the dungeon")).to_be_visible()


def test_a_bare_picture_becomes_a_key_by_tapping_and_by_keyboard(page, site):
    add_picture(open_picture_page(page, site.url, replace(TOMB, rooms=())))
    for across in (0.2, 0.4):
        tap_picture(page, across, 0.5)
    expect(page.locator("#pin-prompt")).to_contain_text("Room 3")
    page.get_by_text("By keyboard").press("Enter")
    page.get_by_label("Across").focus()
    for across in ("60", "80"):
        for key in (*across, "Tab", *"50", "Enter"):
            page.keyboard.press(key)
    check_access(page)
    button(page, "Previous").focus()
    for key in ("p", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    rooms = tomb(page).rooms
    assert [room.key for room in rooms] == ["1", "2", "3", "4"]
    assert [room.pin for room in rooms[2:]] == [(480, 250), (640, 260)]
    page.locator(".map-room").filter(has_text="2").tap()
    expect(page.locator("#pin-prompt")).to_contain_text(re.compile("move.*2"))


def test_a_picture_is_scaled_down_upright_and_opaque(pinning):
    page = pinning
    add_picture(page, on_its_side(drawn(page, 6000, 3000, "jpeg")))
    size, top_right, bottom_left = look(page, (0.98, 0.02), (0.02, 0.98))
    assert size == tomb(page).levels[0].size == (2048, 4096)
    assert is_like(top_right, RED)
    assert is_like(bottom_left, BLUE)
    add_picture(page, drawn(page, paper=""))
    assert look(page, (0.5, 0.1)) == [(800, 500), WHITE]
    add_picture(page, drawn(page, paper="", ink="white"))
    assert max(look(page, (0.5, 0.1))[1]) < 60
    add_picture(page, drawn(page, 1500, 1500, paper="", noisy=True))
    weigh = "async image => (await (await fetch(image.href.baseVal)).blob()).size"
    assert image(page).evaluate(weigh) <= 3_000_000


def test_a_drawing_is_kept_as_pixels_and_runs_nothing(pinning):
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">
        <script>top.document.title = "ran"</script>
        <rect width="40" height="20" fill="#c80000"/></svg>"""
    add_picture(pinning, file(svg, "map.svg", "image/svg+xml"))
    assert look(pinning, (0.5, 0.5)) == [(4096, 2048), RED]
    expect(pinning).not_to_have_title("ran")


def test_what_is_no_picture_or_too_large_is_refused_and_changes_nothing(pinning):
    page, name = pinning, add_picture(pinning)
    png = drawn(page)["buffer"]
    for data, why in (
        (b"1. Porch\n2. Well", "is not a picture"),
        (png + bytes(25 * 2**20), "is over 25 MB"),
        (b"", "is not a picture"),
        (drawn(page, paper="", ink="transparent")["buffer"], "is blank"),
    ):
        picker(page).set_input_files(file(data))
        expect(page.get_by_role("alert")).to_contain_text(f"“map.png” {why}")
    assert database(page) == [name] == [tomb(page).levels[0].picture]
    add_picture(page, file(png.ljust(25_000_000, b"\0")))


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted_over_plain_http(page, site, way):
    open_picture_page(page, site.insecure_url)
    page.locator("body").evaluate(HAND_OVER, [way, list(drawn(page, 80, 50)["buffer"])])
    expect(image(page)).to_be_visible()
    expect(image(reload(page))).to_be_visible()


def test_undo_brings_back_a_picture_that_was_replaced_or_removed(pinning):
    page, first = pinning, add_picture(pinning)
    pin_all(page)
    add_picture(page, drawn(page, 400, 500))
    assert tomb(page).rooms[1].pin == pytest.approx((160, 250), abs=3)
    tap(page, "Remove the picture")
    tap(reload(page), "Undo")
    assert look(page) == [(400, 500)]
    tap(page, "Undo")
    expect(image(page)).to_have_attribute("data-picture", first)
    assert look(page) == [(800, 500)]


def test_it_shows_in_a_second_tab_before_python_is_up_and_in_print(pinning, site, context):
    page, other = pinning, first_visit(context.new_page(), site.url)
    tap(other, "Table")
    page.bring_to_front()
    add_picture(page)
    expect(image(other)).to_be_visible()
    other.close()
    page.evaluate(
        "() => { print = () => { window.printed = document.querySelector('image').href.baseVal } }"
    )
    tap(page, "Dungeons", "Edit Tomb", "Print")
    eventually(page, lambda: page.evaluate("window.printed?.startsWith('blob:')"))
    tap(page, "Table")
    page.add_init_script("WebAssembly.compileStreaming = () => new Promise(() => {})")
    page.reload()
    expect(image(page)).to_be_visible()
    expect(page.locator("html[data-ready]")).to_have_count(0)


@pytest.mark.parametrize("fate", ["lose", "spoil"])
def test_a_picture_that_is_gone_leaves_its_pins_and_can_be_added_again(pinning, fate):
    page = pinning
    add_picture(page)
    pin_all(page)
    tap(page, "Table")
    expect(page.get_by_text(MISSING)).to_be_hidden()
    database(page, fate)
    expect(reload(page).get_by_text(MISSING)).to_be_visible()
    expect(page.locator("#map .map-room")).to_have_count(4)
    tap(page, "Enter the dungeon")
    expect(page.get_by_text(MISSING)).to_be_visible()
    check_access(page)
    page.get_by_label("Add it again").set_input_files(drawn(page))
    expect(image(page)).to_be_visible()
    expect(page.get_by_text(MISSING)).to_be_hidden()


@pytest.mark.parametrize(
    "refusal",
    [
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError'); }",
        "IDBObjectStore.prototype.put = () => { throw new Error('QuotaExceededError'); }",
    ],
    ids=["blocked", "full"],
)
def test_a_picture_that_cannot_be_stored_lasts_until_the_tab_closes(page, site, refusal):
    page.add_init_script(refusal)
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    add_picture(open_picture_page(page, site.url))
    expect(page.get_by_role("alert")).to_contain_text("only until this tab closes")
    pin_all(page)
    expect(reload(page).get_by_text(MISSING)).to_be_visible()
    expect(page.locator(".map-room")).to_have_count(4)
    assert asked == ["beforeunload"]


def test_indexeddb_is_opened_only_for_a_picture_that_is_shown(page, site):
    page.add_init_script("""window.opened = 0;
        const open = IDBFactory.prototype.open;
        IDBFactory.prototype.open = function (name) { opened++; return open.call(this, name); };""")
    assert wait_offline_ready(open_picture_page(page, site.url)).evaluate("opened") == 0
    add_picture(page)
    tap(page, "Settings")
    assert wait_offline_ready(reload(page)).evaluate("opened") == 0
    tap(page, "Table")
    expect(image(page)).to_be_visible()
    assert page.evaluate("opened") == 1


@pytest.mark.parametrize("address", ["url", "insecure_url"])
def test_a_picture_is_cleared_once_no_tab_could_bring_it_back(page, site, context, address):
    url = getattr(site, address)
    first = add_picture(open_picture_page(page, url))
    tap(page, "Undo")
    second = add_picture(page)  # which leaves no Redo to the first
    other = first_visit(context.new_page(), url)
    third = add_picture(other)
    page.close()
    assert set(stored(other)) == {first, second, third}
    reload(other)
    eventually(other, lambda: set(stored(other)) == {second, third})


def stored(page):
    return page.evaluate("localStorage['delveclock:shell:pictures'] ?? ''").split()


def test_a_picture_waits_in_the_bin_with_its_dungeon_and_goes_with_it(pinning):
    page, name = pinning, add_picture(pinning)
    tap(page, "Dungeons", "New dungeon", "Dungeons", "Play New dungeon")
    tap(page, "Dungeons", "More for Tomb", "Delete")
    assert database(wait_offline_ready(reload(page))) == [name]
    tap(page, "Delete for good")
    tap(page.get_by_role("dialog"), "Delete for good")
    eventually(page, lambda: not database(page))

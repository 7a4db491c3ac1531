"""The shell's side of its contract with Python, shown with an app that only echoes its taps."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.driving import (
    START_MS,
    button,
    centre,
    double_tap,
    eventually,
    go_offline,
    put_saves,
    reload,
    tap,
    time_stopped,
    visit,
    wait_ready,
)
from browser.hosting import build_variant


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    echo = (Path(__file__).parent / "echo_app.py").read_text("utf-8")
    idle = "def practice_taps():\n    yield from ()\nwarm_up = practice_taps\n"
    return build_variant(
        tmp_path_factory.mktemp("echo"), {"ui/app.py": echo, "ui/warm_up.py": idle}
    )


@pytest.fixture
def show(page, site):
    """Start with this HTML. Each keyword gives the HTML, or the frame, that answers that tap."""

    def start(html, url=site.url, **answers):
        frames = {
            f"delveclock:on:{name}": json.dumps(
                {"regions": {"page": answer}} if isinstance(answer, str) else answer
            )
            for name, answer in answers.items()
        }
        put_saves(page, url, frames | {"delveclock:page": html})
        visit(page, url)

    return start


def taps(page, count):
    """The taps so far, once there are this many, without their empty parts."""

    def read():
        return json.loads(page.locator("#taps").text_content())

    eventually(page, lambda: len(read()) >= count)
    return [{part: value for part, value in each.items() if value} for each in read()]


def test_each_control_sends_its_arg_its_value_and_its_forms_fields(page, show):
    show("""<button data-tap=no disabled>Off</button>
        <button data-tap=no aria-disabled=true>Dim</button>
        <input type=checkbox data-change=tick>
        <form data-submit=save data-arg=7><input name=who data-input=typed>
        <button name=how value=now>Save</button>
        <button data-tap=peek data-arg=a>Peek</button></form>""")
    for name in ("Off", "Dim"):
        button(page, name).click(force=True)
    page.get_by_role("checkbox").check()
    page.get_by_role("checkbox").uncheck()
    page.get_by_role("textbox").fill("Žofie 🕯")
    tap(page, "Peek", "Save")
    who = {"who": "Žofie 🕯"}
    assert taps(page, 5) == [
        {"name": "tick", "value": "1"},
        {"name": "tick"},
        {"name": "typed", "value": "Žofie 🕯", "fields": who, "typed": "input"},
        {"name": "peek", "arg": "a", "fields": who},
        {"name": "save", "arg": "7", "fields": who | {"how": "now"}},
    ]
    expect(page.get_by_role("textbox")).to_have_value("")


def test_a_patch_keeps_the_text_and_caret_of_the_field_being_typed_in(page, show):
    show(
        "<textarea id=t data-input=typed></textarea><input id=other value=old>",
        typed="<hr><textarea id=t data-input=typed>stale</textarea><input id=other value=new>",
    )
    page.locator("#t").press_sequentially("ac")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("bb")
    expect(page.locator("#t")).to_have_value("abbc")
    expect(page.locator("#other")).to_have_value("new")


def test_a_committed_field_takes_the_value_that_python_draws(page, show):
    show("<input data-change=set value=1>", set="<input data-change=set value=20>")
    for typed in ("99", "98"):  # the second time, Python draws just what is there already
        page.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_role("textbox")).to_have_value("20")


def test_a_file_is_cut_just_past_its_limit_and_text_is_pasted_or_dropped(page, show):
    show("""<input type=file data-file=pick data-limit=4>
        <div data-drop=drop><textarea data-paste=paste></textarea></div>""")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"0123456789"}
    page.locator("input").set_input_files(file)
    taps(page, 1)
    page.locator("textarea").evaluate("""box => {
        const text = new DataTransfer(), file = new DataTransfer(), bubbles = true;
        text.setData("text/plain", "1 Rat");
        text.setData("text/html", "<b>Rat</b>");
        file.items.add(new File(["rows"], "b.md"));
        box.value = "one two three";
        box.setSelectionRange(4, 7);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData: text, bubbles }));
        box.dispatchEvent(new DragEvent("drop", { dataTransfer: text, bubbles }));
        box.dispatchEvent(new DragEvent("drop", { dataTransfer: file, bubbles }));
    }""")
    fields = {"text/plain": "1 Rat", "text/html": "<b>Rat</b>", "before": "one ", "after": " three"}
    pasted = {"name": "paste", "value": "one two three", "fields": fields}
    assert taps(page, 4) == [
        {"name": "pick", "value": "a.txt", "data": "01234"},
        pasted,
        pasted,
        {"name": "drop", "value": "b.md", "data": "rows"},
    ]


def test_a_key_clicks_its_control_except_in_a_text_field(page, show):
    show("""<button data-tap=no data-key=n disabled></button>
        <button data-tap=new data-key=n></button>
        <button data-tap=redo data-key="y mod+shift+z"></button><input>""")
    for key in ("n", "Control+n", "Control+z", "Control+Shift+Z"):
        page.keyboard.press(key)
    page.get_by_role("textbox").press("n")
    assert taps(page, 2) == [{"name": "new"}, {"name": "redo"}]


@pytest.mark.parametrize("way_out", ["Escape", "backdrop"])
def test_a_dialog_is_modal_across_patches_and_gives_the_focus_back(page, show, way_out):
    opener = "<button data-tap=open data-key=o>Open</button>"
    dialog = "<dialog data-cancel=close><button data-tap=more data-key=m>{}</button></dialog>"
    show(opener, open=opener + dialog.format("A"), more=opener + dialog.format("B"), close=opener)
    tap(page, "Open")
    page.keyboard.type("om")
    expect(page.locator("dialog:modal")).to_have_text("B")
    if way_out == "Escape":
        page.keyboard.press("Escape")
    else:
        page.mouse.click(2, 2)
    assert [each["name"] for each in taps(page, 3)] == ["open", "more", "close"]
    expect(button(page, "Open")).to_be_focused()


@pytest.mark.parametrize("secure", [True, False])
def test_copying_works_with_or_without_the_clipboard_api(page, show, site, secure):
    html = "<button data-copy=rope data-tap=copied>Copy</button><input><a data-share=x>Share</a>"
    page.add_init_script("delete Navigator.prototype.share")
    show(html, url=site.url if secure else site.insecure_url)
    tap(page, "Copy")
    assert taps(page, 1) == [{"name": "copied"}]
    page.get_by_role("textbox").press("ControlOrMeta+v")
    expect(page.get_by_role("textbox")).to_have_value("rope")
    expect(page.get_by_text("Share", exact=True)).to_be_hidden()


def test_a_frame_sets_the_theme_and_gives_orders(page, show):
    orders = [
        {"do": "download", "name": "a.txt", "type": "text/plain", "text": "Žofie"},
        {"do": "clear_fragment"},
        {"do": "persist"},
        {"do": "focus", "id": "f"},
    ]
    html = "<button data-tap=lit>Light</button><button data-tap=go>Go</button><input id=f>"
    show(html, lit={"theme": "light"}, go={"orders": orders})
    page.evaluate("location.hash = 'link'")
    assert taps(page, 1) == [{"name": "host.address", "value": page.evaluate("location.href")}]
    theme = "button => (button.click(), document.documentElement.dataset.theme)"
    assert button(page, "Light").evaluate(theme) == "light"  # before any report's frame
    with page.expect_download() as download:
        tap(page, "Go")
    assert download.value.path().read_text("utf-8") == "Žofie"
    assert page.evaluate("location.hash") == ""
    expect(page.locator("#f")).to_be_focused()


NEEDS_EXTRAS = "<button data-tap=extras>Rules</button><button data-tap=later>Later</button>"


def test_taps_wait_in_order_behind_one_that_needs_the_second_archive(page, show, site):
    release = site.hold("extras")
    show(NEEDS_EXTRAS)
    tap(page, "Rules", "Later")
    expect(page.locator("[data-pending]")).to_have_count(2)
    release()
    assert taps(page, 2) == [{"name": "extras"}, {"name": "later"}]
    expect(page.locator("[data-pending]")).to_have_count(0)


def test_a_second_archive_that_cannot_be_fetched_is_reported_and_tried_again(
    page, show, site, problems
):
    problems.expect("503")
    site.broken.add("extras")
    show(NEEDS_EXTRAS)
    tap(page, "Rules")
    [failed] = taps(page, 1)
    assert failed["name"] == "host.failed"
    assert "503" in failed["value"]
    site.broken.clear()
    tap(page, "Rules")
    assert taps(page, 2)[1] == {"name": "extras"}


OLD_SAVE = {"delveclock:page": NEEDS_EXTRAS, "delveclock:old": "1"}


def test_a_start_that_needs_the_second_archive_waits_for_it_and_works_offline(page, site):
    put_saves(page, site.url, OLD_SAVE)
    release = site.hold("extras")
    page.goto(site.url)
    eventually(page, lambda: any("extras" in path for path in site.requests))
    expect(page.locator("html[data-ready]")).to_have_count(0)
    release()
    go_offline(wait_ready(page), site)
    tap(reload(page), "Later")
    assert taps(page, 1) == [{"name": "later"}]


def test_a_tap_made_before_python_is_up_can_need_the_second_archive(page, show, site):
    show(NEEDS_EXTRAS)
    go_offline(page, site)
    page.add_init_script("""addEventListener("DOMContentLoaded", () => {
        window.wasEarly = !("ready" in document.documentElement.dataset);
        document.querySelector("[data-tap=extras]").click();
    })""")
    assert reload(page).evaluate("wasEarly")
    assert taps(page, 1) == [{"name": "extras"}]


def test_another_tabs_write_can_need_the_second_archive(page, show, site, context):
    show(NEEDS_EXTRAS)
    other = context.new_page()
    other.goto(site.url + "blank")
    go_offline(page, site)
    answer = json.dumps({"regions": {"page": "<button data-tap=later>Heard</button>"}})
    other.evaluate(
        "saves => { Object.assign(localStorage, saves) }",
        OLD_SAVE | {"delveclock:on:host.storage": answer},
    )
    tap(page, "Heard")
    assert taps(page, 1) == [{"name": "later"}]


def test_a_start_goes_ahead_if_the_second_archive_comes_at_the_second_try(page, site, problems):
    problems.expect("503")
    put_saves(page, site.url, OLD_SAVE)
    page.route(re.compile("extras"), lambda route: route.fulfill(status=503), times=1)
    visit(page, site.url)
    expect(button(page, "Later")).to_be_visible()
    assert taps(page, 0) == []


def test_a_start_that_cannot_get_the_second_archive_says_why_and_offers_a_backup(
    page, site, problems
):
    problems.expect("503")
    put_saves(page, site.url, OLD_SAVE)
    site.broken.add("extras")
    page.goto(site.url)
    expect(page.locator("#start-failed")).to_contain_text("503", timeout=START_MS)
    expect(button(page, "Download my data")).to_be_visible()


OPENER = "<button data-tap=first>First</button><p><button data-tap=far data-key=f>Far</button>"
NEWCOMERS = {
    "button": "<button data-tap=second>Second</button>",
    "switch": "<label class=switch><input type=checkbox data-change=second>Second</label>",
    "select": "<select data-change=second><option>Second<option>Other</select>",
    "backdrop": OPENER + "<dialog data-cancel=second>Second</dialog>",
}


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
@pytest.mark.parametrize("newcomer", NEWCOMERS)
def test_a_double_tap_does_not_reach_what_has_just_appeared(page, show, newcomer, pointer):
    show(OPENER, first=NEWCOMERS[newcomer])
    double_tap(page, centre(button(page, "First")), pointer)
    assert taps(page, 1) == [{"name": "first"}]
    expect(page.locator("select:focus")).to_have_count(0)


def test_a_double_tap_does_not_reach_the_row_that_takes_the_place_of_one_removed(page, show):
    row = "<li><button data-tap=remove data-arg={}>Remove</button>"
    show(f"<ul>{row.format(0)}{row.format(1)}</ul>", remove=f"<ul>{row.format(0)}</ul>")
    double_tap(page, centre(button(page, "Remove").first))
    assert taps(page, 1) == [{"name": "remove", "arg": "0"}]


def test_a_quick_tap_elsewhere_a_key_and_a_scripts_click_all_act(page, show):
    show(OPENER, first=OPENER.replace("first>First", "second>Second"))
    first, far = centre(button(page, "First")), centre(button(page, "Far"))
    with time_stopped(page):
        page.touchscreen.tap(*first)
        button(page, "Second").press("Enter")
        button(page, "Second").evaluate("button => button.click()")
        page.keyboard.press("f")
        page.touchscreen.tap(far[0], far[1] + 10)
    assert [each["name"] for each in taps(page, 5)] == ["first", "second", "second", "far", "far"]


@pytest.mark.parametrize("press", ["tap", "click"])
def test_a_driver_can_press_one_named_button_and_at_once_the_one_in_its_place(page, show, press):
    show(OPENER, first=NEWCOMERS["button"])
    for name in ("First", "Second"):
        getattr(button(page, name), press)()
    assert taps(page, 2) == [{"name": "first"}, {"name": "second"}]


def test_a_bug_is_a_console_error(page, show, problems):
    problems.expect("KeyError")
    show(OPENER, first={"bug": "KeyError()"})
    tap(page, "First")
    eventually(page, lambda: problems)


def test_a_frame_that_must_be_saved_is_followed_by_a_report(page, show):
    show(OPENER, first={"must_save": True}, **{"host.save": "<p>Saved"})
    tap(page, "First")
    expect(page.locator("#page")).to_have_text("Saved")

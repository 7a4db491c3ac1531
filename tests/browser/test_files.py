"""PDFs, in their worker, and several files at once."""

import re

import pytest
from playwright.sync_api import expect

from browser.access import check_access
from browser.driving import button, eventually, go_offline, reload, tap, visit
from pdfs import PICTURE, book, endless, pdf

RARE = re.compile("/(chardet|pypdf|pdf)-")
COUNT_REDRAWS = """() => {
    globalThis.redraws = 0;
    new MutationObserver(() => redraws++).observe(
        document.querySelector(".importer"), { childList: true, subtree: true });
}"""


def picker(page):
    tap(page, "Dungeons", "Import")
    return page.locator(".importer input[type=file]")


def files(**contents):
    kind = "application/octet-stream"
    return [{"name": name, "mimeType": kind, "buffer": data} for name, data in contents.items()]


def note(number):
    return f"# {number}. Store {number}\n\nDamp sacks lie about. A door leads to room 1.\n".encode()


def test_a_range_of_a_book_is_read_offline_on_first_use(table, site, problems):
    problems.expect("ERR_CONNECTION_REFUSED", "ERR_FAILED")
    go_offline(table, site)
    picker(reload(table)).set_input_files(files(mill=book(310), scan=pdf(PICTURE)))
    table.get_by_label("Pages").fill("3-9")
    table.keyboard.press("Enter")
    expect(table.get_by_text("7 rooms").first).to_be_visible()
    expect(table.get_by_text("scan has no text")).to_be_visible()
    eventually(table, lambda: not table.workers)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_screen_answers_during_an_endless_page_and_cancel_ends_it(page, site, scheme):
    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    picker(visit(page, site.url)).set_input_files(files(sand=endless()))
    expect(page.get_by_label("Pages")).to_have_value("1-12")
    check_access(page)
    tap(page, "Read these pages")
    expect(page.get_by_role("progressbar", name="Read 0 of 12 pages")).to_be_visible()
    check_access(page)
    tap(page, "Cancel")
    expect(button(page, "Cancel")).to_have_count(0)
    eventually(page, lambda: not page.workers)


def test_a_reader_that_cannot_be_fetched_says_so_and_can_be_tried_again(page, site, problems):
    problems.expect("503")
    site.broken.add("/pypdf-")
    field = picker(visit(page, site.url))
    field.set_input_files(files(mill=book(4)))
    expect(page.get_by_text("mill could not be read. The server answered 503")).to_be_visible()
    site.broken.clear()
    field.set_input_files(files(mill=book(4)))
    expect(page.get_by_text("4 rooms").first).to_be_visible()


def test_the_heavy_parts_are_fetched_only_for_a_file_that_needs_them(new_context, site):
    def fetched():
        return {found[1] for path in site.requests if (found := RARE.search(path))}

    page = visit(new_context(service_workers="block").new_page(), site.url)
    field = picker(page)
    field.wait_for(state="attached")
    assert not fetched()
    field.set_input_files(files(bats=b"d2,Encounter\n1,Bats\n2,Eels"))
    eventually(page, lambda: fetched() == {"chardet"})


def test_a_hundred_notes_are_drawn_once(table):
    field = picker(table)
    field.wait_for(state="attached")
    table.evaluate(COUNT_REDRAWS)
    field.set_input_files(files(**{f"{n}.md": note(n) for n in range(100, 0, -1)}))
    expect(table.get_by_text("100 rooms").first).to_be_visible()
    assert table.evaluate("redraws") <= 3


def test_a_dropped_folder_gives_its_notes_but_not_its_hidden_files(table, tmp_path):
    for number, folder in enumerate(["", "", "cellar", "cellar", ".trash"], 1):
        (tmp_path / "mill" / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / "mill" / folder / f"{number}.md").write_bytes(note(number))
    picker(table).wait_for(state="attached")
    box = table.locator(".importer h1").bounding_box()
    drag = {"items": [], "files": [str(tmp_path / "mill")], "dragOperationsMask": 1}
    devtools = table.context.new_cdp_session(table)
    for step in ("dragEnter", "dragOver", "drop"):
        event = {"type": step, "x": box["x"] + 5, "y": box["y"] + 5, "data": drag}
        devtools.send("Input.dispatchDragEvent", event)
    expect(table.get_by_text("4 rooms").first).to_be_visible()

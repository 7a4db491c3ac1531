"""Short links, shared files and the form that Share picks. The page's part is played by hand."""

import base64
import json
from dataclasses import replace

import pytest

from delveclock.authoring.pins import with_picture
from delveclock.content.sample import SAMPLE
from delveclock.formats.dungeon_document import Edit
from delveclock.formats.dungeon_file import write_dungeon
from delveclock.formats.file_pictures import with_pictures
from delveclock.formats.link import make_link, read_link
from delveclock.importing.intake import read_dungeon
from delveclock.importing.pdf.limits import News
from delveclock.rules.rooms import Level
from delveclock.storage import versions
from delveclock.storage.editing import change_dungeon
from delveclock.storage.pictures import pictures_to_keep
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import File, Tap
from delveclock.views.first_visit import WHAT
from link_samples import BASE
from referee import Referee
from zine import BLURB, CRYPT_MD, SECOND_PRINTING, SPOILER, scan_png

ADDRESS = "https://press.example/crypt.md"
LINK = f"{BASE}#from={ADDRESS}"
MAPPED = replace(read_dungeon(CRYPT_MD), levels=(Level(9_000, "Crypt", "map1", (60, 40)),))
PICTURE = {"map1": "data:image/png;base64,AAAA"}
WITH_MAP = with_pictures(write_dungeon(MAPPED), PICTURE | {"stray": "data:image/png;base64,BBBB"})


def orders(referee, do):
    return [order for order in referee.frame.orders if order["do"] == do]


def answer(referee, text="", **told):
    (order,) = orders(referee, "fetch_file")
    told = json.dumps({"address": order["address"], **told})
    referee.send(Tap("host.fetched", value=told, data=text.encode()))
    return referee


def fetched(text=CRYPT_MD, **told):
    referee = Referee(address=LINK, first_visit=True)
    referee.tap("Fetch")
    return answer(referee, text, **told)


def running(text=CRYPT_MD):
    (referee := fetched(text)).tap("Run this dungeon")
    return referee


def share(referee):
    """The label of the leading button, and the link."""
    referee.go(places.SHARE, referee.session.game.dungeon)
    (lead,) = (b for b in referee.reachable.all("button") if "primary" in b.get("class"))
    return lead.label, referee.find("Copy link", "button")["data-copy"]


def edit(referee):
    library, held = referee.session.library, referee.session.game.dungeon
    change_dungeon(library, held, replace(library.dungeon(held), notes="Mine."), Edit("Notes"))


def test_nothing_is_fetched_before_the_tap_or_saved_before_the_choice():
    referee = Referee(address=LINK, first_visit=True)
    assert [each.text for each in referee.reachable.all("h3")] == ["press.example"]
    assert not orders(referee, "fetch_file")
    before = dict(referee.store)
    referee.tap("Fetch")
    assert answer(referee, WITH_MAP).store == before
    assert not orders(referee, "restore_pictures")
    again = referee.reload()
    assert again.find("Fetch", "button")
    assert not orders(again, "fetch_file")


def test_the_cover_has_no_spoiler_and_a_newcomer_is_introduced():
    cover = (referee := fetched()).reachable.text
    for words in ("The Salt Crypt", "By The Lantern Press", "CC BY 4.0", BLURB, "3 rooms", WHAT):
        assert words in cover
    assert not any(words in cover for words in (SPOILER, "Ossuary", "salt rats"))
    referee.tap("Run this dungeon")
    assert referee.session.dungeon.name == "The Salt Crypt"
    assert WHAT in referee.result.text
    assert "1 of 5" in referee.page.text
    referee.send(Tap("host.address", value=LINK))
    assert WHAT not in referee.reachable.text
    referee.tap("Play my copy")
    assert referee.session.place == (places.TABLE, "", "", "")


def test_each_failure_has_its_own_words_and_can_be_tried_again():
    failures = [
        {"failure": f} for f in ("offline", "unreachable", "blocked", "large", "slow", "cut")
    ]
    failures += [{"failure": "status", "status": status} for status in (403, 404, 500)]
    failures += [
        {"text": text} for text in ("Only words.", "", "<!-- Delveclock dungeon, format 99 -->")
    ]
    said = set()
    for told in failures:
        referee = fetched(**told)
        said |= {each.text for each in referee.reachable.all(role="alert")}
        referee.tap("Fetch")
        assert answer(referee, CRYPT_MD).find("Run this dungeon", "button")
    assert len(said) == len(failures)


def test_a_file_that_comes_after_cancel_is_ignored():
    referee = Referee(address=LINK)
    referee.tap("Fetch")
    referee.tap("Cancel")
    assert orders(referee, "stop_fetching")
    referee.send(Tap("host.fetched", value=json.dumps({"address": ADDRESS}), data=b"1-6 Rats"))
    assert referee.find("Fetch", "button")


def test_an_update_follows_the_address_and_leaves_the_party_in_its_room():
    referee = running()
    for label in ("Enter the dungeon", "Go to 2", "Dungeons", "Check for an update"):
        referee.tap(label)
    assert "It is up to date." in answer(referee, CRYPT_MD).reachable.text
    referee.tap("Close")
    referee.tap("Check for an update")
    answer(referee, SECOND_PRINTING.replace("The Salt Crypt", "The Brine Crypt"))
    assert "This is another version of “The Salt Crypt”" in referee.reachable.text
    assert "Rooms: 1 added" in referee.reachable.text
    referee.tap("Update mine")
    session = referee.session
    assert session.scene.layout.room(session.game.delve.room).title == "3. Well"
    assert share(referee) == ("Copy link", LINK)


def test_an_edited_copy_is_not_shared_by_its_short_link_and_knows_the_edits_for_its_own():
    referee = running()
    assert share(referee) == ("Copy link", LINK)
    edit(referee)
    lead, link = share(referee)
    assert (lead, read_link(link).dungeon.notes) == ("Copy link", "Mine.")
    referee.go(places.LIBRARY).tap("Check for an update")
    assert "The file has not changed" in answer(referee, CRYPT_MD).reachable.text


def test_the_sample_has_a_short_link_until_it_is_edited_or_goes_with_a_game():
    referee = Referee(address=BASE, first_visit=True)
    assert share(referee) == ("Copy link", f"{BASE}#shelf=sample")
    for switch in ("Put the whole dungeon in the link", "Include the game in play"):
        referee.fill(switch, True)
        assert read_link(referee.find("Copy link", "button")["data-copy"]).dungeon == SAMPLE
        referee.fill(switch, False)
    edit(referee)
    lead, link = share(referee)
    assert (lead, read_link(link).dungeon.notes) == ("Save file", "Mine.")

    guest = Referee(address=f"{BASE}#shelf=sample", first_visit=True)
    assert orders(guest, "fetch_file")[0]["address"] == f"{BASE}dungeons/sample.md"
    answer(guest, write_dungeon(SAMPLE)).tap("Run this dungeon")
    assert len(guest.session.library.dungeons()) == 1


def test_a_hosted_picture_is_kept_and_keeps_the_link_short():
    referee = running(WITH_MAP)
    assert json.loads(orders(referee, "restore_pictures")[0]["pictures"]) == PICTURE
    assert share(referee) == ("Copy link", LINK)
    referee.tap("QR code")
    referee.tap("Save as PNG")
    assert scan_png(base64.b64decode(referee.downloaded())) == LINK


@pytest.mark.parametrize("way", ["Dungeons", "Import", "paste"])
def test_a_shared_file_opens_with_its_picture(way):
    referee, files = Referee(address=BASE), (File("Crypt.txt", WITH_MAP.encode()),)
    if way == "Dungeons":
        referee.go(places.LIBRARY).send(Tap(places.TAKE_FILES, files=files))
        assert "1 map" in referee.reachable.text
        assert SPOILER not in referee.page.text
        referee.tap("Run this dungeon")
    elif way == "Import":
        referee.go(places.IMPORT).send(Tap("importer.intake.open_files", files=files))
    else:
        fields = {"text/plain": WITH_MAP, "text/html": ""}
        referee.go(places.IMPORT).send(Tap("importer.intake.paste", fields=fields))
    assert json.loads(orders(referee, "restore_pictures")[0]["pictures"]) == PICTURE
    assert "map1" in pictures_to_keep(referee.session.library)
    if way != "Dungeons":
        referee.tap("Import and play")
    assert share(referee)[0] == "Save file"
    referee.tap("Save file")
    assert orders(referee, "download")[0]["pictures"] == "only: map1"


def test_other_files_picked_under_dungeons_go_to_the_import_screen():
    referee = Referee().go(places.LIBRARY)
    referee.send(Tap(places.TAKE_FILES, files=(File("crypt.md", CRYPT_MD.encode()),)))
    assert referee.find("Import and play", "button")


def test_a_file_brings_the_picture_that_a_link_lacked():
    referee = Referee(address=make_link(MAPPED, BASE))
    referee.tap("Run this dungeon")
    referee.send(Tap(places.TAKE_FILES, files=(File("Crypt.md", WITH_MAP.encode()),)))
    referee.tap("Update mine")
    assert referee.session.dungeon.levels[0].picture == "map1"


def checked(referee, text):
    referee.go(places.LIBRARY).tap("Check for an update")
    return answer(referee, text).reachable.text


@pytest.mark.parametrize(
    ("name", "body", "opens"),
    [
        ("crypt.md", "<ul><li>Home<li>About us<li>Contact</ul>", False),
        ("crypt.pdf", "<h2>Try (d3)</h2><ol><li>Reload<li>Sign in<li>Ask us</ol>", False),
        ("crypt", "<ul><li>Home<li>About us<li>Contact</ul>", False),
        ("crypt.html", "<p>Sorry.</p>", False),
        ("crypt.html", "<h2>Wandering monsters (d3)</h2><ol><li>Rats<li>Bats<li>Eels</ol>", True),
    ],
)
def test_an_error_page_that_comes_as_a_success_is_no_dungeon(name, body, opens):
    referee = Referee(address=f"{BASE}#from=https://press.example/{name}")
    referee.tap("Fetch")
    said = answer(referee, f"<!-- a --> <!DOCTYPE html><html><h1>Oh</h1>{body}").reachable.text
    assert ("Run this dungeon" in said, "sent a web page" in said) == (opens, not opens)


def test_the_referees_picture_and_pins_call_for_no_update_and_no_warning():
    referee = running()
    library, held = referee.session.library, referee.session.game.dungeon
    mapped = with_picture(library.dungeon(held), 0, "mine", (60, 40))
    rooms = tuple(replace(room, pin=(5, 5)) for room in mapped.rooms)
    change_dungeon(library, held, replace(mapped, rooms=rooms), Edit("Map"))
    assert "It is up to date." in checked(referee, CRYPT_MD)
    assert "You have edited" not in checked(referee, SECOND_PRINTING)
    referee.tap("Update mine")
    assert referee.session.dungeon.levels[0].picture == "mine"
    assert "It is up to date." in checked(referee, SECOND_PRINTING)
    assert "You have edited" not in checked(referee, CRYPT_MD)


def test_an_update_warns_of_the_referees_edits_and_the_copy_beside_them_has_the_short_link():
    edit(referee := running())
    referee = referee.go(places.LIBRARY).reload()
    assert "You have edited your copy" in checked(referee, SECOND_PRINTING)
    referee.tap("Keep both")
    listed = referee.session.library.dungeons()
    referee.go(places.SHARE, max(listed, key=lambda each: listed[each].standing.rank))
    assert referee.find("Copy link", "button")["data-copy"].endswith(f"#from={ADDRESS}")


def test_pins_placed_on_the_authors_picture_outlast_an_update_that_has_none():
    referee = running(WITH_MAP)
    library, held = referee.session.library, referee.session.game.dungeon
    mine = library.dungeon(held)
    rooms = tuple(replace(room, pin=(5, 5)) for room in mine.rooms)
    change_dungeon(library, held, replace(mine, rooms=rooms), Edit("Pins"))
    porch, *others = MAPPED.rooms
    revised = replace(MAPPED, rooms=(replace(porch, text="Dry now.", pin=(9, 9)), *others))
    checked(referee, with_pictures(write_dungeon(revised), PICTURE))
    referee.tap("Update mine")
    assert [room.pin for room in referee.session.dungeon.rooms] == [(9, 9), (5, 5), (5, 5)]


def test_a_dungeon_files_warnings_are_in_its_preview_whether_picked_or_fetched():
    heading = "## Procedure: Underclock\n"
    text = write_dungeon(MAPPED).replace(heading, f"{heading}\n### Clock events\n")
    picked = Referee()
    picked.send(Tap(places.OPEN_FILE, value="crypt.md", data=text.encode()))
    for referee in (picked, fetched(text)):
        assert "“### Clock events” is none of the headings" in referee.reachable.text


def test_a_fetched_pdfs_unread_pages_are_named_in_its_preview():
    referee, doubt = fetched(pdf="1"), "The text on page 2 could not be read."
    news = json.dumps(News(2, 2, 2, CRYPT_MD, doubt))
    referee.send(Tap("host.fetched_pdf", value=json.dumps({"file": "1", "news": news})))
    assert doubt in referee.reachable.text
    assert referee.find("Run this dungeon", "button")


def test_a_fetched_pdf_whose_reader_fails_says_so_and_news_of_another_is_ignored():
    referee = fetched(pdf="1")
    for key, failure in (("1", "It ran out of memory."), ("2", "Stale.")):
        referee.send(Tap("host.fetched_pdf", value=json.dumps({"file": key, "failure": failure})))
    assert "The PDF could not be read. It ran out of memory." in referee.reachable.text


def test_an_arriving_dungeon_is_summed_once_however_many_copies_it_meets(monkeypatch):
    library, summed, checksum = Referee().session.library, [], versions.checksum
    for _ in range(3):
        library.add_dungeon(MAPPED)
    monkeypatch.setattr(versions, "checksum", lambda each: summed.append(each) or checksum(each))
    arriving = replace(MAPPED, notes="Third printing.")
    match = versions.find_match(library, arriving, origin=versions.Origin(ADDRESS))
    assert (len(match.others), len(summed)) == (3, 2)

"""A link that was harmed on its way says so, and one that was only jostled still opens."""

import json
import textwrap
import tracemalloc
import zlib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.formats.id_runs import pack_ids
from delveclock.formats.link import make_link, read_link
from delveclock.formats.link.codec import MOST_CHARACTERS
from delveclock.formats.link.envelope import seal
from delveclock.formats.link.shorthand import abbreviate
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, LimitError, NewerFormatError
from delveclock.rules.game import Find, Game
from delveclock.rules.ids import FIRST_ID
from delveclock.rules.validator import MOST_DUNGEON_CHARACTERS, size_of
from link_samples import BASE, MANOR

LINK = make_link(MANOR, BASE)
CODE_STARTS = len(BASE) + 1


def deflated(data):
    return zlib.compress(data, wbits=-15)


def sealed(data, version, parts=0):
    """From version 2, the data follows the ids of the dungeon and of so many parts."""
    ids = pack_ids(range(FIRST_ID, FIRST_ID + 1 + parts))
    return seal(data if version == "1" else ids + data, version)


def link_holding(text, version, parts=0):
    return sealed(deflated(abbreviate(text)), version, parts)


each_version = pytest.mark.parametrize("version", "12")


@pytest.mark.parametrize(
    "text",
    [
        *(f"{LINK}{stray}" for stray in (".", ")", ").", "]", ">", "!", "\n", "%29", "…", "=")),
        f"<{LINK}>",
        f"[{LINK[:80]}…]({LINK})",
        f"See #dc-games for more: {LINK} and tell me what you think #osr",
        "\r\n".join(textwrap.wrap(LINK, 40)),
        "\n> ".join(textwrap.wrap(LINK, 72)),
        "%0A".join(textwrap.wrap(LINK, 72)),
        "\u00ad\u200b".join(textwrap.wrap(LINK, 50)),
        LINK.replace("-", ""),
        LINK.replace("#", "%23"),
        LINK[CODE_STARTS:],
    ],
    ids=lambda text: ascii(text[:3] + text[-6:]),
)
def test_what_a_chat_does_to_a_link_does_no_harm(text):
    assert read_link(text).dungeon == MANOR


def test_a_link_cut_anywhere_says_so():
    for end in range(len(LINK)):
        with pytest.raises(FormatError, match="cut short"):
            read_link(LINK[:end])


@pytest.mark.parametrize("put", ["{other}", "", "{other}{same}"], ids=["swap", "drop", "add"])
def test_a_link_altered_anywhere_says_so(put):
    for at in range(CODE_STARTS, len(LINK)):
        if LINK[at] != "-":
            change = put.format(same=LINK[at], other="B" if LINK[at] == "A" else "A")
            with pytest.raises(FormatError, match=r"altered|damaged"):
                read_link(LINK[:at] + change + LINK[at + 1 :])


@pytest.mark.parametrize(
    "text", ["", BASE, f"{BASE}#", f"{BASE}#rules", "d6 goblins", "#:~:text=a"]
)
def test_text_with_no_link_in_it_says_so(text):
    with pytest.raises(FormatError, match="no dungeon in this link"):
        read_link(text)


def test_a_whole_link_of_a_later_version_asks_for_an_update():
    with pytest.raises(NewerFormatError, match="Update the app"):
        read_link(seal(b"anything", version="3"))


@pytest.mark.parametrize(
    "shorthand",
    [b"x" * 100_000_000, abbreviate(" doppelganger") * 900_000, b"x" * (MOST_CHARACTERS + 1)],
    ids=["by deflate", "by shorthand", "by a little"],
)
@each_version
def test_a_link_that_swells_past_the_limit_is_refused_before_it_fills_memory(shorthand, version):
    link = sealed(deflated(shorthand), version)
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="more than a dungeon may"):
            read_link(link)
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()


def test_zones_cannot_repeat_a_tables_name_past_the_limit():
    dungeon = {"zones": [1] * 90_000, "tables": [{"name": "é" * 200_000}]}
    with pytest.raises(LimitError, match="more than a dungeon may"):
        read_link(link_holding(json.dumps({"dungeon": dungeon}, ensure_ascii=False), "2"))


@each_version
@pytest.mark.parametrize("letter", ["x", "🎲", "Ab"])
def test_the_largest_dungeon_opens_and_one_character_more_does_not(letter, version):
    room = MOST_DUNGEON_CHARACTERS - size_of(Dungeon(notes="x")) + 1
    notes = (letter * room)[:room]
    assert read_link(make_link(Dungeon(notes=notes), BASE)).dungeon.notes == notes
    text = json.dumps({"dungeon": {"notes": notes + "x"}}, ensure_ascii=False)
    with pytest.raises(LimitError):
        read_link(link_holding(text, version))


def test_a_game_too_large_to_open_is_refused_when_the_link_is_made():
    with pytest.raises(LimitError, match="too large for a link"):
        make_link(MANOR, BASE, Game(haul=(Find("x" * MOST_CHARACTERS),)))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"dungeon":{"zones":[{"id":1,"table":2}]}}', "not there"),
        ('{"dungeon":{"tables":[{"id":1,"die":"999d999"}]}}', "dice"),
        ('{"dungeon":{"script":"alert(1)"}}', "unknown field"),
        ('{"dungeon":{"name":"\\ud800"}}', "half of a character"),
        ('{"dungeon":{},"game":{"treasure_dice":[7]}}', "Treasure Die"),
        ("[" * 5_000, "nested"),
        ("[]", "Expected|damaged"),
    ],
    ids=lambda text: text[:30],
)
@each_version
def test_a_link_passes_the_same_validator_as_the_editor(text, reason, version):
    with pytest.raises(FormatError, match=reason):
        read_link(link_holding(text, version, parts=text.count('"id"')))


@pytest.mark.parametrize(
    ("text", "parts", "reason"),
    [
        ('{"dungeon":{}}', 1, "do not fit"),
        ('{"dungeon":{"piles":[{}]}}', 0, "do not fit"),
        ('{"dungeon":{"zones":[2],"tables":[{}]}}', 2, "Expected dict"),
        ('{"dungeon":{"zones":[1],"tables":[{"name":7}]}}', 2, "Expected dict"),
        ('{"dungeon":{"tables":"ab"}}', 2, "Expected list"),
        ('{"dungeon":{"zones":[{}]},"game":{"zone":2.5}}', 1, "Expected int"),
        ('{"game":{}}', 0, "no field “dungeon”"),
        ("[]", 0, "Expected dict"),
    ],
)
def test_ids_and_places_that_lead_nowhere_are_refused(text, parts, reason):
    with pytest.raises(FormatError, match=reason):
        read_link(link_holding(text, "2", parts))


@each_version
@pytest.mark.parametrize(
    "data", [b"", b"\xff\xff", deflated(b"{}")[:-1], deflated(b'{"dungeon":{}}') + b"x"]
)
def test_a_good_checksum_does_not_excuse_bad_contents(data, version):
    for link in (seal(data, version), sealed(data, version)):
        with pytest.raises(FormatError, match="damaged"):
            read_link(link)


@each_version
@given(noise=st.binary())
def test_stray_bytes_never_become_a_dungeons_text(noise, version):
    with suppress(FormatError):
        opened = read_link(sealed(deflated(b'{"dungeon":{"name":"' + noise + b'"}}'), version))
        assert read_link(make_link(opened.dungeon, BASE)) == opened


@each_version
def test_a_stray_byte_in_a_fields_name_is_not_quoted_in_the_message(version):
    """Found by fuzzing."""
    with pytest.raises(FormatError, match="altered or damaged"):
        read_link(sealed(deflated(b'{"d\xf2ngeon":{}}'), version))

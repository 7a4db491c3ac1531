"""Exported Markdown, as a real renderer shows it."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from delveclock.formats.dungeon_file.syntax import escape
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.intake import read_dungeon
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import numbered
from delveclock.rules.table import Row, Table
from delveclock.views.recap.export import escaped, markdown
from delveclock.views.recap.telling import Recap, StoryLine

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = (
    *("~~gone~~", "~~~", "# Ogre", "Room #", "---", "- - -", "===", "***", "___", "__init__"),
    *("- rat", "+ rat", "1. rat", "2) rat", "> said", "```", "[key]: door", "![a](b)", "a | b"),
    *("<b>", "<!-- a -->", "&amp;", "a\\", "\\|"),
)
PIECES = (*MARKUP, *"~#-=+>*_`[]()!:|\\&<.1 ", "rat", "  ")
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join).filter(str.strip)


def rendered(source):
    """Each block's tag and words, and the name of any markup among the words."""
    shown = []
    for token in RENDERER.parse(source):
        if token.type == "inline":
            marks = {"text": None, "softbreak": "\n"}
            shown.append(
                "".join(marks.get(c.type, f"<{c.type}>") or c.content for c in token.children)
            )
        elif token.nesting >= 0:
            shown.append(token.type)
    return shown


def dungeon_of(text):
    table = Table(1, text, (Row(text, text),))
    return numbered(Dungeon(text, f"{text}\n{text}", tables=(table,)))


def recap_of(text):
    return Recap(text, "", {}, {}, [StoryLine("", "none", text)], {"Found": [text]})


def check_dungeon_file(text):
    written = write_dungeon(dungeon_of(text))
    plain = rendered(write_dungeon(dungeon_of("WORDS")))
    assert rendered(written) == [each.replace("WORDS", text) for each in plain]
    assert read_dungeon(written) == dungeon_of(text)


@pytest.mark.parametrize("text", MARKUP)
def test_markup_in_a_dungeon_file_shows_as_typed_and_reads_back(text):
    check_dungeon_file(text)


@settings(max_examples=300)
@given(texts)
def test_any_mix_of_markup_in_a_dungeon_file_shows_as_typed_and_reads_back(text):
    check_dungeon_file(text)


@settings(max_examples=300)
@given(texts)
def test_any_mix_of_markup_in_a_recap_shows_as_typed(text):
    plain, words = rendered(markdown(recap_of("WORDS"))), " ".join(text.split())
    assert rendered(markdown(recap_of(text))) == [each.replace("WORDS", words) for each in plain]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("~a~ $5 or $6", r"\~a\~ \$5 or \$6"),
        ("a ==b== %%c%%", r"a =\=b=\= %\%c%\%"),
        ("https://a.test www.a.test", r"https\://a.test www\.a.test"),
        (":-:", r"\:-:"),
    ],
)
def test_what_only_github_or_obsidian_reads_as_markup_is_escaped_too(text, written):
    assert escape(text) == written
    assert escaped(text) == written


def test_ordinary_words_and_references_are_written_as_they_are():
    text = "1d6-1 rats (50%), see [[Rats]]: room #3, snake_case. 1.5 kg = 2 + 1!"
    assert escape(text) == text


def test_a_recap_keeps_no_control_or_direction_character():
    everything = map(chr, range(0x10000))
    unseen = "".join(c for c in everything if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp"))
    unseen += "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    assert markdown(recap_of(f"a{unseen}b")) == markdown(recap_of("a b"))


def test_a_control_character_hides_no_markup_from_a_recap():
    assert escaped("\0- ww\x1bw.a") == r"\- www\.a"


def test_a_recap_keeps_the_joiners_that_words_and_emoji_need():
    text = "می\u200cرود 👩\u200d👧"
    assert escaped(text) == text

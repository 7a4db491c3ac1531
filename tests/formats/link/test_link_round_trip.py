"""What goes into a link comes out of it, today and in every later version."""

import json
import re
from dataclasses import asdict, replace
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.content.sample import SAMPLE
from delveclock.formats.link import Shared, make_link, read_link
from delveclock.formats.link.codec import pack, unpack
from delveclock.formats.link.envelope import seal, unseal
from delveclock.formats.link.primer import PRIMER
from delveclock.formats.link.shorthand import abbreviate
from delveclock.formats.link.words import WORDS
from delveclock.formats.mapping import dump_json, from_data
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import FormatError
from delveclock.rules.game import Delve, Game
from delveclock.rules.presets import PRESETS, UNDERCLOCK
from delveclock.rules.procedure import Procedure
from delveclock.rules.table import Row, Table
from delveclock.rules.wear import Wear, WornPile
from link_samples import BASE, MANOR, lz_string_link
from strategies import dungeons

FROZEN = Path(__file__).parents[2] / "frozen"

words = st.sampled_from(WORDS)
prose = st.lists(
    words
    | words.map(str.capitalize)
    | words.map(str.upper)
    | st.sampled_from((" ", ". ", ", ", "-", ".", '"', "7", '"},{"text":"', '.","omen":"'))
    | st.text(max_size=2)
).map("".join)


@given(dungeons())
def test_any_dungeon_comes_back_whole(dungeon):
    assert read_link(make_link(dungeon, BASE)) == Shared(dungeon)


@given(prose, prose)
def test_any_mixture_of_words_and_marks_comes_back_whole(text, omen):
    written = dump_json([{"text": omen}, {"text": text, "omen": omen}, {"text": text}])
    assert unpack(pack(written)) == written


@given(st.binary(max_size=400))
def test_the_envelope_holds_any_bytes(data):
    assert unseal(seal(data), 1_000) == data


@pytest.mark.parametrize(
    "text", ["Три крысы", "三匹の鼠", "ثلاثة فئران", "तीन चूहे", "Größe İı ǅ", "👩‍👩‍👧 e\u0301"]
)
def test_any_language_comes_back_whole(text):
    dungeon = Dungeon(text, tables=(Table(1, text, (Row(f"{text} the Goblin{text}", text),)),))
    assert read_link(make_link(dungeon, BASE)).dungeon == dungeon


def test_a_game_keeps_its_ids_and_takes_only_this_dungeons_wear():
    dungeon = Dungeon(zones=(Zone(9, "Deep", 4),), tables=(Table(4),), piles=(Pile(6, "", 50),))
    here, elsewhere = Wear(piles=(WornPile(6, 50, 40),)), Wear(spent_reserve=(1,))
    game = Game("Ours", "a", zone=9, delve=Delve(clock=7), wear={"a": here, "b": elsewhere})
    assert read_link(make_link(dungeon, BASE, game)) == Shared(
        dungeon, replace(game, wear={"a": here})
    )


def test_the_default_procedure_is_spelled_out_since_a_release_may_change_it():
    data = json.loads(unpack(unseal(make_link(Dungeon(), BASE), 1_000)))
    assert from_data(Procedure, data["dungeon"]["procedure"]) == UNDERCLOCK


@pytest.mark.parametrize("dungeon", [Dungeon(zones=(Zone(1, table=2),)), Dungeon("\udc80")])
def test_no_link_is_made_that_would_not_open_as_it_was(dungeon):
    with pytest.raises(FormatError):
        make_link(dungeon, BASE)


def test_a_link_is_only_letters_and_digits_in_short_runs_after_the_address():
    address, code = make_link(SAMPLE, f"{BASE}?x=1#old").split("#")
    assert address == f"{BASE}?x=1"
    assert re.fullmatch(r"([0-9A-Za-z]{200}-)+[0-9A-Za-z]{1,200}", code)


@pytest.mark.parametrize("procedure", PRESETS.values(), ids=PRESETS)
def test_2500_characters_of_new_rows_fit_in_a_chat_message(procedure):
    assert sum(len(row.text + row.omen) for table in MANOR.tables for row in table.rows) >= 2_500
    assert len(make_link(replace(MANOR, procedure=procedure), BASE)) <= 2_000


@pytest.mark.parametrize("dungeon", [MANOR, SAMPLE], ids=["manor", "sample"])
def test_a_link_is_at_most_seven_tenths_of_json_through_lz_string(dungeon):
    assert len(make_link(dungeon, BASE)) <= 0.7 * len(lz_string_link(dungeon))


def only_fields_of(frozen, now):
    """Leaves out the fields that have been added since."""
    if isinstance(frozen, dict):
        return {name: only_fields_of(item, now[name]) for name, item in frozen.items()}
    if isinstance(frozen, list):
        return [only_fields_of(*pair) for pair in zip(frozen, now, strict=True)]
    return now


@pytest.mark.parametrize("name", ["link-1-dungeon", "link-1-game"])
def test_a_frozen_link_still_opens(name):
    frozen = json.loads((FROZEN / f"{name}.json").read_bytes())
    opened = read_link((FROZEN / f"{name}.txt").read_text())
    assert only_fields_of(frozen, asdict(opened)) == frozen


def test_the_words_and_the_dictionary_of_version_1_never_change():
    coded = abbreviate(" ".join(WORDS) + PRIMER)
    assert sha256(" ".join(WORDS).encode() + coded).hexdigest()[:16] == "4bdbed48233a9925"

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from delveclock.formats.mapping import dump_json, load_json
from delveclock.formats.steps import (
    History,
    note_of,
    read_history,
    read_parts,
    steps_through,
    take_step,
    write_history,
    write_parts,
    write_step,
)
from delveclock.rules.errors import FormatError

# Few letters, so that two texts often share a head and a tail, and those overlap.
_values = st.text('ab"🎲', max_size=8) | st.lists(st.integers(0, 2), max_size=5)
documents = st.dictionaries(st.sampled_from(("a", "b/1", '"')), _values.map(dump_json))


@given(documents)
def test_parts_come_back_as_the_very_same_text(parts):
    assert read_parts(load_json(write_parts(parts))) == parts


@given(documents, documents, _values)
def test_a_step_leads_to_the_parts_wanted_and_keeps_its_note(parts, wanted, note):
    step = write_step(parts, wanted, dump_json(note))
    assert (take_step(parts, step), note_of(step)) == (wanted, note)


@given(documents, st.lists(documents, max_size=5))
def test_a_stored_history_leads_through_each_version_in_turn(parts, versions):
    history = History(steps_through(parts, ((version, "0") for version in versions)))
    stored = read_history(**load_json(f"{{{write_history(history)}}}"))
    assert stored == history
    assert list(accumulate(reversed(stored.undo), take_step, initial=parts)) == [parts, *versions]


def test_a_step_holds_only_what_changed():
    parts = {"notes": dump_json("x" * 9_000), "name": dump_json("a" * 500 + "b" * 500)}
    wanted = parts | {"name": dump_json("a" * 500 + "!" + "b" * 500)}
    assert write_step(parts, wanted, "0") == '[{"name":[501,501,"!"]},0]'


@pytest.mark.parametrize("splice", [7, "abc", [0, 0], [0, "0", ""], [0.5, 0, ""], [0, 0, None]])
def test_a_spoilt_splice_is_refused(splice):
    with pytest.raises(FormatError, match="cannot be read"):
        take_step({"a": "1"}, dump_json([{"a": splice}, 0]))


@pytest.mark.parametrize("steps", [None, {}, [7], [[{}]], [[[], 0]], [[{}, 0, 0]]])
def test_a_spoilt_history_is_refused(steps):
    for undo, redo in ((steps, []), ([], steps)):
        with pytest.raises(FormatError, match="damaged"):
            read_history(undo, redo)

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.formats.log import CHUNK_ENTRIES, read_chunk, read_entry, write_chunk
from delveclock.formats.mapping import dump_json
from delveclock.rules.errors import FormatError
from delveclock.rules.events import Event, Public
from strategies import texts, tuples_of

KINDS = [(e, kind) for e in get_args(Event) for kind in get_args(e.__annotations__["kind"])]
_numbers = st.integers(-9, 2**40)
_VALUES = {int: _numbers, str: texts, Public: texts, tuple[int, ...]: tuples_of(_numbers, 3)}


def test_no_two_events_share_a_kind():
    assert len({kind for _, kind in KINDS}) == len(KINDS)


@pytest.mark.parametrize(("event", "kind"), KINDS, ids=[kind for _, kind in KINDS])
@settings(max_examples=5)
@given(data=st.data())
def test_every_kind_of_event_comes_back_from_an_entry_and_from_a_chunk(event, kind, data):
    *types, _ = event.__annotations__.values()
    written = event(*(data.draw(_VALUES.get(t, st.from_type(t))) for t in types), kind)
    text = dump_json((written,))
    for (read,) in (read_entry(text), *read_chunk(write_chunk([text] * CHUNK_ENTRIES))):
        assert (type(read), read) == (event, written)


@pytest.mark.parametrize(
    "text", ["[]", "{}", "[7]", "[[]]", '[["dance"]]', '[["time"]]', '[["3","time"]]', "[[[]]]"]
)
def test_a_spoilt_entry_is_refused(text):
    with pytest.raises(FormatError):
        read_entry(text)

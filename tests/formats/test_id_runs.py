from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from delveclock.formats.id_runs import id_runs, ids_in, pack_ids, unpack_ids, with_stored_ids
from delveclock.rules.errors import FormatError
from delveclock.rules.ids import FIRST_ID, ids_of
from roomless import SAMPLE

_firsts = st.integers(-700, 40) | st.integers(FIRST_ID, FIRST_ID + 40) | st.integers(0, 2**52)
any_ids = st.lists(st.tuples(_firsts, st.integers(1, 40)), max_size=12).map(
    lambda runs: [first + n for first, length in runs for n in range(length)]
)


@given(any_ids)
def test_any_ids_come_back_from_their_runs(ids):
    assert list(ids_in(id_runs(ids))) == ids


@given(any_ids.flatmap(st.permutations) | any_ids, st.binary(max_size=4))
def test_any_ids_come_back_from_their_bytes_with_whatever_follows(ids, rest):
    assert unpack_ids(pack_ids(ids) + rest) == (ids, rest)


def test_ids_in_order_cost_next_to_nothing_however_many_there_are():
    ids = range(2**39, 2**39 + 50_000)
    assert (len(id_runs(ids)), len(pack_ids(ids))) == (2, 14)


@pytest.mark.parametrize(
    "runs", [[2], [2, -1], [-2, 1], [2**54, 0], [2**54 + 1, 0], [2, 2**40], [2, 60_000] * 2]
)
def test_spoilt_runs_are_refused(runs):
    with pytest.raises(FormatError, match="ids are damaged"):
        list(ids_in(runs))


@pytest.mark.parametrize("ids", [[], ids_of(SAMPLE)[:-1], [*ids_of(SAMPLE), 7]], ids=len)
def test_too_few_or_too_many_ids_are_refused(ids):
    with pytest.raises(FormatError, match="do not fit"):
        with_stored_ids(SAMPLE, ids)


@settings(max_examples=20)
@given(any_ids)
def test_bytes_cut_anywhere_are_refused(ids):
    data = pack_ids(ids)
    for end in range(len(data)):
        with pytest.raises(FormatError):
            unpack_ids(data[:end])


@given(st.binary(max_size=30))
def test_any_bytes_are_refused_or_give_ids_that_can_be_written_again(data):
    ids = []
    with suppress(FormatError):
        ids, _ = unpack_ids(data)
    assert unpack_ids(pack_ids(ids)) == (ids, b"")

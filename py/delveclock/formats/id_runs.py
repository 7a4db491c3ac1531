"""A dungeon's ids as a few numbers, apart from its text. Ids in order cost next to nothing.

A run is two numbers: its jump from the end of the last (0, -1, 1, -2 are written 0, 1, 2, 3), and
how many ids follow its first.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, require
from delveclock.rules.ids import ids_of, with_ids
from delveclock.rules.validator import MOST_PARTS

_MOST_ID = 1 << 53
_MOST_IDS = MOST_PARTS + 2  # with the dungeon's identity, and a file's check of its words
_WIDTHS = (0, 1, 2, 3, 4, 5, 7, 10, 16, 41, 56)
_SPOILT = "Its ids are damaged, or do not fit its dungeon."


def id_runs(ids: Iterable[int]) -> list[int]:
    runs: list[int] = []
    here = 0
    for each in ids:
        if runs and each == here:
            runs[-1] += 1
        else:
            runs += (2 * abs(each - here) - (each < here), 0)
        here = each + 1
    return runs


def ids_in(runs: Sequence[int]) -> Iterator[int]:
    whole = len(runs) % 2 == 0 and min(runs, default=0) >= 0
    require(whole and sum(runs[1::2]) + len(runs) // 2 <= _MOST_IDS, _SPOILT)
    here = 0
    for jump, more in zip(runs[::2], runs[1::2], strict=True):
        first = here + (-(jump + 1) // 2 if jump % 2 else jump // 2)
        here = first + 1 + more
        require(-_MOST_ID < first < here < _MOST_ID, _SPOILT)
        yield from range(first, here)


def with_stored_ids(dungeon: Dungeon, ids: Iterable[int]) -> Dungeon:
    listed = list(ids)
    require(len(listed) == len(ids_of(dungeon)), _SPOILT)
    return with_ids(dungeon, listed)


def pack_ids(ids: Sequence[int]) -> bytes:
    """Which ids there are, and then their order, in which an id already used takes no room."""
    left, places = sorted(ids), list[int]()
    held = id_runs(left)
    for used, each in enumerate(ids):
        places.append(used + (place := bisect_left(left, each)))
        del left[place]
    order = id_runs(places)
    bits = "".join(map(_bits, (len(held) // 2, *held, len(order) // 2, *order)))
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes(-(-len(bits) // 8))


def _bits(number: int) -> str:
    """A 1 for each width that is too narrow, a 0, and then what is left, in the next width."""
    ones = 0
    while number >> _WIDTHS[ones]:
        number, ones = number - (1 << _WIDTHS[ones]), ones + 1
    return "1" * ones + "0" + f"{number | 1 << _WIDTHS[ones]:b}"[1:]


def unpack_ids(data: bytes) -> tuple[list[int], bytes]:
    """The ids, and whatever follows them."""
    at = 0

    def take(width: int) -> int:
        nonlocal at
        first, at = at // 8, at + width
        require(at <= 8 * len(data), _SPOILT)
        return int.from_bytes(data[first : -(-at // 8)]) >> -at % 8 & (1 << width) - 1

    def number() -> int:
        passed = 0
        for width in _WIDTHS:
            if not take(1):
                return passed + take(width)
            passed += 1 << width
        raise FormatError(_SPOILT)

    def runs() -> Iterator[int]:
        require((length := number()) <= _MOST_IDS, _SPOILT)
        return ids_in([number() for _ in range(2 * length)])

    left, ids = list(runs()), list[int]()
    for used, place in enumerate(runs()):
        require(0 <= place - used < len(left), _SPOILT)
        ids.append(left.pop(place - used))
    require(not left, _SPOILT)
    return ids, data[-(-at // 8) :]

"""The stored form of undo. A document is named parts of JSON, and a step splices some of them.

A step is `[{part: [head, tail, middle] or null}, note]`: keep so much of the part's head and tail,
and put `middle` between them, or take the part out.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, filterfalse
from json.encoder import encode_basestring
from operator import ne
from typing import Any, NamedTuple

from delveclock.formats.mapping import dump_json, load_json
from delveclock.rules.errors import require

Parts = Mapping[str, str]


class History(NamedTuple):
    """Each step is JSON text, and the next to be taken is last."""

    undo: tuple[str, ...] = ()
    redo: tuple[str, ...] = ()


def write_parts(parts: Parts) -> str:
    pairs = zip(map(encode_basestring, parts), parts.values(), strict=True)
    return "{" + ",".join(map(":".join, pairs)) + "}"


def differing(parts: Parts, other: Parts) -> Iterator[str]:
    """The names of those that `other` lacks, or has otherwise. A long campaign has hundreds."""
    return compress(parts, map(ne, parts.values(), map(other.get, parts)))


def read_parts(data: Any) -> Parts:
    require(type(data) is dict, "Its parts cannot be found.")
    return {name: dump_json(part) for name, part in data.items()}


def _shared_length(one: str, other: str) -> int:
    """How far they start alike. Halving compares in bulk, which a loop over a long text cannot."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def write_step(parts: Parts, wanted: Parts, note: str) -> str:
    """The step from these parts to those wanted. The note is JSON."""
    splices: dict[str, object] = dict.fromkeys(filterfalse(wanted.__contains__, parts))
    for name in differing(wanted, parts):
        old, new = parts.get(name, ""), wanted[name]
        head = _shared_length(old, new)
        tail = _shared_length(old[head:][::-1], new[head:][::-1])
        splices[name] = head, tail, new[head : len(new) - tail]
    return f"[{dump_json(splices)},{note}]"


def take_step(parts: Parts, step: str) -> Parts:
    after = dict(parts)
    for name, splice in load_json(step)[0].items():
        old = after.pop(name, "") if splice is None else after.get(name, "")
        if splice is not None:
            fits = type(splice) is list and list(map(type, splice)) == [int, int, str]
            require(fits, "That step cannot be read.")
            after[name] = old[: splice[0]] + splice[2] + old[len(old) - splice[1] :]
    return after


def note_of(step: str) -> Any:
    return load_json(step)[1]


def steps_through(parts: Parts, onward: Iterable[tuple[Parts, str]]) -> tuple[str, ...]:
    """The steps that lead from these parts through each of those, with its note."""
    steps = []
    for wanted, note in onward:
        steps.append(write_step(parts, wanted, note))
        parts = wanted
    return tuple(reversed(steps))


def write_history(history: History) -> str:
    return f'"undo":[{",".join(history.undo)}],"redo":[{",".join(history.redo)}]'


def read_history(undo: Any, redo: Any) -> History:
    for steps in (undo, redo):
        fits = type(steps) is list and all(type(s) is list and len(s) == 2 for s in steps)
        require(fits and all(type(s[0]) is dict for s in steps), "Its undo history is damaged.")
    return History(tuple(map(dump_json, undo)), tuple(map(dump_json, redo)))

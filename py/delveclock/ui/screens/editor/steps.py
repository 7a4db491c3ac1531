"""Undo's steps, and how they are stored: each is a splice of the dungeon's stored text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from delveclock.formats.mapping import dump_json, from_data, load_json, to_data
from delveclock.rules.errors import DelveclockError
from delveclock.ui.screens.editor.tracing import shared_length
from delveclock.ui.screens.editor.view import PAGE_SIZES

MOST_STEPS = 100
MOST_STORED = 60_000  # characters


@dataclass(frozen=True)
class Splice:
    """Keeps this much of a text's head and tail, and puts `middle` between them."""

    head: int
    tail: int
    middle: str

    def applied(self, text: str) -> str:
        return text[: self.head] + self.middle + text[len(text) - self.tail :]


def splice_between(text: str, wanted: str) -> Splice:
    head = shared_length(text, wanted)
    tail = shared_length(text[head:][::-1], wanted[head:][::-1])
    return Splice(head, tail, wanted[head : len(wanted) - tail])


@dataclass(frozen=True)
class Step:
    """The way back from an edit, or from an Undo."""

    what: str
    splice: Splice
    view: str  # the editor's arg, after the dungeon's id
    field: str = ""  # where it was typed, if it was
    restarts: Mapping[str, str] | None = None  # None unless it chose a procedure

    @cached_property
    def line(self) -> str:
        return dump_json(to_data(self))

    @cached_property
    def size(self) -> int:
        """In storage, where it is quoted once more."""
        return len(dump_json(self.line))


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}-{len(text)}"


def write_steps(text: str, undo: list[Step], redo: list[Step]) -> str:
    """Those nearest to this text of the dungeon, as far as there is room."""
    room, lists = MOST_STORED, []
    for steps in (redo, undo):
        lines = []
        for step in reversed(steps):
            if len(step.splice.middle) > room or step.size > room:
                break
            room -= step.size
            lines.append(step.line)
        lists.append(",".join(reversed(lines)))
    return f"{checksum(text)} [[{lists[1]}],[{lists[0]}]]"


def read_steps(text: str, written: str) -> tuple[list[Step], list[Step]]:
    """Undo's and Redo's. There are none if they are unreadable, or are for another text."""
    mark, _, data = written.partition(" ")
    if mark != checksum(text):
        return [], []
    try:
        undo, redo = from_data(tuple[tuple[Step, ...], ...], load_json(data))
    except (DelveclockError, ValueError):
        return [], []
    view = rf"( -?[0-9]{{1,16}} [a-z0-9-]+( [0-9]{{1,9}}){{{len(PAGE_SIZES)}}})?"
    if not all(re.fullmatch(view, step.view) for step in undo + redo):
        return [], []
    return list(undo[-MOST_STEPS:]), list(redo[-MOST_STEPS:])

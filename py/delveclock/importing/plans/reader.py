"""Tells whether JSON is a generator's floor plan, and reads it."""

import re
from dataclasses import replace

from delveclock.formats.mapping import load_json
from delveclock.importing.plans.donjon import read_donjon
from delveclock.importing.plans.record import Record
from delveclock.importing.plans.watabou import read_watabou
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import LimitError, require
from delveclock.rules.ids import numbered
from delveclock.rules.validator import check_dungeon

_MOST_CHARACTERS = 2_000_000
_READERS = {"rects": read_watabou, "cell_bit": read_donjon}  # by a field that only each has


def read_plan(text: str) -> Dungeon | None:
    """None if it is something else. Like loose tables, a plan has no identity."""
    if not (
        text.lstrip().startswith("{")
        and any(re.search(rf'"{field}"\s*+:', text) for field in _READERS)
    ):
        return None
    if len(text) > _MOST_CHARACTERS:
        raise LimitError("A floor plan's file holds at most 2 MB.")
    data = load_json(text, strict=False)
    if not (read := next((_READERS[field] for field in _READERS if field in data), None)):
        return None
    dungeon = read(Record(data))
    require(
        any(room.plan and not room.passage for room in dungeon.rooms),
        "This floor plan has no rooms.",
    )
    name = dungeon.name or "Unnamed dungeon"
    return numbered(check_dungeon(replace(dungeon, name=name, secret_name=True)))

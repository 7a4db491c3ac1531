"""A dungeon's document, and that of the steps which lead to and from it."""

from itertools import accumulate
from typing import Any, NamedTuple
from zlib import crc32

from delveclock.formats.documents import VERSION, unwrap
from delveclock.formats.id_runs import id_runs, ids_in, with_stored_ids
from delveclock.formats.mapping import dump_json, from_data, to_data
from delveclock.formats.steps import (
    History,
    Parts,
    read_history,
    read_parts,
    write_history,
    write_parts,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError
from delveclock.rules.ids import ids_of
from delveclock.rules.validator import check_dungeon

MOST_STORED_STEPS = 60_000  # characters


class Standing(NamedTuple):
    """How a dungeon in the library is matched with a link or a file."""

    unsure: bool = False  # it came with no identity, so a namesake may be another version of it
    rank: int = 0  # of several copies, the highest came last from its sender


class Kept(NamedTuple):
    dungeon: Dungeon
    parts: Parts
    standing: Standing


class Summary(NamedTuple):
    """Enough to list a dungeon, for a fraction of the cost of reading it."""

    name: str
    zones: int
    tables: int
    identity: int
    standing: Standing
    pictures: tuple[str, ...] = ()  # their names


class Edit(NamedTuple):
    """The note on a step."""

    what: str
    place: str = ""  # where in the editor it was made
    field: str = ""


def parts_of_dungeon(dungeon: Dungeon) -> Parts:
    return read_parts(to_data(check_dungeon(dungeon)) | {"ids": id_runs(ids_of(dungeon))})


def dungeon_in(data: Any) -> Dungeon:
    dungeon = from_data(Dungeon, {name: part for name, part in data.items() if name != "ids"})
    ids = ids_in(from_data(tuple[int, ...], data.get("ids")))
    return check_dungeon(with_stored_ids(dungeon, ids))


def write_kept(kept: Kept) -> str:
    standing = dump_json(kept.standing._asdict())[1:-1]
    return f'{{"v":{VERSION},{standing},"dungeon":{write_parts(kept.parts)}}}'


def _unwrapped(raw: str) -> tuple[Any, Standing]:
    data, unsure, rank = unwrap(raw, "dungeon", *Standing._fields)
    return data, Standing(from_data(bool, unsure), from_data(int, rank))


def read_kept(raw: str) -> Kept:
    data, standing = _unwrapped(raw)
    parts = read_parts(data)
    return Kept(dungeon_in(data), parts, standing)


def read_summary(raw: str) -> Summary:
    data, standing = _unwrapped(raw)
    try:
        sizes = len(data.get("zones", ())), len(data.get("tables", ()))
        identity = next(ids_in(data["ids"]), 0)
        pictures = [level["picture"] for level in data.get("levels", ()) if "picture" in level]
        name = from_data(str, data.get("name", ""))
        return Summary(name, *sizes, identity, standing, from_data(tuple[str, ...], pictures))
    except (AttributeError, KeyError, TypeError):
        raise FormatError("It is not a dungeon.") from None


def mark_of(dungeon_id: str, parts: Parts) -> str:
    """Steps fit only the very text that they were made for."""
    return f"{dungeon_id} {crc32(write_parts(dict(sorted(parts.items()))).encode()):08x}"


def write_edits(edits: tuple[str, History]) -> str:
    """A dungeon's mark, and the steps nearest to it, as far as there is room."""
    (mark, history), room, kept = edits, MOST_STORED_STEPS, []
    for steps in (history.redo, history.undo):
        sizes = [size for size in accumulate(map(len, reversed(steps))) if size <= room]
        room -= max(sizes, default=0)
        kept.append(steps[len(steps) - len(sizes) :])
    return f'{{"v":{VERSION},"mark":{dump_json(mark)},{write_history(History(*reversed(kept)))}}}'


def read_edits(raw: str) -> tuple[str, History]:
    """There are none if they are unreadable: they only ever lead back to what was replaced."""
    try:
        mark, undo, redo = unwrap(raw, "mark", "undo", "redo")
        history = read_history(undo, redo)
        for _, note in undo + redo:
            Edit(*from_data(tuple[str, ...], note))
    except (FormatError, TypeError):
        return "", History()
    return str(mark), history

"""The name in a stored game or dungeon. Its key, or the prefix of one, says which it is."""

from dataclasses import replace

from delveclock.formats.dungeon_document import (
    parts_of_dungeon,
    read_kept,
    read_summary,
    write_kept,
)
from delveclock.formats.save import read_save, write_save
from delveclock.rules.errors import FormatError
from delveclock.storage import keys
from delveclock.storage.history import renamed_game


def name_in(key: str, raw: str) -> str:
    try:
        return read_save(raw).game.name if key.startswith(keys.GAME) else read_summary(raw).name
    except FormatError:
        return ""


def renamed(key: str, raw: str, name: str) -> str:
    """One that cannot be opened, or is at the size limit, stays as it is."""
    try:
        if key.startswith(keys.GAME):
            return write_save(renamed_game(read_save(raw), name))
        kept = read_kept(raw)
        dungeon = replace(kept.dungeon, name=name)
        return write_kept(kept._replace(dungeon=dungeon, parts=parts_of_dungeon(dungeon)))
    except FormatError:
        return raw

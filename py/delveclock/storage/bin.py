"""Telling apart what is in the bin, and what comes back out of it."""

import time
from contextlib import suppress
from dataclasses import replace

from delveclock.formats.dungeon_document import Edit
from delveclock.rules.errors import FormatError
from delveclock.rules.phrases import UniqueNames
from delveclock.storage import keys
from delveclock.storage.editing import change_dungeon
from delveclock.storage.history import renamed_game
from delveclock.storage.library import Library


def binned_on(library: Library, key: str, *, to_the_minute: bool = False) -> str:
    """Such as "2 Jan 2027", or "" for what format 1 put there."""
    with suppress(KeyError, OverflowError, OSError, ValueError):  # a backup may hold any number
        when = time.localtime(library.settings.binned_at[key])
        return f"{when.tm_mday} " + time.strftime("%b %Y" + ", %H:%M" * to_the_minute, when)
    return ""


def free_name(library: Library, key: str, wanted: str) -> str:
    """A name that no game has, or no dungeon, whichever the key is of. The bin does not count."""
    if key.startswith(keys.GAME):
        return UniqueNames(save.game.name for save in library.saves().values())(wanted)
    return UniqueNames(each.name for each in library.dungeons().values())(wanted)


def put_back(library: Library, key: str) -> None:
    """If its name has been taken meanwhile, it gains the day on which it went into the bin."""
    name, its_id = library.name_of(key), key.rpartition(":")[2]
    if key in library.settings.bin and free_name(library, key, name) != name:
        day = binned_on(library, key)
        name = free_name(library, key, f"{name} (until {day})" if day else f"{name} (older)")
        if key.startswith(keys.DUNGEON):
            with suppress(FormatError):  # one at the size limit keeps its name
                dungeon = replace(library.kept(its_id).dungeon, name=name)
                change_dungeon(library, its_id, dungeon, Edit("Dungeon name"))
        elif save := library.save(its_id):
            library.put_save(its_id, renamed_game(save, name))
    library.restore(key)

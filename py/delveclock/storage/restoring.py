"""Restoring a backup so that it adds without destroying."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple
from zlib import crc32

from delveclock.formats.backup import read_backup
from delveclock.formats.dungeon_document import parts_of_dungeon, write_kept
from delveclock.formats.log import read_chunk
from delveclock.formats.save import write_save
from delveclock.rules.errors import FormatError
from delveclock.storage import keys
from delveclock.storage.history import pointed_at, renamed_game
from delveclock.storage.library import FIRST_GAME, Library
from delveclock.storage.upgrade import upgrade

_RESTORED = " (restored)"


class Restored(NamedTuple):
    games: int
    dungeons: int


def restore_backup(library: Library, data: bytes) -> Restored:
    """What is already here is skipped, and what differs is added beside it."""
    backup = read_backup(data)
    source = Library(backup)
    upgrade(source.documents)
    current_id, current = library.in_play()
    unplayed = not current.log_length and not current.history.redo
    dungeon_ids, new_dungeons = _restore_dungeons(library, source)
    game_ids, new_games = _restore_games(library, source, dungeon_ids)
    renamed = {keys.DUNGEON + old: keys.DUNGEON + new for old, new in dungeon_ids.items()}
    renamed |= {keys.GAME + old: keys.GAME + new for old, new in game_ids.items()}
    theirs, ours = source.settings, library.settings
    binned = (renamed.get(key, "") for key in theirs.bin)
    deleted = (*ours.bin, *(key for key in binned if key in new_games | new_dungeons))
    # A game that has not begun gives way to the backup's, along with its settings.
    playing = game_ids.get(theirs.game, current_id) if unplayed else current_id
    adopted = theirs if unplayed and source.documents.get(keys.SETTINGS) else ours
    library.change_settings(**vars(adopted) | {"game": playing, "bin": deleted})
    library.resume(playing)
    library.drafts.replace(source.drafts.under() | library.drafts.under())
    if library.documents.get(keys.EDITS) is None:
        library.documents.put(keys.EDITS, source.documents.get(keys.EDITS))
    return Restored(len(new_games), len(new_dungeons))


def _documents(source: Library, prefix: str) -> Iterable[tuple[str, str]]:
    for key in source.documents.keys_under(prefix):
        yield key.removeprefix(prefix), source.documents.get(key) or ""


def _place_for(library: Library, prefix: str, own_id: str, raw: str, copy: str) -> tuple[str, str]:
    """An id that is free or already holds this document, and the text that belongs there.

    The same document always tries the same ids, so restoring twice adds nothing.
    """
    mark = f"{crc32(raw.encode(errors='replace')):08x}"
    places = chain([(own_id, raw)], ((f"{own_id}-{mark}-{n}", copy) for n in count(1)))
    return next(
        (i, text) for i, text in places if library.documents.get(prefix + i) in (None, text)
    )


def _restore_dungeons(library: Library, source: Library) -> tuple[dict[str, str], set[str]]:
    ids, added, documents = {}, set(), library.documents
    for old_id, raw in _documents(source, keys.DUNGEON):
        dungeon, here, copy = source.dungeon(old_id), documents.get(keys.DUNGEON + old_id), raw
        if dungeon and here is not None and library.dungeon(old_id) is None:
            # The good one takes the id that games know, and the unreadable one is kept beside it.
            documents.put(keys.DUNGEON + keys.new_id(), here)
            documents.put(keys.DUNGEON + old_id, raw)
            added.add(keys.DUNGEON + old_id)
        elif dungeon and here not in (None, raw):
            with suppress(FormatError):  # one at the size limit keeps its name
                parts = parts_of_dungeon(replace(dungeon, name=dungeon.name + _RESTORED))
                copy = write_kept(source.kept(old_id)._replace(parts=parts))
        ids[old_id], text = _place_for(library, keys.DUNGEON, old_id, raw, copy)
        key = keys.DUNGEON + ids[old_id]
        if documents.get(key) is None:
            added.add(key)
            documents.put(key, text)
        library.dungeon(ids[old_id])  # notes whether it has a problem
        if keys.DUNGEON + old_id not in source.settings.bin:
            library.restore(key)
    return ids, added


def _restore_games(
    library: Library, source: Library, dungeon_ids: Mapping[str, str]
) -> tuple[dict[str, str], set[str]]:
    ids, added, documents = {}, set(), library.documents
    moved = {old: new for old, new in dungeon_ids.items() if old != new}
    for old_id, raw in _documents(source, keys.GAME):
        copy = raw
        if save := source.save(old_id):
            if moved:
                raw = write_save(save := pointed_at(save, moved))
            copy = write_save(renamed_game(save, save.game.name + _RESTORED))
        here = library.save(old_id)
        untouched = old_id == FIRST_GAME and here is not None and here.revision == 1
        ids[old_id], text = (
            (old_id, raw) if untouched else _place_for(library, keys.GAME, old_id, raw, copy)
        )
        key = keys.GAME + ids[old_id]
        if documents.get(key) != text:
            added.add(key)
            documents.put(key, text)
        for chunk, sealed in _documents(source, keys.log_prefix(old_id)):
            chunk_key = keys.log_prefix(ids[old_id]) + chunk
            if documents.get(chunk_key) != sealed and not documents.load(chunk_key, read_chunk):
                documents.put(chunk_key, sealed)
                documents.problems.pop(chunk_key, None)
                added.add(key)
        library.save(ids[old_id])  # notes whether it has a problem
        if keys.GAME + old_id not in source.settings.bin:
            library.restore(key)
    return ids, added

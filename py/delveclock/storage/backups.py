"""Making a backup, and restoring one so that it adds without destroying."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from zlib import crc32

from delveclock.formats.backup import read_backup, write_backup
from delveclock.formats.game_parts import WEAR
from delveclock.formats.mapping import dump_json, load_json
from delveclock.rules.errors import FormatError
from delveclock.storage import history, keys
from delveclock.storage.library import FIRST_GAME, Library

_RESTORED = " (restored)"


class Restored(NamedTuple):
    games: int
    dungeons: int


def backup_of(library: Library, only: Iterable[str] | None = None) -> str:
    """Everything, including what could not be saved and what cannot be opened."""
    shelf = library.shelf
    wanted = shelf.keys_under(keys.WRITE_ORDER) if only is None else only
    return write_backup({key: raw for key in wanted if (raw := shelf.get(key)) is not None})


def restore_backup(library: Library, data: bytes) -> Restored:
    """What is already here is skipped, and what differs is added beside it."""
    documents = read_backup(data)
    source = Library(documents)
    current_id, current = library.in_play()
    unplayed = not current.log_length and not current.redo
    dungeon_ids, new_dungeons = _restore_dungeons(library, source)
    game_ids, new_games = _restore_games(library, source, dungeon_ids)
    renamed = {keys.DUNGEON + old: keys.DUNGEON + new for old, new in dungeon_ids.items()}
    renamed |= {keys.GAME + old: keys.GAME + new for old, new in game_ids.items()}
    theirs, ours = source.settings, library.settings
    binned = (renamed.get(key, "") for key in theirs.bin)
    deleted = (*ours.bin, *(key for key in binned if key in new_games | new_dungeons))
    # A game that has not begun gives way to the backup's, along with its settings.
    playing = game_ids.get(theirs.game, current_id) if unplayed else current_id
    adopted = theirs if unplayed and keys.SETTINGS in documents else ours
    library.settings = replace(adopted, game=playing, bin=deleted)
    library.drafts = {**source.drafts, **library.drafts}
    return Restored(len(new_games), len(new_dungeons))


def _beside(document_id: str, raw: str) -> str:
    # The same document always gets the same id, so restoring twice adds nothing.
    return f"{document_id}-{crc32(raw.encode(errors='replace')):08x}"


def _documents(source: Library, prefix: str) -> Iterable[tuple[str, str]]:
    for key in source.shelf.keys_under(prefix):
        yield key.removeprefix(prefix), source.shelf.get(key) or ""


def _restore_dungeons(library: Library, source: Library) -> tuple[dict[str, str], set[str]]:
    ids, added = {}, set()
    for old_id, raw in _documents(source, keys.DUNGEON):
        clash = library.shelf.get(keys.DUNGEON + old_id) not in (None, raw)
        ids[old_id] = new_id = _beside(old_id, raw) if clash else old_id
        key = keys.DUNGEON + new_id
        if library.shelf.get(key) is None:
            added.add(key)
            library.shelf.put(key, raw)
            if (dungeon := library.dungeon(new_id)) and clash:
                with suppress(FormatError):  # one at the size limit keeps its name
                    library.put_dungeon(new_id, replace(dungeon, name=dungeon.name + _RESTORED))
        if keys.DUNGEON + old_id not in source.settings.bin:
            library.restore(key)
    return ids, added


def _restore_games(
    library: Library, source: Library, dungeon_ids: Mapping[str, str]
) -> tuple[dict[str, str], set[str]]:
    ids, added = {}, set()
    moved = {old: new for old, new in dungeon_ids.items() if old != new}
    for old_id, written in _documents(source, keys.GAME):
        raw = _following(written, moved) if moved and source.save(old_id) else written
        here = library.save(old_id)
        blank = old_id == FIRST_GAME and here is not None and here.revision == 1  # never touched
        clash = library.shelf.get(keys.GAME + old_id) not in (None, raw) and not blank
        ids[old_id] = new_id = _beside(old_id, raw) if clash else old_id
        key = keys.GAME + new_id
        if library.shelf.get(key) is None or (blank and library.shelf.get(key) != raw):
            added.add(key)
            for chunk, sealed in _documents(source, keys.log_prefix(old_id)):
                library.shelf.put(keys.log_prefix(new_id) + chunk, sealed)
            library.shelf.put(key, raw)
            if (save := library.save(new_id)) and clash:
                library.put_save(new_id, history.renamed(save, save.game.name + _RESTORED))
        if keys.GAME + old_id not in source.settings.bin:
            library.restore(key)
    return ids, added


def _following(raw: str, moved: Mapping[str, str]) -> str:
    """A game's document, pointed at the dungeons that had to be restored under new ids."""
    document = load_json(raw)
    patches = (document["game"], *document["undo"], *(patch for patch, _ in document["redo"]))
    for patch in patches:
        _follow(patch, moved)
    return dump_json(document)


def _follow(patch: dict[str, Any], moved: Mapping[str, str]) -> None:
    if isinstance(patch.get("dungeon"), str):
        patch["dungeon"] = moved.get(patch["dungeon"], patch["dungeon"])
    worn = {WEAR + new: patch.pop(WEAR + old) for old, new in moved.items() if WEAR + old in patch}
    patch.update(worn)

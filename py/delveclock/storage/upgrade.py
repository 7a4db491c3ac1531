"""Moving a save of format 1 to today's keys, a document at a time.

Each document is written anew before its old key is deleted, so there need be room for only one
more, and a crash leaves a state from which the same plan is made again. Games need their dungeons
as they were, so those wait, unchanged and out of an old tab's reach, until last.
"""

from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any
from zlib import crc32

from delveclock.formats.documents import Settings, wrap
from delveclock.formats.mapping import from_data, load_json
from delveclock.formats.migrations import format_1_saves as saves
from delveclock.formats.migrations.format_1 import OldDungeon, reading
from delveclock.formats.save import read_save, write_save
from delveclock.rules.errors import FormatError
from delveclock.rules.phrases import UniqueNames
from delveclock.storage import keys
from delveclock.storage.document_store import DocumentStore
from delveclock.storage.history import pointed_at
from delveclock.storage.library import WHOLE_DUNGEON
from delveclock.storage.naming import name_in, renamed
from delveclock.storage.transfers import Transfer

_SETTINGS, _DRAFTS, _GAME, _DUNGEON, _LOG, _MOVING = keys.OLD
_STEPS = "editor-steps|"


def upgrade(documents: DocumentStore) -> None:
    if old := documents.outdated():
        documents.upgrade(list(_Upgrade(documents, old).transfers()))


def _or_as_it_is(raw: str, migrate: Callable[..., str], *args: Any) -> str:
    """What cannot be read is kept untouched."""
    try:
        return migrate(raw, *args)
    except FormatError:
        return raw


class _Upgrade:
    def __init__(self, documents: DocumentStore, old: Mapping[str, str]) -> None:
        self.documents, self.old = documents, old
        self.dungeons: dict[str, OldDungeon] = {}
        self.missing = OldDungeon({})
        self.settings: Settings = self._read(_SETTINGS, "settings", Settings) or Settings()
        self.drafts: Mapping[str, str] = self._read(_DRAFTS, "drafts", Mapping[str, str]) or {}
        self.renamed: dict[str, str] = {}  # dungeons that could not keep their ids

    def _read(self, key: str, part: str, kind: Any) -> Any:
        with suppress(FormatError), reading():
            return from_data(kind, *saves.unwrap_1(self.old[key], part))
        return None

    def _under(self, prefix: str) -> dict[str, str]:
        return {k.removeprefix(prefix): raw for k, raw in self.old.items() if k.startswith(prefix)}

    def _dungeon(self, dungeon_id: str) -> OldDungeon:
        return self.dungeons.get(dungeon_id, self.missing)

    def _home(self, prefix: str, own_id: str, raw: str) -> tuple[str, str]:
        """Its id and text. An old tab starts afresh, under ids and names that are now taken."""
        read = self.documents.read
        here = read(prefix + own_id)
        late = prefix == keys.GAME and read(_SETTINGS) == keys.MOVED  # the first move's are done
        if here == raw or (here is None and not late):
            return own_id, raw
        taken = [name_in(prefix, read(key) or "") for key in self.documents.keys_under(prefix)]
        if here is None and name_in(prefix, raw) not in taken:
            return own_id, raw
        new_id = f"{own_id}-{crc32(raw.encode(errors='replace')):08x}"
        name = UniqueNames(taken)(f"{name_in(prefix, raw)} (old tab)")
        return new_id, read(prefix + new_id) or renamed(prefix, raw, name)

    def _yielding(self, source: str, home: str, raw: str) -> Transfer:
        """Today's own stands, where an old tab has since written another."""
        return Transfer(source, home, self.documents.read(home) or raw, home)

    def transfers(self) -> Iterator[Transfer]:
        waiting, last = self._under(_MOVING), []
        dungeons = self._under(_DUNGEON) | waiting
        # One of the same id may be waiting already, if an old tab has written since a crash.
        later = {i: raw for i, raw in self._under(_DUNGEON).items() if waiting.get(i, raw) != raw}
        for old_id, raw in sorted(dungeons.items()):
            new = _or_as_it_is(raw, self._read_dungeon, old_id)
            self.renamed[old_id], new = self._home(keys.DUNGEON, old_id, new)
            home = keys.DUNGEON + self.renamed[old_id]
            if old_id not in later and _DUNGEON + old_id in self.old:
                yield Transfer(_DUNGEON + old_id, _MOVING + old_id, raw, home)
            last.append(Transfer(_MOVING + old_id, home, new, home))
        edits = [*self._edits(dungeons)]
        in_play = yield from self._games()
        yield from edits
        yield from self._singles(in_play)
        yield from last

    def _read_dungeon(self, raw: str, dungeon_id: str) -> str:
        with reading():
            self.dungeons[dungeon_id] = OldDungeon(*saves.unwrap_1(raw, "dungeon"))
        return saves.migrate_dungeon(self.dungeons[dungeon_id])

    def _edits(self, raws: Mapping[str, str]) -> Iterator[Transfer]:
        """Before the games, whose wear may be on a row that only an earlier version has."""
        for dungeon_id, old in self.dungeons.items():
            with suppress(FormatError, KeyError):
                steps = self.drafts[_STEPS + dungeon_id]
                raw = saves.migrate_edits(steps, raws[dungeon_id], self.renamed[dungeon_id], old)
                yield self._yielding("", keys.EDITS, raw)

    def _games(self) -> Generator[Transfer, None, str]:
        """Each after its log. Returns the dungeon of the game in play."""
        chunks, in_play = self._under(_LOG), ""
        for old_id, raw in self._under(_GAME).items():
            new = _or_as_it_is(raw, self._read_save)
            new_id, new = self._home(keys.GAME, old_id, new)
            for name in [name for name in chunks if name.rpartition(":")[0] == old_id]:
                yield self._chunk(name, new_id + name.removeprefix(old_id), chunks.pop(name))
            yield Transfer(_GAME + old_id, keys.GAME + new_id, new, keys.GAME + new_id)
        for name, raw in chunks.items():
            yield self._yielding(
                _LOG + name, keys.LOG + name, _or_as_it_is(raw, saves.migrate_chunk)
            )
        with suppress(FormatError, KeyError), reading():
            raw = self.old.get(_GAME + self.settings.game) or ""
            raw = raw or self.documents.read(keys.GAME + self.settings.game) or ""
            in_play = load_json(raw)["game"]["dungeon"]
        return in_play

    def _read_save(self, raw: str) -> str:
        new = saves.migrate_save(raw, self._dungeon, self.settings.short_activity)
        moved = {old_id: new_id for old_id, new_id in self.renamed.items() if old_id != new_id}
        return write_save(pointed_at(read_save(new), moved)) if moved else new

    def _chunk(self, old_name: str, name: str, raw: str) -> Transfer:
        home = keys.LOG + name
        return Transfer(_LOG + old_name, home, _or_as_it_is(raw, saves.migrate_chunk), home)

    def _singles(self, in_play: str) -> Iterator[Transfer]:
        if _DRAFTS in self.old:
            new = saves.migrate_drafts(self.drafts, self._dungeon, in_play)
            sound = self._read(_DRAFTS, "drafts", Mapping[str, str]) is not None
            yield self._yielding(_DRAFTS, keys.DRAFTS, new if sound else self.old[_DRAFTS])
        if _SETTINGS in self.old:
            binned = tuple(keys.PREFIX + key.removeprefix(keys.SITE) for key in self.settings.bin)
            unsafe = 0 if self.settings.backed_up else max(len(self.dungeons) - 1, 0)
            settings = replace(self.settings, bin=binned, written=unsafe * WHOLE_DUNGEON)
            new = wrap("settings", settings)
            sound = self._read(_SETTINGS, "settings", Settings) is not None
            yield self._yielding("", keys.SETTINGS, new if sound else self.old[_SETTINGS])
            yield Transfer("", _SETTINGS, keys.MOVED, "")

"""The referee's games, dungeons and settings."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from delveclock.formats.backup import write_backup
from delveclock.formats.documents import Settings
from delveclock.formats.dungeon_document import (
    Kept,
    Standing,
    Summary,
    parts_of_dungeon,
    read_edits,
    read_kept,
    read_summary,
    write_kept,
)
from delveclock.formats.log import CHUNK_ENTRIES, LOST_ENTRY, read_chunk, read_entry, write_chunk
from delveclock.formats.save import Save, new_save, read_save, write_save
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry
from delveclock.rules.game import Game
from delveclock.rules.ids import FIRST_ID, Mint, ids_of, minted
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import UniqueNames
from delveclock.storage import keys
from delveclock.storage.document_store import DocumentStore, Single
from delveclock.storage.drafts import Drafts
from delveclock.storage.history import UNDO_STEPS

T = TypeVar("T")
FIRST_GAME, SAMPLE_DUNGEON = "first", "office"
WHOLE_DUNGEON = 1_200  # the most that one change adds to `Settings.written`
_IN_PLAY = "game in play"
_SURE = Standing()
_OPEN_ENTRIES = UNDO_STEPS + 20  # never sealed, so that undo and the Table need no chunk
_CHUNKS_KEPT_OPEN = 8  # as far back as the way home reads


@last_result
def _open_digest(digest: Callable[[Sequence[Entry]], Any], log: tuple[str, ...]) -> Any:
    return digest([*map(read_entry, log)])


@cache
def _chunk_digest(digest: Callable[[Sequence[Entry]], Any]) -> Callable[[str], Any]:
    return lambda raw: digest(read_chunk(raw))


class Log(Sequence[Entry]):
    """A game's entries, oldest first. Only the chunks that are asked for are opened."""

    def __init__(self, documents: DocumentStore, game_id: str, save: Save) -> None:
        self._documents, self._game_id, self._save = documents, game_id, save

    def __len__(self) -> int:
        return self._save.log_length

    def __getitem__(self, index: Any) -> Any:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        chunk, place = divmod(number, CHUNK_ENTRIES)
        if chunk >= self._save.chunks:
            return read_entry(self._save.log[number - len(self)])
        return self._sealed(chunk)[place]

    def __reversed__(self) -> Iterator[Entry]:
        yield from map(read_entry, reversed(self._save.log))
        for chunk in reversed(range(self._save.chunks)):
            yield from reversed(self._sealed(chunk))

    def _sealed(self, chunk: int) -> tuple[Entry, ...]:
        entries = self._documents.load(keys.log_key(self._game_id, chunk), read_chunk)
        return entries or (LOST_ENTRY,) * CHUNK_ENTRIES

    def digests(self, digest: Callable[[Sequence[Entry]], T]) -> Iterator[tuple[int, T]]:
        """Where each chunk starts, and what `digest` makes of it, once. The newest is first."""
        yield self._save.chunks * CHUNK_ENTRIES, _open_digest(digest, self._save.log)
        for chunk in reversed(range(self._save.chunks)):
            key = keys.log_key(self._game_id, chunk)
            if made := self._documents.load(key, _chunk_digest(digest)):
                yield chunk * CHUNK_ENTRIES, made


class Library:
    def __init__(self, store: MutableMapping[str, str]) -> None:
        self.documents = DocumentStore(store)
        self.drafts = Drafts(self.documents)
        self._settings = Single(self.documents, keys.SETTINGS, Settings, Settings())
        self._mints = Single[Mapping[str, int]](self.documents, keys.MINTS, Mapping[str, int], {})

    @property
    def settings(self) -> Settings:
        return self._settings.get()

    def change_settings(self, **changes: Any) -> None:
        self._settings.put(replace(self.settings, **changes))

    def _ids(self, prefix: str, *, binned: bool) -> Iterator[str]:
        deleted = self.settings.bin
        listed = self.documents.keys_under(prefix)
        return (key.removeprefix(prefix) for key in listed if (key in deleted) == binned)

    def _free_id(self, prefix: str, wanted: str) -> str:
        return wanted if wanted and self.documents.get(prefix + wanted) is None else keys.new_id()

    def dungeon(self, dungeon_id: str) -> Dungeon | None:
        kept = self.documents.load(keys.DUNGEON + dungeon_id, read_kept)
        return kept.dungeon if kept else None

    def kept(self, dungeon_id: str) -> Kept:
        if kept := self.documents.load(keys.DUNGEON + dungeon_id, read_kept):
            return kept
        raise RuleError("That dungeon is gone, or cannot be opened.")

    def dungeons(self, *, binned: bool = False) -> dict[str, Summary]:
        """By id, in order of name."""
        found = [
            (dungeon_id, summary)
            for dungeon_id in self._ids(keys.DUNGEON, binned=binned)
            if (summary := self.documents.load(keys.DUNGEON + dungeon_id, read_summary))
        ]
        return dict(sorted(found, key=lambda pair: pair[1].name.casefold()))

    def put_kept(self, dungeon_id: str, kept: Kept) -> None:
        key, raw = keys.DUNGEON + dungeon_id, write_kept(kept)
        old, was = self.documents.get(key), self.documents.load(key, read_kept)
        self.documents.keep(key, raw, read_kept, kept)
        if raw != old and (old or dungeon_id != SAMPLE_DUNGEON):
            change = abs(kept.length - was.length) if was else WHOLE_DUNGEON
            change = min(change or 1, WHOLE_DUNGEON)
            self.change_settings(written=self.settings.written + change)

    def add_dungeon(self, dungeon: Dungeon, wanted_id: str = "", standing: Standing = _SURE) -> str:
        """Raises FormatError if the validator refuses it."""
        dungeon_id = self._free_id(keys.DUNGEON, wanted_id)
        dungeon = minted(dungeon, self.mint(dungeon_id))
        self.put_kept(dungeon_id, Kept(dungeon, parts_of_dungeon(dungeon), standing))
        return dungeon_id

    def mint(self, dungeon_id: str) -> Mint:
        """This copy's ids. Undo never winds them back, and no backup carries them elsewhere."""

        def mint(number: int) -> int:
            mints, held = self._mints.get(), self.dungeon(dungeon_id) or Dungeon()
            first = mints.get(dungeon_id)
            if not first or any(0 <= taken - first < number for taken in ids_of(held)):
                first = FIRST_ID + int.from_bytes(os.urandom(5)) // 2
            self._mints.put({**mints, dungeon_id: first + number})
            return first

        return mint

    def save(self, game_id: str) -> Save | None:
        return self.documents.load(keys.GAME + game_id, read_save)

    def saves(self, *, binned: bool = False) -> dict[str, Save]:
        """By id, in order of name."""
        found = [(i, save) for i in self._ids(keys.GAME, binned=binned) if (save := self.save(i))]
        return dict(sorted(found, key=lambda pair: pair[1].game.name.casefold()))

    def put_save(self, game_id: str, save: Save) -> None:
        if len(save.log) >= CHUNK_ENTRIES + _OPEN_ENTRIES:
            sealed, rest = save.log[:CHUNK_ENTRIES], save.log[CHUNK_ENTRIES:]
            self.documents.put(keys.log_key(game_id, save.chunks), write_chunk(sealed))
            save = save._replace(chunks=save.chunks + 1, log=rest)
            for chunk in range(save.chunks - _CHUNKS_KEPT_OPEN):
                self.documents.unload(keys.log_key(game_id, chunk), read_chunk)
        save = save._replace(revision=save.revision + 1)
        self.documents.keep(keys.GAME + game_id, write_save(save), read_save, save)

    def add_game(self, game: Game, wanted_id: str = "") -> str:
        game_id = self._free_id(keys.GAME, wanted_id)
        self.put_save(game_id, new_save(game))
        return game_id

    def start_game(self, dungeon_id: str) -> None:
        """A new party, which becomes the game in play."""
        saves = self.saves().values()
        name = UniqueNames(["Party", *(save.game.name for save in saves)])("Party")
        self.switch_to(self.add_game(Game(name, dungeon_id)))

    @property
    def own_game(self) -> str:
        """The id of the game that this tab last had in play, whether or not it is still there."""
        game_id: str = self.documents.memory.get(_IN_PLAY, "")
        return game_id

    def resume(self, game_id: str) -> None:
        """This tab's game, which it keeps whatever other tabs play."""
        self.documents.remember(_IN_PLAY, game_id)

    def switch_to(self, game_id: str) -> None:
        """It is also the game that a new tab opens."""
        self.resume(game_id)
        if game_id != self.settings.game:
            self.change_settings(game=game_id)

    def in_play(self) -> tuple[str, Save]:
        """This tab's game. If it is gone or damaged, another; if there is none, a new one."""
        return self.documents.derived(self._find_in_play)

    def _find_in_play(self) -> tuple[str, Save]:
        settings = self.settings
        for game_id in (self.own_game, settings.game):
            if game_id and keys.GAME + game_id not in settings.bin and (save := self.save(game_id)):
                self.resume(game_id)
                return game_id, save
        self.switch_to(next(iter(self.saves()), "") or self._first_game())
        return self.in_play()

    def _first_game(self) -> str:
        usable = (dungeon_id for dungeon_id in self.dungeons() if self.dungeon(dungeon_id))
        dungeon_id = next(usable, "")
        if not dungeon_id:
            from delveclock.content.sample import SAMPLE

            dungeon_id = self.add_dungeon(SAMPLE, SAMPLE_DUNGEON)
            self.change_settings(sample_offered=True)
        game_id = self.add_game(Game("The party", dungeon_id), FIRST_GAME)
        self.restore(keys.GAME + game_id)
        return game_id

    def drop_first_game(self) -> None:
        """The game that a first visit makes gives way to one from elsewhere, if it is untouched."""
        if (save := self.save(FIRST_GAME)) and save.revision == 1:
            self.documents.put(keys.GAME + FIRST_GAME, None)
            self.restore(keys.GAME + FIRST_GAME)

    def copy_game(self, game_id: str, save: Save) -> str:
        """Store `save` as a new game, with the log chunks of the game that it came from."""
        copy_id = keys.new_id()
        for chunk in range(save.chunks):
            if raw := self.documents.get(keys.log_key(game_id, chunk)):
                self.documents.put(keys.log_key(copy_id, chunk), raw)
        self.put_save(copy_id, save)
        return copy_id

    def delete(self, key: str) -> None:
        """Into the bin, from which it can be restored."""
        self.restore(key)
        binned_at = {**self.settings.binned_at, key: int(time.time())}
        self.change_settings(bin=(*self.settings.bin, key), binned_at=binned_at)

    def restore(self, key: str) -> None:
        self.change_settings(
            bin=tuple(k for k in self.settings.bin if k != key),
            binned_at={k: when for k, when in self.settings.binned_at.items() if k != key},
        )

    def name_of(self, key: str) -> str:
        """A game's or a dungeon's, or "" if it has none that can be read."""
        if key.startswith(keys.GAME):
            save = self.documents.load(key, read_save)
            return save.game.name if save else ""
        summary = self.documents.load(key, read_summary) if key.startswith(keys.DUNGEON) else None
        return summary.name if summary else ""

    def with_its_log(self, key: str) -> list[str]:
        if not key.startswith(keys.GAME):
            return [key]
        return [key, *self.documents.keys_under(keys.log_prefix(key.removeprefix(keys.GAME)))]

    def check_deletable(self, key: str) -> None:
        if key not in self.settings.bin and key not in self.documents.problems:
            raise RuleError("That is no longer in the bin.")
        inside = [
            s.game.name for s in self.saves().values() if keys.DUNGEON + s.game.dungeon == key
        ]
        if inside and key not in self.documents.problems:
            raise RuleError(f"“{inside[0]}” is playing in that dungeon. Take it to another first.")

    def delete_for_good(self, key: str) -> None:
        self.check_deletable(key)
        self.restore(key)
        its_id = key.rpartition(":")[2]  # a draft's key names what it is about, between bars
        self.drafts.change({k: None for k in self.drafts.under() if its_id in k.split("|")})
        mark, _ = self.documents.load(keys.EDITS, read_edits) or ("", None)
        if keys.DUNGEON + mark.rpartition(" ")[0] == key:
            self.documents.put(keys.EDITS, None)
        for doomed in self.with_its_log(key):
            self.documents.put(doomed, None)
            self.documents.problems.pop(doomed, None)

    def backup(self, only: Iterable[str] | None = None) -> str:
        """Everything, including what could not be saved and what cannot be opened."""
        wanted = self.documents.keys_under(keys.PREFIX) if only is None else only
        raws = {key: self.documents.get(key) for key in wanted if key != keys.MINTS}
        return write_backup({key: raw for key, raw in raws.items() if raw is not None})

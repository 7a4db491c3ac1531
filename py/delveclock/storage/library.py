"""The referee's games, dungeons, settings and half-typed text."""

from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import replace
from itertools import count

from delveclock.content.sample import SAMPLE
from delveclock.formats.documents import (
    Settings,
    Summary,
    read_drafts,
    read_dungeon_document,
    read_settings,
    read_summary,
    wrap,
    write_dungeon_document,
)
from delveclock.formats.log import CHUNK_ENTRIES, read_chunk, read_entry, write_chunk
from delveclock.formats.save import Save, new_save, read_save, write_save
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry, Event
from delveclock.rules.game import Game
from delveclock.storage import keys
from delveclock.storage.document_store import DocumentStore
from delveclock.storage.history import UNDO_STEPS

FIRST_GAME, SAMPLE_DUNGEON = "first", "sample"
_OPEN_ENTRIES = UNDO_STEPS + 20  # never sealed, so that undo and the Table need no chunk
_LOST_CHUNK = ((Event("note", hidden="This part of the log cannot be read."),),) * CHUNK_ENTRIES


class Library:
    def __init__(self, store: MutableMapping[str, str]) -> None:
        self.documents = DocumentStore(store)
        # These stand in for a settings or drafts document that cannot be opened or overwritten.
        self._passing_settings = Settings()
        self._passing_drafts: Mapping[str, str] = {}

    @property
    def settings(self) -> Settings:
        return self.documents.load(keys.SETTINGS, read_settings) or self._passing_settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.documents.load(keys.SETTINGS, read_settings)
        if keys.SETTINGS in self.documents.problems:
            self._passing_settings = settings
        else:
            self.documents.keep(keys.SETTINGS, wrap("settings", settings), read_settings, settings)

    @property
    def drafts(self) -> Mapping[str, str]:
        return self.documents.load(keys.DRAFTS, read_drafts) or self._passing_drafts

    @drafts.setter
    def drafts(self, drafts: Mapping[str, str]) -> None:
        if drafts == self.drafts:
            return
        if keys.DRAFTS in self.documents.problems:
            self._passing_drafts = drafts
        else:
            self.documents.keep(keys.DRAFTS, wrap("drafts", drafts), read_drafts, drafts)

    def _ids(self, prefix: str, *, binned: bool) -> Iterator[str]:
        deleted = self.settings.bin
        listed = self.documents.keys_under(prefix)
        return (key.removeprefix(prefix) for key in listed if (key in deleted) == binned)

    def _free_id(self, prefix: str, wanted: str) -> str:
        return wanted if wanted and self.documents.get(prefix + wanted) is None else keys.new_id()

    def dungeon(self, dungeon_id: str) -> Dungeon | None:
        return self.documents.load(keys.DUNGEON + dungeon_id, read_dungeon_document)

    def dungeons(self, *, binned: bool = False) -> dict[str, Summary]:
        """By id, in order of name."""
        found = [
            (dungeon_id, summary)
            for dungeon_id in self._ids(keys.DUNGEON, binned=binned)
            if (summary := self.documents.load(keys.DUNGEON + dungeon_id, read_summary))
        ]
        return dict(sorted(found, key=lambda pair: pair[1].name.casefold()))

    def put_dungeon(self, dungeon_id: str, dungeon: Dungeon) -> None:
        """Raises FormatError, and changes nothing, if the validator refuses it."""
        raw = write_dungeon_document(dungeon)
        self.documents.keep(keys.DUNGEON + dungeon_id, raw, read_dungeon_document, dungeon)

    def add_dungeon(self, dungeon: Dungeon, wanted_id: str = "") -> str:
        dungeon_id = self._free_id(keys.DUNGEON, wanted_id)
        self.put_dungeon(dungeon_id, dungeon)
        return dungeon_id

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
        save = save._replace(revision=save.revision + 1)
        self.documents.keep(keys.GAME + game_id, write_save(save), read_save, save)

    def add_game(self, game: Game, wanted_id: str = "") -> str:
        game_id = self._free_id(keys.GAME, wanted_id)
        self.put_save(game_id, new_save(game))
        return game_id

    def start_game(self, dungeon_id: str) -> None:
        """A new party, which becomes the game in play."""
        taken = {save.game.name for save in self.saves().values()}
        names = (f"Party {number}" for number in count(len(taken) + 1))
        self.switch_to(self.add_game(Game(next(n for n in names if n not in taken), dungeon_id)))

    def switch_to(self, game_id: str) -> None:
        self.settings = replace(self.settings, game=game_id)

    def in_play(self) -> tuple[str, Save]:
        """The current game. If it is gone or damaged, another; if there is none, a new one."""
        settings = self.settings
        if keys.GAME + settings.game not in settings.bin and (save := self.save(settings.game)):
            return settings.game, save
        self.switch_to(next(iter(self.saves()), "") or self._first_game())
        return self.in_play()

    def _first_game(self) -> str:
        usable = (dungeon_id for dungeon_id in self.dungeons() if self.dungeon(dungeon_id))
        dungeon_id = next(usable, "") or self.add_dungeon(SAMPLE, SAMPLE_DUNGEON)
        game_id = self.add_game(Game("The party", dungeon_id), FIRST_GAME)
        self.restore(keys.GAME + game_id)
        return game_id

    def entries(self, game_id: str, start: int, stop: int) -> list[Entry]:
        """Part of a game's log, oldest first. Only the chunks that it touches are opened."""
        save = self.save(game_id)
        if save is None:
            return []
        found = []
        for number in range(max(start, 0), min(stop, save.log_length)):
            chunk, index = divmod(number, CHUNK_ENTRIES)
            if chunk >= save.chunks:
                found.append(read_entry(save.log[number - save.chunks * CHUNK_ENTRIES]))
            else:
                sealed = self.documents.load(keys.log_key(game_id, chunk), read_chunk)
                found.append((sealed or _LOST_CHUNK)[index])
        return found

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
        self.settings = replace(self.settings, bin=(*self.settings.bin, key))

    def restore(self, key: str) -> None:
        self.settings = replace(self.settings, bin=tuple(k for k in self.settings.bin if k != key))

    def with_its_log(self, key: str) -> list[str]:
        if not key.startswith(keys.GAME):
            return [key]
        return [key, *self.documents.keys_under(keys.log_prefix(key.removeprefix(keys.GAME)))]

    def delete_for_good(self, key: str) -> None:
        if key not in self.settings.bin and key not in self.documents.problems:
            raise RuleError("That is no longer in the bin.")
        inside = [
            s.game.name for s in self.saves().values() if keys.DUNGEON + s.game.dungeon == key
        ]
        if inside and key not in self.documents.problems:
            raise RuleError(f"“{inside[0]}” is playing in that dungeon. Take it to another first.")
        self.restore(key)
        its_id = key.rpartition(":")[2]  # a draft's key names what it is about, between bars
        self.drafts = {k: text for k, text in self.drafts.items() if its_id not in k.split("|")}
        for doomed in self.with_its_log(key):
            self.documents.delete(doomed)
            self.documents.problems.pop(doomed, None)

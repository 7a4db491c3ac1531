"""A game's document: the game, the newest part of its log, and its undo history.

They are held as JSON text, so that a tap encodes only what it changed.
"""

from collections.abc import Mapping
from typing import NamedTuple

from delveclock.formats.documents import VERSION, unwrap
from delveclock.formats.game_parts import changed_parts, join_parts, with_parts
from delveclock.formats.log import CHUNK_ENTRIES, entry_from_data
from delveclock.formats.mapping import dump_json, from_data
from delveclock.formats.validator import check_game
from delveclock.rules.errors import FormatError
from delveclock.rules.game import Game

_MOST_CHUNKS = 5_000  # several times what localStorage can hold


class Save(NamedTuple):
    game: Game
    parts: Mapping[str, str]  # the game, as JSON
    revision: int = 0
    chunks: int = 0  # how many full chunks of the log come before `log`
    log: tuple[str, ...] = ()
    undo: tuple[str, ...] = ()  # for each of the last entries, the parts as they were before
    redo: tuple[str, ...] = ()  # [parts, entry] pairs, the next one last
    again: str = ""  # the last tap, if it rolled dice and so can be rolled again

    @property
    def log_length(self) -> int:
        return self.chunks * CHUNK_ENTRIES + len(self.log)


def new_save(game: Game) -> Save:
    return Save(game, changed_parts(game))


def write_save(save: Save) -> str:
    game = join_parts(save.parts)
    return (
        f'{{"v":{VERSION},"revision":{save.revision},"game":{game},"chunks":{save.chunks},'
        f'"log":[{",".join(save.log)}],"undo":[{",".join(save.undo)}],'
        f'"redo":[{",".join(save.redo)}],"again":{dump_json(save.again)}}}'
    )


def read_save(raw: str) -> Save:
    revision, data, chunks, log, undo, redo, again = unwrap(
        raw, "revision", "game", "chunks", "log", "undo", "redo", "again"
    )
    game = check_game(with_parts(data))
    if not all(type(part) is list for part in (log, undo, redo)) or len(undo) > len(log):
        raise FormatError("Its log and its undo history do not agree.")
    if not all(type(step) is list and len(step) == 2 for step in redo):
        raise FormatError("Its redo history is damaged.")
    if not all(type(parts) is dict for parts in (*undo, *(parts for parts, _ in redo))):
        raise FormatError("Its undo history is damaged.")
    if not 0 <= from_data(int, chunks) <= _MOST_CHUNKS:
        raise FormatError("Its log has an impossible length.")
    for entry in (*log, *(entry for _, entry in redo)):
        entry_from_data(entry)
    return Save(
        game,
        {name: dump_json(part) for name, part in data.items()},
        from_data(int, revision),
        chunks,
        tuple(map(dump_json, log)),
        tuple(map(dump_json, undo)),
        tuple(map(dump_json, redo)),
        from_data(str, again),
    )

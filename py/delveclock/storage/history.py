"""Recording a move in a save, and taking it back."""

from dataclasses import replace
from typing import Any

from delveclock.formats.log import write_entry
from delveclock.formats.mapping import dump_json, from_data, load_json
from delveclock.formats.save import GAME_FIELDS, Save, encode_fields, join_fields
from delveclock.formats.validator import check_game
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry
from delveclock.rules.game import Game

UNDO_STEPS = 60


def with_game(save: Save, game: Game) -> tuple[Save, str]:
    """The save holding this game, and the patch that would bring the old one back."""
    changed = [name for name in GAME_FIELDS if getattr(game, name) is not getattr(save.game, name)]
    new = {k: text for k, text in encode_fields(game, changed).items() if text != save.encoded[k]}
    patch = join_fields({name: save.encoded[name] for name in new})
    return save._replace(game=game, encoded={**save.encoded, **new}), patch


def renamed(save: Save, name: str) -> Save:
    """A name is no part of play, so undo leaves it alone."""
    return with_game(save, replace(save.game, name=name))[0]


def record(save: Save, game: Game, entry: Entry, again: str = "") -> Save:
    save, patch = with_game(save, game)
    undo = (*save.undo, patch)[-UNDO_STEPS:]
    return save._replace(log=(*save.log, write_entry(entry)), undo=undo, redo=(), again=again)


def undo(save: Save) -> Save:
    if not save.undo:
        raise RuleError("There is nothing to take back.")
    before, patch = _patched(save, load_json(save.undo[-1]))
    redo = (*save.redo, f"[{patch},{save.log[-1]}]")
    return before._replace(log=save.log[:-1], undo=save.undo[:-1], redo=redo, again="")


def redo(save: Save) -> Save:
    """Brings back the very same result."""
    if not save.redo:
        raise RuleError("There is nothing to bring back.")
    fields, entry = load_json(save.redo[-1])
    after, patch = _patched(save, fields)
    log = (*save.log, dump_json(entry))
    return after._replace(log=log, undo=(*save.undo, patch), redo=save.redo[:-1], again="")


def _patched(save: Save, patch: dict[str, Any]) -> tuple[Save, str]:
    source = from_data(Game, {name: data for name, data in patch.items() if data is not None})
    game = replace(save.game, **{name: getattr(source, name) for name in patch})
    return with_game(save, check_game(game))

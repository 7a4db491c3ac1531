"""Recording a move in a save, and taking it back."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from delveclock.formats.game_parts import ABSENT, WEAR, changed_parts, join_parts, with_parts
from delveclock.formats.log import write_entry
from delveclock.formats.mapping import dump_json, from_data, load_json, to_data
from delveclock.formats.save import Save
from delveclock.formats.validator import check_game
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry
from delveclock.rules.game import Game
from delveclock.rules.wear import Wear

UNDO_STEPS = 60


def with_game(save: Save, game: Game) -> tuple[Save, str]:
    """The save holding this game, and the patch that would bring the old one back."""
    changes = changed_parts(game, save.game)
    patch = join_parts({name: save.parts.get(name, ABSENT) for name in changes})
    parts = {**save.parts, **changes}
    for name, text in changes.items():
        if text == ABSENT:
            del parts[name]
    return save._replace(game=game, parts=parts), patch


def renamed(save: Save, name: str) -> Save:
    """A name is no part of play, so undo leaves it alone."""
    return with_game(save, replace(save.game, name=name))[0]


def with_past_wear(save: Save, dungeon_id: str, change: Callable[[Wear], Wear]) -> Save:
    """The save with this dungeon's wear changed wherever undo or redo would bring it back."""
    name = WEAR + dungeon_id

    def changed(step: str) -> str:
        if dump_json(name) not in step:
            return step
        data = load_json(step)
        parts = data[0] if type(data) is list else data
        if parts.get(name):
            parts[name] = to_data(change(from_data(Wear, parts[name])))
        return dump_json(data)

    return save._replace(undo=tuple(map(changed, save.undo)), redo=tuple(map(changed, save.redo)))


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
    parts, entry = load_json(save.redo[-1])
    after, patch = _patched(save, parts)
    log = (*save.log, dump_json(entry))
    return after._replace(log=log, undo=(*save.undo, patch), redo=save.redo[:-1], again="")


def _patched(save: Save, patch: Any) -> tuple[Save, str]:
    return with_game(save, check_game(with_parts(patch, save.game)))

"""Undo and redo: one mechanism, for games and for dungeons."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from delveclock.formats.game_parts import BY_DUNGEON, with_parts
from delveclock.formats.log import write_entry
from delveclock.formats.mapping import dump_json, load_json
from delveclock.formats.save import Save, write_move
from delveclock.formats.stamps import UNDATED
from delveclock.formats.steps import (
    History,
    Parts,
    differing,
    note_of,
    steps_through,
    take_step,
    write_step,
)
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry
from delveclock.rules.game import Game
from delveclock.rules.turn import Move
from delveclock.rules.validator import check_game

UNDO_STEPS = 60


def recorded(history: History, before: Parts, after: Parts, note: str, most: int) -> History:
    return History((*history.undo, write_step(after, before, note))[-most:])


def stepped(history: History, parts: Parts, *, back: bool, note: str = "") -> tuple[History, Parts]:
    """One step back or forward. The step that reverses it takes this note, or else the same."""
    steps, reverse = history if back else reversed(history)
    if not steps:
        raise RuleError(f"There is nothing to {'take' if back else 'bring'} back.")
    after = take_step(parts, steps[-1])
    reverse += (write_step(after, parts, note or dump_json(note_of(steps[-1]))),)
    return History(steps[:-1], reverse) if back else History(reverse, steps[:-1]), after


def record_move(
    save: Save, game: Game, entry: Entry, again: Move | None = None, now: int = 0
) -> Save:
    """With no `now`, the entry has no date."""
    after, text = (
        save.holding(game),
        write_entry(entry, save.stamp.then(entry, now) if now else UNDATED),
    )
    history = recorded(save.history, save.parts, after.parts, "0", UNDO_STEPS)
    return after._replace(log=(*save.log, text), history=history, again=write_move(again))


def step_game(save: Save, *, back: bool) -> Save:
    """Redo brings back the very same result."""
    note = save.log[-1] if back and save.log else "0"
    history, parts = stepped(save.history, save.parts, back=back, note=note)
    changed = (*differing(parts, save.parts), *differing(save.parts, parts))
    game = with_parts({name: load_json(parts.get(name, "null")) for name in changed}, save.game)
    log = save.log[:-1] if back else (*save.log, dump_json(note_of(save.history.redo[-1])))
    check_game(game, since=save.game)
    return Save(game, parts, save.revision, save.chunks, log, history)


def renamed_game(save: Save, name: str) -> Save:
    """A name is no part of play, so undo leaves it alone."""
    return save.holding(replace(save.game, name=name))


def pointed_at(save: Save, moved: Mapping[str, str]) -> Save:
    """The save, with its history, for dungeons that had to come into the library under new ids."""
    names = {part + old: part + new for old, new in moved.items() for part in BY_DUNGEON}
    texts = {dump_json(old): dump_json(new) for old, new in moved.items()}

    def follow(parts: Parts) -> Parts:
        return {names.get(n, n): texts.get(t, t) if n == "dungeon" else t for n, t in parts.items()}

    def onward(steps: tuple[str, ...], parts: Parts) -> Iterator[tuple[Parts, str]]:
        for step in reversed(steps):
            yield follow(parts := take_step(parts, step)), dump_json(note_of(step))

    now = follow(save.parts)
    history = History(*(steps_through(now, onward(steps, save.parts)) for steps in save.history))
    game = with_parts({name: load_json(text) for name, text in now.items()})
    return save._replace(game=game, parts=now, history=history)

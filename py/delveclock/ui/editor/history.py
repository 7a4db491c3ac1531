"""Saving an edit, and taking it back."""

from collections.abc import Callable
from typing import NamedTuple

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.table import Table
from delveclock.ui.desk import Desk
from delveclock.ui.editor import games
from delveclock.ui.editor.changes import find_table, table_in, with_table
from delveclock.ui.editor.drafts import Drafts, carry_drafts
from delveclock.ui.editor.tracing import trace_tables
from delveclock.ui.editor.view import View, show, view_of
from delveclock.ui.html import Child
from delveclock.ui.messages import Tap
from delveclock.ui.registry import name_of, on_tap
from delveclock.ui.table.log import history_button
from delveclock.ui.wording import shortened

MOST_STEPS = 100
_LONGEST_LABEL = 60


class Step(NamedTuple):
    """The way back from an edit, or from an Undo."""

    what: str
    dungeon: Dungeon
    view: View
    field: str = ""  # where it was typed, if it was
    restarts: games.Restarts | None = None  # None unless it chose a procedure


class History:
    """The steps that lead to and from `dungeon`."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.dungeon = dungeon
        self.undo: list[Step] = []
        self.redo: list[Step] = []
        self.typing: tuple[int, str] | None = None  # the table and field of an unfinished run


class _Histories(dict[str, History]):
    pass


def history_of(desk: Desk) -> History:
    """It starts afresh once anything else changes the dungeon, which Undo would overwrite."""
    dungeon_id, histories = view_of(desk).dungeon, desk.scratch(_Histories)
    stored, history = desk.stored_dungeon(dungeon_id), histories.get(dungeon_id)
    if history is None or (history.dungeon is not stored and history.dungeon != stored):
        history = histories[dungeon_id] = History(stored)
    return history


def drafts_of(desk: Desk) -> Drafts:
    view = view_of(desk)
    table = find_table(desk.stored_dungeon(view.dungeon), view.table) if view.table else None
    return Drafts(desk, view.dungeon, table.id if table else view.table)


def edit(
    desk: Desk,
    what: str,
    change: Callable[[Dungeon], Dungeon],
    *,
    field: str = "",
    restart: bool = False,
) -> None:
    """Change the dungeon that is open, as one step. If it is refused, nothing has changed.

    A run of typing in one `field` is one step. Each keystroke is applied to the dungeon as the run
    found it, so that the words it passes through leave no trace.
    """
    history, view = history_of(desk), view_of(desk)
    before, running = history.dungeon, history.typing == (view.table, field)
    step = history.undo[-1] if running else Step(what, before, view, field)
    after = change(step.dungeon)
    if after == before:
        return
    _store(desk, history, after)
    if restart:
        step = step._replace(restarts=games.restart(desk, view.dungeon, before, after, {}))
    if running:
        history.undo.pop()
    history.typing, history.redo = None, []
    if after != step.dungeon:
        history.undo = [*history.undo, step][-MOST_STEPS:]
        history.typing = (view.table, field) if field else None


def edit_table(desk: Desk, what: str, change: Callable[[Table], Table], field: str = "") -> None:
    table_id = view_of(desk).table
    edit(desk, what, lambda d: with_table(d, change(table_in(d, table_id))), field=field)


def _store(desk: Desk, history: History, after: Dungeon) -> None:
    view = view_of(desk)
    desk.library.put_dungeon(view.dungeon, after)
    traces, history.dungeon = trace_tables(history.dungeon, after), after
    games.carry_wear(desk, view.dungeon, traces)
    carry_drafts(desk, view.dungeon, traces)
    _, became = traces.get(view.table, (None, None))
    if became and became.id < 0:  # an own version that is the standard one again
        desk.place = desk.place._replace(arg=view._replace(table=became.id).arg)


def _take(desk: Desk, history: History, steps: list[Step], way_back: list[Step]) -> str:
    if not steps:
        raise RuleError("There is no such step now. The dungeon may have been changed elsewhere.")
    step, before, view = steps[-1], history.dungeon, view_of(desk)
    _store(desk, history, step.dungeon)
    restarts = step.restarts
    if restarts is not None:
        restarts = games.restart(desk, view.dungeon, before, step.dungeon, restarts)
    back = step.view if step.field else view
    way_back.append(steps.pop()._replace(dungeon=before, view=back, restarts=restarts))
    history.typing = None
    show(desk, step.view)
    if step.field:
        drafts_of(desk).drop(f"{step.field}|")
    return _label(way_back)


@on_tap
def undo(desk: Desk, tap: Tap) -> None:
    history = history_of(desk)
    desk.say(f"Took back: {_take(desk, history, history.undo, history.redo)}")


@on_tap
def redo(desk: Desk, tap: Tap) -> None:
    history = history_of(desk)
    desk.say(f"Brought back: {_take(desk, history, history.redo, history.undo)}")


def _label(steps: list[Step]) -> str:
    return shortened(steps[-1].what, _LONGEST_LABEL) if steps else ""


def undo_buttons(desk: Desk, arg: str) -> Child:
    history = history_of(desk)
    return (
        history_button("Undo", name_of(undo), _label(history.undo)),
        history_button("Redo", name_of(redo), _label(history.redo)),
    )

"""Saving an edit, and taking it back."""

from collections.abc import Callable
from dataclasses import replace

from delveclock.formats.documents import read_dungeon_document
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import DelveclockError, RuleError
from delveclock.rules.table import Table
from delveclock.storage import keys
from delveclock.ui.desk import Desk
from delveclock.ui.editor import games
from delveclock.ui.editor.changes import find_table, table_in, with_table
from delveclock.ui.editor.drafts import Drafts, carry_drafts
from delveclock.ui.editor.steps import (
    MOST_STEPS,
    Step,
    checksum,
    read_steps,
    splice_between,
    write_steps,
)
from delveclock.ui.editor.tracing import sharing_rows, trace_tables
from delveclock.ui.editor.view import read_view, show, view_of
from delveclock.ui.html import Child
from delveclock.ui.messages import Tap
from delveclock.ui.registry import name_of, on_tap
from delveclock.ui.table.log import history_button
from delveclock.ui.wording import shortened

_LONGEST_LABEL = 60
_STEPS = "editor-steps|"  # among the drafts, followed by the dungeon's id

Steps = list[tuple[Step, Dungeon | None]]  # each with where it leads, if this tab has had that


class History:
    """The steps that lead to and from `dungeon`, which is stored as `text`."""

    def __init__(self, dungeon: Dungeon, text: str, written: str) -> None:
        self.dungeon, self.text, self.written = dungeon, text, written
        undo, redo = read_steps(text, written)
        self.undo: Steps = [(step, None) for step in undo]
        self.redo: Steps = [(step, None) for step in redo]
        self.typing: tuple[int, str] | None = None  # the table and field of an unfinished run
        self.shown = False  # whether this tab's buttons have named these steps


class _Histories(dict[str, History]):
    pass


def history_of(desk: Desk) -> History:
    """It starts afresh once anything but an editor changes the dungeon, lest Undo overwrite it."""
    dungeon_id, histories = view_of(desk).dungeon, desk.scratch(_Histories)
    stored, history = desk.stored_dungeon(dungeon_id), histories.get(dungeon_id)
    text, written = _stored_text(desk), desk.library.drafts.get(_STEPS + dungeon_id, "")
    if history is None or history.text != text or written not in ("", history.written):
        history = histories[dungeon_id] = History(stored, text, written)
    return history


def _stored_text(desk: Desk) -> str:
    return desk.library.shelf.get(keys.DUNGEON + view_of(desk).dungeon) or ""


def _write(desk: Desk, history: History) -> None:
    """Only the dungeon last edited has its steps stored."""
    undo, redo = ([step for step, _ in steps] for steps in (history.undo, history.redo))
    history.written = write_steps(history.text, undo, redo)
    others = {k: text for k, text in desk.library.drafts.items() if not k.startswith(_STEPS)}
    desk.library.drafts = {**others, _STEPS + view_of(desk).dungeon: history.written}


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
    start, start_text, where = before, history.text, view.arg.removeprefix(view.dungeon)
    if running:
        run, found = history.undo[-1]
        start, start_text = found or before, run.splice.applied(history.text)
        what, where = run.what, run.view
    after = change(start)
    if after == before:
        return
    _store(desk, history, after)
    restarts = games.restart(desk, view.dungeon, before, after, {}) if restart else None
    if running:
        history.undo.pop()
    history.typing, history.redo = None, []
    if after != start:
        step = Step(what, splice_between(history.text, start_text), where, field, restarts)
        history.undo = [*history.undo, (step, start)][-MOST_STEPS:]
        history.typing = (view.table, field) if field else None
    _write(desk, history)


def edit_table(desk: Desk, what: str, change: Callable[[Table], Table], field: str = "") -> None:
    table_id = view_of(desk).table
    edit(desk, what, lambda d: with_table(d, change(table_in(d, table_id))), field=field)


def _store(desk: Desk, history: History, after: Dungeon) -> None:
    view = view_of(desk)
    desk.library.put_dungeon(view.dungeon, after)
    history.text = _stored_text(desk)
    traces, history.dungeon = trace_tables(history.dungeon, after), after
    games.carry_wear(desk, view.dungeon, traces)
    carry_drafts(desk, view.dungeon, traces)
    _, became = traces.get(view.table, (None, None))
    if became and became.id < 0:  # an own version that is the standard one again
        desk.place = desk.place._replace(arg=view._replace(table=became.id).arg)


def _take(desk: Desk, history: History, steps: Steps, way_back: Steps, said: str) -> None:
    if not steps or not history.shown or desk.tap.arg not in ("", checksum(history.text)):
        raise RuleError("There is no such step now. The dungeon may have been changed elsewhere.")
    (step, after), view = steps[-1], view_of(desk)
    before, text = history.dungeon, history.text
    try:
        after = after or sharing_rows(before, read_dungeon_document(step.splice.applied(text)))
    except DelveclockError:
        steps.clear()
        desk.say("That step cannot be read, so the dungeon stays as it is.")
    else:
        _store(desk, history, after)
        restarts = step.restarts
        if restarts is not None:
            restarts = games.restart(desk, view.dungeon, before, after, restarts)
        where = step.view if step.field else view.arg.removeprefix(view.dungeon)
        back = splice_between(history.text, text)
        steps.pop()
        way_back.append((replace(step, splice=back, view=where, restarts=restarts), before))
        show(desk, read_view(view.dungeon + step.view))
        if step.field:
            drafts_of(desk).drop(f"{step.field}|")
        desk.say(f"{said}: {_label(way_back)}")
    history.typing = None
    _write(desk, history)


@on_tap
def undo(desk: Desk, tap: Tap) -> None:
    history = history_of(desk)
    _take(desk, history, history.undo, history.redo, "Took back")


@on_tap
def redo(desk: Desk, tap: Tap) -> None:
    history = history_of(desk)
    _take(desk, history, history.redo, history.undo, "Brought back")


def undo_of_last_edit(desk: Desk) -> Tap:
    """For a Restore button. It is refused once the dungeon has changed again."""
    return Tap(name_of(undo), checksum(history_of(desk).text))


def _label(steps: Steps) -> str:
    return shortened(steps[-1][0].what, _LONGEST_LABEL) if steps else ""


def undo_buttons(desk: Desk, arg: str) -> Child:
    history = history_of(desk)
    history.shown = True
    return (
        history_button("Undo", name_of(undo), _label(history.undo)),
        history_button("Redo", name_of(redo), _label(history.redo)),
    )

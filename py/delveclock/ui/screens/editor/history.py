"""Saving an edit, and taking it back."""

from collections.abc import Callable
from dataclasses import replace

from delveclock.authoring.tables import find_table, table_in, with_table
from delveclock.formats.documents import read_dungeon_document
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import DelveclockError, RuleError
from delveclock.rules.table import Table
from delveclock.storage import keys
from delveclock.ui.kit.html import Child
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.editor import games
from delveclock.ui.screens.editor.drafts import Drafts, carry_drafts
from delveclock.ui.screens.editor.steps import (
    MOST_STEPS,
    Step,
    checksum,
    read_steps,
    splice_between,
    write_steps,
)
from delveclock.ui.screens.editor.tracing import sharing_rows, trace_tables
from delveclock.ui.screens.editor.view import read_view, show, view_of
from delveclock.ui.screens.table.log import history_button
from delveclock.views.wording import shortened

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


def history_of(session: Session) -> History:
    """It starts afresh once anything but an editor changes the dungeon, lest Undo overwrite it."""
    dungeon_id, histories = view_of(session).dungeon, session.scratch(_Histories)
    stored, history = session.stored_dungeon(dungeon_id), histories.get(dungeon_id)
    text, written = _stored_text(session), session.library.drafts.get(_STEPS + dungeon_id, "")
    if history is None or history.text != text or written not in ("", history.written):
        history = histories[dungeon_id] = History(stored, text, written)
    return history


def _stored_text(session: Session) -> str:
    return session.library.documents.get(keys.DUNGEON + view_of(session).dungeon) or ""


def _write(session: Session, history: History) -> None:
    """Only the dungeon last edited has its steps stored."""
    undo, redo = ([step for step, _ in steps] for steps in (history.undo, history.redo))
    history.written = write_steps(history.text, undo, redo)
    others = {k: text for k, text in session.library.drafts.items() if not k.startswith(_STEPS)}
    session.library.drafts = {**others, _STEPS + view_of(session).dungeon: history.written}


def drafts_of(session: Session) -> Drafts:
    view = view_of(session)
    table = find_table(session.stored_dungeon(view.dungeon), view.table) if view.table else None
    return Drafts(session, view.dungeon, table.id if table else view.table)


def edit(
    session: Session,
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
    history, view = history_of(session), view_of(session)
    before, running = history.dungeon, history.typing == (view.table, field)
    start, start_text, where = before, history.text, view.arg.removeprefix(view.dungeon)
    if running:
        run, found = history.undo[-1]
        start, start_text = found or before, run.splice.applied(history.text)
        what, where = run.what, run.view
    after = change(start)
    if after == before:
        return
    _store(session, history, after)
    restarts = games.restart(session, view.dungeon, before, after, {}) if restart else None
    if running:
        history.undo.pop()
    history.typing, history.redo = None, []
    if after != start:
        step = Step(what, splice_between(history.text, start_text), where, field, restarts)
        history.undo = [*history.undo, (step, start)][-MOST_STEPS:]
        history.typing = (view.table, field) if field else None
    _write(session, history)


def edit_table(
    session: Session, what: str, change: Callable[[Table], Table], field: str = ""
) -> None:
    table_id = view_of(session).table
    edit(session, what, lambda d: with_table(d, change(table_in(d, table_id))), field=field)


def _store(session: Session, history: History, after: Dungeon) -> None:
    view = view_of(session)
    session.library.put_dungeon(view.dungeon, after)
    history.text = _stored_text(session)
    traces, history.dungeon = trace_tables(history.dungeon, after), after
    games.carry_wear(session, view.dungeon, traces)
    carry_drafts(session, view.dungeon, traces)
    _, became = traces.get(view.table, (None, None))
    if became and became.id < 0:  # an own version that is the standard one again
        session.place = session.place._replace(arg=view._replace(table=became.id).arg)


def _take(session: Session, history: History, steps: Steps, way_back: Steps, said: str) -> None:
    if not steps or not history.shown or session.tap.arg not in ("", checksum(history.text)):
        raise RuleError("There is no such step now. The dungeon may have been changed elsewhere.")
    (step, after), view = steps[-1], view_of(session)
    before, text = history.dungeon, history.text
    try:
        after = after or sharing_rows(before, read_dungeon_document(step.splice.applied(text)))
    except DelveclockError:
        steps.clear()
        session.say("That step cannot be read, so the dungeon stays as it is.")
    else:
        _store(session, history, after)
        restarts = step.restarts
        if restarts is not None:
            restarts = games.restart(session, view.dungeon, before, after, restarts)
        where = step.view if step.field else view.arg.removeprefix(view.dungeon)
        back = splice_between(history.text, text)
        steps.pop()
        way_back.append((replace(step, splice=back, view=where, restarts=restarts), before))
        show(session, read_view(view.dungeon + step.view))
        if step.field:
            drafts_of(session).drop(f"{step.field}|")
        session.say(f"{said}: {_label(way_back)}")
    history.typing = None
    _write(session, history)


@on_tap
def undo(session: Session, tap: Tap) -> None:
    history = history_of(session)
    _take(session, history, history.undo, history.redo, "Took back")


@on_tap
def redo(session: Session, tap: Tap) -> None:
    history = history_of(session)
    _take(session, history, history.redo, history.undo, "Brought back")


def undo_of_last_edit(session: Session) -> Tap:
    """For a Restore button. It is refused once the dungeon has changed again."""
    return Tap(name_of(undo), checksum(history_of(session).text))


def _label(steps: Steps) -> str:
    return shortened(steps[-1][0].what, _LONGEST_LABEL) if steps else ""


def undo_buttons(session: Session, arg: str) -> Child:
    history = history_of(session)
    history.shown = True
    return (
        history_button("Undo", name_of(undo), _label(history.undo)),
        history_button("Redo", name_of(redo), _label(history.redo)),
    )

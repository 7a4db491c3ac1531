"""Moving and removing the zones and piles of a dungeon. A line is known as zones-ID or piles-ID."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from delveclock.authoring.tables import moved, spliced
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.editor.history import drafts_of, edit, history_of
from delveclock.ui.screens.editor.page import Page, focus, follow_move, move_buttons, typed
from delveclock.ui.screens.editor.view import show, view_of


def _find(dungeon: Dungeon, line: str) -> tuple[str, int]:
    part, thing_id = line.split("-")[:2]
    for index, thing in enumerate(getattr(dungeon, part)):
        if thing.id == int(thing_id):
            return part, index
    raise RuleError(f"That {part[:-1]} is no longer in the dungeon.")


def describe(session: Session, line: str) -> str:
    part, index = _find(history_of(session).dungeon, line)
    return f"{part[:-1]} {index + 1}"


def _rearranged(dungeon: Dungeon, part: str, change: Callable[[tuple[Any, ...]], Any]) -> Dungeon:
    return replace(dungeon, **{part: change(getattr(dungeon, part))})


def changed(dungeon: Dungeon, line: str, **fields: Any) -> Dungeon:
    part, index = _find(dungeon, line)
    return _rearranged(
        dungeon, part, lambda old: spliced(old, index, replace(old[index], **fields))
    )


def add(session: Session, part: str, thing: Any) -> None:
    edit(session, f"Add a {part[:-1]}", lambda d: _rearranged(d, part, lambda old: (*old, thing)))
    last = len(getattr(history_of(session).dungeon, part)) - 1
    show(session, view_of(session).showing(part, last).with_tools())
    focus(session, f"{part}-{thing.id}-name")


@on_tap
def type_name(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        what = f"Name of {describe(session, tap.arg)}"
        edit(session, what, lambda d: changed(d, tap.arg, name=text.strip()), field=tap.arg)


@on_tap
def move(session: Session, tap: Tap) -> None:
    line, to = tap.arg.split()
    dungeon = history_of(session).dungeon
    part, index = _find(dungeon, line)
    what = f"Move {describe(session, line)}"
    edit(session, what, lambda d: _rearranged(d, part, lambda old: moved(old, index, int(to))))
    follow_move(session, part, line, index, int(to), len(getattr(dungeon, part)))


@on_tap
def remove(session: Session, tap: Tap) -> None:
    dungeon = history_of(session).dungeon
    part, index = _find(dungeon, tap.arg)
    what = f"Remove {getattr(dungeon, part)[index].name or describe(session, tap.arg)}"
    edit(session, what, lambda d: _rearranged(d, part, lambda old: spliced(old, index)))
    drafts_of(session).drop(f"{tap.arg}-")
    show(session, view_of(session).with_tools())
    focus(session, part)


def named_line(page: Page, part: str, index: int, detail: Callable[[str], Child]) -> Child:
    """A name, then its `detail`, which is given the line. The detail is patched alone."""
    things = getattr(page.dungeon, part)
    line, noun = f"{part}-{things[index].id}", f"{part[:-1]} {index + 1}"
    field = f"{line}-name"
    return [
        page.region(
            f"div#name-{line}.name",
            page.lines(
                f"Name of {noun}", field, things[index].name, type_name, placeholder="Name it"
            ),
        ),
        detail(line),
        page.tools_button(noun, line),
        page.reasons(),
        page.view.opened == line
        and tag(
            "div.row.line-tools",
            move_buttons(move, line, index, len(things)),
            button("Remove", remove, line, symbol="i-trash-2", look="danger"),
        ),
    ]

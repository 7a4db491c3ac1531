"""Moving and removing the zones and piles of a dungeon. A line is known as zones-ID or piles-ID."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.ui.desk import Desk
from delveclock.ui.editor.changes import moved, spliced
from delveclock.ui.editor.history import drafts_of, edit, history_of
from delveclock.ui.editor.page import Page, focus, follow_move, move_buttons, typed
from delveclock.ui.editor.view import show, view_of
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap
from delveclock.ui.widgets import button


def _find(dungeon: Dungeon, line: str) -> tuple[str, int]:
    part, thing_id = line.split("-")[:2]
    for index, thing in enumerate(getattr(dungeon, part)):
        if thing.id == int(thing_id):
            return part, index
    raise RuleError(f"That {part[:-1]} is no longer in the dungeon.")


def describe(desk: Desk, line: str) -> str:
    part, index = _find(history_of(desk).dungeon, line)
    return f"{part[:-1]} {index + 1}"


def _rearranged(dungeon: Dungeon, part: str, change: Callable[[tuple[Any, ...]], Any]) -> Dungeon:
    return replace(dungeon, **{part: change(getattr(dungeon, part))})


def changed(dungeon: Dungeon, line: str, **fields: Any) -> Dungeon:
    part, index = _find(dungeon, line)
    return _rearranged(
        dungeon, part, lambda old: spliced(old, index, replace(old[index], **fields))
    )


def add(desk: Desk, part: str, thing: Any) -> None:
    edit(desk, f"Add a {part[:-1]}", lambda d: _rearranged(d, part, lambda old: (*old, thing)))
    last = len(getattr(history_of(desk).dungeon, part)) - 1
    show(desk, view_of(desk).showing(part, last).with_tools())
    focus(desk, f"{part}-{thing.id}-name")


@on_tap
def type_name(desk: Desk, tap: Tap) -> None:
    with typed(desk, tap) as text:
        what = f"Name of {describe(desk, tap.arg)}"
        edit(desk, what, lambda d: changed(d, tap.arg, name=text.strip()), field=tap.arg)


@on_tap
def move(desk: Desk, tap: Tap) -> None:
    line, to = tap.arg.split()
    dungeon = history_of(desk).dungeon
    part, index = _find(dungeon, line)
    what = f"Move {describe(desk, line)}"
    edit(desk, what, lambda d: _rearranged(d, part, lambda old: moved(old, index, int(to))))
    follow_move(desk, part, line, index, int(to), len(getattr(dungeon, part)))


@on_tap
def remove(desk: Desk, tap: Tap) -> None:
    dungeon = history_of(desk).dungeon
    part, index = _find(dungeon, tap.arg)
    what = f"Remove {getattr(dungeon, part)[index].name or describe(desk, tap.arg)}"
    edit(desk, what, lambda d: _rearranged(d, part, lambda old: spliced(old, index)))
    drafts_of(desk).drop(f"{tap.arg}-")
    show(desk, view_of(desk).with_tools())
    focus(desk, part)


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

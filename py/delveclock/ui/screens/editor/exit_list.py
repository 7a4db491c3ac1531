"""A room's exits, each as it is from that room."""

from collections.abc import Iterator
from typing import Any

from delveclock.authoring.exits import led_to, seen_from, with_exit_changed
from delveclock.authoring.lines import Line, line_of
from delveclock.authoring.rooms import room_in
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import COMPASS, Exit, Room
from delveclock.ui.kit.fields import field, labelled, select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, icon_button
from delveclock.ui.screens.editor import lines, turning, writing
from delveclock.ui.screens.editor.edits import edit, open_dungeon
from delveclock.ui.screens.editor.page import Page, chapter
from delveclock.ui.screens.editor.position import position_of
from delveclock.views.written_key import called, features_of, heading_of

_CHOICES = {
    "direction": {"": "None"} | {each: each.capitalize() for each in (*COMPASS, "up", "down")},
    "door": {"": "Open", "door": "Door", "locked": "Locked", "stuck": "Stuck"},
    "look": {"": "Plain", "stairs": "Stairs", "bars": "Bars"},
}
_SWITCHES = {"secret": "Secret", "one_way": "One-way", "outside": "Leads outside"}


@on_tap
def change(session: Session, tap: Tap) -> None:
    """The arg is the exit and one of its fields."""
    (exit_id, name), room_id = tap.arg.split(), position_of(session).room
    door = line_of(open_dungeon(session), int(exit_id)).part
    fields: dict[str, Any] = {name: bool(tap.value) if name in _SWITCHES else tap.value}
    fields |= {"end": 0} if fields.get("outside") else {}
    edit(session, "Change an exit", lambda d: with_exit_changed(d, door, room_id, **fields))


@on_tap
def lead(session: Session, tap: Tap) -> None:
    door, room_id = line_of(open_dungeon(session), int(tap.arg)).part, position_of(session).room
    edit(session, "Where an exit leads", lambda d: led_to(d, door, room_id, tap.value))


def draw(page: Page, room: Room) -> Child:
    def line(line: Line) -> Iterator[Child]:
        door, is_open = seen_from(line.part, room.id), page.at.opened == line.part.id
        far = room_in(page.dungeon, door.end) if door.end else None
        name, onward = (
            shortened(called(far), 60) if far else "",
            door is line.part or not door.one_way,
        )
        loose = not (far or door.outside) and icon("i-triangle-alert")
        heading = tag("b", heading_of(door, door.direction, name, onward=onward))
        label = heading, " ", tag("small", shortened(features_of(door), 120))
        more: dict[str, Any] = {
            "aria_expanded": str(is_open).lower(),
            "id": f"edit-{door.id}_tools",
        }
        yield button(
            (loose, tag("span", label)),
            lines.toggle_tools,
            door.id,
            "i-pencil",
            "quiet.way",
            **more,
        )
        yield far is not None and icon_button(
            f"Open {name}", turning.open_room, far.id, "i-chevron-right"
        )
        yield is_open and _tools(page, door, far)

    return chapter(
        "Exits",
        "exits",
        page.listed("exits", line),
        page.region("div#edit-exits-line", writing.exits_line(page, room)),
    )


def _tools(page: Page, door: Exit, far: Room | None) -> Child:
    unkeyed = far.title if far else "Outside" if door.outside else "Nowhere yet"
    words = page.ink(
        "Words", f"{door.id}_words", door.words, look="boxed", placeholder="Behind the arras"
    )
    fields = (
        field(
            "Leads to key",
            far.key if far else "",
            lead,
            door.id,
            placeholder=shortened(unkeyed, 40),
        ),
        (
            select(name.capitalize(), choices, getattr(door, name), change, f"{door.id} {name}")
            for name, choices in _CHOICES.items()
        ),
        labelled("Words", words, "whole"),
    )
    switches = (
        field(label, getattr(door, name), change, f"{door.id} {name}")
        for name, label in _SWITCHES.items()
    )
    remove = button("Remove exit", lines.remove, door.id, "i-trash-2", "danger")
    return tag(
        "div.line-tools",
        tag("div.traits", fields),
        page.reasons(),
        tag("div.row", switches, remove),
    )

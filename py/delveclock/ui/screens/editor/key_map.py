"""The map beside the key, where rooms are joined and dragged, and the levels."""

from collections.abc import Iterator
from typing import Any

from delveclock.authoring.exits import exit_between, joined
from delveclock.authoring.keys import rooms_by_level
from delveclock.authoring.levels import with_new_level
from delveclock.authoring.lines import Line
from delveclock.authoring.rooms import room_in, with_room_changed
from delveclock.rules.phrases import count, shortened
from delveclock.rules.rooms import Room
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.map_figure import map_figure
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.ui.screens.editor import turning, writing
from delveclock.ui.screens.editor.edits import edit, open_dungeon
from delveclock.ui.screens.editor.page import Page, chapter
from delveclock.ui.screens.editor.position import position_of, show
from delveclock.ui.screens.editor.shown import level_shown
from delveclock.views.written_key import as_written

_SMALL_MAP = 12  # rooms; it stays wholly in view


def _chosen(session: Session) -> Room | None:
    chosen = position_of(session).chosen
    return (
        next((room for room in open_dungeon(session).rooms if room.id == chosen), None)
        if chosen
        else None
    )


@on_tap
def tap_room(session: Session, tap: Tap) -> None:
    """The first tap chooses a room, and the second joins it to another, unless they are joined."""
    dungeon, at, first = open_dungeon(session), position_of(session), _chosen(session)
    room = room_in(dungeon, int(tap.arg))
    show(session, at._replace(chosen=0))
    if not first or exit_between(dungeon, first.id, room.id):
        show(session, at._replace(chosen=room.id))
    elif first is not room:
        ends = " to ".join(shortened(each.key or each.title, 25) for each in (first, room))
        edit(session, f"Join {ends}", lambda d: joined(d, first.id, room.id))


@on_tap
def drag_room(session: Session, tap: Tap) -> None:
    room, spot = room_in(open_dungeon(session), int(tap.arg)), tuple(map(int, tap.value.split()))
    edit(session, f"Drag {room.title}", lambda d: with_room_changed(d, room.id, spot=spot))


@on_tap
def choose_level(session: Session, tap: Tap) -> None:
    """A room stays chosen, so that it can be joined to one on another level."""
    show(session, position_of(session).showing("rooms", 0)._replace(level=int(tap.value)))


@on_tap
def add_level(session: Session, tap: Tap) -> None:
    levels = edit(session, "Add a level", with_new_level).levels
    at = position_of(session).showing("levels", len(levels) - 1)
    show(session, at._replace(level=levels[-1].id), "new-name")


def level_chooser(page: Page) -> Child:
    dungeon = page.dungeon
    names = {str(level): name for level, name in dungeon.level_names().items()}
    return len(names) > 1 and select(
        "Level", names, level_shown(page.session, dungeon), choose_level, look="bare"
    )


def draw(page: Page) -> Iterator[Child]:
    dungeon, chosen = page.dungeon, _chosen(page.session)
    level = level_shown(page.session, dungeon)
    # The map follows the room just written, which is not chosen: a tap must not join it unasked.
    fresh = page.at.written if page.session.tap.name == name_of(writing.write_room) else 0
    if rooms := rooms_by_level(dungeon)[level]:
        figure = map_figure(
            page.session.canvas,
            "edit-map",
            dungeon,
            as_written(dungeon.rooms),
            level,
            chosen=chosen.id if chosen else fresh,
            whole=len(rooms) <= _SMALL_MAP,
            on_room=tap_room,
            on_drag=drag_room,
        )
        yield page.region("div#edit-figure", figure)
        yield page.region("div#edit-joining", _joining(chosen), role="status")
    yield page.region("div#edit-level-list", _levels(page))


def _joining(room: Room | None) -> Child:
    if not room:
        return hint("Tap two rooms to join them. In a diagram, hold a room to drag it.")
    name = shortened(room.title, 40)
    return (
        tag("p", tag("b", name), " ", tag("span.hint", "Tap another room to join them.")),
        button("Open", turning.open_room, room.id, aria_label=f"Open {name}"),
        icon_button("Choose no room", tap_room, room.id, "i-x"),
    )


def _levels(page: Page) -> Child:
    def picture(label: str, level_id: int, **more: Any) -> Child:
        return button(
            label, places.PICTURE, f"{page.at.dungeon} {level_id}", "i-image", "quiet", **more
        )

    def line(line: Line) -> Child:
        size = count(sum(not r.passage for r in rooms_by_level(page.dungeon)[line.part.id]), "room")
        own = picture("Picture", line.part.id, aria_label=f"Picture of {line.noun}")
        return page.name(line), tag("small.size", size), own, page.tools(line)

    add, listed = (
        button("Add a level", add_level, "", "i-plus", "quiet"),
        page.listed("levels", line),
    )
    if listed:
        return chapter("Levels", "levels", listed, tools=add)
    return tag(
        "div#edit-levels.row.adders", picture("Use a picture as the map", 0), add, tabindex=-1
    )

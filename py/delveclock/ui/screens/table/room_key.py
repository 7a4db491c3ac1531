"""The key, from which any room can be read or gone to without the map."""

from typing import NamedTuple

from markupsafe import Markup

from delveclock.rules.moves import walking
from delveclock.rules.rooms import Room
from delveclock.rules.routes import within_reach
from delveclock.ui.kit.fields import field
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, pager
from delveclock.ui.screens.table import room_sheet
from delveclock.ui.screens.table.room import add_room
from delveclock.ui.screens.table.room_text import heading
from delveclock.views.room import doorways, listed_rooms

_PAGE = 40


class _Sought(NamedTuple):
    words: str = ""
    revision: int = 0  # of the game, so that the next look at the key starts afresh


@on_tap
def seek(session: Session, tap: Tap) -> None:
    session.remember(_Sought(tap.value, session.save.revision))
    session.open(draw)


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    scene, sought = session.scene, session.recall(_Sought())
    words, here = sought.words * (sought.revision == session.save.revision), scene.room
    rooms, waits = listed_rooms(scene, words), scene.encounter is not None
    page = int(arg) if arg else rooms.index(here) // _PAGE if here in rooms and not words else 0
    shown, pages = pager(len(rooms), _PAGE, page, draw, "{}")
    reach = within_reach(scene.layout, scene.explored, here.id) if here else ()
    next_door = (
        {each.leads_to.id for each in doorways(scene, here) if each.leads_to and each.way.allowed}
        if here
        else ()
    )
    levels = {level.id: level.name for level in scene.dungeon.levels}

    def line(room: Room) -> Markup:
        state = "here" if room is here else "visited" * (room.id in scene.explored.been_to)
        level = levels[scene.dungeon.level_of(room)] if len(levels) > 1 else ""
        going: Child = None
        if here and room is not here and room.id in reach:
            walk = walking.walk(room.id, scene.settings.short_activity)
            going = button(
                "Walk", walk, closes=True, disabled=waits, aria_label=f"Walk to {room.title}"
            )
        elif here and room is not here and (room.id in next_door or not (room.plan and here.plan)):
            does = "Go through" if room.id in next_door else "Opens from here"
            label, ends = f"{does}: {room.title}", f"{room.id} {here.id}"
            going = button(does, room_sheet.go_from, ends, disabled=waits, aria_label=label)
        name = button(heading(room), room_sheet.draw, room.id, look="quiet.grow.named")
        return tag("li", name, hint(", ".join(filter(None, (state, level)))), going)

    finder = field("Find a room", words, seek, live=True, type="search")
    add = scene.delve is not None and button("Add a room", add_room, "", "i-plus", disabled=waits)
    return "The key", [
        tag("div.row", finder, add),
        tag("ul.list.key-list", (line(rooms[at]) for at in shown))
        if rooms
        else hint("No room matches."),
        pages,
    ]

"""The emptied rooms, on offer for restocking."""

from markupsafe import Markup

from delveclock.rules.moves.remembering import restock_room
from delveclock.rules.rooms import Room
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, section
from delveclock.views import room as view


def _line(room: Room, slain: bool, looted: bool) -> Markup:
    whole = restock_room(room.id, treasure=True)
    return tag(
        "li",
        tag("div.grow", room.title),
        slain and button("Its creatures return", restock_room(room.id)),
        looted and button("All as it was" if slain else "Its treasure returns", whole),
    )


def emptied(session: Session) -> Child:
    lines = [_line(*each) for each in view.emptied(session.scene)]
    return bool(lines) and section("Emptied rooms", tag("ul.list", lines))

"""Turning to the key and to its rooms, and giving a room its place among them."""

from bisect import bisect_left

from delveclock.authoring.keys import keys_on
from delveclock.authoring.lines import line_of
from delveclock.authoring.rooms import room_in, with_room_after
from delveclock.rules.errors import RuleError
from delveclock.ui.kit.registry import on_submit, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.editor.edits import edit, open_dungeon
from delveclock.ui.screens.editor.position import KEY, Position, position_of, show
from delveclock.ui.screens.editor.shown import shown


def subject(session: Session) -> str:
    """The arg of a room's forms, so that each room keeps its own half-typed lines."""
    at = position_of(session)
    return f"{at.dungeon}|{at.room}"


def show_room(session: Session, room_id: int, focus: str = "top") -> None:
    dungeon, at = open_dungeon(session), position_of(session)
    level = dungeon.level_of(room_in(dungeon, room_id))
    show(session, Position(at.dungeon, room=room_id, level=level), focus)


def show_in_key(session: Session, room_id: int, focus: str = "") -> None:
    """On the level and the page that have this room."""
    line, at = line_of(open_dungeon(session), room_id), position_of(session)
    show(session, at := at._replace(room=KEY, level=line.dungeon.level_of(line.part), chosen=0))
    among = shown(session, line)
    nth = min(bisect_left(among, line.position), len(among) - 1)
    show(session, at.showing("rooms", nth), focus)


@on_tap
def open_room(session: Session, tap: Tap) -> None:
    show_room(session, int(tap.arg))


@on_tap
def open_key(session: Session, tap: Tap) -> None:
    """Coming from a room, the focus is on its line. An empty key is ready to be written."""
    at = position_of(session)
    if at.room > 0:
        return show_in_key(session, at.room, f"{at.room}_entry")
    focus = "top" if open_dungeon(session).rooms else "new-name"
    return show(session, Position(at.dungeon, room=KEY), focus)


@on_tap
def add_room(session: Session, tap: Tap) -> None:
    """After the one in the arg."""
    dungeon = open_dungeon(session)
    new, room = with_room_after(dungeon, room_in(dungeon, int(tap.arg)))
    added = edit(session, f"Add room {room.key}", lambda _: new).rooms[new.rooms.index(room)]
    show_room(session, added.id, f"{added.id}_name")


@on_submit("move room")
def move_room(session: Session, tap: Tap) -> None:
    line, key = line_of(open_dungeon(session), int(tap.arg)), tap.fields["after"].strip()
    if not (other := keys_on(line.dungeon, line.dungeon.level_of(line.part)).room(key)):
        raise RuleError("Type the key of the room that it should follow.")
    after = line.siblings.index(other)
    edit(session, f"Move {line.noun}", lambda _: line.moved(after + (after < line.position)))
    show_in_key(session, line.part.id, f"{line.part.id}_tools")

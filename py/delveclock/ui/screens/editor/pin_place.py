"""Where the referee is on the picture's page: a dungeon, a level and a room."""

from typing import NamedTuple

from delveclock.authoring import pins
from delveclock.formats.dungeon_document import Edit
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Level, Room
from delveclock.ui.kit import places, revising
from delveclock.ui.kit.session import Place, Session
from delveclock.ui.screens.editor.position import KEY, Position


class Pinning(NamedTuple):
    """Where the referee is. The screen's arg is its three ids, so it outlasts a reload."""

    dungeon_id: str
    dungeon: Dungeon
    level: Level
    rooms: list[Room]
    room: Room | None  # the one that a tap would pin; with none, a tap adds a room


def pinning_of(session: Session) -> Pinning:
    dungeon_id, *words = session.place.arg.split() or [""]
    level_id, *chosen = [int(word) for word in words if word.isdecimal()] or [0]
    dungeon = session.stored_dungeon(dungeon_id)
    level = pins.level_in(dungeon, level_id)
    rooms = pins.rooms_to_pin(dungeon, level)
    room = (
        next((r for r in rooms if r.id == chosen[0]), None) if chosen else pins.next_to_pin(rooms)
    )
    return Pinning(dungeon_id, dungeon, level, rooms, room)


def turn_to(session: Session, at: Pinning, room: Room | None) -> None:
    # The first level is "0", so that Undo can take it away from under this page.
    level_id = at.level.id if at.level.id != pins.level_in(at.dungeon, 0).id else 0
    session.place = Place(places.PICTURE, f"{at.dungeon_id} {level_id} {room.id if room else 0}")


def key_page_of(dungeon_id: str, level: Level) -> str:
    return Position(dungeon_id, room=KEY, level=level.id).arg


def edit_pins(
    session: Session, at: Pinning, what: str, new: Dungeon, *, amend: bool = False
) -> None:
    edit = Edit(what, key_page_of(at.dungeon_id, at.level).partition(" ")[2])
    revising.change(session, at.dungeon_id, new, edit, amend=amend)

"""Any room, looked at without moving: the way there, its text, and the referee's marks on it."""

from collections.abc import Callable, Iterator

from markupsafe import Markup

from delveclock.rules.explored import Mark
from delveclock.rules.moves import remembering, trips, walking
from delveclock.rules.rooms import Room
from delveclock.rules.turn import Move
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import inner_sheet, on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, section
from delveclock.ui.screens.table import notes, way_home
from delveclock.ui.screens.table.room_text import contents, heading
from delveclock.views.leaving import leaving_cost
from delveclock.views.room import (
    Doorway,
    Journey,
    doorways,
    journey_out,
    journey_to,
    marks_on,
    may_open_from,
)
from delveclock.views.scene import Scene


@on_tap
def go_from(session: Session, tap: Tap) -> None:
    """The arg is a room, and the one that it opens from."""
    (room, via), new_id = map(int, tap.arg.split()), session.library.mint(session.game.dungeon)(1)
    session.play(walking.go_from(room, via, session.settings.short_activity, new_id), close=True)


@on_submit("room name")
def rename(session: Session, tap: Tap) -> None:
    room_id, named = int(tap.arg.split()[0]), (tap.fields["key"], tap.fields["name"])
    session.play(remembering.name_room(room_id, *named), close=True)


@inner_sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    """The arg is a room, and then the one that it would open from, if that has been chosen."""
    scene, (room_id, via, *_) = session.scene, (*map(int, arg.split()), 0)
    room, own = scene.layout.room(room_id), f"{room_id} {session.game_id}"
    naming = Form(session, rename, own)
    names = naming.field("Key", "key", room.key, "narrow"), naming.field("Name", "name", room.name)
    is_added = scene.layout.was_added(room.id)
    exits = [_exit(scene, doorway) for doorway in doorways(scene, room)]
    marks, journey = marks_on(scene, room), journey_to(scene, room)
    return room.title, [
        _going(scene, room, via, journey),
        is_added and naming("Name it", names, lead=False),
        tag(
            "div.room-text.looked-at",
            bool(marks) and hint(" · ".join(marks)),
            contents(scene, room),
        ),
        bool(exits) and section("Exits", tag("ul.list.key-list", exits)),
        notes.room_form(session, room),
        tag("div.row", _by_hand(scene, room)),
        bool(journey and journey.ways[1:]) and _joining(scene, room, via, "Add a direct way"),
    ]


def _going(scene: Scene, room: Room, via: int, journey: Journey | None) -> Iterator[Child]:
    if not scene.room:
        enter = button(
            "Enter here", trips.enter(room.id), "", "i-door-open", "primary", closes=True
        )
        yield room in scene.layout.entrances and tag("div.row", enter)
        return
    if room is scene.room:
        leave = way_home.leave_button(scene, "Leave the dungeon", "primary")
        yield bool((out := journey_out(scene)) and not out.ways) and tag("div.row", leave)
        return
    waits, minutes = scene.encounter is not None, scene.settings.short_activity
    if journey:
        risk = journey.chance and (": ", tag("b", journey.chance), " chance of an encounter")
        walk = walking.walk(room.id, minutes)
        go = button("Walk there", walk, "", "i-footprints", "primary", closes=True, disabled=waits)
        yield tag("div.row.journey", tag("p.grow", journey.cost, risk), go)
        is_out = (out := journey_out(scene)) and out.goal is room
        yield bool(is_out and (cost := leaving_cost(scene))) and hint(f"On leaving, {cost}.")
    else:
        joining = _joining(scene, room, via, "Go there", "primary")
        yield joining or tag("p.journey", "No known way leads there.")
    yield waits and hint("Moving waits until the encounter is over.")


def _joining(scene: Scene, room: Room, via: int, label: str, look: str = "") -> Child:
    if not (befores := may_open_from(scene, room)):
        return None
    names = {str(each.id): each.title + " (here)" * (each is scene.room) for each in befores}
    via, waits = via if str(via) in names else befores[0].id, scene.encounter is not None
    go = button(label, go_from, f"{room.id} {via}", "i-door-open", look, disabled=waits)
    return tag("div.row", select("It opens from", names, via, draw, room.id), go)


def _exit(scene: Scene, doorway: Doorway) -> Markup:
    door, end = doorway.way.exit, doorway.leads_to
    locks = door.door in ("locked", "stuck")
    marks = (
        door.secret and _mark(scene, "Found", remembering.mark_exit, door.id, "found"),
        locks and _mark(scene, "Opened", remembering.mark_exit, door.id, "opened"),
        scene.layout.was_added(door.id)
        and button("Remove", remembering.forget(door.id), look="quiet"),
    )
    nowhere = tag("b", "Outside" if door.outside else "Nowhere yet")
    name = button(heading(end), draw, end.id, look="quiet") if end else nowhere
    return tag("li", name, tag("div.grow", hint(doorway.told)), marks)


def _by_hand(scene: Scene, room: Room) -> Iterator[Child]:
    if scene.room and room is not scene.room:
        yield button("Place the party here", walking.place(room.id), "", "i-map-pin", closes=True)
    if room is not scene.room and scene.layout.was_added(room.id):
        yield button("Remove this room", remembering.forget(room.id), "", "i-trash", closes=True)
    mark, was_there = remembering.mark_room, room.id in scene.explored.been_to
    yield room is not scene.room and _mark(scene, "Visited", mark, room.id, "visited")
    yield _mark(scene, "Searched", mark, room.id, "searched")
    yield was_there and _mark(scene, "Shown to the players", mark, room.id, "shown")


def _mark(scene: Scene, label: str, move: Callable[..., Move], part: int, mark: Mark) -> Markup:
    on = part in getattr(scene.explored, mark)
    return button(label, move(part, mark, on=not on), pressed=on)


@sheet
def no_way_out(session: Session, arg: str) -> tuple[str, Child]:
    why = (
        "No visited rooms, found exits and opened doors lead from here to an entrance that the "
        "party knows. They may have come by a one-way exit, or been placed here by hand."
    )
    leave = way_home.leave_button(session.scene, "Leave anyway")
    return "No known way out", [
        tag("p", why),
        tag("div.row", button("Open the key", places.KEY, symbol="i-list"), leave),
    ]

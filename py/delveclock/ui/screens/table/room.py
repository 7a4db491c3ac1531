"""The Room panel: where the party is, and a button for each way on."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import dropwhile, islice

from markupsafe import Markup

from delveclock.rules.moves import remembering, walking
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import Room
from delveclock.rules.routes import onward
from delveclock.rules.tally import numbered
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Does, button, icon_button
from delveclock.ui.screens.table import way_home
from delveclock.ui.screens.table.room_text import MOST_WRITTEN, contents, heading, written
from delveclock.views.leaving import leaving_cost
from delveclock.views.room import (
    Doorway,
    doorways,
    exit_words,
    journey_out,
    marks_on,
    piles_in,
    present_in,
)
from delveclock.views.scene import Scene

_ARROWS = {
    "north": "i-arrow-up",
    "northeast": "i-arrow-up-right",
    "east": "i-arrow-right",
    "southeast": "i-arrow-down-right",
    "south": "i-arrow-down",
    "southwest": "i-arrow-down-left",
    "west": "i-arrow-left",
    "northwest": "i-arrow-up-left",
    "up": "i-chevrons-up",
    "down": "i-chevrons-down",
    "": "i-door-open",
}
_LONGEST_MARK, _EXITS_ALWAYS_SEEN = 40, 2
_WAY_OUT = tag("b", icon("i-log-out"), "Way out")
_ELSEWHERE = button("Another room", places.KEY, symbol="i-list", look="quiet.elsewhere")


@on_tap
def add_room(session: Session, tap: Tap) -> None:
    new_id = session.library.mint(session.game.dungeon)(2)
    session.play(walking.add_room(session.settings.short_activity, new_id), close=True)


@on_tap
def choose_entrance(session: Session, tap: Tap) -> None:
    session.play(remembering.choose_entrance(int(tap.value)))


def entrance_select(session: Session) -> Child:
    layout, usual = (
        session.scene.layout,
        session.scene.layout.usual_entrance(session.scene.explored),
    )
    if not usual or len(layout.entrances) < 2:
        return None
    names = {str(room.id): room.title for room in layout.entrances}
    return select("Entrance", names, usual.id, choose_entrance)


def panel(session: Session) -> Child:
    scene, region = session.scene, session.canvas.region
    if not (room := scene.room or scene.layout.usual_entrance(scene.explored)):
        return None
    session.canvas.ahead = _next_door(scene, room)
    marks = marks_on(scene, room) if scene.room else ["The way in"]
    # Its id changes with the room, so that each room's text starts at its top.
    text = tag("div.room-text.scrolls", contents(scene, room), id=f"text-{room.id}", tabindex=0)
    return tag(
        "section#room",
        region("div#room-heading", _heading(scene, room, marks)),
        region("div#room-body", text),
        region(
            "div#exits.scrolls", room is scene.room and not scene.encounter and _exits(scene, room)
        ),
        role="region",
        aria_label="Room",
    )


def _next_door(scene: Scene, room: Room) -> Iterator[object]:
    """Markdown is the slowest part of a move, so that of the rooms one tap away is read now."""
    layout = scene.layout
    runs = (onward(layout, scene.explored, way) for way in layout.ways(room.id) if way.to)
    for run in islice(runs, MOST_WRITTEN // 2):
        yield written(scene.dungeon, layout.rooms[run[-1].to])
    # Where the exits are only on a picture, the next in the key is the best guess.
    for after in islice(dropwhile(lambda each: each is not room, layout.rooms.values()), 1, 2):
        yield written(scene.dungeon, after)


def _heading(scene: Scene, room: Room, marks: list[str]) -> Child:
    shown = room.id in scene.explored.shown
    show = remembering.mark_room(room.id, "shown", on=not shown)
    told = "Show the players its name and read-aloud text"
    return (
        tag("div.grow", tag("h2", heading(room)), tag("p.marks", _marks(scene, room, marks))),
        bool(scene.room and (room.name or room.aloud))
        and button("Show", show, "", "i-eye", "quiet.stacked", pressed=shown, title=told),
        icon_button("About this room", places.ROOM, room.id, "i-ellipsis"),
    )


def _marks(scene: Scene, room: Room, marks: list[str]) -> Iterator[Child]:
    """With word of what a long text or a small screen may have pushed out of sight."""
    if present := [numbered(p.creature.name, p.left) for p in present_in(scene, room) if p.left]:
        yield tag("small.holds", icon("i-skull"), shortened(", ".join(present), _LONGEST_MARK))
    if worth := sum(pile.value for pile in piles_in(scene, room)):
        yield tag("small.holds", icon("i-gem"), tag("span.unseen", "Treasure worth "), f"{worth:,}")
    if scene.room and (ways := len(scene.layout.ways(room.id))) > _EXITS_ALWAYS_SEEN:
        yield tag("small.holds.ways", icon("i-door-open"), f"{ways} exits")
    yield bool(marks) and tag("small", " · ".join(marks))


def _exits(scene: Scene, room: Room) -> Iterator[Child]:
    for doorway in doorways(scene, room):
        cost = leaving_cost(scene, briefly=True) if doorway.way.exit.outside else ""
        yield _exit(doorway, scene.settings.short_activity, cost)
    yield not room.plan and _ELSEWHERE


@lru_cache(maxsize=64)
def _exit(doorway: Doorway, minutes: int, cost: str) -> Markup:
    way, end, door = doorway.way, doorway.leads_to, doorway.way.exit
    does: Does = walking.go(door.id, minutes)
    if end and way.allowed:
        goal = f"a {doorway.unkeyed} {way.direction}".rstrip() if doorway.unkeyed else heading(end)
        name: Child = tag("span.unseen" if end.key else "span", "Go to "), goal
    elif end:
        name = "From ", heading(end)
    else:
        name = "Go outside" if door.outside else "Nowhere yet"
        does = way_home.leave if door.outside else places.KEY
    told = doorway.words if doorway.unkeyed else doorway.told
    words = ", ".join(filter(None, (told, cost, "visited" * bool(end and not doorway.is_new))))
    label = tag("span.to", name), " ", tag("small", words), " ", tag("span.risk", doorway.risk)
    look = f"go.{'new' * doorway.is_new}.{'secret' * doorway.is_secret}"
    force = doorway.is_shut and way.allowed and walking.force(door.id, minutes)
    return tag(
        "div.exit",
        button(label, does, "", _ARROWS[way.direction], look, disabled=not way.allowed),
        force and button("Force", force, "", "i-hammer", "stacked"),
    )


def way_out_button(session: Session) -> Markup:
    """A region of its own, as it is all that a move changes among the actions."""
    journey = journey_out(session.scene)
    risk = journey and journey.chance
    cost = "No known way" if not journey else journey.cost if journey.ways else "It is here"
    return session.canvas.region(
        "button#way-out.action.way-out",
        (_WAY_OUT, " ", risk and tag("span.risk", f"{risk} risk"), " ", tag("small", cost)),
        type="button",
        data_tap=places.ROOM if journey else places.NO_WAY_OUT,
        data_arg=journey and journey.goal.id,
    )


def search_offers(scene: Scene) -> Iterator[Markup]:
    """Once the room has been searched, the referee says what was found."""
    room, explored = scene.room, scene.explored
    for way in scene.layout.ways(room.id) if room and room.id in explored.searched else ():
        if not explored.knows_of(way.exit):
            found = remembering.mark_exit(way.exit.id, "found")
            label = f"They find the secret way {way.direction}".strip()
            yield button(label, found, symbol="i-key-round", title=exit_words(way, explored))


def fleeing(scene: Scene) -> Iterator[Markup]:
    """The ways that the party knows and can use, straight after it has fled."""
    has_fled = any(event.kind == "fled" for event in scene.latest)
    for doorway in doorways(scene, scene.room) if scene.room and has_fled else ():
        way, end = doorway.way, doorway.leads_to
        if not (way.allowed and scene.explored.can_use(way.exit)):
            continue
        if end:
            where = f"to {end.key}" if end.key else way.direction or "onward"
            move = walking.go(way.exit.id, scene.settings.short_activity)
            yield button(f"Flee {where}", move, symbol=_ARROWS[way.direction])
        elif way.exit.outside:
            yield way_home.leave_button(scene, "Flee outside")

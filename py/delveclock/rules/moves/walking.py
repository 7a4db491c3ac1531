"""Moving through a keyed dungeon. `minutes` is always the length chosen for a short activity."""

from collections.abc import Sequence
from dataclasses import replace

from delveclock.rules.costs import NOISE, Leg, action_or_stand_in, legs_of
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Acted, Arrived, Progress, Public
from delveclock.rules.explored import Explored
from delveclock.rules.layout import Way
from delveclock.rules.paying import is_eventful, require_calm, use
from delveclock.rules.rooms import Exit, Room
from delveclock.rules.routes import onward, route
from delveclock.rules.turn import Turn, move
from delveclock.rules.validator import check_explored

_FIRST_UNMINTED = 1 << 52


@move("go")
def go(turn: Turn, exit_id: int, minutes: int = 0) -> None:
    """Through one of this room's exits, and on along any passage. No lock stops the referee."""
    way = turn.layout.way(turn.room.id, exit_id)
    if not way.to:
        raise RuleError("That exit leads to no room.")
    if not way.allowed:
        raise RuleError("That exit only leads the other way.")
    _walk(turn, onward(turn.layout, turn.explored, way), minutes)


@move("walk")
def walk(turn: Turn, room_id: int, minutes: int = 0) -> None:
    """By the shortest known way, stopping at the first event."""
    if not (ways := _route_to(turn, room_id)):
        raise RuleError("The party is already there.")
    _walk(turn, ways, minutes)


@move("go_from")
def go_from(turn: Turn, room_id: int, via: int, minutes: int = 0, new_id: int = 0) -> None:
    """Walk to `via`, and on into the room, by an exit that is added if there is none."""
    layout, explored = turn.layout, turn.explored
    room, before, ways = layout.room(room_id), layout.room(via), _route_to(turn, via)
    if room is before or via not in explored.been_to:
        raise RuleError("Choose another room, which the party has visited, for it to open from.")
    runs = (onward(layout, explored, way) for way in layout.ways(via) if way.to and way.allowed)
    last = next((run for run in runs if run[-1].to == room_id), None)
    if not last and room.plan and before.plan:
        raise RuleError("The floor plan has no such exit. Place the party there by hand.")
    added = Way(Exit(new_id or _unminted(explored), via, room_id), room_id, "", allowed=True)
    _walk(turn, [*ways, *(last or [added])], minutes)


@move("add_room")
def add_room(turn: Turn, minutes: int = 0, new_id: int = 0) -> None:
    """The party walks into a room that the key lacks. It takes `new_id`, and its exit the next."""
    new_id, here = new_id or _unminted(turn.explored), turn.layout.rooms.get(turn.delve.room)
    room = Room(new_id, level=here.level if here else 0)
    room = replace(room, key=turn.layout.next_key(turn.dungeon, turn.dungeon.level_of(room)))
    turn.explored = replace(turn.explored, rooms=(*turn.explored.rooms, room))
    if here:
        _walk(turn, [Way(Exit(new_id + 1, here.id, new_id), new_id, "", allowed=True)], minutes)
    else:  # the first is where they stand
        turn.place(room)
        turn.tell(Arrived(room.title, room_id=room.id, kind="placed"))


@move("place")
def place(turn: Turn, room_id: int) -> None:
    """By hand, which costs nothing and adds no exit."""
    turn.place(room := turn.layout.room(room_id))
    turn.tell(Arrived(room.title, room_id=room.id, kind="placed"))


@move("force")
def force(turn: Turn, exit_id: int, minutes: int = 0) -> None:
    """A locked or stuck door gives way, at the cost of Noise."""
    door = turn.layout.way(turn.room.id, exit_id).exit
    if not turn.explored.is_shut(door):
        raise RuleError("That door is already open.")
    require_calm(turn)
    turn.explored = _through(turn.explored, door)
    turn.tell(Acted(Public("Force the door")))
    if counted := use(turn, action_or_stand_in(turn.procedure, NOISE).lasting(minutes)):
        turn.tell(counted)


def _unminted(explored: Explored) -> int:
    """For a game that is played in Python, where there is no library to mint an id."""
    return _FIRST_UNMINTED + len(explored.rooms) + len(explored.exits)


def _route_to(turn: Turn, room_id: int) -> list[Way]:
    ways = route(turn.layout, turn.explored, turn.room.id, turn.layout.room(room_id).id)
    if ways is None:
        raise RuleError("The party knows no way there.")
    return ways


def _walk(turn: Turn, ways: Sequence[Way], minutes: int) -> None:
    require_calm(turn)
    legs, walked, counted = [*legs_of(turn.game, turn.dungeon, ways, minutes)], list[Leg](), None
    for leg in legs:
        _arrive(turn, leg)
        walked.append(leg)
        for cost in leg.costs:
            counted = None if turn.delve.encounter else use(turn, cost)
        if is_eventful(turn):
            break
    rooms = [leg.is_new for leg in walked if not leg.room.passage]
    end, feet = walked[-1].room, sum(leg.room.feet for leg in walked if leg.room.passage)
    name = end.title * bool(end.key or end.name or not end.passage)
    turn.events.insert(0, Arrived(name, sum(rooms), rooms.count(False), feet, end.id))
    if counted and len(turn.events) == 1:
        turn.tell(counted)
    if len(rooms) < (wanted := sum(not leg.room.passage for leg in legs)):
        turn.tell(Progress(len(rooms), wanted, "rooms", "stopped"))


def _arrive(turn: Turn, leg: Leg) -> None:
    explored, door = turn.explored, leg.way.exit
    if door.id not in turn.layout.exits:
        explored = check_explored(replace(explored, exits=(*explored.exits, door)))
    turn.explored = _through(explored, door).marked("visited", leg.room.id)
    turn.delve = replace(turn.delve, room=leg.room.id, feet=leg.feet)
    if leg.room.zone and leg.room.zone != turn.game.zone:
        turn.enter_zone(leg.room.zone)


def _through(explored: Explored, door: Exit) -> Explored:
    explored = explored if explored.knows_of(door) else explored.marked("found", door.id)
    return explored.marked("opened", door.id) if explored.is_shut(door) else explored

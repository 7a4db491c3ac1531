"""Pinning rooms to a picture, by a tap, by numbers or by nudges."""

from collections.abc import Iterator
from typing import NamedTuple

from delveclock.authoring import pins
from delveclock.authoring.rooms import room_in, with_room_changed
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError, require, within
from delveclock.rules.phrases import count, shortened, whole_number
from delveclock.rules.rooms import Room
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.ui.screens.editor.pin_place import (
    Pinning,
    edit_pins,
    pinning_of,
    turn_to,
)

_NUDGES = {
    "left": (-1, 0, "i-arrow-left"),
    "up": (0, -1, "i-arrow-up"),
    "down": (0, 1, "i-arrow-down"),
    "right": (1, 0, "i-arrow-right"),
}


class _Nudged(NamedTuple):
    """A run of nudges to one pin is one step."""

    room: int = 0
    start: pins.Point = ()
    latest: Dungeon | None = None


def _name(room: Room) -> str:
    return shortened(room.title if room.name or not room.key else f"room {room.key}", 40)


def _pin(session: Session, point: pins.Point) -> None:
    """And go on to the next room that has none."""
    at = pinning_of(session)
    dungeon, room = (
        (at.dungeon, at.room) if at.room else pins.with_next_room(at.dungeon, at.level.id)
    )
    what = f"{'Pin' if at.room else 'Add'} {_name(room)}"
    edit_pins(session, at, what, pins.with_pin(dungeon, room.id, point))
    turn_to(session, at, at.room and pins.next_to_pin(at.rooms, room.id))


@on_tap
def tap_point(session: Session, tap: Tap) -> None:
    _pin(session, tuple(map(int, tap.value.split())))


@on_submit("pin")
def type_point(session: Session, tap: Tap) -> None:
    across, down = (
        within(what, whole_number(tap.fields[what.lower()].strip(" %"), what), 0, 100)
        for what in ("Across", "Down")
    )
    at = pinning_of(session)
    require(at.level.picture, "That level no longer has a picture.")
    _pin(session, pins.point_at(at.level, across, down))
    session.order("focus", id="pin-across")


@on_tap
def nudge(session: Session, tap: Tap) -> None:
    """By a hundredth of the picture. A room with no pin gets one in the middle."""
    at = pinning_of(session)
    if not (room := at.room) or not at.level.picture:
        raise RuleError("Choose a room on a picture first.")
    point = pins.nudged(at.level, room.pin, *_NUDGES[tap.arg][:2])
    run = session.recall(_Nudged())
    goes_on = run.room == room.id and run.latest is at.dungeon
    edit_pins(
        session, at, f"Pin {_name(room)}", pins.with_pin(at.dungeon, room.id, point), amend=goes_on
    )
    after = session.stored_dungeon(at.dungeon_id)
    is_step = room_in(after, room.id).pin != (run.start if goes_on else room.pin)
    session.remember(
        _Nudged(room.id, run.start if goes_on else room.pin, after if is_step else None)
    )
    turn_to(session, at, room)


@on_tap
def unpin(session: Session, tap: Tap) -> None:
    at = pinning_of(session)
    room = room_in(at.dungeon, int(tap.arg))
    edit_pins(session, at, f"Unpin {_name(room)}", with_room_changed(at.dungeon, room.id, pin=()))
    turn_to(session, at, room)


@on_tap
def choose_room(session: Session, tap: Tap) -> None:
    at, chosen = pinning_of(session), tap.arg or tap.value
    turn_to(session, at, next((room for room in at.rooms if str(room.id) == chosen), None))


def prompt(at: Pinning) -> Child:
    if not (room := at.room):
        key = pins.next_key(at.dungeon, at.level.id)
        return hint("Tap the picture to add"), tag("h2", f"Room {key}")
    if not room.pin:
        return hint("Tap the picture to pin"), tag("h2", shortened(room.title, 80))
    across, down = pins.percentages(at.level, room.pin)
    place = tag("span.unseen", f" It is {across}% across and {down}% down.")
    return hint("Tap the picture to move"), tag("h2", shortened(room.title, 80)), place


def turns(at: Pinning) -> Iterator[Child]:
    ids = [*(room.id for room in at.rooms), 0]
    now = ids.index(at.room.id if at.room else 0)
    onward = "Next" if at.room and at.room.pin else "Skip"
    for label, to, key in (("Previous", now - 1, "p"), (onward, now + 1, "n s")):
        stuck = not 0 <= to < len(ids)
        arg = 0 if stuck else ids[to]
        yield button(label, choose_room, arg, disabled=stuck, data_key=key, data_repeats=key)


def chooser(at: Pinning) -> Iterator[Child]:
    rooms = {str(r.id): shortened(r.title, 60) + " (no pin)" * (not r.pin) for r in at.rooms}
    pinned, room = sum(bool(each.pin) for each in at.rooms), at.room
    yield select("Room", rooms | {"0": "A new room"}, room.id if room else 0, choose_room, "")
    tally = hint(f"{pinned:,} of {count(len(at.rooms), 'room')} pinned")
    off = room and room.pin and button("Unpin", unpin, room.id, "i-map-pin-off", "quiet")
    yield tag("div.heading", tally, off or None)


def by_keys(session: Session, at: Pinning) -> Child:
    room = at.room
    form = Form(session, type_point, room.id if room else 0)
    now = pins.percentages(at.level, room.pin) if room and room.pin else ["", ""]
    nudges = (
        icon_button(
            f"Nudge {way}", nudge, way, symbol, data_key=f"Arrow{way.title()}", disabled=not room
        )
        for way, (_, _, symbol) in _NUDGES.items()
    )
    return tag(
        "details#pin-by-keys",
        tag("summary", "By keyboard"),
        tag(
            "div.stack",
            form(
                "Place the pin",
                form.number("Across, %", "across", str(now[0]), id="pin-across"),
                form.number("Down, %", "down", str(now[1])),
                lead=False,
            ),
            tag("div.row", nudges),
            hint("The arrow keys nudge a pin. N is the next room, and P the previous."),
        ),
    )

"""The page on which a level gets its picture, and each room its pin."""

from collections.abc import Iterator
from typing import NamedTuple

from delveclock.authoring import pins
from delveclock.authoring.rooms import room_in, with_room_changed
from delveclock.formats.dungeon_document import Edit
from delveclock.formats.steps import History, note_of
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, RuleError, require, within
from delveclock.rules.explored import UNEXPLORED
from delveclock.rules.phrases import count, shortened, whole_number
from delveclock.rules.rooms import Level, Room
from delveclock.storage.editing import history_of
from delveclock.ui.kit import places, revising
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.map_figure import map_figure
from delveclock.ui.kit.picture_picker import MOST_PICTURE_MB, picture_picker
from delveclock.ui.kit.registry import on_submit, on_tap, screen
from delveclock.ui.kit.session import Message, Place, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint, history_button, icon_button
from delveclock.ui.screens.editor import edits
from delveclock.ui.screens.editor.position import KEY, Position

_FAULTS = {
    "large": f"is over {MOST_PICTURE_MB} MB. Save a smaller copy, and add that.",
    "vast": "has more pixels than this browser can work with. Save a smaller copy, and add that.",
    "blank": "is blank, or too large for this browser to draw.",
}
_NO_PICTURE = "is not a picture that this browser can read. PNG, JPEG and WebP work everywhere."
_UNKEPT = (
    "This browser would not store the picture, so it lasts only until this tab closes. "
    "The pins are saved as usual, and a backup made now will have it."
)
_NUDGES = {
    "left": (-1, 0, "i-arrow-left"),
    "up": (0, -1, "i-arrow-up"),
    "down": (0, 1, "i-arrow-down"),
    "right": (1, 0, "i-arrow-right"),
}


class _Pinning(NamedTuple):
    """Where the referee is. The screen's arg is its three ids, so it outlasts a reload."""

    dungeon_id: str
    dungeon: Dungeon
    level: Level
    rooms: list[Room]
    room: Room | None  # the one that a tap would pin; with none, a tap adds a room


class _Nudged(NamedTuple):
    """A run of nudges to one pin is one step."""

    room: int = 0
    start: pins.Point = ()
    latest: Dungeon | None = None


def _pinning(session: Session) -> _Pinning:
    dungeon_id, *words = session.place.arg.split() or [""]
    level_id, *chosen = [int(word) for word in words if word.isdecimal()] or [0]
    dungeon = session.stored_dungeon(dungeon_id)
    level = pins.level_in(dungeon, level_id)
    rooms = pins.rooms_to_pin(dungeon, level)
    room = (
        next((r for r in rooms if r.id == chosen[0]), None) if chosen else pins.next_to_pin(rooms)
    )
    return _Pinning(dungeon_id, dungeon, level, rooms, room)


def _turn_to(session: Session, at: _Pinning, room: Room | None) -> None:
    # The first level is "0", so that Undo can take it away from under this page.
    level_id = at.level.id if at.level.id != pins.level_in(at.dungeon, 0).id else 0
    session.place = Place(places.PICTURE, f"{at.dungeon_id} {level_id} {room.id if room else 0}")


def _key_page(dungeon_id: str, level: Level) -> str:
    return Position(dungeon_id, room=KEY, level=level.id).arg


def _edit(session: Session, at: _Pinning, what: str, new: Dungeon, *, amend: bool = False) -> None:
    edit = Edit(what, _key_page(at.dungeon_id, at.level).partition(" ")[2])
    revising.change(session, at.dungeon_id, new, edit, amend=amend)


def _name(room: Room) -> str:
    return shortened(room.title if room.name or not room.key else f"room {room.key}", 40)


def _take(session: Session, tap: Tap, dungeon_id: str, level_id: int) -> None:
    """The page has scaled it down and stored it, or else says why not."""
    if "fault" in tap.fields:
        why = _FAULTS.get(tap.fields["fault"], _NO_PICTURE)
        raise FormatError(f"“{shortened(tap.value, 60)}” {why}")
    dungeon, size = session.stored_dungeon(dungeon_id), tuple(map(int, tap.fields["size"].split()))
    level = pins.level_in(dungeon, level_id)
    what = "Replace the picture" if level.picture else "Add a picture"
    new = pins.with_picture(dungeon, level_id, tap.fields["picture"], size)
    _edit(session, _Pinning(dungeon_id, dungeon, level, [], None), what, new)
    if not tap.fields["kept"]:
        session.message = Message(_UNKEPT, error=True)


@on_tap
def take(session: Session, tap: Tap) -> None:
    """Its arg says where, since the referee may have moved on while the picture was read."""
    dungeon_id, level_id = tap.arg.split()
    _take(session, tap, dungeon_id, int(level_id))


@on_tap
def take_again(session: Session, tap: Tap) -> None:
    """From any map whose picture is missing. Copies of a dungeon share their levels' ids."""
    for dungeon_id in (session.place.arg.partition(" ")[0], session.game.dungeon):
        dungeon = session.library.dungeon(dungeon_id)
        if dungeon and any(str(level.id) == tap.arg for level in dungeon.levels):
            return _take(session, tap, dungeon_id, int(tap.arg))
    raise RuleError("That map is not of a dungeon that is open. Add its picture in the editor.")


@on_tap
def remove(session: Session, tap: Tap) -> None:
    at = _pinning(session)
    _edit(session, at, "Remove the picture", pins.without_picture(at.dungeon, at.level.id))
    session.say("The picture is removed, and any pins are kept. Undo brings it back.")


def _pin(session: Session, point: pins.Point) -> None:
    """And go on to the next room that has none."""
    at = _pinning(session)
    dungeon, room = (
        (at.dungeon, at.room) if at.room else pins.with_next_room(at.dungeon, at.level.id)
    )
    what = f"{'Pin' if at.room else 'Add'} {_name(room)}"
    _edit(session, at, what, pins.with_pin(dungeon, room.id, point))
    _turn_to(session, at, at.room and pins.next_to_pin(at.rooms, room.id))


@on_tap
def tap_point(session: Session, tap: Tap) -> None:
    _pin(session, tuple(map(int, tap.value.split())))


@on_submit("pin")
def type_point(session: Session, tap: Tap) -> None:
    across, down = (
        within(what, whole_number(tap.fields[what.lower()].strip(" %"), what), 0, 100)
        for what in ("Across", "Down")
    )
    at = _pinning(session)
    require(at.level.picture, "That level no longer has a picture.")
    _pin(session, pins.point_at(at.level, across, down))
    session.order("focus", id="pin-across")


@on_tap
def nudge(session: Session, tap: Tap) -> None:
    """By a hundredth of the picture. A room with no pin gets one in the middle."""
    at = _pinning(session)
    if not (room := at.room) or not at.level.picture:
        raise RuleError("Choose a room on a picture first.")
    point = pins.nudged(at.level, room.pin, *_NUDGES[tap.arg][:2])
    run = session.recall(_Nudged())
    goes_on = run.room == room.id and run.latest is at.dungeon
    _edit(
        session, at, f"Pin {_name(room)}", pins.with_pin(at.dungeon, room.id, point), amend=goes_on
    )
    after = session.stored_dungeon(at.dungeon_id)
    is_step = room_in(after, room.id).pin != (run.start if goes_on else room.pin)
    session.remember(
        _Nudged(room.id, run.start if goes_on else room.pin, after if is_step else None)
    )
    _turn_to(session, at, room)


@on_tap
def unpin(session: Session, tap: Tap) -> None:
    at = _pinning(session)
    room = room_in(at.dungeon, int(tap.arg))
    _edit(session, at, f"Unpin {_name(room)}", with_room_changed(at.dungeon, room.id, pin=()))
    _turn_to(session, at, room)


@on_tap
def choose_room(session: Session, tap: Tap) -> None:
    at, chosen = _pinning(session), tap.arg or tap.value
    _turn_to(session, at, next((room for room in at.rooms if str(room.id) == chosen), None))


@on_tap
def choose_level(session: Session, tap: Tap) -> None:
    session.place = Place(places.PICTURE, f"{_pinning(session).dungeon_id} {tap.value}")


@on_tap
def step(session: Session, tap: Tap) -> None:
    """The editor's own Undo, but a step that was of pins or a picture is shown here."""
    at = _pinning(session)
    session.place = Place(places.EDITOR, at.dungeon_id)
    edits.step(session, tap)
    after = session.stored_dungeon(at.dungeon_id)
    was = {room.id: room.pin for room in at.dungeon.rooms if room.pin}
    now = {room.id: room.pin for room in after.rooms if room.pin}
    pictures = [[each.picture for each in d.levels if each.picture] for d in (at.dungeon, after)]
    stands = at.level.id in {level.id for level in after.levels} or len(at.dungeon.levels) <= 1
    if (was == now and pictures[0] == pictures[1]) or not stands:
        return
    _turn_to(session, at, None)
    session.orders.clear()  # those that would have led to the editor's page
    at = _pinning(session)
    moved = [room for room in at.rooms if was.get(room.id) != now.get(room.id)]
    if pictures[0] != pictures[1]:
        _turn_to(session, at, pins.next_to_pin(at.rooms))
    elif moved and not tap.arg:
        _turn_to(session, at, pins.next_to_pin(at.rooms, moved[0].id))
    else:
        _turn_to(session, at, moved[0] if moved else None)


def _undo_buttons(session: Session, arg: str) -> Iterator[Child]:
    history: History = history_of(session.library, _pinning(session).dungeon_id)
    session.remember(history)  # so that the editor takes only the step that is named here
    for steps, back in zip(history, (True, False), strict=True):
        yield history_button(step, note_of(steps[-1])[0] if steps else "", back=back)


@screen("Dungeons", tools=_undo_buttons)
def draw(session: Session, arg: str) -> Child:
    at, region = _pinning(session), session.canvas.region
    level, where = at.level, f"{at.dungeon_id} {at.level.id}"
    tools = level.picture and (
        picture_picker("Replace", take, where, "quiet", aria_label="Replace the picture"),
        button("Remove", remove, "", "i-trash-2", "quiet", aria_label="Remove the picture"),
    )
    names = {str(each): name for each, name in at.dungeon.level_names().items()}
    key_page = _key_page(at.dungeon_id, level)
    head = tag(
        "div.row.picture-head",
        back_button("The key", places.EDITOR, key_page, aria_label="Back to the key"),
        tag("h1.unseen", "The picture of ", at.dungeon.name or "the dungeon"),
        len(names) > 1 and select("Level", names, level.id, choose_level, look="bare"),
        tag("div.row", tools),
    )
    has_plan = any(room.plan for room in at.rooms)
    plan = has_plan and hint("This level has a floor plan, which the Table shows instead.")
    if not level.picture:
        return tag("div.page.editor.pinning", head, _invitation(where, plan))
    figure = map_figure(
        session.canvas,
        "pin-map",
        at.dungeon,
        UNEXPLORED,
        level.id,
        chosen=at.room.id if at.room else 0,
        on_room=choose_room,
        on_point=tap_point,
    )
    return tag(
        "div.page.editor.pinning",
        head,
        tag(
            "div.pin-board",
            region("div#pin-prompt", _prompt(at), role="status"),
            region("div#pin-turns.row.even", _turns(at)),
            region("div#pin-figure", figure),
            region("div#pin-tools.stack", _chooser(at), plan, _by_keys(session, at)),
        ),
    )


def _invitation(where: str, plan: Child) -> Child:
    return tag(
        "section.picture-wanted.stack",
        icon("i-image"),
        tag("h2", "Use your own map"),
        tag("p", "Drop or paste a picture here. Then tap each room on it, in the key’s order."),
        picture_picker("Choose a picture", take, where, "primary"),
        hint(
            f"A scan, a photo or a screenshot, up to {MOST_PICTURE_MB} MB. "
            "It stays on this device, and the players never see it."
        ),
        plan,
    )


def _prompt(at: _Pinning) -> Child:
    if not (room := at.room):
        key = pins.next_key(at.dungeon, at.level.id)
        return hint("Tap the picture to add"), tag("h2", f"Room {key}")
    if not room.pin:
        return hint("Tap the picture to pin"), tag("h2", shortened(room.title, 80))
    across, down = pins.percentages(at.level, room.pin)
    place = tag("span.unseen", f" It is {across}% across and {down}% down.")
    return hint("Tap the picture to move"), tag("h2", shortened(room.title, 80)), place


def _turns(at: _Pinning) -> Iterator[Child]:
    ids = [*(room.id for room in at.rooms), 0]
    now = ids.index(at.room.id if at.room else 0)
    onward = "Next" if at.room and at.room.pin else "Skip"
    for label, to, key in (("Previous", now - 1, "p"), (onward, now + 1, "n s")):
        stuck = not 0 <= to < len(ids)
        arg = 0 if stuck else ids[to]
        yield button(label, choose_room, arg, disabled=stuck, data_key=key, data_repeats=key)


def _chooser(at: _Pinning) -> Iterator[Child]:
    rooms = {str(r.id): shortened(r.title, 60) + " (no pin)" * (not r.pin) for r in at.rooms}
    pinned, room = sum(bool(each.pin) for each in at.rooms), at.room
    yield select("Room", rooms | {"0": "A new room"}, room.id if room else 0, choose_room, "")
    tally = hint(f"{pinned:,} of {count(len(at.rooms), 'room')} pinned")
    off = room and room.pin and button("Unpin", unpin, room.id, "i-map-pin-off", "quiet")
    yield tag("div.heading", tally, off or None)


def _by_keys(session: Session, at: _Pinning) -> Child:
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

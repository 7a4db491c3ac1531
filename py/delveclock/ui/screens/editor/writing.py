"""Writing a room in one line, or its exits, as on paper. Nothing changes until Enter."""

from typing import Any

from markupsafe import Markup

from delveclock.authoring.exits import exits_typed, with_exits_typed
from delveclock.authoring.keys import keys_on
from delveclock.authoring.lines import line_of
from delveclock.authoring.rooms import key_to_write, with_written
from delveclock.rules.errors import DelveclockError
from delveclock.rules.phrases import shortened
from delveclock.rules.rooms import Exit, Room
from delveclock.storage.drafts import draft_key
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import hint
from delveclock.ui.screens.editor import turning
from delveclock.ui.screens.editor.edits import edit, open_dungeon
from delveclock.ui.screens.editor.page import Page
from delveclock.ui.screens.editor.position import position_of, show
from delveclock.ui.screens.editor.shown import level_shown, search_key
from delveclock.views.written_key import features_of, heading_of

_ROOM, _EXITS = "room", "exits"  # the forms' names
_AS_TYPED: dict[str, Any] = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


@on_submit(_ROOM)
def write_room(session: Session, tap: Tap) -> None:
    dungeon, typed = open_dungeon(session), tap.fields
    level = level_shown(session, dungeon)
    new, room = with_written(dungeon, level, typed["key"], typed["name"], typed["text"])
    new = with_exits_typed(new, room.id, typed["exits"])
    after = edit(session, f"Write room {room.key}", lambda _: new)
    room_id = after.rooms[line_of(new, room.id).position].id
    session.drafts.clear(search_key(session))
    show(session, position_of(session)._replace(written=room_id))
    turning.show_in_key(session, room_id, "new-name")


@on_submit(_EXITS)
def write_exits(session: Session, tap: Tap) -> None:
    """An empty line goes on to the next room, which is made if this is the last."""
    line = line_of(open_dungeon(session), position_of(session).room)
    if (text := tap.fields["exits"]).strip():
        edit(session, f"Exits of {line.noun}", lambda d: with_exits_typed(d, line.part.id, text))
    elif after := next((r for r in line.siblings[line.position + 1 :] if r.key), None):
        turning.show_room(session, after.id, f"{after.id}_name")
    else:
        turning.add_room(session, Tap("", str(line.part.id)))


def unfinished_exits(page: Page) -> set[str]:
    """The ids of the rooms whose line of exits was typed and never entered."""
    drafts = page.session.drafts.under(draft_key(_EXITS, page.at.dungeon))
    return {key.partition("|")[0] for key, text in drafts.items() if text.strip()}


def room_line(page: Page) -> Markup:
    session, dungeon_id = page.session, page.at.dungeon
    form, level = Form(session, write_room, dungeon_id), level_shown(session, page.dungeon)
    key = key_to_write(page.dungeon, level, page.at.written)
    typed = session.drafts.under(draft_key(_ROOM, dungeon_id))
    room = Room(0, typed.get("key|", key).strip(), level=level)
    fields = (
        form.field("Key", "key", key, "key", **_AS_TYPED),
        form.field("Name", "name", id="edit-new-name", placeholder="Guardroom"),
        form.field("Text", "text", "", "text", placeholder="Two orcs at dice"),
        _exits_field(form),
    )
    otherwise = "Tab between the parts. Enter adds the room, and goes on to the next."
    reading = _reading(page, room, typed.get("exits|", ""), otherwise)
    return tag(
        "div.panel",
        page.region("div#edit-new-room", form("Write room", fields, look="writing")),
        reading,
    )


def exits_line(page: Page, room: Room) -> Child:
    session = page.session
    form = Form(session, write_exits, turning.subject(session))
    typed = session.drafts.get(draft_key(_EXITS, turning.subject(session), "exits"))
    otherwise = "A key that is not there yet makes that room. Enter alone goes on to the next room."
    submit = "Add exits" if typed.strip() else "Next room"
    return form(submit, _exits_field(form), look="row.adding", lead=False), _reading(
        page, room, typed, otherwise
    )


def _exits_field(form: Form) -> Markup:
    example = "n 4, e 5 locked, secret down 12, out"
    return form.field(
        "Exits",
        "exits",
        "",
        "exits",
        placeholder=example,
        aria_describedby="edit-reading",
        **_AS_TYPED,
    )


def _reading(page: Page, room: Room, line: str, otherwise: str) -> Markup:
    """How the line is understood, before it is entered."""
    said = []
    try:
        for each in exits_typed(page.dungeon, room, line):
            keys, door = (
                keys_on(page.dungeon, page.dungeon.level_of(room)),
                Exit(0, 0, **each.fields),
            )
            far = keys.room(each.key, each.direction)
            name = shortened(far.title, 40) if far else each.key and f"a new room, {each.key}"
            features = features_of(door)
            said.append(heading_of(door, each.direction, name) + (features and f" ({features})"))
    except DelveclockError as error:
        return page.region("div#edit-reading", hint(str(error)))
    return page.region("div#edit-reading", hint(" · ".join(said) or otherwise))

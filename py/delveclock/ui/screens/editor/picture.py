"""The page on which a level gets its picture, and each room its pin."""

from delveclock.authoring import pins
from delveclock.rules.errors import FormatError, RuleError
from delveclock.rules.explored import UNEXPLORED
from delveclock.rules.phrases import shortened
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import select
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.map_figure import map_figure
from delveclock.ui.kit.picture_picker import MOST_PICTURE_MB, picture_picker
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Message, Place, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint
from delveclock.ui.screens.editor.pin_place import Pinning, edit_pins, key_page_of, pinning_of
from delveclock.ui.screens.editor.pin_tools import (
    by_keys,
    choose_room,
    chooser,
    prompt,
    tap_point,
    turns,
)
from delveclock.ui.screens.editor.pin_undo import undo_buttons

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


def _take(session: Session, tap: Tap, dungeon_id: str, level_id: int) -> None:
    """The page has scaled it down and stored it, or else says why not."""
    if "fault" in tap.fields:
        why = _FAULTS.get(tap.fields["fault"], _NO_PICTURE)
        raise FormatError(f"“{shortened(tap.value, 60)}” {why}")
    dungeon, size = session.stored_dungeon(dungeon_id), tuple(map(int, tap.fields["size"].split()))
    level = pins.level_in(dungeon, level_id)
    what = "Replace the picture" if level.picture else "Add a picture"
    new = pins.with_picture(dungeon, level_id, tap.fields["picture"], size)
    edit_pins(session, Pinning(dungeon_id, dungeon, level, [], None), what, new)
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
    at = pinning_of(session)
    edit_pins(session, at, "Remove the picture", pins.without_picture(at.dungeon, at.level.id))
    session.say("The picture is removed, and any pins are kept. Undo brings it back.")


@on_tap
def choose_level(session: Session, tap: Tap) -> None:
    session.place = Place(places.PICTURE, f"{pinning_of(session).dungeon_id} {tap.value}")


@screen("Dungeons", tools=undo_buttons)
def draw(session: Session, arg: str) -> Child:
    at, region = pinning_of(session), session.canvas.region
    level, where = at.level, f"{at.dungeon_id} {at.level.id}"
    tools = level.picture and (
        picture_picker("Replace", take, where, "quiet", aria_label="Replace the picture"),
        button("Remove", remove, "", "i-trash-2", "quiet", aria_label="Remove the picture"),
    )
    names = {str(each): name for each, name in at.dungeon.level_names().items()}
    key_page = key_page_of(at.dungeon_id, level)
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
            region("div#pin-prompt", prompt(at), role="status"),
            region("div#pin-turns.row.even", turns(at)),
            region("div#pin-figure", figure),
            region("div#pin-tools.stack", chooser(at), plan, by_keys(session, at)),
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

"""Roll my own dice: ask for one face at a time, and play the tap again with the longer list."""

import os

from delveclock.rules.dice import CalledDice, FaceNeededError, RandomDice
from delveclock.rules.errors import RuleError
from delveclock.ui.desk import Desk, Keypad
from delveclock.ui.figures import die_shape
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap
from delveclock.ui.widgets import Form, button, hint, whole_number

_MOST_KEYS = 100
_SHORTCUTS = "1234567890qwertyuiop"


def _revision(desk: Desk) -> tuple[str, int]:
    return desk.game_id, desk.save.revision


def run(desk: Desk, tap: Tap, waiting: Keypad | None = None) -> None:
    """Run a tap with the dice that the settings ask for. It may end at the keypad instead."""
    settings, shelf = desk.settings, desk.library.shelf
    if not settings.own_dice:
        desk.run(tap)
        return
    waiting = waiting or Keypad(tap, int.from_bytes(os.urandom(16)), _revision(desk))
    fair, unsaved, place = desk.dice, dict(shelf.unsaved), desk.place
    desk.dice = CalledDice(waiting.faces, None if settings.every_die else RandomDice(waiting.seed))
    try:
        desk.run(tap)
    except FaceNeededError as needed:
        shelf.unsaved, desk.place = unsaved, place
        desk.keypad = waiting._replace(sides=needed.sides, purpose=needed.purpose)
    finally:
        desk.dice = fair


def drop_if_overtaken(desk: Desk) -> None:
    if desk.keypad and desk.keypad.revision != _revision(desk):
        desk.keypad = None
        desk.say("The game moved on in another tab, so that roll was dropped.")


@on_tap
def call_face(desk: Desk, tap: Tap) -> None:
    """No face means “roll it for me”."""
    waiting, desk.keypad = desk.keypad, None
    if waiting is None:
        return
    typed = tap.fields.get("face", tap.arg)
    face = whole_number(typed, "The face") if typed else RandomDice().roll(waiting.sides, "")
    if not 1 <= face <= waiting.sides:
        raise RuleError(f"A d{waiting.sides} has no face {face}.")
    run(desk, waiting.tap, waiting._replace(faces=(*waiting.faces, face)))


@on_tap
def cancel(desk: Desk, tap: Tap) -> None:
    desk.keypad = None


def draw(desk: Desk, waiting: Keypad) -> tuple[str, Child]:
    if waiting.sides > _MOST_KEYS:
        form = Form(desk, call_face)
        keys = form(form.number("Face", "face"), form.submit("Use this face"))
    else:
        faces = range(1, waiting.sides + 1)
        keys = tag(
            "div.keypad",
            (button(n, call_face, n, data_key=_SHORTCUTS[n - 1 : n] or None) for n in faces),
            data_columns=3 if waiting.sides in (3, 6, 9) else 5 if waiting.sides % 5 == 0 else 4,
        )
    so_far = ", ".join(map(str, waiting.faces))
    return f"Roll a d{waiting.sides}", [
        tag(
            "div.row.asking",
            die_shape(waiting.sides, "?"),
            tag(
                "div",
                tag("b", waiting.purpose),
                hint(f"So far: {so_far}" if so_far else "Tap its face."),
            ),
        ),
        keys,
        tag(
            "div.row.even",
            button("Cancel", cancel),
            button("Roll it for me", call_face, symbol="i-dices", data_key="a"),
        ),
    ]

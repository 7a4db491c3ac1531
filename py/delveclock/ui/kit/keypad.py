"""Roll my own dice: ask for one face at a time, and play the tap again with the longer list."""

import os

from delveclock.rules.dice import CalledDice, FaceNeededError, RandomDice
from delveclock.rules.errors import RuleError
from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Keypad, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, hint, whole_number

_MOST_KEYS = 100
_SHORTCUTS = "1234567890qwertyuiop"


def _revision(session: Session) -> tuple[str, int]:
    return session.game_id, session.save.revision


def run(session: Session, tap: Tap, waiting: Keypad | None = None) -> None:
    """Run a tap with the dice that the settings ask for. It may end at the keypad instead."""
    settings, documents = session.settings, session.library.documents
    if not settings.own_dice:
        session.run(tap)
        return
    waiting = waiting or Keypad(tap, int.from_bytes(os.urandom(16)), _revision(session))
    fair, unsaved, place = session.dice, dict(documents.unsaved), session.place
    session.dice = CalledDice(
        waiting.faces, None if settings.every_die else RandomDice(waiting.seed)
    )
    try:
        session.run(tap)
    except FaceNeededError as needed:
        documents.unsaved, session.place = unsaved, place
        session.keypad = waiting._replace(sides=needed.sides, purpose=needed.purpose)
    finally:
        session.dice = fair


def drop_if_overtaken(session: Session) -> None:
    if session.keypad and session.keypad.revision != _revision(session):
        session.keypad = None
        session.say("The game moved on in another tab, so that roll was dropped.")


@on_tap
def call_face(session: Session, tap: Tap) -> None:
    """No face means “roll it for me”."""
    waiting, session.keypad = session.keypad, None
    if waiting is None:
        return
    typed = tap.fields.get("face", tap.arg)
    face = whole_number(typed, "The face") if typed else RandomDice().roll(waiting.sides, "")
    if not 1 <= face <= waiting.sides:
        raise RuleError(f"A d{waiting.sides} has no face {face}.")
    run(session, waiting.tap, waiting._replace(faces=(*waiting.faces, face)))


@on_tap
def cancel(session: Session, tap: Tap) -> None:
    session.keypad = None


def draw(session: Session, waiting: Keypad) -> tuple[str, Child]:
    if waiting.sides > _MOST_KEYS:
        form = Form(session, call_face)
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

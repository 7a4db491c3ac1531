"""Roll my own dice: ask for one face at a time, and play the tap again with the longer list."""

import os
from zlib import crc32

from delveclock.rules.dice import CalledDice, FaceNeededError, InAPool, RandomDice
from delveclock.rules.errors import RuleError
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import whole_number
from delveclock.storage import keys
from delveclock.ui.kit.fields import Form, setting_switch
from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit, on_tap
from delveclock.ui.kit.session import Keypad, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint

_MOST_KEYS = 100
_SHORTCUTS = "1234567890qwertyuiop"


@last_result
def _checksum(text: str) -> int:
    return crc32(text.encode())


def _revision(session: Session) -> str:
    """Faces are for the game and the tables as they were when they were asked for."""
    dungeon = session.documents.get(keys.DUNGEON + session.game.dungeon) or ""
    return f"{session.game_id} {session.save.revision} {_checksum(dungeon)}"


def new_roll(tap: Tap) -> Keypad:
    return Keypad(tap, int.from_bytes(os.urandom(16)), "")


def run(session: Session, tap: Tap, waiting: Keypad | None = None) -> None:
    """Run a tap with the dice that the settings ask for. It may end at the keypad instead."""
    settings, fair = session.settings, session.dice
    handed = not waiting and settings.players_roll and bool(session.phones.following)
    if not (settings.own_dice or handed):
        session.run(tap)
        return
    waiting = waiting or new_roll(tap)._replace(handed=handed)
    unseen = None if settings.every_die and not waiting.handed else RandomDice(waiting.seed)
    session.dice = CalledDice(waiting.faces, unseen)
    try:
        with session.transaction():
            session.run(tap)
    except FaceNeededError as needed:
        session.keypad = waiting._replace(
            revision=_revision(session),
            sides=needed.sides,
            purpose=needed.purpose,
            in_a_pool=isinstance(needed.purpose, InAPool),
        )
    finally:
        session.dice = fair


def drop_if_overtaken(session: Session) -> None:
    if session.keypad and session.keypad.revision != _revision(session):
        session.keypad = None
        session.say("The game or its dungeon changed in another tab, so that roll was dropped.")


@on_submit("face")
def call_face(session: Session, tap: Tap) -> None:
    """No face means “roll it for me”."""
    waiting, session.keypad = session.keypad, None
    if waiting is None:
        return
    typed = tap.fields.get("face", tap.arg)
    face = whole_number(typed, "The face") if typed else RandomDice().roll(waiting.sides, "")
    if not 1 <= face <= waiting.sides:
        raise RuleError(f"A d{waiting.sides} has no face {face}.")
    run(session, waiting.tap, waiting._replace(faces=(*waiting.faces, face), handed=False))


@on_tap
def roll_handed(session: Session, tap: Tap) -> None:
    """One tap rolls all that the action needs, with the app's dice."""
    waiting, session.keypad = session.keypad, None
    if waiting:
        session.run(waiting.tap)


@on_tap
def take_back_a_face(session: Session, tap: Tap) -> None:
    """With none to take back, the roll is cancelled."""
    waiting, session.keypad = session.keypad, None
    if waiting and waiting.faces:
        run(session, waiting.tap, waiting._replace(faces=waiting.faces[:-1]))


@on_tap
def cancel(session: Session, tap: Tap) -> None:
    session.keypad = None


def hand_over_switch(session: Session) -> Child:
    return setting_switch(session, "Hand the die to the players", "players_roll")


def _handed_over(waiting: Keypad) -> tuple[str, Child]:
    for_me = button("Roll it for me", roll_handed, "", "i-dices", "primary", data_key="a")
    return "The players have the die", [
        tag("div.row.asking", die_shape(waiting.sides, "?"), hint("Any of their phones can roll.")),
        tag("div.row.even", button("Cancel", cancel), for_me),
    ]


def draw(session: Session, waiting: Keypad) -> tuple[str, Child]:
    if waiting.handed and not session.settings.own_dice:
        return _handed_over(waiting)
    if waiting.sides > _MOST_KEYS:
        form = Form(session, call_face)
        keys = form("Use this face", form.number("Face", "face"))
    else:
        faces = range(1, waiting.sides + 1)
        keys = tag(
            "div.keypad",
            (button(n, call_face, n, data_key=_SHORTCUTS[n - 1 : n] or None) for n in faces),
            data_columns=3 if waiting.sides in (3, 6, 9) else 5 if waiting.sides % 5 == 0 else 4,
        )
    so_far = ", ".join(map(str, waiting.faces))
    purpose = not session.turned and tag("b", waiting.purpose)  # it may name a secret table
    how = "Tap its face, or let the players roll." if waiting.handed else "Tap its face."
    asking = purpose, hint(f"So far: {so_far}" if so_far else how)
    amend = bool(so_far) and button("Take back", take_back_a_face, symbol="i-delete")
    for_me = button("Roll it for me", call_face, symbol="i-dices", data_key="a")
    return f"Roll a d{waiting.sides}", [
        tag("div.row.asking", die_shape(waiting.sides, "?"), tag("div", asking)),
        keys,
        tag("div.row.even", button("Cancel", cancel), amend, for_me),
    ]

"""A typed value that is refused stays in its field, and other taps wait until that is settled."""

from delveclock.rules.errors import DelveclockError
from delveclock.rules.phrases import shortened
from delveclock.ui.kit import keypad
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Refused, Session
from delveclock.ui.kit.taps import Tap


def run(session: Session, tap: Tap) -> None:
    if tap.typed != "change":
        if tap.typed or not session.refused or tap.name == name_of(discard):
            keypad.run(session, tap)
        return
    session.refused = tuple(each for each in session.refused if each[:2] != (tap.name, tap.arg))
    try:
        with session.transaction():
            keypad.run(session, tap)
    except DelveclockError as error:
        session.refused += (Refused(tap.name, tap.arg, tap.value, str(error)),)


def explanation(refused: Refused) -> str:
    typed = f"“{shortened(refused.text, 30)}”" if refused.text.strip() else "the empty field"
    return f"{refused.reason} Correct {typed} or discard it to go on."


@on_tap
def discard(session: Session, tap: Tap) -> None:
    session.refused = session.refused[:-1]

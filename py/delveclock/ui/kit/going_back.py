"""The browser's Back: through the faces at the keypad, the open sheets and the screens visited."""

from delveclock.ui.kit import keypad, places
from delveclock.ui.kit.registry import on_report
from delveclock.ui.kit.session import Place, Session
from delveclock.ui.kit.taps import Tap

_LONGEST_TRAIL = 20


def note_leaving(session: Session, left: Place) -> None:
    """A new arg is a new page only if it is shown from its top."""
    here = session.place
    moved = here.screen != left.screen or (here.arg != left.arg and {"do": "top"} in session.orders)
    if moved and left.screen != places.TURNED:
        session.trail = (*session.trail, Place(left.screen, left.arg))[-_LONGEST_TRAIL:]


def depth(session: Session) -> int:
    """How many times Back would stay in the app."""
    screens = len(session.trail) or session.place.screen != places.TABLE
    return (
        screens
        + bool(session.place.sheet)
        + (1 + len(session.keypad.faces) if session.keypad else 0)
    )


@on_report
def back(session: Session, tap: Tap) -> None:
    session.message = None
    if session.keypad:
        keypad.take_back_a_face(session, tap)
    elif session.turned or session.refused:
        return
    elif session.place.sheet:
        session.step_out()
    else:
        *earlier, last = session.trail or [Place()]
        session.trail = tuple(earlier)
        session.go(last.screen, last.arg)

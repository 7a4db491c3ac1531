"""What a tab carries across a reload, as text that the page keeps for it."""

import json
from contextlib import suppress

from delveclock.ui.kit.session import Keypad, Place, Refused, Session
from delveclock.ui.kit.taps import Tap


def unfinished(session: Session) -> str:
    """The roll at the keypad, the values that were refused, and the way back."""
    waiting = session.keypad
    if not (waiting or session.refused or session.trail or session.outer.sheet):
        return ""
    roll = waiting and (waiting.tap[:4], *waiting[1:])
    return json.dumps((roll, session.refused, session.trail, session.outer))


def resume(session: Session) -> None:
    host = session.host
    parts = host.place.split("\n")
    session.place = Place(*parts) if len(parts) == len(session.place) else Place()
    session.library.resume(host.game)
    with suppress(ValueError, TypeError):  # there is none, or another version wrote it
        roll, refused, trail, *outer = json.loads(host.unfinished)
        session.outer = Place(*outer[0]) if outer else Place()
        session.trail = tuple(Place(*each) for each in trail)
        session.refused = tuple(Refused(*each) for each in refused)
        if roll:
            tap, seed, revision, faces, *asked = roll
            session.keypad = Keypad(Tap(*tap), seed, revision, tuple(faces), *asked)

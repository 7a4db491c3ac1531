"""What the browser reports of the device, its storage and the app's own updates."""

import json

from delveclock.formats.mapping import load_json
from delveclock.ui.kit import places
from delveclock.ui.kit.pictures import clear_pictures
from delveclock.ui.kit.registry import on_report
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import NeedsExtrasError, Tap

_PERSIST = "persist"


@on_report
def device(session: Session, tap: Tap) -> None:
    """It first comes just after the start, and so is the time for what must not slow that."""
    session.device = session.device._replace(**load_json(tap.value))
    session.documents.keep_copy()
    if session.device.pictures:
        clear_pictures(session)
    written = session.settings.written

    def persist_once_written(session: Session) -> None:
        if session.settings.written > written and session.tap.name != "host.storage":
            session.order("persist")
            session.followers[_PERSIST] = lambda _: None

    session.followers.setdefault(_PERSIST, persist_once_written)


@on_report
def storage(session: Session, tap: Tap) -> None:
    """After an erasure, what this tab holds goes back beside what another has started afresh."""
    documents = session.documents
    if documents.displaced:
        if not session.has_extras:
            raise NeedsExtrasError
        from delveclock.storage.restoring import restore_displaced

        restore_displaced(session.library)
        documents.displaced = {}
        documents.was_erased |= bool(documents.unsaved)


@on_report
def no_window(session: Session, tap: Tap) -> None:
    session.open(places.ONE_WINDOW)


@on_report
def offline_ready(session: Session, tap: Tap) -> None:
    session.offline = "all" if json.loads(tap.value)["whole"] else "play"


@on_report
def update_ready(session: Session, tap: Tap) -> None:
    session.update_ready = True


@on_report
def updated(session: Session, tap: Tap) -> None:
    """A new version has taken over, perhaps at another tab's word. Unsaved work comes first."""
    if session.documents.unsaved:
        session.update_ready = True
    else:
        session.order("reload")

"""The loop: a tap runs, the screen is drawn, and only if both worked is anything saved."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager

from markupsafe import Markup

import delveclock.ui.kit.reports  # it registers its handlers
import delveclock.ui.screens.table.screen  # noqa: F401 - the rest load on need
from delveclock.formats.mapping import well_formed
from delveclock.rules.errors import DelveclockError
from delveclock.rules.moves import roster, treasure_dice  # noqa: F401 - a save may name any move
from delveclock.ui import chrome
from delveclock.ui.chrome import waiting_page
from delveclock.ui.kit import going_back, keypad, places, refusals, resuming
from delveclock.ui.kit.canvas import ROOT, Canvas
from delveclock.ui.kit.registry import REPORTS, Screen
from delveclock.ui.kit.session import Message, Session
from delveclock.ui.kit.taps import Frame, Host, NeedsExtrasError, Tap

__all__ = ["App", "waiting_page"]

_UNSAVED = "unsaved"  # matches no revision, so that such a screen is never shown from storage
_FOR_FILES = "chardet"  # large, so it has an archive of its own
_WHILE_TURNED = ("players.turned.", "kit.keypad.", "kit.widgets.turn_back")


class App:
    def __init__(self, store: MutableMapping[str, str], host: Host) -> None:
        self.session = Session(store, host)
        self.has_extras = False
        self._shown = Canvas()
        self._is_untold = False
        self._game = host.game  # the one last drawn

    def page(self) -> str:
        return self._shown.whole()

    def tell_players(self) -> list[dict[str, str]]:
        """The orders that bring their screens up to date. The referee's tap has not waited."""
        session = self.session
        session.orders = []
        for tell in session.audiences.values() if self._is_untold else ():
            tell(session)
        self._is_untold = session.has_news = False
        return session.orders

    def draw_ahead(self) -> bool:
        """One step of the work that the screen put by for between taps. False if none is left."""
        return next(self._shown.ahead, None) is not None

    def handle(self, tap: Tap) -> Frame:
        session, documents = self.session, self.session.documents
        session.has_extras, session.orders = self.has_extras, []
        documents.follow(surely=tap.name == "host.storage")
        if documents.outdated():  # nothing may be drawn or saved until it can be read
            if not self.has_extras:
                raise NeedsExtrasError
            from delveclock.storage.upgrade import upgrade

            upgrade(documents)
        if tap.name == "host.start":
            # Before anything can fail: falling back to the Table could show it to the players.
            resuming.resume(session)
        must_save, bug = False, ""
        try:
            with _asking_for_archives(session), session.transaction() as checkpoint:
                must_save = self._run(tap)
                drawn = self._draw()
            if not tap.is_report:
                session.reversal = documents.reversal(checkpoint)
            if tap.name != "host.storage":  # the one report that comes without the write lock
                documents.flush()
            chrome.draw_around(session, *drawn)
        except Exception as error:
            # A backup must get out even when nothing can be drawn.
            session.orders = [order for order in session.orders if order["do"] == "download"]
            if isinstance(error, NeedsExtrasError) and tap.name != "host.failed":
                raise
            bug = self._recover(error)
        changes, self._shown = session.canvas.changes_since(self._shown), session.canvas
        self._is_untold |= not bug
        session.has_news |= tap.name != "host.storage"
        self._game, waiting = session.game_id, session.keypad or session.refused
        return Frame(
            changes,
            place="\n".join(session.place),
            revision=_UNSAVED if documents.unsaved or waiting else documents.revision,
            theme=session.settings.theme,
            awake=session.save.game.delve is not None,
            orders=session.orders,
            game=session.game_id,
            last_played=session.settings.game,
            unfinished=resuming.unfinished(session),
            depth=going_back.depth(session),
            refused=[each[:3] for each in session.refused],
            unsaved=bool(documents.unsaved),
            must_save=must_save,
            good_until=session.good_until,
            bug=bug,
        )

    def _run(self, tap: Tap) -> bool:
        """Whether it changed something that has to wait for the write lock."""
        session, place, must_save = self.session, self.session.place, False
        if tap.is_report:
            session.tap = tap
            documents, held = session.documents, dict(session.documents.unsaved)
            _hear(session, tap)
            is_empty = documents.was_erased and not documents.revision
            must_save = tap.name == "host.storage" and (documents.unsaved != held or is_empty)
            keypad.drop_if_overtaken(session)
            if self._game not in ("", session.game_id) and not documents.was_erased:
                gone = "This tab's game is gone, or cannot be opened."
                session.message = Message(f"{gone} This is “{session.game.name}”.", error=True)
        elif not session.turned or tap.name.startswith(_WHILE_TURNED):
            session.message = None
            keypad.drop_if_overtaken(session)
            refusals.run(session, _well_formed(tap))
            _open_address(session, session.held_link)
        if tap.name != "host.back":
            going_back.note_leaving(session, place)
        return must_save

    def _draw(self) -> tuple[Screen, Markup, Markup]:
        drawn = chrome.draw_screen(self.session)
        for follower in list(self.session.followers.values()):
            follower(self.session)
        return drawn

    def _recover(self, error: Exception) -> str:
        """Says what went wrong. Returns the bug, if it was one."""
        session = self.session
        reason = str(error)
        if not isinstance(error, DelveclockError):
            reason = f"Delveclock hit a bug, and your game is as it was. {error!r:.200}"
        session.message = Message(reason, error=True)
        try:
            with _asking_for_archives(session):
                chrome.draw_around(session, *self._draw())
        except Exception as second:
            broken = chrome.broken_page(
                session, f"Your game is as it was. ({type(second).__name__})"
            )
            session.canvas = Canvas()
            session.canvas.region(f"div#{ROOT}", broken)
            return "" if isinstance(second, NeedsExtrasError) else repr(second)
        return "" if isinstance(error, DelveclockError | NeedsExtrasError) else repr(error)


@contextmanager
def _asking_for_archives(session: Session) -> Iterator[None]:
    """A missing module may be in an archive that the page has yet to mount."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name == _FOR_FILES:
            raise NeedsExtrasError(_FOR_FILES) from error
        if not session.has_extras:
            raise NeedsExtrasError from error
        raise


def _well_formed(tap: Tap) -> Tap:
    fields = {name: well_formed(text) for name, text in tap.fields.items()}
    files = tuple(file._replace(name=well_formed(file.name)) for file in tap.files)
    return tap._replace(value=well_formed(tap.value), fields=fields, files=files)


def _hear(session: Session, tap: Tap) -> None:
    """The browser's own reports."""
    if tap.name in REPORTS:
        REPORTS[tap.name](session, tap)
    match tap.name:
        case "host.start":
            if not session.settings.sample_offered:
                _offer_sample(session)
            _open_address(session, session.host.address)
        case "host.address":
            _open_address(session, tap.value)
        case "host.players":
            session.run(Tap("players.window.hear", value=tap.value))
        case "host.phones":
            session.run(Tap("players.phones.hear", value=tap.value))
        case "host.choice":
            session.run(Tap("players.choices.take", value=tap.value))
        case "host.missed":
            session.message = Message("The game had moved on, so your early tap was dropped.", True)
        case "host.failed":
            session.message = Message(
                f"That part of the app could not be loaded. {tap.value}", True
            )


def _offer_sample(session: Session) -> None:
    from delveclock.storage.sample import give_sample

    if give_sample(session.library) and not session.turned:
        session.say("The sample is now a whole adventure. It is under Dungeons.")


def _open_address(session: Session, address: str) -> None:
    session.held_link = address if session.turned else ""
    if session.turned or not address.partition("#")[2]:
        return
    try:
        session.run(Tap(places.OPEN_LINK, value=address))
    except DelveclockError as error:
        session.message = Message(str(error), error=True)
    session.order("clear_fragment")

"""The loop: a tap runs, the screen is drawn, and only if both worked is anything saved."""

from collections.abc import MutableMapping

import delveclock.ui.table.screen  # noqa: F401 - the Table loads at start-up, and the rest on need
from delveclock.formats.mapping import well_formed
from delveclock.rules.errors import DelveclockError
from delveclock.ui import chrome, keypad
from delveclock.ui.canvas import ROOT, Canvas
from delveclock.ui.chrome import waiting_page
from delveclock.ui.desk import Desk, Message, Place
from delveclock.ui.messages import Frame, Host, NeedsExtrasError, Tap

__all__ = ["App", "waiting_page"]

_UNSAVED = "unsaved"  # matches no revision, so that such a screen is never shown from storage
_WHILE_TURNED = ("players.turned.", "keypad.", "chrome.turn_back")


class App:
    def __init__(self, store: MutableMapping[str, str], host: Host) -> None:
        self.desk = Desk(store, host)
        self.has_extras = False
        self._shown = Canvas()

    def page(self) -> str:
        return self._shown.whole()

    def handle(self, tap: Tap) -> Frame:
        desk, shelf = self.desk, self.desk.library.shelf
        desk.has_extras = self.has_extras
        shelf.follow(surely=tap.name == "host.storage")
        unsaved, place, waiting = dict(shelf.unsaved), desk.place, desk.keypad
        desk.orders = []
        if tap.name == "host.start":
            # Before anything can fail: falling back to the Table could show it to the players.
            parts = desk.host.place.split("\n")
            place = desk.place = Place(*parts) if len(parts) == len(place) else Place()
        try:
            self._run(tap)
            self._draw_and_save(save=tap.name != "host.storage")
        except Exception as error:
            shelf.unsaved, desk.place, desk.keypad = unsaved, place, waiting
            # A backup must get out even when nothing can be drawn.
            desk.orders = [order for order in desk.orders if order["do"] == "download"]
            if isinstance(error, NeedsExtrasError) and tap.name != "host.failed":
                raise
            self._recover(error)
        changes, self._shown = desk.canvas.changes_since(self._shown), desk.canvas
        return Frame(
            changes,
            place="\n".join(desk.place),
            revision=_UNSAVED if shelf.unsaved or desk.keypad else shelf.revision,
            theme=desk.settings.theme,
            awake=desk.save.game.delve is not None,
            orders=desk.orders,
        )

    def _run(self, tap: Tap) -> None:
        desk = self.desk
        if tap.name.startswith("host."):
            desk.tap = tap
            _hear(desk, tap)
            keypad.drop_if_overtaken(desk)
        elif not desk.turned or tap.name.startswith(_WHILE_TURNED):
            desk.message = None
            keypad.drop_if_overtaken(desk)
            keypad.run(desk, _well_formed(tap))
            _open_address(desk, desk.held_link)

    def _draw_and_save(self, *, save: bool) -> None:
        drawn = chrome.draw_screen(self.desk)
        for follower in list(self.desk.followers.values()):
            follower(self.desk)
        if save:
            self.desk.library.shelf.flush()
        chrome.draw_around(self.desk, *drawn)

    def _recover(self, error: Exception) -> None:
        desk = self.desk
        reason = str(error)
        if not isinstance(error, DelveclockError):
            reason = f"Delveclock hit a bug, and your game is as it was. {error!r:.200}"
        desk.message = Message(reason, error=True)
        try:
            self._draw_and_save(save=False)
        except Exception as second:
            broken = chrome.broken_page(desk, f"Your game is as it was. ({type(second).__name__})")
            desk.canvas = Canvas()
            desk.canvas.region(f"div#{ROOT}", broken)


def _well_formed(tap: Tap) -> Tap:
    fields = {name: well_formed(text) for name, text in tap.fields.items()}
    return tap._replace(value=well_formed(tap.value), fields=fields)


def _hear(desk: Desk, tap: Tap) -> None:
    """The browser's own reports."""
    match tap.name:
        case "host.start":
            _open_address(desk, desk.host.address)
        case "host.address":
            _open_address(desk, tap.value)
        case "host.players":
            desk.run(Tap("players.window.hear", value=tap.value))
        case "host.offline_ready":
            desk.offline_ready = True
        case "host.update_ready":
            desk.update_ready = True
        case "host.missed":
            desk.message = Message("The game had moved on, so your early tap was dropped.", True)
        case "host.failed":
            desk.message = Message(f"That part of the app could not be loaded. {tap.value}", True)


def _open_address(desk: Desk, address: str) -> None:
    desk.held_link = address if desk.turned else ""
    if desk.turned or not address.partition("#")[2]:
        return
    try:
        desk.run(Tap("share.opening.open_link", value=address))
    except DelveclockError as error:
        desk.message = Message(str(error), error=True)
    desk.order("clear_fragment")

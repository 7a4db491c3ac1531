"""What surrounds every screen: the bar, notices, the open sheet and the latest message."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.errors import DelveclockError
from delveclock.ui.kit import keypad, notices, places, refusals, registry, safekeeping
from delveclock.ui.kit.canvas import ROOT, Canvas
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import Screen, Target, name_of, on_tap
from delveclock.ui.kit.session import Message, Place, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, close_sheet, icon_button, way_back

_TABS = {
    "Table": (places.TABLE, "i-timer"),
    "Players": (places.PLAYERS, "i-monitor"),
    "Dungeons": (places.LIBRARY, "i-library"),
    "Rules": (places.RULEBOOK, "i-book-open"),
    "Settings": (places.SETTINGS, "i-settings"),
}


def draw_screen(session: Session) -> tuple[Screen, Markup, Markup]:
    """The screen, its contents and its sheet. One whose subject has gone gives way."""
    session.canvas = Canvas()
    try:
        registry.load(session.place.screen, has_extras=session.has_extras)
        screen = registry.SCREENS[session.place.screen]
        main = session.canvas.region("main#screen", screen.draw(session, session.place.arg))
    except DelveclockError as error:
        if session.place.screen == places.TABLE or session.turned:
            raise
        session.place = Place()
        session.give_way(str(error))
        return draw_screen(session)
    return screen, main, session.canvas.region("div#sheet", _sheet(session))


def draw_around(session: Session, screen: Screen, main: Markup, sheet: Markup) -> None:
    """Drawn after saving, so that the notices can tell how that went."""
    region = session.canvas.region
    covered = bool(session.canvas.regions["sheet"])
    region(
        f"div#{ROOT}",
        screen.tab
        and tag(
            "header#top",
            tag(
                "div#bar",
                region("nav#tabs", _tabs(screen.tab), aria_label="Screens"),
                region("span#offline", session.offline and _offline_mark()),
                region("div#tools", screen.tools and screen.tools(session, session.place.arg)),
            ),
            region("div#notices", notices.notices(session)),
            region("div#toast", not covered and _message(session), aria_live="polite"),
        ),
        main,
        sheet,
    )


@lru_cache(maxsize=8)
def _tabs(current: str) -> Markup:
    tabs = (
        button(name, screen, symbol=symbol, aria_current=name == current and "page")
        for name, (screen, symbol) in _TABS.items()
    )
    keys = button("", places.SHORTCUTS, hidden=True, data_key="?")
    return join(tabs, keys)


@lru_cache(maxsize=1)
def _offline_mark() -> Markup:
    return join(icon("i-cloud-check"), tag("span", "Ready offline"))


def _sheet(session: Session) -> Markup | None:
    if session.keypad:
        return _dialog(
            session, "asking-dialog", *keypad.draw(session, session.keypad), keypad.cancel
        )
    name, arg = session.place.sheet, session.place.sheet_arg
    if not name or session.turned:
        return None
    try:
        registry.load(name, has_extras=session.has_extras)
        title, body = registry.SHEETS[name](session, arg)
    except DelveclockError as error:
        session.close()
        session.give_way(str(error))
        return None
    return _dialog(session, "sheet-dialog", title, body, close_sheet)


def _dialog(session: Session, dialog_id: str, title: str, body: Child, close: Target) -> Markup:
    region = session.canvas.region
    return tag(
        f"dialog#{dialog_id}",
        tag("div.heading", tag("h2#sheet-title", title), icon_button("Close", close, "", "i-x")),
        region("div#sheet-body.stack.scrolls", body),
        region(
            "div#sheet-message",
            not session.turned and _message(session),
            aria_live="polite",
        ),
        aria_labelledby="sheet-title",
        data_cancel=name_of(close),
    )


def _message(session: Session) -> Markup | None:
    message = session.message
    if session.refused:
        message = Message(refusals.explanation(session.refused[-1]), error=True)
    if message is None:
        return None
    return tag(
        "div.message.error" if message.error else "div.message",
        icon("i-triangle-alert" if message.error else "i-check"),
        tag("p", message.text),
        message.restorable and button("Restore", restore),
        bool(session.refused) and button("Discard", refusals.discard),
        role="alert" if message.error else None,
    )


@on_tap
def restore(session: Session, tap: Tap) -> None:
    session.reversal()


def waiting_page() -> str:
    """Shown before Python is up when there is no screen that can be trusted. It has no secrets."""
    waiting = tag("div.waiting", tag("h1", "Delveclock"), tag("p", "Lighting the torches…"))
    return str(tag("main#screen", waiting))


def broken_page(session: Session, reason: str) -> Markup:
    """Shown when even drawing fails. It too has no secrets, since players may be watching."""
    ways = tag(
        "div.row",
        button("Download a backup", safekeeping.download_backup, look="primary"),
        button("Go to the Table", places.TABLE),
        button("Choose another game", places.LIBRARY),
    )
    told = tag("h1", "Something went wrong"), tag("p", reason, role="alert")
    return tag("main#screen", tag("div.waiting", told, way_back() if session.turned else ways))

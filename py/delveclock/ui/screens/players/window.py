"""Keeps the players' window up with the referee. See web/js/players/protocol.js."""

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.players import stage, trove, turned
from delveclock.ui.screens.table import treasure
from delveclock.views.players import project

_FOLLOWER = "players"


@on_tap
def hear(session: Session, tap: Tap) -> None:
    """What the page has to say of the window: it is open, closed or blocked."""
    if tap.value == "blocked":
        raise RuleError("The browser blocked the window. Allow pop-ups for this site.")
    if tap.value == "open":
        session.followers[_FOLLOWER] = _send
    else:
        session.followers.pop(_FOLLOWER, None)


def picture(session: Session, *, audible: bool = True) -> Markup:
    view, place = project(session), session.place
    choice = turned.choice_in(place.arg) if session.turned else None
    if place.sheet == name_of(treasure.trove):
        choice = place.sheet_arg
    if choice is not None and (found := trove.trove_at(session, choice)):
        return trove.draw(view, found, audible=audible)
    return stage.draw(view, audible=audible)


def _send(session: Session) -> None:
    # The tab that was tapped has sent that already, and knows what sheet it has open.
    if session.tap.name != "host.storage":
        session.order("show_players", html=picture(session), theme=session.settings.theme)

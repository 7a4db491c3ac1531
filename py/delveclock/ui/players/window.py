"""Keeps the players' window up with the referee. See web/js/players/protocol.js."""

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.ui.desk import Desk
from delveclock.ui.messages import Tap
from delveclock.ui.players import stage, trove, turned
from delveclock.ui.players.projection import project
from delveclock.ui.registry import name_of, on_tap
from delveclock.ui.table import treasure

_FOLLOWER = "players"


@on_tap
def hear(desk: Desk, tap: Tap) -> None:
    """What the page has to say of the window: it is open, closed or blocked."""
    if tap.value == "blocked":
        raise RuleError("The browser blocked the window. Allow pop-ups for this site.")
    if tap.value == "open":
        desk.followers[_FOLLOWER] = _send
    else:
        desk.followers.pop(_FOLLOWER, None)


def picture(desk: Desk, *, audible: bool = True) -> Markup:
    view, place = project(desk), desk.place
    choice = turned.choice_in(place.arg) if desk.turned else None
    if place.sheet == name_of(treasure.trove):
        choice = place.sheet_arg
    if choice is not None and (found := trove.trove_at(desk, choice)):
        return trove.draw(view, found, audible=audible)
    return stage.draw(view, audible=audible)


def _send(desk: Desk) -> None:
    # The tab that was tapped has sent that already, and knows what sheet it has open.
    if desk.tap.name != "host.storage":
        desk.order("show_players", html=picture(desk), theme=desk.settings.theme)

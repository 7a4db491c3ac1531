"""Previously: a band above the Table when the group comes back. It blocks nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from delveclock.rules.memo import last_result
from delveclock.rules.moves.notes import titled
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import on_report, on_tap
from delveclock.ui.kit.session import Place, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.views.dates import ago, date_of, local_minute
from delveclock.views.scene import Scene

if TYPE_CHECKING:
    from delveclock.views.previously import LooseEnd, Previously

_LATEST, _MOST = 6, 30  # lines of the story, and of any other list
# Where an evening may have ended. Elsewhere work is in hand, or the players are looking.
_LEFT_BEHIND = {places.TABLE, places.RECAP, places.PLAYERS, places.SETTINGS}
_LEFT_BEHIND |= {places.LIBRARY, places.RULEBOOK, places.ODDS}


class _Asked(NamedTuple):
    """For it, between breaks. It goes with the next change to the game."""

    game: str = ""
    revision: int = 0


@on_report
def start(session: Session, tap: Tap) -> None:
    if session.place.screen in _LEFT_BEHIND and session.is_coming_back:
        session.place = Place()


@on_report
def stale(session: Session, tap: Tap) -> None:
    start(session, tap)


@on_tap
def show(session: Session, tap: Tap) -> None:
    session.remember(_Asked(session.game_id, session.save.revision))
    session.close()


@on_tap
def dismiss(session: Session, tap: Tap) -> None:
    session.remember(_Asked())
    session.catch_up()


def band(session: Session) -> Child:
    is_asked = session.recall(_Asked()) == (session.game_id, session.save.revision)
    return (is_asked or session.is_coming_back) and _draw(session.scene, local_minute())


@last_result
def _previously(scene: Scene) -> "Previously":
    from delveclock.views.previously import previously  # a start in mid-game does without it

    return previously(scene)


def _draw(scene: Scene, now: int) -> Markup:
    told = _previously(scene)
    when = ", ".join(filter(None, (date_of(told.played), ago(told.played, now))))
    heading = tag(
        "div.heading",
        tag("h2", "Previously"),
        tag("p.grow", bool(told.played) and f"Last played on {when}."),
        button("Dismiss", dismiss, "", "i-x", "quiet", aria_label="Dismiss Previously"),
    )
    story = [
        tag("li", line.place and tag("b", line.place, ": "), line.text, data_kind=line.kind)
        for line in told.story[-_LATEST:]
    ]
    whole = button(
        "The whole evening" if told.played else "The whole delve", places.RECAP, look="quiet"
    )
    pinned = [tag("li.prose", titled(note, scene.layout)) for note in told.pinned]
    columns = {
        "div": join(
            _part("i-pin", "Pinned notes", pinned),
            _part("i-gem", "Treasure left behind", _loose_ends(told.treasure)),
        ),
        "div.happened": _part("i-scroll-text", "What happened", story, tag("p", whole)),
        "div.untaken": _part("i-door-open", "Exits not taken", _loose_ends(told.exits)),
    }
    filled = (tag(selector, parts) for selector, parts in columns.items() if parts)
    body = tag("p.where", told.where), tag("div.columns", filled)
    return join(heading, tag("div.scrolls", body, tabindex=0))


def _loose_ends(ends: list["LooseEnd"]) -> list[Markup]:
    return [tag("li", tag("b", room.title, ": "), what) for room, what in ends]


def _part(symbol: str, title: str, lines: Sequence[Markup], after: Child = None) -> Child:
    more = len(lines) > _MOST and hint(f"And {len(lines) - _MOST:,} more.")
    return bool(lines) and (
        tag("h3", icon(symbol), title),
        tag("ul.lines", lines[:_MOST]),
        more,
        after,
    )

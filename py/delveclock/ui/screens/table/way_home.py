"""Leaving the dungeon, and opening and folding the panel that follows, which is homecoming.py."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.rules.moves import trips
from delveclock.storage.drafts import draft_key
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, tile
from delveclock.views.leaving import leaving_cost
from delveclock.views.scene import Scene


def key_of(session: Session, *parts: object) -> str:
    """It is all kept as drafts, which outlast a reload and are no part of undo."""
    return draft_key("way home", session.game_id, *parts)


@on_tap
def leave(session: Session, tap: Tap) -> None:
    session.play(trips.leave())
    session.drafts.clear(key_of(session))
    unfold(session, tap)


@on_tap
def unfold(session: Session, tap: Tap) -> None:
    """The arg is the haul's page. It is open for this delve alone."""
    session.drafts.put(key_of(session, "open", session.game.delves), tap.arg or "0")
    session.close()


@on_tap
def fold(session: Session, tap: Tap) -> None:
    session.drafts.clear(key_of(session, "open"))
    session.order("focus", id="unfold")


def with_aside(label: str, aside: str) -> Child:
    return label, aside and (" ", tag("small.aside", aside))


def leave_button(scene: Scene, label: str, look: str = "") -> Markup:
    cost = leaving_cost(scene)
    return button(with_aside(label, cost), leave, "", "i-log-out", look)


def leave_tile(scene: Scene) -> Markup:
    cost = leaving_cost(scene, briefly=True)
    loss = cost and (" ", tag("small.loss", cost))
    return tile("Leave", "i-log-out", "the dungeon", leave, loss)


def offers(scene: Scene) -> Iterator[Markup]:
    """For the foot of the card, on the surface."""
    yield button("The way home", unfold, symbol="i-house", id="unfold")


def open_page(session: Session) -> str:
    """Of the haul. Empty while the panel is folded."""
    game = session.game
    return "" if game.delve else session.drafts.get(key_of(session, "open", game.delves))


def tells_the_result(session: Session) -> bool:
    """A haven roll is told beside its button, since the card has little room left."""
    is_haven = any(event.kind == "haven" for event in session.scene.latest)
    return is_haven and bool(open_page(session))

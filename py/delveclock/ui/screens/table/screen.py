"""The Table: the dial and the map, then the result, the room and the actions, over one strip."""

from typing import NamedTuple

from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.table import (
    actions,
    card,
    dial,
    log,
    previously,
    room,
    room_map,
    strip,
    way_home,
)


class _Showing(NamedTuple):
    """A phone has one place for the room and the map."""

    map: bool = False


@on_tap
def swap(session: Session, tap: Tap) -> None:
    session.remember(_Showing(not session.recall(_Showing()).map))


def _way_home(session: Session) -> Child:
    if not (page := way_home.open_page(session)):
        return None
    from delveclock.ui.screens.table import homecoming

    return homecoming.panel(session, int(page))


@screen("Table", tools=log.undo_buttons)
def draw(session: Session, arg: str) -> Child:
    scene, region = session.scene, session.canvas.region
    keyed, on_map = bool(scene.layout.rooms), session.recall(_Showing()).map
    bearings = (
        tag(
            "section#dial",
            dial.draw(session),
            keyed and button("Map", swap, "", "i-map", "stacked.swap", pressed=on_map),
            aria_label="Dial",
        ),
        room_map.panel(session) if keyed else region("div#where", actions.where(scene)),
    )
    home, band = _way_home(session), previously.band(session)
    play = (
        region("div#card", card.draw(session)),
        home or (keyed and room.panel(session)),
        region("div#pad", actions.pad(session)),
    )
    looks = "on-map" * (keyed and on_map), "homeward" * bool(home), "returning" * bool(band)
    table = tag(
        f"div.table.{'keyed' if keyed else 'roomless'}.{'.'.join(looks)}",
        tag("div.bearings", bearings),
        tag("div.play", play),
        strip.draw(session),
    )
    return table, band and region("section#previously", band, aria_label="Previously")

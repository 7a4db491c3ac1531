"""Where the referee is in the editor. It is kept in the screen's arg, so it outlasts a reload."""

import re
from typing import NamedTuple

from delveclock.ui.kit import places
from delveclock.ui.kit.session import Place, Session

PAGE_SIZES = {"rows": 25, "reserve": 10, "zones": 12, "piles": 12, "tables": 30}
PAGE_SIZES |= {"rooms": 20, "exits": 20, "creatures": 12, "levels": 12}
KEY = -1  # in place of a room: the page that lists them
COVER = -1  # in place of a part whose tools are out


class Position(NamedTuple):
    dungeon: str
    table: int = 0  # 0 for the dungeon's own page
    opened: int = 0  # the part whose tools are out
    pages: tuple[int, ...] = (0,) * len(PAGE_SIZES)
    room: int = 0
    level: int = 0
    chosen: int = 0  # the room last tapped on the map
    written: int = 0  # the room last written on the key's page

    @property
    def arg(self) -> str:
        numbers = (self.table, self.opened, *self.pages, *self[4:])
        return " ".join(map(str, (self.dungeon, *numbers))) if any(numbers) else self.dungeon

    def page(self, listing: str) -> int:
        return self.pages[list(PAGE_SIZES).index(listing)]

    def turned_to(self, listing: str, page: int) -> "Position":
        return self._replace(
            pages=tuple(page if n == listing else self.page(n) for n in PAGE_SIZES)
        )

    def showing(self, listing: str, index: int, opened: int = 0) -> "Position":
        return self.turned_to(listing, max(index, 0) // PAGE_SIZES[listing])._replace(opened=opened)


def position_of(session: Session, within_dungeon: str | None = None) -> Position:
    """Where the referee is or, given the rest of an arg, where that leads in the same dungeon."""
    dungeon_id, _, rest = session.place.arg.partition(" ")
    numbers = re.findall("-?[0-9]{1,16}", rest if within_dungeon is None else within_dungeon)
    size = len(PAGE_SIZES)
    table, opened, *rest_of = [*map(int, numbers), *[0] * (size + 6)][: size + 6]
    return Position(dungeon_id, table, opened, tuple(rest_of[:size]), *rest_of[size:])


def show(session: Session, position: Position, focus: str = "") -> None:
    """Scrolls to the top only on coming to another page."""
    at = position_of(session)
    if (at.dungeon, at.table, at.room) != (position.dungeon, position.table, position.room):
        session.order("top")
    session.place = Place(places.EDITOR, position.arg)
    if focus:
        session.order("focus", id=f"edit-{focus}")

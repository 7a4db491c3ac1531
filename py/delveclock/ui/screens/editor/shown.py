"""Which lines of a list a page shows: a level's rooms, or a room's own exits and piles."""

from collections.abc import Sequence

from delveclock.authoring.lines import Line
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.memo import last_result
from delveclock.rules.rooms import Room
from delveclock.storage.drafts import draft_key
from delveclock.ui.kit.session import Session
from delveclock.ui.screens.editor.position import position_of
from delveclock.views.written_key import is_listed


def search_key(session: Session) -> str:
    return draft_key("room search", position_of(session).dungeon)


def level_shown(session: Session, dungeon: Dungeon) -> int:
    return dungeon.level_of(Room(0, level=position_of(session).level))


def shown(session: Session, line: Line) -> Sequence[int]:
    """The positions of this line's fellows, on all of their pages."""
    dungeon, room_id = line.dungeon, position_of(session).room
    if line.listing == "rooms":
        sought = session.drafts.get(search_key(session)).strip().casefold()
        return _rooms(dungeon, level_shown(session, dungeon), sought)
    if line.listing == "exits":
        return [at for at, door in enumerate(dungeon.exits) if room_id in (door.start, door.end)]
    if line.listing == "piles" and room_id:
        return [at for at, pile in enumerate(dungeon.piles) if pile.room == room_id]
    return range(len(line.siblings))


@last_result
def _rooms(dungeon: Dungeon, level_id: int, sought: str) -> list[int]:
    """A search covers every level. A room's very key finds that room alone."""
    rooms = list(enumerate(dungeon.rooms))
    if not sought:
        return [at for at, room in rooms if is_listed(room) and dungeon.level_of(room) == level_id]
    keyed = [at for at, room in rooms if room.key.casefold() == sought]
    return keyed or [
        at for at, r in rooms if sought in f"{r.title}\n{r.aloud}\n{r.text}".casefold()
    ]

"""Where the drivers start: the sample less its rooms, so that "New room" is one tap away.

For a true first visit, with the keyed sample, use `Referee(first_visit=True)` or, in a browser,
`first_visit(page, url)`.
"""

from dataclasses import replace
from functools import cache

from delveclock.content import sample
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import with_ids
from delveclock.storage.library import Library

_KEYED = sample.SAMPLE
_STORY = "\n\n".join(_KEYED.notes.split("\n\n")[:3])
_PILES = tuple(replace(pile, room=0) for pile in _KEYED.piles)
SAMPLE = with_ids(  # just as it was before it had rooms
    Dungeon(_KEYED.name, _STORY, zones=_KEYED.zones, tables=_KEYED.tables, piles=_PILES),
    sample.OLD_IDS,
)


def furnish(library):
    """As a first visit would, but with this sample."""
    library.add_dungeon(SAMPLE, "sample")
    library.change_settings(sample_offered=True, written=0)
    return library


@cache
def _saves():
    library = furnish(Library(store := {}))
    library.in_play()
    library.documents.flush()
    return store


def roomless_saves():
    """localStorage's contents, with a game that has not begun."""
    return dict(_saves())

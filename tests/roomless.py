"""Where the drivers start: the sample less its rooms, so that "New room" is one tap away.

For a true first visit, with the keyed sample, use `Referee(first_visit=True)` or, in a browser,
`first_visit(page, url)`.
"""

from functools import cache

from delveclock.content.sample import SAMPLE
from delveclock.storage.library import Library


def furnish(library):
    """As a first visit would, but with this sample."""
    library.add_dungeon(SAMPLE, "sample")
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

"""Finding a delve in the log by reading outward from a known place, so never the whole log."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from delveclock.rules.events import Entry
from delveclock.rules.game import Game

MOST_ENTRIES = 400  # some evenings' play; a party that stays in longer gets its recap in parts


class Bookmark(NamedTuple):
    """A delve's number, where in the log its recap ends, and the earliest that it may start."""

    number: int
    stop: int
    start: int = 0

    def __str__(self) -> str:
        return f"{self.number} {self.stop} {self.start}"


class Stretch(NamedTuple):
    number: int
    entries: list[Entry]
    current: bool  # the party has yet to leave this delve
    ongoing: bool  # and this is the last that has happened in it
    earlier: Bookmark | None
    later: Bookmark | None
    afterwards: list[Entry]  # on the surface, until the party next sets out

    @property
    def whole(self) -> bool:
        return _is(self.entries[0], "entered") and (self.ongoing or _is(self.entries[-1], "left"))


def _is(entry: Entry, kind: str) -> bool:
    return entry[0].kind == kind


class Delves:
    def __init__(self, game: Game, log: Sequence[Entry]) -> None:
        self._game, self._log, self._length = game, log, len(log)

    def _find(self, kind: str, places: range) -> int | None:
        return next((place for place in places if _is(self._log[place], kind)), None)

    def _delve_before(self, place: int, number: int) -> Bookmark | None:
        left = self._find("left", range(place - 1, -1, -1))
        return None if left is None else Bookmark(number, left + 1)

    def latest(self) -> Bookmark | None:
        if self._game.delve and self._length:
            return Bookmark(self._game.delves, self._length)
        return self._delve_before(self._length, self._game.delves)

    def _after(self, mark: Bookmark, last: Entry) -> Bookmark | None:
        start, number = mark.stop, mark.number
        if _is(last, "left"):
            if (entered := self._find("entered", range(start, self._length))) is None:
                return None
            start, number = entered, number + 1
        ahead = range(start, min(start + MOST_ENTRIES, self._length))
        left = self._find("left", ahead)
        return Bookmark(number, ahead.stop if left is None else left + 1, start) if ahead else None

    def stretch(self, mark: Bookmark | None) -> Stretch | None:
        """The latest, without a bookmark or with one that undo has overtaken."""
        if (mark is None or mark.stop > self._length) and (mark := self.latest()) is None:
            return None
        start = max(mark.stop - MOST_ENTRIES, mark.start)
        earlier = Bookmark(mark.number, start) if start else None
        if (entered := self._find("entered", range(mark.stop - 1, start - 1, -1))) is not None:
            start, earlier = entered, self._delve_before(entered, mark.number - 1)
        entries = list(self._log[start : mark.stop])
        current = self._game.delve is not None and mark.number == self._game.delves
        ongoing, later = current and mark.stop == self._length, self._after(mark, entries[-1])
        end = min(mark.stop + MOST_ENTRIES, self._length) if _is(entries[-1], "left") else 0
        since = (self._log[place] for place in range(mark.stop, end))
        afterwards = list(takewhile(lambda e: e[0].kind not in ("entered", "new_dungeon"), since))
        return Stretch(mark.number, entries, current, ongoing, earlier, later, afterwards)

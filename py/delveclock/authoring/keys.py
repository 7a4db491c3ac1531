"""Rooms' keys: their order, the one that comes next, and the room that a typed one means."""

import re
from collections import Counter
from functools import lru_cache

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.memo import last_result
from delveclock.rules.rooms import LONGEST_KEY, Direction, Room, key_after


@lru_cache(maxsize=2048)
def key_order(key: str) -> tuple[str, ...]:
    """Sorts 2 before 10."""
    pieces = re.split("([0-9]+)", key.casefold())
    return tuple(piece.zfill(LONGEST_KEY) if at % 2 else piece for at, piece in enumerate(pieces))


def is_blank(room: Room) -> bool:
    return not (room.name or room.aloud or room.text or room.passage)


@last_result
def rooms_by_level(dungeon: Dungeon) -> dict[int, list[Room]]:
    levels: dict[int, list[Room]] = {level.id: [] for level in dungeon.levels} or {0: []}
    first = next(iter(levels.values()))
    for room in dungeon.rooms:
        levels.get(room.level, first).append(room)
    return levels


class Keys:
    """The keys as they are meant on one level.

    Another level's count too, unless the two have a key in common, which shows that their numbers
    start again.
    """

    def __init__(self, dungeon: Dungeon, level_id: int) -> None:
        self._levels = {
            level: {room.key.casefold(): room for room in reversed(rooms) if room.key}
            for level, rooms in rooms_by_level(dungeon).items()
        }
        self.level = level_id if level_id in self._levels else next(iter(self._levels))
        self.own, self._known = self._levels[self.level], dict[str, Room]()
        for keyed in self._levels.values():
            self._known |= keyed if self.own.keys().isdisjoint(keyed) else {}
        self._known |= self.own
        names = Counter(room.name.casefold() for room in self._known.values())
        rooms = (r for r in self._known.values() if r.name and names[r.name.casefold()] == 1)
        self.named = {room.name.casefold(): room.key for room in rooms}

    def level_towards(self, direction: Direction) -> int:
        """Up and down lead to the next level, if there is one."""
        levels = list(self._levels)
        at = levels.index(self.level) + (direction == "down") - (direction == "up")
        return levels[at] if 0 <= at < len(levels) else self.level

    def room(self, key: str, direction: Direction = "") -> Room | None:
        key, beyond = key.casefold(), self._levels[self.level_towards(direction)]
        restarts = beyond is not self.own and not self.own.keys().isdisjoint(beyond)
        return beyond.get(key) or (None if restarts else self._known.get(key))

    def free_after(self, key: str, *, or_blank: bool = False) -> str:
        """The next that no room has or, `or_blank`, that only a room yet to be written has."""
        while room := self.room(key := key_after(key)):
            if or_blank and is_blank(room):
                break
        return key


keys_on = last_result(Keys)

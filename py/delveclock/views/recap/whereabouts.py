"""Which of today's rooms the log's arrivals were in."""

from functools import cached_property

from delveclock.rules.events import Arrived, Entry
from delveclock.rules.rooms import Room
from delveclock.views.scene import Scene


def arrival_in(entry: Entry) -> Arrived | None:
    return next((event for event in entry if isinstance(event, Arrived)), None)


class Whereabouts:
    def __init__(self, scene: Scene) -> None:
        self._rooms, self._visited = scene.layout.rooms, scene.explored.visited

    def rooms_of(self, arrival: Arrived) -> list[Room]:
        """None if it has gone. An older log has only a title, which several may share."""
        if not arrival.room_id:
            return self._by_title.get(arrival.room, [])
        return [self._rooms[arrival.room_id]] if arrival.room_id in self._rooms else []

    @cached_property
    def _by_title(self) -> dict[str, list[Room]]:
        rooms: dict[str, list[Room]] = {}
        for room in filter(None, map(self._rooms.get, self._visited)):
            rooms.setdefault(room.title, []).append(room)
        return rooms

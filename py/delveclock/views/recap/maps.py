"""A recap's maps: what has been explored so far of each level that the party was on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from delveclock.rules.rooms import Room
from delveclock.views.map.known import KnownMap, known_map
from delveclock.views.recap.stretch import Stretch
from delveclock.views.recap.whereabouts import Whereabouts, arrival_in
from delveclock.views.scene import Scene


class LevelMap(NamedTuple):
    level: str  # its name, which only the referee knows
    known: KnownMap
    has_party: bool


def maps_of(scene: Scene, stretch: Stretch, *, spoilers: bool) -> Iterator[LevelMap]:
    """The players' map. The referee's copy has keys and names on it."""
    if scene.settings.hide_map and not spoilers:
        return
    dungeon, here = scene.dungeon, None if stretch.later else scene.room
    arrivals, rooms_of = filter(None, map(arrival_in, stretch.entries)), Whereabouts(scene).rooms_of
    entered = {room.id for arrival in arrivals for room in rooms_of(arrival)}
    levels: dict[int, list[Room]] = {}
    for room in filter(None, map(scene.layout.rooms.get, scene.explored.visited)):
        levels.setdefault(dungeon.level_of(room), []).append(room)
    for level, rooms in levels.items():
        if here in rooms or any(room.id in entered for room in rooms):
            # With no floor of its own to keep close to, the map is of the whole level.
            centre = replace(here if here and here in rooms else rooms[0], plan=())
            known = known_map(dungeon, scene.explored, centre)
            name = dungeon.level_names()[level] if spoilers and len(dungeon.levels) > 1 else ""
            yield LevelMap(name, _keyed(known, rooms) if spoilers else known, here in rooms)


def _keyed(known: KnownMap, rooms: list[Room]) -> KnownMap:
    """Its places are numbered in the order of the party's visits."""
    places = {
        number: place._replace(key=rooms[number - 1].key, name=rooms[number - 1].name)
        for number, place in known.chart.places.items()
    }
    return known._replace(chart=known.chart._replace(places=places))

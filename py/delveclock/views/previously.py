"""What a referee needs to pick a game up again."""

from collections.abc import Iterator
from typing import NamedTuple

from delveclock.formats.stamps import stamp_of
from delveclock.rules.layout import Way
from delveclock.rules.moves.notes import kept_notes
from delveclock.rules.notes import Note
from delveclock.rules.phrases import span
from delveclock.rules.rooms import Room
from delveclock.views.recap.story import StoryLine, Telling
from delveclock.views.recap.stretch import stretch_of
from delveclock.views.room import exit_words
from delveclock.views.scene import Scene


class LooseEnd(NamedTuple):
    room: Room
    what: str


class Previously(NamedTuple):
    played: int  # 0 if that has no date
    where: str
    story: list[StoryLine]
    exits: list[LooseEnd]  # this and the next from the room that was found last
    treasure: list[LooseEnd]
    pinned: list[Note]


def previously(scene: Scene) -> Previously:
    stretch = stretch_of(scene.game, scene.log)
    pinned = [note for note in reversed(kept_notes(scene.game)) if note.pinned]
    told_apart = {note.id for note in pinned}
    telling = stretch and Telling(scene, stretch, spoilers=True, but_notes=told_apart)
    rooms = [*filter(None, map(scene.layout.rooms.get, reversed(scene.explored.visited)))]
    return Previously(
        min(stretch.began, stamp_of(scene.latest).played) if stretch else 0,  # a clock can go back
        _where(scene),
        telling.story(brief=True) if telling else [],
        [*_exits(scene, rooms)],
        [*_treasure(scene, rooms)],
        pinned,
    )


def _where(scene: Scene) -> str:
    dungeon, met = scene.dungeon.name or "the dungeon", scene.encounter
    if not scene.delve:
        return f"The party is on the surface, outside {dungeon}."
    zone = scene.dungeon.zone(scene.game.zone) if len(scene.dungeon.zones) > 1 else None
    place = scene.room.title if scene.room else zone.name if zone else ""
    facing = f", facing {met.faced.who or 'an encounter'}" if met else ""
    within = f"{span(scene.delve.minutes)} into {dungeon}" + (place and f", in {place}")
    return f"The party is {within}{facing}."


def _exits(scene: Scene, rooms: list[Room]) -> Iterator[LooseEnd]:
    """Those that the party knows of, so that the list can be read out."""
    explored = scene.explored
    for room in rooms:
        untaken = (
            _way_on(scene, way)
            for way in scene.layout.ways(room.id)
            if way.allowed and way.to not in explored.been_to
            if explored.knows_of(way.exit) and not way.exit.outside
        )
        if ways := "; ".join(untaken):
            yield LooseEnd(room, ways)


def _way_on(scene: Scene, way: Way) -> str:
    beyond = scene.layout.rooms.get(way.to)
    to = f"to {beyond.key}" if beyond and beyond.key else ""
    shut = f"({way.exit.door})" * scene.explored.is_shut(way.exit)
    if not (way.direction or to):
        return exit_words(way, scene.explored) or "a way on"
    return " ".join(filter(None, (way.direction, to, shut)))


def _treasure(scene: Scene, rooms: list[Room]) -> Iterator[LooseEnd]:
    left: dict[int, list[str]] = {}
    for pile in scene.wear.valued_piles(scene.dungeon):
        if pile.value:
            left.setdefault(pile.room, []).append(f"{pile.name or 'Treasure'}, {pile.value:,}")
    return (LooseEnd(room, "; ".join(left[room.id])) for room in rooms if room.id in left)

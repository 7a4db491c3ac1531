"""What is amiss in a dungeon's key. None of it stops play."""

from collections import Counter, defaultdict
from typing import Literal

from delveclock.authoring.keys import rooms_by_level
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.memo import last_result
from delveclock.rules.rooms import Exit

Flaw = Literal["unreached", "nowhere", "twice"]


@last_result
def key_problems(dungeon: Dungeon) -> dict[int, list[Flaw]]:
    """By room, in the key's order. Where no exit joins two rooms, none counts as cut off."""
    rooms, twice = dungeon.rooms, set[int]()
    entrances = [room.id for room in rooms if room.entrance] or [room.id for room in rooms[:1]]
    reached, loose = _follow(dungeon.exits, entrances)
    for level in rooms_by_level(dungeon).values():
        uses = Counter(room.key.casefold() for room in level)
        twice.update(room.id for room in level if room.key and uses[room.key.casefold()] > 1)
    found = defaultdict[int, list[Flaw]](list)
    for room in rooms:
        if reached and room.id not in reached and not room.passage:
            found[room.id].append("unreached")
        if room.id in loose:
            found[room.id].append("nowhere")
        if room.id in twice:
            found[room.id].append("twice")
    return dict(found)


@last_result  # typing a room's words changes neither
def _follow(exits: tuple[Exit, ...], entrances: list[int]) -> tuple[set[int], set[int]]:
    """The rooms that can be reached, whatever is locked or secret, and those with a loose end."""
    onward = defaultdict[int, list[int]](list)
    for door in exits:
        if door.end:
            onward[door.start].append(door.end)
            onward[door.end] += [] if door.one_way else [door.start]
    reached, frontier = set[int](), list(entrances) if onward else []
    while frontier:
        if (room_id := frontier.pop()) not in reached:
            reached.add(room_id)
            frontier += onward[room_id]
    return reached, {door.start for door in exits if not (door.end or door.outside)}

"""Writes a dungeon's creatures and rooms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from delveclock.formats.dungeon_file.exit_lines import write_exit, write_way_back
from delveclock.formats.dungeon_file.naming import Directory, Title, labels_of, read_title
from delveclock.formats.dungeon_file.prose import write_body
from delveclock.formats.dungeon_file.syntax import (
    CREATURE_FACTS,
    MARKS,
    ROOM_FACTS,
    escape,
    escape_inline,
    write_facts,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.rooms import Room


def write_creatures(dungeon: Dungeon) -> Iterator[str]:
    yield from ["", "## Creatures"] * bool(dungeon.creatures)
    for creature in dungeon.creatures:
        yield from ("", f"### {escape(creature.name)}".rstrip())
        yield from write_facts({"Stats": escape_inline(creature.stats)})
        yield from write_body("", creature.notes, CREATURE_FACTS, quotes=False)


def exit_order(dungeon: Dungeon) -> list[int]:
    """The place of each exit in the dungeon, in the order that the rooms list them."""
    at = {room.id: place for place, room in enumerate(dungeon.rooms)}
    return sorted(range(len(dungeon.exits)), key=lambda n: at[dungeon.exits[n].start])


def level_rows(dungeon: Dungeon) -> list[tuple[str, str, str]]:
    """None, if the headings over the rooms say it all."""
    labels = labels_of(dungeon.levels)
    headed = dict.fromkeys(labels[room.level] for room in dungeon.rooms if room.level)
    rows = [(each.name, each.picture, " × ".join(map(str, each.size))) for each in dungeon.levels]
    return [] if rows == [(name, "", "") for name in headed if name[0] != "#"] else rows


class KeyWriter:
    """Ask for the names of rooms before the lines, which label the rooms that need it."""

    def __init__(self, dungeon: Dungeon) -> None:
        self._dungeon, self._rooms = dungeon, {room.id: room for room in dungeon.rooms}
        self._zones, self._creatures = labels_of(dungeon.zones), labels_of(dungeon.creatures)
        self._labels, self._named = dict[int, str](), set[str]()
        counts = Counter[str]()
        for room in dungeon.rooms:
            counts[word := "passage" if room.passage else "place"] += 1
            self._labels[room.id] = f"{word} {counts[word]}"
        self._directory = Directory(dungeon.rooms, dungeon.levels, self._labels)

    def name(self, room_id: int, level: int | None = None) -> str:
        words = self._directory.name(self._rooms[room_id], level) if room_id else ""
        self._named.add(words.casefold())
        return words

    def lines(self) -> Iterator[str]:
        ways, levels = defaultdict[int, list[str]](list), labels_of(self._dungeon.levels)
        for each in self._dungeon.exits:
            to = self.name(each.end, self._rooms[each.start].level)
            ways[each.start].append(write_exit(each, to))
            if each.end and not each.one_way:
                back = self.name(each.start, self._rooms[each.end].level)
                ways[each.end].append(write_way_back(each, back))
        for level, rooms in groupby(self._dungeon.rooms, lambda room: room.level):
            yield from ("", f"## Level: {escape(levels[level])}" if level else "## Rooms")
            for room in rooms:
                heading, facts = self._heading(room)
                yield from ("", f"### {heading}".rstrip())
                yield from write_body(room.aloud, room.text, ROOM_FACTS)
                yield from write_facts(facts | self._facts(room), ways[room.id])
                yield from _map_comment(room)

    def _heading(self, room: Room) -> tuple[str, dict[str, str]]:
        """With the facts that it cannot hold."""
        label, name = self._labels[room.id], escape(room.name)
        unkeyed = label * (room.passage and not room.key)
        heading = ". ".join(filter(None, (unkeyed.capitalize() or room.key, name)))
        facts = {}
        if read_title(heading) != Title(room.key, room.name, unkeyed):
            heading, unkeyed, facts = name, "", {"Key": escape_inline(room.key) or "-"}
            facts |= {"Key": "\\-"} if room.key == "-" else {}
        marks = [m for m in MARKS if getattr(room, m) and not (m == "passage" and unkeyed)]
        facts |= {"Label": label * (label in self._named and not unkeyed)}
        return heading, facts | {"Marks": ", ".join(marks)}

    def _facts(self, room: Room) -> dict[str, str]:
        names = (escape_inline(self._creatures[each.creature]) for each in room.creatures)
        return {
            "Zone": escape_inline(self._zones[room.zone]),
            "Rest": room.safety,
            "Length": f"{room.feet} ft" * bool(room.feet),
            "Creatures": ", ".join(
                f"{each.number} × " + name.replace(",", "\\,")
                for each, name in zip(room.creatures, names, strict=True)
            ),
        }


def _map_comment(room: Room) -> list[str]:
    shapes = {"plan": room.plan, "pin": room.pin, "spot": room.spot}
    said = [" ".join(map(str, (word, *numbers))) for word, numbers in shapes.items() if numbers]
    said += ["round"] * room.round
    return ["", f"<!-- map: {'; '.join(said)} -->"] * bool(said)

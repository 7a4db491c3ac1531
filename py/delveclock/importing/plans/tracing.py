"""From a plan's cells and doors to its passages and exits.

A junction is a passage of one cell, and the stretch from one to the next is another. Where the
floor is wider than a cell, as in a cave, all that hangs together is one passage.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from delveclock.importing.plans.cells import (
    HEADINGS,
    Cell,
    beside,
    distances,
    moved,
    patches,
    rectangles,
)
from delveclock.importing.plans.markdown import escaped, paragraphs
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import LimitError
from delveclock.rules.ids import unused_id
from delveclock.rules.phrases import UniqueNames
from delveclock.rules.rooms import FEET_PER_CELL, Exit, Room
from delveclock.rules.validator import LONGEST_PASSAGE, MOST_DUNGEON_CHARACTERS, check_counts

_WIDEST_GAP = 6  # cells


class Doorway(NamedTuple):
    """An exit whose ends are yet to be found."""

    cell: Cell
    step: Cell  # the way through it
    exit: Exit
    leaves: bool = False  # it leads off the plan, from the floor under it or else behind it
    entrance: str = ""  # a name for that floor, if a party may start there


@dataclass
class Sketch:
    """What a reader collects. A cell is a room's, a corridor's or a doorway's."""

    floors: dict[Cell, int] = field(default_factory=dict)  # to the room's id
    corridors: set[Cell] = field(default_factory=set)
    doorways: list[Doorway] = field(default_factory=list)
    features: list[tuple[Cell, str]] = field(default_factory=list)  # as plain text


def traced(dungeon: Dungeon, sketch: Sketch) -> Dungeon:
    """The dungeon's rooms on their floors, with passages and exits."""
    tracer = _Tracer(sketch, unused_id(dungeon))
    exits = [*tracer.doors(), *tracer.openings()]
    names, unique = {}, UniqueNames()
    for doorway in sketch.doorways:
        if doorway.entrance and (start := tracer.start_of(doorway)) and start not in names:
            names[start] = unique(doorway.entrance)
    cells, texts = defaultdict(list), defaultdict[int, dict[str, None]](dict)
    for cell, owner in tracer.owners.items():
        cells[owner].append(cell)
    for cell, text in tracer.features:
        nearby = (tracer.owners.get(near) for near in (cell, *beside(cell)))
        texts[next(filter(None, nearby), 0)][text] = None
    if sum(len(text) for each in texts.values() for text in each) > MOST_DUNGEON_CHARACTERS:
        raise LimitError(f"A dungeon holds at most {MOST_DUNGEON_CHARACTERS:,} characters.")
    rooms = [
        replace(
            room,
            name=room.name or names.get(room.id, ""),
            text=paragraphs(room.text, *map(escaped, texts[room.id])),
            entrance=room.id in names,
            plan=rectangles(cells[room.id]),
        )
        for room in dungeon.rooms
    ]
    rooms += (
        Room(
            each,
            name=names.get(each, ""),
            text=paragraphs(*map(escaped, texts[each])),
            entrance=each in names,
            passage=True,
            feet=tracer.feet(each),
            plan=rectangles(cells[each]),
        )
        for each in tracer.passages
        if tracer.mouths[each] or texts[each]  # or it is a pocket in the rock
    )
    notes = paragraphs(dungeon.notes, *texts[0])  # which are not Markdown
    return replace(dungeon, notes=notes, rooms=tuple(rooms), exits=tuple(exits))


class _Tracer:
    def __init__(self, sketch: Sketch, first_id: int) -> None:
        check_counts(exits=len(sketch.doorways))
        self.ids = count(first_id)
        self.owners = dict(sketch.floors)
        self.features = list(sketch.features)
        self.passages: dict[int, list[Cell]] = {}
        self.narrow = set[int]()
        self.mouths: defaultdict[int, list[Cell]] = defaultdict(list)  # where its exits are
        self.corridors = sketch.corridors - self.owners.keys()
        self.doorways = self._standing(sketch.doorways)
        self._divide()
        self._merge_alcoves()
        check_counts(passages=len(self.passages))

    def _standing(self, doorways: list[Doorway]) -> list[Doorway]:
        """A doorway needs floor on both sides, so of two in a row the plainer becomes corridor."""
        taken, crowded = set[Cell](), set[Doorway]()
        for each in sorted(doorways, key=lambda d: (not d.leaves, not d.exit.secret)):
            if taken & {moved(each.cell, each.step, way) for way in (-1, 1)} and not each.leaves:
                crowded.add(each)
                self.corridors.add(each.cell)
                self.features.append((each.cell, each.exit.words))
            elif each.cell not in self.corridors:
                taken.add(each.cell)
        return [each for each in doorways if each not in crowded]

    def _divide(self) -> None:
        corridors, floor = self.corridors, self.corridors | self.owners.keys()
        doors = Counter(
            moved(each.cell, each.step, way)
            for each in self.doorways
            if each.cell not in floor
            for way in ((-1,) if each.leaves else (-1, 1))
        )
        wide, junctions = set[Cell](), set[Cell]()
        for cell in corridors:
            x, y = cell
            across = [at for at in (x - 1, x + 1) if (at, y) in floor]
            down = [at for at in (y - 1, y + 1) if (x, at) in floor]
            if across and down and any((a, d) in floor for a in across for d in down):
                wide.add(cell)
            elif len(across) + len(down) + doors.get(cell, 0) > 2:
                junctions.add(cell)
        narrow = [*patches(corridors - wide - junctions), *([cell] for cell in junctions)]
        for cells in sorted([*narrow, *patches(wide)]):
            self.passages[passage := next(self.ids)] = cells
            self.owners.update(dict.fromkeys(cells, passage))
            if cells[0] not in wide:
                self.narrow.add(passage)

    def _merge_alcoves(self) -> None:
        """What opens only on one room or cavern is a part of it, as is a mere gap between two."""
        by_doors = {near for each in self.doorways for near in (each.cell, *beside(each.cell))}
        for passage in sorted(self.passages, key=lambda each: each not in self.narrow):
            cells = self.passages[passage]
            around = {self.owners.get(near, passage) for cell in cells for near in beside(cell)}
            around.discard(passage)
            is_gap = len(around) == 2 and len(cells) <= _WIDEST_GAP and passage not in self.narrow
            is_part = len(around) == 1 or is_gap
            if is_part and not around & self.narrow and by_doors.isdisjoint(cells):
                self.owners.update(dict.fromkeys(cells, host := min(around)))
                self.passages.get(host, []).extend(self.passages.pop(passage))

    def start_of(self, doorway: Doorway) -> int:
        under = doorway.leaves and self.owners.get(doorway.cell)
        return under or self.owners.get(moved(doorway.cell, doorway.step, -1), 0)

    def doors(self) -> Iterator[Exit]:
        for doorway in self.doorways:
            cell, step, door, leaves, _ = doorway
            start = self.start_of(doorway)
            end = 0 if leaves else self.owners.get(moved(cell, step), 0)
            if not start:
                start, end, step = end, 0, moved((0, 0), step, -1)
            if start == end:  # it joins nothing, but may still be worth a mention
                self.features.append((cell, door.words))
                continue
            self.mouths[start].append(cell if cell in self.owners else moved(cell, step, -1))
            self.mouths[end].append(moved(cell, step))
            direction = door.direction or HEADINGS[step]
            yield replace(
                door, id=next(self.ids), start=start, end=end, direction=direction, at=cell
            )

    def openings(self) -> Iterator[Exit]:
        """One for each two floors that abut, or for each end of a loop of corridor."""
        borders = defaultdict(list)
        for (x, y), one in self.owners.items():
            for near in ((x + 1, y), (x, y + 1)):
                if (other := self.owners.get(near, one)) != one:
                    pair = sorted(((one, (x, y)), (other, near)))
                    apart = one in self.narrow and other in self.narrow and ((x, y), near)
                    borders[pair[0][0], pair[1][0], apart].append((pair[0][1], pair[1][1]))
        for (start, end, _), border in borders.items():
            steps = [moved(far, near, -1) for near, far in border]
            step = max(HEADINGS, key=steps.count)
            near, far = sorted(border)[len(border) // 2]
            self.mouths[start].append(near)
            self.mouths[end].append(far)
            yield Exit(next(self.ids), start, end, HEADINGS[step])

    def feet(self, passage: int) -> int:
        """A cavern is as long as the walk between its farthest exits."""
        cells = self.passages[passage]
        length = len(cells)
        if passage not in self.narrow:
            floor = set(cells)
            mouths = [cell for cell in self.mouths[passage] if cell in floor]
            ends = mouths if mouths[1:] else cells
            far = max(ends, key=distances(ends[0], floor).__getitem__)
            length = max(map(distances(far, floor).__getitem__, ends)) + 1
        return min(length * FEET_PER_CELL, LONGEST_PASSAGE)

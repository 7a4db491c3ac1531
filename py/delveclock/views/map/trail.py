"""A route, as lines on a chart."""

from collections.abc import Iterator, Sequence

from delveclock.rules.layout import Way
from delveclock.views.map.chart import CELL, Chart, Place, Point

_HALF = CELL // 2


def trail_of(chart: Chart, route: Sequence[Way]) -> Iterator[Sequence[Point]]:
    walked: dict[int, list[Point]] = {}
    for way in route:
        if link := chart.links.get(way.exit.id):
            if link.line:
                yield link.line
            else:
                for end in (link.exit.start, link.exit.end):
                    walked.setdefault(end, []).append((link.x, link.y))
    for room, doors in walked.items():
        if place := chart.places.get(room):
            yield from _across(place, doors)


def _across(place: Place, doors: list[Point]) -> Iterator[Sequence[Point]]:
    if place.passage and (cells := _cells(place)):
        start, *goals = (min(cells, key=lambda at: _apart(at, door)) for door in doors)
        goal = goals[0] if goals else min(cells, key=lambda at: _apart(at, (place.x, place.y)))
        yield [*doors[1:2], *_winding(cells, start, goal), doors[0]]
        return
    for x, y in doors:  # it stops short of the key
        across, down = x - place.x, y - place.y
        share = min(14 / max(abs(across), abs(down), 1), 1)
        yield (x, y), (place.x + round(across * share), place.y + round(down * share))


def _apart(one: Point, other: Point) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _cells(place: Place) -> set[Point]:
    """The middle of each, unless it is too vast to be a corridor."""
    if sum(width * height for _, _, width, height in place.boxes) > 1000 * CELL * CELL:
        return set()
    return {
        (x, y)
        for left, top, width, height in place.boxes
        for x in range(left + _HALF, left + width, CELL)
        for y in range(top + _HALF, top + height, CELL)
    }


def _winding(cells: set[Point], start: Point, goal: Point) -> Iterator[Point]:
    """From the goal back to the start."""
    came_from, reached = {start: start}, [start]
    for x, y in reached:
        for step in ((x + CELL, y), (x - CELL, y), (x, y + CELL), (x, y - CELL)):
            if step in cells and step not in came_from:
                came_from[step] = x, y
                reached.append(step)
    yield goal
    while goal != start:
        yield (goal := came_from.get(goal, start))

"""The course that the clock or the die took through a delve, as points to chart."""

from typing import NamedTuple

from delveclock.rules.events import OMENS, Entry, Event
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.turn import die_name
from delveclock.views.wording import count

_CLOCK, _DIE = "The clock", "The die's size"
_UNDERWORLD_DIE = die_name(UNDERCLOCK)


class Point(NamedTuple):
    """A roll, a step of the die, a setting of the clock, or something that the referee called."""

    before: int
    after: int
    brought: str = ""  # "encounter" or "omen"
    rolled: bool = False


def courses(entries: list[Entry]) -> dict[str, list[Point]]:
    """By title, one for each engine that was used."""
    plot = _Plot()
    for entry in entries:
        rolled = False
        for event in entry:
            rolled = rolled or event.kind in ("clock", "face")
            if event.kind in ("encounter", *OMENS):
                plot.mark("encounter" if event.kind == "encounter" else "omen", rolled=rolled)
            else:
                plot.follow(event)
    plot.stand(plot.chart, plot.level)
    return {_title(name, points): points for name, points in plot.charts.items() if points}


def _title(name: str, points: list[Point]) -> str:
    rolls = sum(point.rolled for point in points)
    return f"{name}, over {count(rolls, 'roll')}" if rolls else name


class _Plot:
    def __init__(self) -> None:
        self.charts: dict[str, list[Point]] = {_CLOCK: [], _DIE: []}
        self.chart, self.level = "", 0
        # A later part of a delve, or a new procedure, does not say where it starts.
        self._known = False
        self._called: list[str] = []

    def follow(self, event: Event) -> None:
        if event.kind == "entered":
            self.stand(_CLOCK if event.value else _DIE, event.value or event.sides)
        elif event.kind == "procedure":
            self._known = False
        elif event.kind == "over" and event.value:
            self.stand(_CLOCK, event.value)
        elif event.kind == "clock":
            self._add(_CLOCK, Point(event.before, event.value, rolled=True))
        elif event.kind == "clock_set":
            self._add(_CLOCK, Point(self.level if self._known else event.value, event.value))
        elif event.kind == "face":
            self._add(_DIE, Point(event.sides, event.sides, rolled=True))
        elif event.kind == "die" and event.text != _UNDERWORLD_DIE and event.before != event.sides:
            if not self.charts[_DIE]:  # plain text draws only where each point ends
                self._add(_DIE, Point(event.before, event.before))
            self._add(_DIE, Point(event.before, event.sides))

    def mark(self, brought: str, *, rolled: bool) -> None:
        """What a roll brings comes straight after it. What is called has a point of its own."""
        if rolled:
            points = self.charts[self.chart]
            points[-1] = points[-1]._replace(brought=brought)
            return
        self._called.append(brought)
        if self._known:
            self.stand(self.chart, self.level)

    def stand(self, chart: str, level: int) -> None:
        if chart:
            self.chart, self.level, self._known = chart, level, True
            self.charts[chart] += [Point(level, level, brought) for brought in self._called]
            self._called.clear()

    def _add(self, chart: str, point: Point) -> None:
        self.stand(chart, point.before)
        self.charts[chart].append(point)
        self.level = point.after

"""How long until an encounter: the charts, their numbers, and what they mean at the table."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from delveclock.odds.waits import Unit, Wait, bar_ends, bars, quantile, wait
from delveclock.odds.wording import percent, stretch
from delveclock.rules.procedure import Countdown
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.widgets import hint
from delveclock.ui.screens.odds import charts
from delveclock.ui.screens.odds.comparison import Series
from delveclock.views.wording import count, span

UNIT_NAMES: dict[Unit, str] = {"rooms": "Rooms", "rolls": "Rolls", "minutes": "Hours"}
_MOST_TICKS = 8
_STEADIER = 0.7  # a window this much narrower, for its mean, is one that players notice


class _Chart(NamedTuple):
    series: Series
    mean: float
    chances: tuple[float, ...]
    so_far: tuple[float, ...]


def _waits(compared: tuple[Series, ...], unit: Unit) -> dict[Series, Wait]:
    return {series: found for series in compared if (found := wait(series.procedure, unit))}


@lru_cache(maxsize=8)
def _charted(compared: tuple[Series, ...], unit: Unit) -> tuple[charts.Axis, list[_Chart]]:
    waits = _waits(compared, unit)
    longest = max((found.mean for found in waits.values()), default=1)
    ends = bar_ends(unit, longest)
    ticks = {
        tick: f"{tick / 60:,g} h" if unit == "minutes" else f"{tick:,}"
        for tick in bar_ends(unit, longest, _MOST_TICKS)
        if tick <= ends[-1]
    }
    return charts.Axis(ends, ticks), [
        _Chart(series, found.mean, *zip(*bars(found, ends), strict=True))
        for series, found in waits.items()
    ]


def mean_wait(mean: float, unit: Unit) -> str:
    return span(round(mean)) if unit == "minutes" else f"{mean:,.2f} {unit}"


def histograms(compared: tuple[Series, ...], unit: Unit) -> Iterator[Markup]:
    axis, charted = _charted(compared, unit)
    tallest = max((max(chart.chances) for chart in charted), default=0)
    for series, mean, chances, _ in charted:
        said = f"mean {mean_wait(mean, unit)}"
        label = f"{UNIT_NAMES[unit]} until an encounter under {series.name}: {said}"
        yield tag(
            "figure",
            tag("figcaption", series.title, " ", tag("b", said)),
            charts.histogram(series.number, label, axis, chances, tallest, mean),
        )
    for series in compared:
        if not wait(series.procedure, unit):
            yield hint(series.title, ": no new room brings a roll, so there is no wait in rooms.")


@lru_cache(maxsize=8)
def draw(compared: tuple[Series, ...], unit: Unit) -> Markup:
    axis, charted = _charted(compared, unit)
    lines = {chart.series.number: chart.so_far for chart in charted}
    label = f"The chance of an encounter so far, by {UNIT_NAMES[unit].lower()}"
    return join(
        tag(
            "div.pair",
            tag("div", tag("h3", "When it comes"), histograms(compared, unit)),
            tag(
                "div.cumulative",
                tag("h3", "The chance that it has come by then"),
                charts.curves(label, axis, dict(lines)),
                tag("ul.chart-keys", (charts.key(c.series.number, c.series.name) for c in charted)),
            ),
        ),
        tag("details", tag("summary", "The numbers"), _numbers(axis.ends, charted, unit)),
    )


def _numbers(ends: range, charted: list[_Chart], unit: Unit) -> Child:
    # Up to 160 cells, so each is one format and not three tags.
    cell = Markup("<td>{} <small>{}</small></td>").format
    rows: list[tuple[Child, Child]] = [
        (
            stretch(end, ends.step),
            [cell(percent(chart.chances[n]), percent(chart.so_far[n])) for chart in charted],
        )
        for n, end in enumerate(ends)
    ]
    rows.append(("Later", [tag("td", percent(1 - chart.so_far[-1])) for chart in charted]))
    rows.append(("Mean", [tag("td", f"{chart.mean:,.2f}") for chart in charted]))
    headings = [unit.capitalize(), *(chart.series.title for chart in charted)]
    return (
        hint("The chance that the encounter comes just then, followed by the chance by then."),
        charts.table("The wait for an encounter", headings, rows),
    )


@lru_cache(maxsize=8)
def verdict(compared: tuple[Series, ...]) -> Markup:
    """One sentence on the first two procedures."""
    waits = _waits(compared[:2], "rooms")
    if not waits:
        return join("Choose rules under which a new room brings a roll.")
    names = [tag("b", series.name) for series in waits]
    means = [max(round(found.mean), 1) for found in waits.values()]
    windows = [(quantile(found, 0.05), quantile(found, 0.95)) for found in waits.values()]
    rooms = [
        f"room {low:,}" if low == high else f"rooms {low:,} to {high:,}" for low, high in windows
    ]
    every = f" an encounter about every {count(means[0], 'room').removeprefix('1 ')}"
    if len(waits) == 1:
        return join(names[0], f" brings{every}, nine times in ten in {rooms[0]}.")
    pace: Child = f"Both bring{every}"
    if means[0] != means[1]:
        pace = (names[0], f" brings{every} and ", names[1], f" about every {means[1]:,}")
    spreads = [(high - low) / mean for (low, high), mean in zip(windows, means, strict=True)]
    for steady, series in enumerate(waits):
        wild = 1 - steady
        on_a_clock = isinstance(series.procedure.engine, Countdown)
        if on_a_clock and spreads[steady] < _STEADIER * spreads[wild]:
            return join(
                (pace, ", but under ", names[steady], " the players can feel it coming: "),
                (f"nine times in ten it falls in {rooms[steady]}, while under ", names[wild]),
                f" it may fall anywhere in {rooms[wild]}.",
            )
    return join(
        (pace, f", and nine times in ten it falls in {rooms[0]} under ", names[0]),
        (f" and in {rooms[1]} under ", names[1], "."),
    )

"""Charts as SVG. Shapes stretch to the width, and text keeps its size on any screen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from delveclock.odds.waits import Unit, wait, warnings
from delveclock.rules.phrases import percent
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.widgets import grid, hint
from delveclock.views.comparison import UNIT_NAMES, Axis, Series, curves_of, mean_wait

LETTERS = "ABCD"


def badge(series: int) -> Markup:
    """A series is told by its letter and its dashes, as well as by its colour."""
    return tag(f"span.letter.series-{series}", LETTERS[series])


def series_title(series: Series) -> Markup:
    return tag("span.series", badge(series.number), " ", tag("span", series.name))


def histograms(compared: tuple[Series, ...], unit: Unit) -> Iterator[Markup]:
    axis, charted = curves_of(compared, unit)
    tallest = max((max(curve.chances) for curve in charted), default=0)
    for series, mean, chances, _ in charted:
        said = f"mean {mean_wait(mean, unit)}"
        label = f"{UNIT_NAMES[unit]} until an encounter under {series.name}: {said}"
        caption = tag("figcaption", series_title(series), " ", tag("b", said))
        yield tag("figure", caption, _histogram(series.number, label, axis, chances, tallest, mean))
    for series in compared:
        if not wait(series.procedure, unit):
            yield hint(
                series_title(series), ": no new room brings a roll, so there is no wait in rooms."
            )


@lru_cache(maxsize=4)
def warning_table(compared: tuple[Series, ...]) -> Markup:
    headings = ("Procedure", "Any warning first", "Straight after one", "Back to back")
    rows = (
        (series_title(s), *(gauge(s.number, c, percent(c, 1)) for c in warnings(s.procedure)))
        for s in compared
    )
    return grid(headings, rows, "figures", "Warnings")


def _histogram(
    series: int, label: str, axis: Axis, chances: Sequence[float], tallest: float, mean: float
) -> Markup:
    top = next(
        top for top in (0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.8, 1) if top >= tallest - 1e-9
    )
    width = 100 / len(chances)
    bars = "".join(
        f"M{(n + 0.08) * width:.2f} 100v{-100 * chance / top:.1f}h{0.84 * width:.2f}V100Z"
        for n, chance in enumerate(chances)
    )
    at = f"{axis.place(mean)}%"
    return _plot(
        f"histogram.series-{series}",
        label,
        axis,
        (0, top),
        tag("path.bars", d=bars),
        tag("line.mean", x1=at, x2=at, y1=-4, y2="100%"),
        tag("text.mean", "mean", x=at, y=-8),
    )


def curves(label: str, axis: Axis, lines: dict[int, Sequence[float]]) -> Markup:
    """A rising line for each series, with its letter on it."""
    paths, letters = [], []
    for series, chances in lines.items():
        points = [
            (axis.place(end), round(100 - 100 * chance, 1))
            for end, chance in zip(axis.ends, chances, strict=True)
        ]
        steps = "L".join(f"{x} {y}" for x, y in points)
        paths.append(tag(f"path.curve.series-{series}", d=f"M0 100L{steps}"))
        # Each letter sits at its own height, so that lines which coincide keep theirs apart.
        height = 20 + 17 * series
        x, y = min(points, key=lambda point: abs(point[1] - height))
        letters.append(
            tag(
                f"g.marker.series-{series}",
                tag("circle", cx=f"{x}%", cy=f"{y}%", r=11),
                tag("text", LETTERS[series], x=f"{x}%", y=f"{y}%"),
            )
        )
    return _plot("curves", label, axis, (0, 0.25, 0.5, 0.75, 1), paths, letters)


def _plot(
    look: str, label: str, axis: Axis, levels: Sequence[float], shapes: Child, *marks: Child
) -> Markup:
    heights = {f"{100 - 100 * level / levels[-1]:g}%": f"{level:.0%}" for level in levels}
    return tag(
        f"div.plot.{look}",
        tag(
            "svg",
            (tag("line.level", x2="100%", y1=y, y2=y) for y in heights),
            (tag("text.level", text, x=-6, y=y) for y, text in heights.items()),
            (
                tag("text.tick", text, x=f"{axis.place(value)}%", y="100%", dy=17)
                for value, text in axis.ticks.items()
            ),
            tag("svg", shapes, viewBox="0 0 100 100", preserveAspectRatio="none"),
            marks,
            role="img",
            aria_label=label,
        ),
    )


def gauge(series: int, share: float, figure: str) -> Markup:
    """A figure, over a bar of that length."""
    bar = tag("rect.bars", width=f"{100 * max(share, 0):.1f}%", height="100%")
    return join(figure, tag(f"svg.gauge.series-{series}", bar, aria_hidden="true"))

"""Charts as SVG. Shapes stretch to the width, and text keeps its size on any screen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from delveclock.ui.kit.html import Child, tag

LETTERS = "ABCD"


class Axis(NamedTuple):
    ends: range  # where each bar ends
    ticks: dict[int, str]

    def place(self, value: float) -> float:
        """Percent of the way across. A count stands in the middle of its bar."""
        return round(100 * (value - 0.5) / self.ends[-1], 2)


def badge(series: int) -> Markup:
    """A series is told by its letter and its dashes, as well as by its colour."""
    return tag(f"span.letter.series-{series}", LETTERS[series])


def key(series: int, name: str) -> Markup:
    dashes = tag("svg.dashes", tag("line.curve", x2="100%", y1="50%", y2="50%"), aria_hidden="true")
    return tag(f"li.series-{series}", badge(series), dashes, tag("span", name))


def histogram(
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
    """A table cell: a figure, over a bar of that length."""
    bar = tag("rect.bars", width=f"{100 * max(share, 0):.1f}%", height="100%")
    return tag(f"td.series-{series}", figure, tag("svg.gauge", bar, aria_hidden="true"))


def table(label: str, headings: Iterable[Child], rows: Iterable[tuple[Child, Child]]) -> Markup:
    """Each row is its heading and its cells."""
    return tag(
        "table.figures",
        tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings))),
        tag("tbody", (tag("tr", tag("th", name, scope="row"), cells) for name, cells in rows)),
        aria_label=label,
    )

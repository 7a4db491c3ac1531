"""A delve's course as a chart, for the page and for plain text."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.ui.kit.html import tag
from delveclock.views.recap.timeline import Point

_BARS = "▁▂▃▄▅▆▇█"
_MARKS = {"encounter": "!", "omen": "?", "": " "}
_POINTS_A_LINE = 60


def _top(points: list[Point]) -> int:
    return max(1, *(max(point.before, point.after) for point in points))


def figure(title: str, points: list[Point]) -> Markup:
    top = _top(points)
    line = "".join(f"L{x} {top - p.before} {x + 1} {top - p.after}" for x, p in enumerate(points))
    marks = {
        kind: "".join(f"M{x} 0V{top}" for x, point in enumerate(points, 1) if point.brought == kind)
        for kind in ("omen", "encounter")
    }
    plot = tag(
        "svg",
        tag("path.area", d=f"M0 {top}{line}V{top}Z"),
        (tag(f"path.{kind}", d=path) for kind, path in marks.items() if path),
        tag("path.line", d=f"M{line[1:]}"),
        viewBox=f"0 0 {len(points)} {top}",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"From {points[0].before} to {points[-1].after}",
    )
    return tag(
        "figure.recap-chart",
        tag(
            "figcaption",
            tag("b", title),
            (tag(f"span.{kind}", kind.capitalize()) for kind, path in marks.items() if path),
        ),
        tag("div.scale", tag("span", top), tag("span", 0), aria_hidden="true"),
        plot,
    )


def text_lines(points: list[Point]) -> Iterator[str]:
    top = _top(points)
    for start in range(0, len(points), _POINTS_A_LINE):
        part = points[start : start + _POINTS_A_LINE]
        yield "".join(_BARS[round(p.after / top * (len(_BARS) - 1))] for p in part)
        yield "".join(_MARKS[point.brought] for point in part).rstrip()
    yield f"{_BARS[-1]} {top}   {_BARS[0]} 0   ! encounter   ? omen"

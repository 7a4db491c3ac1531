"""A delve's rolls as a chart, for the page and for plain text."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.ui.html import tag
from delveclock.ui.recap.telling import Roll

_BARS = "▁▂▃▄▅▆▇█"
_MARKS = {"encounter": "!", "omen": "?", "": " "}
_ROLLS_A_LINE = 60


def _top(rolls: list[Roll]) -> int:
    return max(1, *(roll.before for roll in rolls))


def figure(title: str, rolls: list[Roll]) -> Markup:
    top = _top(rolls)
    line = "".join(f"L{x} {top - r.before} {x + 1} {top - r.after}" for x, r in enumerate(rolls))
    marks = {
        kind: "".join(f"M{x} 0V{top}" for x, roll in enumerate(rolls, 1) if roll.brought == kind)
        for kind in ("omen", "encounter")
    }
    plot = tag(
        "svg",
        tag("path.area", d=f"M0 {top}{line}V{top}Z"),
        (tag(f"path.{kind}", d=path) for kind, path in marks.items() if path),
        tag("path.line", d=f"M{line[1:]}"),
        viewBox=f"0 0 {len(rolls)} {top}",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"From {rolls[0].before} to {rolls[-1].after}",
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


def text_lines(rolls: list[Roll]) -> Iterator[str]:
    top = _top(rolls)
    for start in range(0, len(rolls), _ROLLS_A_LINE):
        part = rolls[start : start + _ROLLS_A_LINE]
        yield "".join(_BARS[round(min(r.after / top, 1) * (len(_BARS) - 1))] for r in part)
        yield "".join(_MARKS[roll.brought] for roll in part).rstrip()
    yield f"{_BARS[-1]} {top}   {_BARS[0]} 0   ! encounter   ? omen"

"""The clock, the event die or only the mood, to be read across a room."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.ui.kit.figures import die_shape, ring
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.views.players import RUN_OUT, Dial

_MOODS = {
    0: ("Calm", "i-eye-closed"),
    2: ("Uneasy", "i-eye"),
    3: ("Dire", "i-scan-eye"),
    RUN_OUT: ("Found", "i-skull"),
}


@lru_cache(maxsize=64)
def draw(dial: Dial) -> Markup:
    if dial.start:
        return _clock(dial)
    return _event_die(dial) if dial.ladder else _mood(dial.heat)


def _meter(name: str, value: int, most: int, *children: Child, text: str | None = None) -> Markup:
    return tag(
        "div.face",
        children,
        role="meter",
        aria_label=name,
        aria_valuenow=value,
        aria_valuemin=0,
        aria_valuemax=most,
        aria_valuetext=text,
    )


def _clock(dial: Dial) -> Markup:
    """The lit ring shows through one arc, whose length a transition can drain."""
    arc = tag(
        "circle.drain",
        cx=50,
        cy=50,
        r=42,
        pathLength=dial.start,
        stroke_dasharray=f"{dial.clock} {dial.start + 1}",
        transform="rotate(-90 50 50)",
    )
    rings = tag(
        "svg",
        tag("mask#stage-drain", arc, maskUnits="userSpaceOnUse"),
        ring(0, dial.start, dial.shadowing),
        tag("g", ring(dial.start, dial.start), mask="url(#stage-drain)"),
        viewBox="0 0 100 100",
        aria_hidden="true",
    )
    # A new id makes a new element, whose animation starts afresh.
    number = tag("b", dial.clock, id=f"clock-{dial.clock}", data_digits=len(str(dial.clock)))
    centre = (number, tag("span", f"rolling a d{dial.sides}")) if dial.clock else icon("i-skull")
    return _meter("Underclock", dial.clock, dial.start, rings, tag("div.centre", centre))


def _event_die(dial: Dial) -> Markup:
    grows, name = len(dial.ladder) > 1, f"d{dial.sides}"
    die = tag("div.great-die", die_shape(dial.sides, name), id=f"die-{dial.sides}")
    rungs = (tag("b" if sides == dial.sides else "span", f"d{sides}") for sides in dial.ladder)
    return _meter(
        "Alarm Die" if grows else "Event die",
        dial.sides,
        dial.ladder[-1],
        tag("div.centre", die, grows and tag("div.rungs", rungs)),
        text=name,
    )


def _mood(heat: int) -> Markup:
    word, symbol = _MOODS[heat]
    centre = join(icon(symbol), tag("strong", word))
    return tag(
        "div.face.mood",
        tag("div.centre", centre, id=f"mood-{heat}"),
        role="img",
        aria_label=f"Mood: {word}",
    )

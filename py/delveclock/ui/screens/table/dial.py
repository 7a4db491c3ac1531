"""Who is where, and the clock, die or pool that they watch."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.engines.protocol import Engine
from delveclock.ui.kit.figures import figure, meter, ring
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import grid, hint
from delveclock.views.dial import meter_of, mix_beside_next, next_event, next_roll_line, time_in
from delveclock.views.scene import Scene


def draw(session: Session) -> Child:
    scene, region = session.scene, session.canvas.region
    picture, caption = _sized(scene) if scene.dial.ladder else _ring(scene)
    party = tag("span", scene.game.name), " ", region("span#elapsed", time_in(scene.game))
    return (
        tag("div.names", tag("h1", scene.dungeon.name or "The dungeon"), tag("p", party)),
        region("div#picture", picture),
        region("p#caption", caption),
    )


def _ring(scene: Scene) -> tuple[Child, Child]:
    dial, engine = scene.dial, scene.engine
    under = ("on hold" if dial.left else "run out") if scene.encounter else f"of {dial.whole}"
    drawn = ring(dial.left, dial.whole, dial.mark, dial.events)
    reading = tag("div.reading", tag("b", dial.left), tag("span", under))
    return (
        meter(meter_of(scene), "meter", drawn, reading),
        _legend(dial.name, dial.sides, dial.mark, engine.warning, next_event(dial)),
    )


@lru_cache(maxsize=8)
def _legend(name: str, sides: int, mark: int, warning: str, event: str) -> Markup:
    return join(
        tag("span", tag("b", name), f", rolling a d{sides}"),
        mark > 0 and tag("span.mark", f"{warning.capitalize()} at {mark}"),
        event and tag("span.mark.event", event),
    )


def _sized(scene: Scene) -> tuple[Child, Child]:
    due = scene.delve is not None and 0 < scene.engine.rest_due <= scene.delve.since_rest
    return meter(meter_of(scene), "meter.event-die", figure(scene.dial)), (
        tag("b", scene.dial.name),
        tag("span", next_roll_line(scene)),
        due and tag("span.warning", "A rest is due."),
    )


def odds(scene: Scene) -> Iterator[Child]:
    """What the present die means for the party."""
    if scene.settings.hide_odds:
        return
    if scene.dial.ladder:  # an empty pool rolls one die
        yield _mix(scene.engine, scene.dial.size or 1)
    else:
        pace = scene.engine.pace(scene.game.party, scene.dial.sides)
        yield hint(f"Lasts about {pace:.1f} rolls from full")


def _mix(engine: Engine, sides: int) -> Markup:
    headings, *rows = mix_beside_next(engine, sides)
    return grid(headings, rows, "mix", "Mix of outcomes")

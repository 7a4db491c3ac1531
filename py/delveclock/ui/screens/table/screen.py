"""The Table: the dial, the latest result, the actions, and the party's affairs at the side."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.engines.protocol import Engine
from delveclock.ui.kit.figures import die_shape, meter, ring
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, grid
from delveclock.ui.screens.table import actions, calls, card, effects, log, party, treasure
from delveclock.views.dial import meter_of, mix_beside_next, next_roll_line
from delveclock.views.players import loot_of
from delveclock.views.scene import Scene

_WINDOW = icon("i-monitor"), tag("span", "Window")
_CORNERS = join(
    tag(
        "button.quiet.stacked.players",
        _WINDOW,
        aria_label="Open the players' window",
        data_players_window=True,
    ),
    button(
        "By hand",
        calls.by_hand,
        "",
        "i-sliders-horizontal",
        "quiet.stacked",
        aria_label="Set by hand",
        data_key="h",
    ),
)


@screen("Table", tools=log.undo_buttons)
def draw(session: Session, arg: str) -> Child:
    scene, region = session.scene, session.canvas.region
    return tag(
        "div.table",
        tag("h1.unseen", scene.game.name, " in ", scene.dungeon.name),
        region("section#dial", _PICTURES[scene.dial.picture](scene), _CORNERS, aria_label="Dial"),
        region("div#card", card.draw(scene, can_roll_again=session.save.again != "null")),
        region("div#where", actions.where(session, scene)),
        region("div#pad", actions.pad(scene)),
        region(
            "div#calls", actions.call_buttons(scene.delve is not None, scene.encounter is not None)
        ),
        tag(
            "div#side",
            region("section#party.panel", party.panel(scene.game.party), aria_label="Party"),
            region(
                "section#treasure.panel",
                treasure.panel(loot_of(scene.game), treasure.whole_worth(scene.game)),
                aria_label="Treasure",
            ),
            region("section#effects.panel", effects.panel(scene), aria_label="Light and effects"),
            tag("section#log.panel", log.panel(session, scene), aria_label="Log"),
        ),
    )


def _ring(scene: Scene) -> Child:
    dial, engine = scene.dial, scene.engine
    caption = ("on hold" if dial.left else "run out") if scene.encounter else f"of {dial.whole}"
    pace = f"Lasts about {engine.pace(scene.game.party, dial.sides):.1f} rolls from full"
    reading = tag("div.reading", tag("b", dial.left), tag("span", caption))
    die = f"{engine.die_name} ", tag("b", f"d{dial.sides}")
    return (
        meter(meter_of(scene), "meter", ring(dial.left, dial.whole, dial.mark), reading),
        tag("p.caption", die, not scene.settings.hide_odds and tag("small", pace)),
    )


def _die(scene: Scene) -> Child:
    sides, due = (
        scene.dial.sides,
        scene.delve is not None and 0 < scene.engine.rest_due <= scene.delve.since_rest,
    )
    return (
        meter(meter_of(scene), "meter.event-die", die_shape(sides, f"d{sides}")),
        tag(
            "p.caption",
            tag("span", due and tag("b.warning", "A rest is due. "), next_roll_line(scene)),
        ),
        not scene.settings.hide_odds and _mix(scene.engine, sides),
    )


@lru_cache(maxsize=16)
def _mix(engine: Engine, sides: int) -> Markup:
    headings, *rows = mix_beside_next(engine, sides)
    return grid(headings, rows, "mix", "Mix of outcomes")


_PICTURES = {"ring": _ring, "die": _die}

"""The players' screen: the dial, the moment, and the party's light and treasure."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.screens.players import dial, moment
from delveclock.ui.screens.table.effects import light_line
from delveclock.views.players import Light, Loot, Running, View
from delveclock.views.wording import count

_MOST_EFFECTS = 7
_MOST_DICE = 5


def draw(view: View, *, audible: bool = True) -> Markup:
    return frame(
        view,
        "playing",
        tag("div.glow", dial.draw(view.dial)),
        moment.draw(view.moment),
        tag("div.affairs", _light(view.light), _loot(view.loot)),
        audible=audible,
    )


def frame(view: View, look: str, *children: Child, audible: bool = True) -> Markup:
    """What every players' screen has. It fills whatever holds it, and scales to fit."""
    heading = tag("div.banner", tag("p", view.dungeon), tag("p", view.time))
    return tag(
        "div.stage",
        tag(f"div.scene.{look}", heading, children),
        data_heat=view.dial.heat,
        data_tone="treasure" if look != "playing" else moment.kind_of(view.moment),
        data_delving=view.moment.delving,
        data_pulse=(audible and view.pulse) or None,
    )


def _more(total: int, shown: int) -> str:
    return f"+{total - shown}" if total > shown else ""


def _effect(effect: Running) -> Markup:
    symbol = "i-hourglass" if effect.nearly_gone else "i-flame" if effect.light else "i-sparkles"
    return tag(
        "li.urgent" if effect.nearly_gone else "li",
        icon(symbol),
        tag("span", effect.name),
        " ",
        tag("b", effect.left),
    )


@lru_cache(maxsize=4)
def _light(light: Light) -> Markup:
    effects = sorted(light.effects, key=lambda effect: not effect.nearly_gone)
    more = _more(len(effects), _MOST_EFFECTS)
    line = light_line(light.unlit, penalty=light.penalty)
    return tag(
        "div",
        tag("h3.urgent" if light.unlit else "h3", icon("i-flame"), line),
        bool(effects)
        and tag("ul.running", map(_effect, effects[:_MOST_EFFECTS]), more and tag("li", more)),
    )


@lru_cache(maxsize=4)
def _loot(loot: Loot) -> Markup:
    worth = f", worth {loot.worth:,}" * bool(loot.worth)
    dice = (die_shape(sides, f"d{sides}") for sides in loot.dice[:_MOST_DICE])
    return tag(
        "div.loot",
        tag(
            "div",
            tag(
                "h3",
                icon("i-gem"),
                count(loot.finds, "find") + worth if loot.finds else "No haul yet",
            ),
            bool(loot.choices) and tag("p.choice", "Your choice: a step up, or a new d4"),
            (tag("p", find.text) for find in loot.latest),
        ),
        bool(loot.dice)
        and tag(
            "div.held",
            dice,
            _more(len(loot.dice), _MOST_DICE),
            role="group",
            aria_label="Treasure Dice",
        ),
    )

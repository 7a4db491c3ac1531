"""The strip along the foot of the Table. Each part says how things stand, and opens on a tap."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.game import Effect, Game
from delveclock.rules.haul import worth_of
from delveclock.rules.moves import effects
from delveclock.rules.party import Party
from delveclock.rules.phrases import count, dice_list
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import Target
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.table import log, notes
from delveclock.views.wording import amount, light_line

_FOLDED = join(
    button("Log", log.draw, "", "i-scroll-text", "stacked"),
    tag(
        "button.stacked",
        icon("i-monitor"),
        tag("span", "Window"),
        aria_label="Open the players' window",
        data_players_window=True,
    ),
    button("More", places.MORE, "", "i-ellipsis", "stacked"),
    # Keys reach at once what a finger finds behind a tap.
    button("", effects.light("Torch"), hidden=True, data_key="l"),
    button("", places.DICE_TRAY, hidden=True, data_key="d"),
    button("", notes.noting, hidden=True, data_key="j"),
    button("", places.BY_HAND, hidden=True, data_key="h"),
)


def draw(session: Session) -> Child:
    game, region = session.scene.game, session.canvas.region
    dark = light_line(game.unlit, penalty=session.scene.engine.dark_penalty) if game.unlit else ""
    return tag(
        "div#strip",
        region("div#party", _party(game.party)),
        region("div#effects", _light(game.effects, dark)),
        region("div#treasure", _treasure(_holdings(game))),
        _FOLDED,
    )


def _part(name: Child, state: str, sheet: Target, symbol: str, look: str = "") -> Markup:
    return button((tag("b", name), " ", tag("small", state)), sheet, "", symbol, look)


@lru_cache(maxsize=4)
def _party(company: Party) -> Markup:
    load, facts = company.load(highest_only=False), [f"{company.present} adventuring"]
    facts += [] if company.rations is None else [count(company.rations, "ration")]
    facts += [f"{load} encumbrance"] * bool(load)
    return _part("Party", ", ".join(facts), places.PARTY, "i-users")


@lru_cache(maxsize=8)
def _light(running: tuple[Effect, ...], dark: str) -> Markup:
    state = ", ".join(f"{each.name} {amount(each.left, each.measure)}" for each in running)
    name, symbol = ("Light", dark and tag("span", " ", dark)), "i-flame"
    if dark:
        return _part(name, state, places.EFFECTS, "i-triangle-alert", "dark")
    return _part(name, state or "Torches and spells", places.EFFECTS, symbol)


def _holdings(game: Game) -> str:
    dice, finds, worth = game.treasure_dice, len(game.haul), worth_of(game.haul)
    facts = ["A choice is waiting"] * bool(game.treasure_choices) + [dice_list(dice)] * bool(dice)
    facts += [count(finds, "find") + f": {worth:,}" * bool(worth)] * bool(finds)
    facts += [f"{game.banked:,} banked"] * bool(game.banked)
    return "; ".join(facts) or "No haul yet"


@lru_cache(maxsize=4)
def _treasure(holdings: str) -> Markup:
    return _part("Treasure", holdings, places.HAUL, "i-gem")

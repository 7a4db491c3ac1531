"""At a trove: every table at a glance, or one of them with all that the party's dice can reach."""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.players import stage
from delveclock.ui.screens.players.moment import size_of
from delveclock.views.players import View
from delveclock.views.trove import Offer, Prize, offers

_DICE_AT_A_GLANCE = 2
_BEHIND_THE_DOOR = "This dungeon's own. Nobody knows what lies behind it."


class Trove(NamedTuple):
    dice: tuple[int, ...]  # each size once, smallest first
    sides: int
    offers: tuple[Offer, ...]
    chosen: Offer | None
    browse: str  # the tap that takes "die table-id", where the players can choose for themselves


def trove_at(session: Session, choice: str, browse: str = "") -> Trove | None:
    """`choice` is "die table-id", or empty. With no dice to spend there is nothing to show."""
    dice = tuple(sorted(set(session.game.treasure_dice)))
    if not dice:
        return None
    sides, table = map(int, choice.split() or (0, 0))
    offered = offers(session, dice[-1])
    chosen = next((offer for offer in offered if offer.table == table), None)
    return Trove(dice, sides if sides in dice else dice[-1], offered, chosen, browse)


def draw(view: View, trove: Trove, *, audible: bool = True) -> Markup:
    chosen = trove.chosen
    if chosen is None:
        body = tag("ul.offers", (_at_a_glance(trove, offer) for offer in trove.offers))
    elif chosen.prizes:
        longest = max((prize.text for prize in chosen.prizes), key=len)
        crowded = len(chosen.prizes) > 10 or size_of(longest) != "short"
        body = tag("div.prizes", _bands(trove, chosen), data_crowded=crowded)
    else:
        body = tag("div.door", icon("i-door-closed"), tag("p", _BEHIND_THE_DOOR))
    title = chosen.name if chosen else "At a trove"
    return stage.frame(
        view,
        "trove",
        tag("div.trove-head", tag("h2", title, aria_live="polite"), _dice(view, trove)),
        tag("div.trove-body", body, tabindex=0, role="group", aria_label=title),
        chosen and tag("div.others", (_name(trove, offer) for offer in trove.offers)),
        audible=audible,
    )


def _dice(view: View, trove: Trove) -> Markup:
    dice = []
    for sides in trove.dice:
        held = view.loot.dice.count(sides)
        shape = (die_shape(sides, f"d{sides}"), held > 1 and f"×{held}")
        if trove.browse and trove.chosen:
            pressed = str(sides == trove.sides).lower()
            choice = f"{sides} {trove.chosen.table}"
            dice.append(button(shape, trove.browse, choice, aria_pressed=pressed))
        else:
            dice.append(tag("span", shape, data_chosen=bool(trove.chosen) and sides == trove.sides))
    return tag("div.held", dice, role="group", aria_label="Treasure Dice")


def _name(trove: Trove, offer: Offer) -> Markup:
    current = offer == trove.chosen and "true"
    if trove.browse:
        return button(
            offer.name, trove.browse, f"{trove.sides} {offer.table}", aria_current=current
        )
    return tag("span", offer.name, aria_current=current)


def _at_a_glance(trove: Trove, offer: Offer) -> Markup:
    lines: Child = tag("div.door", icon("i-door-closed"), tag("p", _BEHIND_THE_DOOR))
    if offer.prizes:
        best = {
            sides: next(prize for prize in reversed(offer.prizes) if prize.low <= sides)
            for sides in reversed(trove.dice[-_DICE_AT_A_GLANCE:])
        }
        lines = (tag("p", tag("b", f"d{sides} at best "), best[sides].text) for sides in best)
    return tag("li", tag("h3", _name(trove, offer)), lines)


def _bands(trove: Trove, offer: Offer) -> Iterator[Markup]:
    """The rows, under the smallest of the party's dice that reaches them."""
    for below, sides in zip((0, *trove.dice), trove.dice, strict=False):
        if prizes := [prize for prize in offer.prizes if below < prize.low <= sides]:
            larger = " or larger" * (sides < trove.dice[-1])
            yield tag("h3", f"In reach of your d{sides}{larger}")
            yield tag("ul", map(prize_row, prizes), data_beyond=sides > trove.sides)


def prize_row(prize: Prize) -> Markup:
    return tag("li", tag("b", prize.faces), " ", tag("span", prize.text))

"""For the players to keep: the rules in use on one page, then the open treasure tables."""

from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.players.offer import offers
from delveclock.ui.players.trove import prize_row
from delveclock.ui.registry import on_tap, screen
from delveclock.ui.rulebook.summary import rules_in_use
from delveclock.ui.widgets import button, go, to


@on_tap
def print_it(desk: Desk, tap: Tap) -> None:
    desk.order("print")


@screen("Players")
def draw(desk: Desk, arg: str) -> Child:
    offered = offers(desk)
    tables = (
        tag("section", tag("h3", offer.name), tag("ul", map(prize_row, offer.prizes)))
        for offer in offered
        if offer.prizes
    )
    door = " This dungeon has a table of its own too, behind a closed door."
    return tag(
        "div.page.handout",
        tag(
            "div.heading",
            tag("h1", desk.dungeon.name or "Handout"),
            tag(
                "div.row",
                button("Back", go, to("players.setup.draw")),
                button("Print", print_it, symbol="i-printer", look="primary"),
            ),
        ),
        rules_in_use(desk.procedure),
        tag(
            "section.stack.open-tables",
            tag("h2", "Treasure tables"),
            tag(
                "p",
                "At a trove, spend a Treasure Die on the table of your choice. Its face picks the "
                "row, so a larger die reaches further.",
                not all(offer.prizes for offer in offered) and door,
            ),
            tag("div.prizes", tables),
        ),
    )

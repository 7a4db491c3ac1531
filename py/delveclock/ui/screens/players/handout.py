"""For the players to keep: the rules in use on one page, then the open treasure tables."""

from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, to
from delveclock.ui.screens.players.trove import prize_row
from delveclock.ui.screens.rulebook.summary import rules_in_use
from delveclock.views.trove import offers


@on_tap
def print_it(session: Session, tap: Tap) -> None:
    session.order("print")


@screen("Players")
def draw(session: Session, arg: str) -> Child:
    offered = offers(session)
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
            tag("h1", session.dungeon.name or "Handout"),
            tag(
                "div.row",
                button("Back", go, to("players.setup.draw")),
                button("Print", print_it, symbol="i-printer", look="primary"),
            ),
        ),
        rules_in_use(session.procedure),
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

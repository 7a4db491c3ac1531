"""The Players tab: what they see now, and the ways to put it in front of them."""

from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, go, hint, setting_switch, to
from delveclock.ui.screens.players import handout, turned, window


def _way(control: Child, explanation: str) -> Child:
    return tag("div", control, hint(explanation))


@screen("Players")
def draw(session: Session, arg: str) -> Child:
    open_window = tag(
        "button.primary", icon("i-monitor"), "Open the players' window", data_players_window=True
    )
    turn = button("Turn the tablet", turned.turn, symbol="i-tablet", data_full_screen=True)
    at_a_trove = bool(session.game.treasure_dice) and _way(
        button(
            "Turn it at a trove",
            turned.turn,
            turned.AT_A_TROVE,
            symbol="i-gem",
            data_full_screen=True,
        ),
        "They browse the tables, and spend their Treasure Dice themselves.",
    )
    return tag(
        "div.page.players-setup",
        tag("h1", "What the players see"),
        tag("section.preview", window.picture(session, audible=False), aria_label="Preview"),
        tag(
            "div.ways",
            _way(open_window, "For a TV or a screen share. It follows every tap that you make."),
            _way(turn, "Fills this screen, until you press and hold the button in its corner."),
            at_a_trove,
            _way(
                setting_switch(session, "Hide the number", "hide_number"),
                "They see only the mood: no clock, and no faces.",
            ),
            _way(
                setting_switch(session, "Heartbeat", "heartbeat"),
                "Their screen sounds a pulse that quickens with the danger.",
            ),
            _way(
                button("Handout", go, to(handout.draw), symbol="i-printer"),
                "The rules on one page, and the open treasure tables, to print.",
            ),
        ),
    )

"""The Players tab: what they see now, and the ways to put it in front of them."""

from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, icon, tag
from delveclock.ui.players import handout, turned, window
from delveclock.ui.registry import screen
from delveclock.ui.widgets import button, go, hint, setting_switch, to


def _way(control: Child, explanation: str) -> Child:
    return tag("div", control, hint(explanation))


@screen("Players")
def draw(desk: Desk, arg: str) -> Child:
    open_window = tag(
        "button.primary", icon("i-monitor"), "Open the players' window", data_players_window=True
    )
    turn = button("Turn the tablet", turned.turn, symbol="i-tablet", data_full_screen=True)
    at_a_trove = bool(desk.game.treasure_dice) and _way(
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
        tag("section.preview", window.picture(desk, audible=False), aria_label="Preview"),
        tag(
            "div.ways",
            _way(open_window, "For a TV or a screen share. It follows every tap that you make."),
            _way(turn, "Fills this screen, until you press and hold the button in its corner."),
            at_a_trove,
            _way(
                setting_switch(desk, "Hide the number", "hide_number"),
                "They see only the mood: no clock, and no faces.",
            ),
            _way(
                setting_switch(desk, "Heartbeat", "heartbeat"),
                "Their screen sounds a pulse that quickens with the danger.",
            ),
            _way(
                button("Handout", go, to(handout.draw), symbol="i-printer"),
                "The rules on one page, and the open treasure tables, to print.",
            ),
        ),
    )

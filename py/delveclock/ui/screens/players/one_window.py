"""What stands in for the players' window in a Home Screen app, which cannot open one."""

from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.players import turned

ON_A_TV = (
    "For a TV, turn it, then choose Screen Mirroring in Control Centre. Stop mirroring before you "
    "turn it back."
)


@sheet
def instead(session: Session, arg: str) -> tuple[str, Child]:
    return "Show the players", [
        tag("p", "A Home Screen app has only one window, so show them this one."),
        button("Turn the tablet", turned.turn, "", "i-tablet", "primary", data_full_screen=True),
        hint(ON_A_TV),
    ]

"""Pacing in reverse: the referee names a pace, and is offered a start and a die."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.procedure_validator import HIGHEST_START
from delveclock.odds.pacing import paced, proposals
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.procedure import Procedure
from delveclock.ui.kit.html import join, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.house_rules import draft
from delveclock.ui.screens.odds import choosing
from delveclock.ui.screens.odds.charts import LETTERS
from delveclock.ui.screens.odds.comparison import Slot, name_among, offered

SLOWEST_PACE = 100


def base(session: Session) -> Procedure:
    """The rules in play if they are a countdown with a pace in rooms, or else the Underclock."""
    return session.procedure if proposals(session.procedure, 1, HIGHEST_START) else UNDERCLOCK


@on_tap
def compare(session: Session, tap: Tap) -> None:
    choosing.put(
        session, len(LETTERS), Slot(name_among(offered(session), base(session)), *tap.arg.split())
    )
    session.order("top")


@on_tap
def adopt(session: Session, tap: Tap) -> None:
    session.go("house_rules.screen.draw")
    sheet = draft.sheet_of(paced(base(session), *map(int, tap.arg.split())))
    draft.start_over(session, sheet, "Here are the start and die. Save to play by them.")


@lru_cache(maxsize=4)
def draw(procedure: Procedure, rooms: int) -> Markup:
    best, *others = proposals(procedure, rooms, HIGHEST_START)
    near = sorted((p for p in others if abs(p.rooms - rooms) <= 0.5), key=lambda p: p.die)
    listed = "; ".join(f"a d{p.die} from {p.start} ({p.rooms:.2f})" for p in near)
    arg = f"{best.start} {best.die}"
    return join(
        tag(
            "p.proposal",
            abs(best.rooms - rooms) > 0.5 and "The nearest within the limits: ",
            tag("b", f"Start at {best.start} and roll a d{best.die}"),
            f", for an encounter every {best.rooms:.2f} rooms.",
        ),
        tag(
            "div.row",
            button("Compare it", compare, arg, symbol="i-chart-column"),
            button("Make it a house rule", adopt, arg, symbol="i-wrench"),
        ),
        listed and hint(f"Or {listed}."),
    )

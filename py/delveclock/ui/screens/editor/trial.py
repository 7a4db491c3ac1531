"""Test rolls. They are made by a party of their own, so no game or log knows of them."""

from delveclock.authoring.tables import table_in
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.drawing import draw as draw_row
from delveclock.rules.errors import RuleError
from delveclock.rules.event_die import TREASURE_LADDER
from delveclock.rules.game import Draw, Game
from delveclock.rules.table import Table
from delveclock.rules.turn import Turn
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, select
from delveclock.ui.screens.editor.history import history_of
from delveclock.ui.screens.editor.page import Page
from delveclock.ui.screens.editor.view import view_of


class _Trial:
    sides = TREASURE_LADDER[-1]
    page: tuple[str, int] = ("", 0)
    drawn: Draw | None = None
    working = ""
    rolls = 0


@on_tap
def choose_die(session: Session, tap: Tap) -> None:
    session.scratch(_Trial).sides = int(tap.value)


@on_tap
def roll(session: Session, tap: Tap) -> None:
    dungeon, view, trial = history_of(session).dungeon, view_of(session), session.scratch(_Trial)
    table, index, working = table_in(dungeon, view.table), None, []
    if table.kind == "treasure" and table.rows:
        face = session.dice.roll(trial.sides, "Treasure Die")
        index, working = table.treasure_rows[face - 1], [f"Treasure Die, d{trial.sides}: {face}"]
    drawn = draw_row(Turn(Game(), with_standard_tables(dungeon), session.dice), table, index)
    if drawn is None:
        raise RuleError("No row of this table can come up.")
    trial.rolls = trial.rolls + 1 if trial.page == view[:2] else 1
    trial.page, trial.drawn = view[:2], drawn
    trial.working = "; ".join(filter(None, (*working, drawn.working)))


def draw(page: Page, table: Table) -> Child:
    trial = page.session.scratch(_Trial)
    drawn = trial.drawn if trial.page == page.view[:2] else None
    result: Child = hint("A test leaves the game and its log alone.")
    if drawn:
        result = [
            tag("p.prose", drawn.text or "(An empty row)"),
            drawn.omen and tag("p.omen", drawn.omen),
            hint(f"Test {trial.rolls:,}. {trial.working}"),
        ]
    dice = {str(sides): f"d{sides}" for sides in TREASURE_LADDER}
    return tag(
        "div.panel.trial",
        page.region(
            "div#edit-trial-tools.row",
            button("Test roll", roll, symbol="i-dices", look="primary", data_key="r"),
            table.kind == "treasure"
            and select("Treasure Die", dice, str(trial.sides), choose_die, look="bare"),
        ),
        page.region("div#edit-trial", result, role="status", aria_label="Test result"),
    )

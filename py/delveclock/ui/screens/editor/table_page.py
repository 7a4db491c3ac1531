"""One table's page: its name, what it is for, how it is rolled, and test rolls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

from markupsafe import Markup

from delveclock.authoring.references import renamed
from delveclock.authoring.rows import by_range, by_weight
from delveclock.authoring.tables import (
    copy_of,
    table_in,
    unzoned_tables,
    with_table,
    with_zone,
    without_table,
    zoned,
)
from delveclock.content.treasure import standard_for
from delveclock.formats.mapping import from_data
from delveclock.rules.errors import require
from delveclock.rules.game import Draw
from delveclock.rules.phrases import shortened
from delveclock.rules.public import is_open
from delveclock.rules.table import Table, TableKind
from delveclock.rules.treasure_dice import TREASURE_LADDER
from delveclock.ui.kit.fields import field, labelled, select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint
from delveclock.ui.screens.editor import row_list
from delveclock.ui.screens.editor.edits import drafts_key, edit, edit_table, on_typing, open_dungeon
from delveclock.ui.screens.editor.page import Page
from delveclock.ui.screens.editor.position import Position, position_of, show
from delveclock.views.tables import KINDS, trial_roll, use_of, who_sees

_WAYS = {"weights": "Weights", "ranges": "Ranges"}


class _Trial(NamedTuple):
    sides: int = TREASURE_LADDER[-1]
    table: tuple[object, ...] = ()  # the dungeon and table that were rolled
    rolls: int = 0
    drawn: Draw | None = None


def draw(page: Page, table: Table) -> Iterator[Child]:
    standard, fixed, region = standard_for(table), table.id < 0, page.region
    title = [tag("h1.title" if fixed else "h1.unseen", table.title)]
    if not fixed:
        title.append(
            page.ink(
                "Table name",
                f"{table.id}_name",
                table.name,
                type_name,
                "title",
                placeholder="Name the table",
            )
        )
    heading, back = (
        region("div#edit-title", title, page.reasons()),
        shortened(page.dungeon.name, 40) or "The dungeon",
    )
    removal = button("Remove table", remove, "", "i-trash-2", "quiet.danger")
    if standard:
        removal = button(
            "Use the standard", remove, "", "i-rotate-ccw", "quiet", disabled=table is standard
        )
    tools = region(
        "div#edit-table-tools.row", button("Make a copy", copy, "", "i-copy", "quiet"), removal
    )
    unzoned = table in unzoned_tables(zoned(page.dungeon)) and button(
        "Give it a zone", give_zone, look="quiet"
    )
    settings = [
        not fixed and select("Kind", KINDS, table.kind, choose_kind),
        select("Rows have", _WAYS, "ranges" if table.die else "weights", choose_way),
        table.die
        and labelled(
            "Die", page.ink("Die", f"{table.id}_die", table.die, type_die, "boxed"), "narrow"
        ),
        table.kind == "treasure" and field("Secret from the players", table.secret, switch_secret),
    ]
    use = region(
        "div#edit-use.row",
        hint(use_of(page.dungeon, table), " ", who_sees(table.kind, is_open=is_open(table))),
        unzoned,
    )
    yield tag(
        "div.row.running-head",
        back_button(back, open_table, id="edit-top", aria_label=f"Back to {back}"),
        tools,
    )
    yield tag(
        "div.stack",
        heading,
        use,
        region("div#edit-settings.row.settings", settings, page.reasons()),
    )
    yield _trial(page, table), row_list.draw(page, table)


def _trial(page: Page, table: Table) -> Markup:
    sides, rolled, rolls, drawn = page.session.recall(_Trial())
    result: Child = hint("A test leaves the game and its log alone.")
    if drawn and rolled == page.at[:2]:
        text, omen = (
            tag("p.prose", drawn.text or "(An empty row)"),
            drawn.omen and tag("p.omen", drawn.omen),
        )
        result = text, omen, hint(f"Test {rolls:,}. {drawn.working}")
    dice = {str(die): f"d{die}" for die in TREASURE_LADDER}
    tools = [button("Test roll", roll, "", "i-dices", "primary", data_key="r")]
    tools += [select("Treasure Die", dice, sides, choose_die, look="bare")] * (
        table.kind == "treasure"
    )
    shown = page.region("div#edit-trial", result, role="status", aria_label="Test result")
    return tag("div.panel.trial", page.region("div#edit-trial-tools.row", tools), shown)


def _table(session: Session) -> Table:
    return table_in(open_dungeon(session), position_of(session).table)


@on_tap
def choose_die(session: Session, tap: Tap) -> None:
    session.remember(session.recall(_Trial())._replace(sides=int(tap.value)))


@on_tap
def roll(session: Session, tap: Tap) -> None:
    (sides, rolled, rolls, _), here = session.recall(_Trial()), position_of(session)[:2]
    drawn = trial_roll(open_dungeon(session), _table(session), sides, session.dice)
    session.remember(_Trial(sides, here, rolls + 1 if rolled == here else 1, drawn))


@on_tap
def open_table(session: Session, tap: Tap) -> None:
    """With no table, back to the dungeon's page."""
    at = position_of(session)
    show(
        session,
        Position(at.dungeon, int(tap.arg or 0)).turned_to("tables", at.page("tables")),
        "top",
    )


def add_table(session: Session, what: str, table: Table) -> None:
    added = edit(session, what, lambda d: with_table(d, table)).tables[-1].id
    show(session, Position(position_of(session).dungeon, added), f"{added}_name")


@on_typing
def type_name(session: Session, tap: Tap) -> None:
    table_id = position_of(session).table
    edit(session, "Table name", lambda d: renamed(d, table_in(d, table_id), tap.value), tap.arg)


@on_typing
def type_die(session: Session, tap: Tap) -> None:
    require(tap.value.strip(), "Type a die, such as d20 or 2d6.")
    edit_table(session, "Table's die", lambda t: replace(t, die=tap.value.strip()), tap.arg)


@on_tap
def choose_kind(session: Session, tap: Tap) -> None:
    kind = from_data(cast("Any", TableKind), tap.value)
    edit_table(session, "Kind of table", lambda t: replace(t, kind=kind, secret=kind == "treasure"))


@on_tap
def choose_way(session: Session, tap: Tap) -> None:
    if bool(_table(session).die) != (tap.value == "ranges"):
        edit_table(session, f"Use {tap.value}", by_range if tap.value == "ranges" else by_weight)
        session.drafts.clear(drafts_key(session, f"{position_of(session).table}_die"))


@on_tap
def switch_secret(session: Session, tap: Tap) -> None:
    what = "Make it secret" if tap.value else "Make it open"
    edit_table(session, what, lambda table: replace(table, secret=bool(tap.value)))


@on_tap
def give_zone(session: Session, tap: Tap) -> None:
    edit(session, "Add a zone", lambda d: with_zone(zoned(d), _table(session)))


@on_tap
def copy(session: Session, tap: Tap) -> None:
    add_table(
        session, f"Copy {_table(session).title}", copy_of(open_dungeon(session), _table(session))
    )


@on_tap
def remove(session: Session, tap: Tap) -> None:
    """Without its own version, the dungeon has the standard table again."""
    table, dungeon_id = _table(session), position_of(session).dungeon
    if not (standard := standard_for(table)):
        session.say(f"Removed {shortened(table.title, 60)}.", restorable=True)
    edit(
        session,
        f"{'Standard' if standard else 'Remove'} {table.title}",
        lambda d: without_table(d, table.id),
    )
    show(session, Position(dungeon_id, standard.id if standard else 0))

"""One table's page: its name, what it is for and how it is rolled."""

from dataclasses import replace

from delveclock.authoring import rows
from delveclock.authoring.references import renamed
from delveclock.authoring.tables import (
    free_name,
    next_id,
    standard_for,
    table_in,
    title,
    with_table,
    without_table,
)
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.procedure import TIERS
from delveclock.rules.table import Table
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, labelled, select, switch
from delveclock.ui.screens.editor import row_list, trial
from delveclock.ui.screens.editor.contents import KINDS, open_table
from delveclock.ui.screens.editor.history import drafts_of, edit, edit_table, history_of
from delveclock.ui.screens.editor.page import Page, focus, typed
from delveclock.ui.screens.editor.view import View, show, view_of
from delveclock.ui.screens.editor.zones import new_zone
from delveclock.views.wording import shortened

_WAYS = {"weights": "Weights", "ranges": "Ranges"}


def draw(page: Page, table: Table) -> Child:
    standard, fixed = standard_for(table), page.view.table < 0
    heading = [
        tag("h1.title" if fixed else "h1.unseen", title(table)),
        not fixed
        and page.line(
            "Table name", "name", table.name, type_name, "title", placeholder="Name the table"
        ),
        page.reasons(),
    ]
    back = shortened(page.dungeon.name, 40) or "The dungeon"
    return [
        tag(
            "div.row.running-head",
            button(
                back,
                open_table,
                symbol="i-chevron-left",
                look="quiet",
                id="edit-top",
                aria_label=f"Back to {back}",
            ),
            page.region(
                "div#edit-table-tools.row",
                button("Make a copy", copy, symbol="i-copy", look="quiet"),
                button(
                    "Use the standard",
                    remove,
                    table.id,
                    symbol="i-rotate-ccw",
                    look="quiet",
                    disabled=table is standard,
                )
                if standard
                else button(
                    "Remove table", remove, table.id, symbol="i-trash-2", look="quiet.danger"
                ),
            ),
        ),
        tag(
            "div.stack",
            page.region("div#edit-title", heading),
            page.region("div#edit-use.row", _use(page.dungeon, table)),
            page.region("div#edit-settings.row.settings", _settings(page, table, fixed=fixed)),
        ),
        trial.draw(page, table),
        row_list.draw(page, table),
    ]


def _settings(page: Page, table: Table, *, fixed: bool) -> Child:
    kinds = {str(kind): name for kind, name in KINDS.items()}
    return [
        not fixed and select("Kind", kinds, table.kind, choose_kind),
        select("Rows have", _WAYS, "ranges" if table.die else "weights", choose_way),
        table.die
        and labelled("Die", page.line("Die", "die", table.die, type_die, "boxed"), "narrow"),
        table.kind == "treasure" and switch("Secret from the players", table.secret, switch_secret),
        page.reasons(),
    ]


def _where_rolled(dungeon: Dungeon, table: Table) -> str:
    zones = [zone.name or "an unnamed zone" for zone in dungeon.zones if zone.table == table.id]
    if not dungeon.zones and dungeon.zone_table(0) is table:
        zones = ["the whole dungeon"]
    tiers = [tier for n, tier in enumerate(TIERS, 1) if dungeon.tier_table(n) is table]
    said = f"Rolled in {shortened(', '.join(zones), 160)}." if zones else "No zone uses it."
    noun = "tiers" if len(tiers) > 1 else "tier"
    return said + (f" Under the Alarm Die, {noun} {', '.join(tiers)}." if tiers else "")


def _use(dungeon: Dungeon, table: Table) -> Child:
    if standard := standard_for(table):
        if table is standard:
            return hint("A standard table. Change it, and this dungeon has its own version.")
        return hint("This dungeon's own version, in place of the standard table.")
    if table.kind == "treasure":
        return hint("Treasure Dice pick from its first 20 rows, so let them climb in worth.")
    if table.kind == "other":
        return hint("Roll it from the Table, or refer to it in a row of another table.")
    used = dungeon.zone_table(0) is table or any(zone.table == table.id for zone in dungeon.zones)
    return hint(_where_rolled(dungeon, table)), not used and button(
        "Give it a zone", give_zone, look="quiet"
    )


@on_tap
def type_name(session: Session, tap: Tap) -> None:
    table_id = view_of(session).table
    with typed(session, tap) as text:
        edit(
            session, "Table name", lambda d: renamed(d, table_in(d, table_id), text), field=tap.arg
        )


@on_tap
def type_die(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        if not text.strip():
            raise RuleError("Type a die, such as d20 or 2d6.")
        edit_table(session, "Table's die", lambda t: replace(t, die=text.strip()), tap.arg)


@on_tap
def choose_kind(session: Session, tap: Tap) -> None:
    kind = next(kind for kind in KINDS if kind == tap.value)
    edit_table(session, "Kind of table", lambda t: replace(t, kind=kind, secret=kind == "treasure"))


@on_tap
def choose_way(session: Session, tap: Tap) -> None:
    ranged = tap.value == "ranges"
    convert = rows.by_range if ranged else rows.by_weight
    edit_table(session, f"Use {tap.value}", lambda t: t if bool(t.die) == ranged else convert(t))
    drafts_of(session).drop("die|")


@on_tap
def switch_secret(session: Session, tap: Tap) -> None:
    what = "Make it secret" if tap.value else "Make it open"
    edit_table(session, what, lambda table: replace(table, secret=bool(tap.value)))


@on_tap
def give_zone(session: Session, tap: Tap) -> None:
    dungeon = history_of(session).dungeon
    zone = new_zone(session, table_in(dungeon, view_of(session).table).id)
    zones = (*dungeon.zones, zone)
    if not dungeon.zones and (first := dungeon.zone_table(0)):  # it was in use without a zone
        zones = (replace(new_zone(session, first.id), id=zone.id + 1), zone)
    edit(session, "Add a zone", lambda d: replace(d, zones=zones))


@on_tap
def copy(session: Session, tap: Tap) -> None:
    dungeon, view = history_of(session).dungeon, view_of(session)
    table = table_in(dungeon, view.table)
    name = free_name(dungeon, f"{shortened(title(table), 180)} copy")
    twin = replace(table, id=next_id(dungeon.tables), name=name)
    edit(session, f"Copy {title(table)}", lambda d: with_table(d, twin))
    show(session, View(view.dungeon, twin.id))
    focus(session, "name")


@on_tap
def remove(session: Session, tap: Tap) -> None:
    """Without its own version, the dungeon has the standard table again."""
    view = view_of(session)
    table = table_in(history_of(session).dungeon, int(tap.arg))
    standard = standard_for(table)
    what = f"Standard {table.name}" if standard else f"Remove {title(table)}"
    edit(session, what, lambda d: without_table(d, table.id))
    if not view.table:
        show(session, view.with_tools())
        focus(session, "tables")
    elif not standard:
        show(session, View(view.dungeon))
        session.say(f"Removed {shortened(title(table), 60)}. Undo brings it back.")

"""Zones and the Alarm Die's tiers, each of which names an encounter table."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from delveclock.authoring.tables import next_id, spliced, table_in, title, with_tiers
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.procedure import TIERS
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import Target, name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, select
from delveclock.ui.screens.editor import lists
from delveclock.ui.screens.editor.games import saves_knowing
from delveclock.ui.screens.editor.history import edit, history_of
from delveclock.ui.screens.editor.page import Page, chapter
from delveclock.ui.screens.editor.view import view_of

Choices = tuple[tuple[int, str], ...]


def _choices(dungeon: Dungeon) -> Choices:
    used = {*dungeon.tiers, *(zone.table for zone in dungeon.zones)}
    return tuple((t.id, title(t)) for t in dungeon.tables if t.kind == "encounters" or t.id in used)


@lru_cache(maxsize=64)
def _chooser(
    label: str, none: str, choices: Choices, chosen: int, does: Target, arg: str
) -> Markup:
    names = {str(table_id): name for table_id, name in ((0, none), *choices)}
    return select(label, names, str(chosen), does, arg, "bare")


def draw(page: Page) -> Child:
    zones, choices = page.dungeon.zones, _choices(page.dungeon)

    def line(index: int) -> Child:
        label, chosen = f"Table of zone {index + 1}", zones[index].table
        return lists.named_line(
            page,
            "zones",
            index,
            lambda line: _chooser(label, "No table", choices, chosen, name_of(choose_table), line),
        )

    return chapter(
        "Zones",
        "zones",
        page.paged("zones", len(zones), line, "zones")
        if zones
        else hint("With no zones, the whole dungeon uses its first encounter table."),
        tools=button("Add a zone", add_zone, symbol="i-plus", look="quiet"),
    )


def tiers(page: Page) -> Child:
    choices, spread = _choices(page.dungeon), replace(page.dungeon, tiers=())
    lines = []
    for index, (tier, chosen) in enumerate(zip(TIERS, _tiers(page.dungeon), strict=True)):
        default = spread.tier_table(index + 1)
        none = f"In order: {title(default)}" if default else "No table"
        chooser = _chooser(f"Tier {tier}", none, choices, chosen, name_of(choose_tier), str(index))
        lines.append(tag("div.tier", tag("b.faces", tier, aria_hidden="true"), chooser))
    return bool(choices) and chapter(
        "Alarm Die tiers",
        "tiers",
        hint("Under the Alarm Die, the face picks the table, whatever the zone."),
        page.region("div#edit-tier-list.tiers", lines),
    )


def _tiers(dungeon: Dungeon) -> tuple[int, ...]:
    return (*dungeon.tiers, *(0,) * len(TIERS))[: len(TIERS)]


def new_zone(session: Session, table_id: int = 0) -> Zone:
    """Its id is none that a party still stands in, or remembers visiting."""
    dungeon, dungeon_id = history_of(session).dungeon, view_of(session).dungeon
    remembered: list[int] = []
    for save in saves_knowing(session, dungeon_id).values():
        if (game := save.game).dungeon == dungeon_id:
            remembered += (game.zone, *(game.delve.visited if game.delve else ()))
    name = table_in(dungeon, table_id).name if table_id else ""
    return Zone(next_id(dungeon.zones, remembered), name, table_id)


@on_tap
def add_zone(session: Session, tap: Tap) -> None:
    """It takes the first encounter table that no zone has."""
    dungeon = history_of(session).dungeon
    used = {zone.table for zone in dungeon.zones}
    unused = (table.id for table in dungeon.tables_of("encounters") if table.id not in used)
    lists.add(session, "zones", new_zone(session, next(unused, 0)))


@on_tap
def choose_table(session: Session, tap: Tap) -> None:
    what = f"Table of {lists.describe(session, tap.arg)}"
    edit(session, what, lambda d: lists.changed(d, tap.arg, table=int(tap.value)))


@on_tap
def choose_tier(session: Session, tap: Tap) -> None:
    index, chosen = int(tap.arg), int(tap.value)
    what = f"Table of tier {TIERS[index]}"
    edit(session, what, lambda d: with_tiers(d, spliced(_tiers(d), index, chosen)))

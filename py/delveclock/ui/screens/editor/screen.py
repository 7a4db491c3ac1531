"""The editor's way in, and the dungeon's own page."""

from dataclasses import replace

from delveclock.authoring.tables import find_table
from delveclock.rules.presets import PRESETS
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, hint, open_sheet, select, to
from delveclock.ui.screens.editor import contents, piles, table_page, zones
from delveclock.ui.screens.editor.history import edit, history_of, undo_buttons, undo_of_last_edit
from delveclock.ui.screens.editor.page import Page, chapter, typed
from delveclock.ui.screens.editor.view import View, show, view_of
from delveclock.ui.screens.house_rules.naming import is_house_ruled


@screen("Dungeons", tools=undo_buttons)
def draw(session: Session, arg: str) -> Child:
    view = view_of(session)
    table = find_table(session.stored_dungeon(view.dungeon), view.table) if view.table else None
    if view.table and table is None:
        show(session, View(view.dungeon))
        session.say("That table is no longer in the dungeon.")
    page = Page(session)
    return tag("div.page.editor", table_page.draw(page, table) if table else _dungeon_page(page))


def _dungeon_page(page: Page) -> Child:
    dungeon, dungeon_id = page.dungeon, page.view.dungeon
    name = page.line(
        "Dungeon name", "name", dungeon.name, type_name, "title", placeholder="Name the dungeon"
    )
    title = page.region(
        "div#edit-title",
        tag("h1.unseen", "Edit ", dungeon.name or "the dungeon"),
        name,
        page.reasons(),
    )
    notes = page.lines(
        "Notes",
        "notes",
        dungeon.notes,
        type_notes,
        "notes",
        placeholder="Notes: who lives here, and why?",
    )
    tools = (
        ("Paste tables", go, to("importer.screen.draw", dungeon_id), "i-clipboard-paste"),
        ("Share", open_sheet, to("share.sending.draw", dungeon_id), "i-share-2"),
        ("Export", "editor.export.download", dungeon_id, "i-download"),
        ("Print", "editor.printing.print_sheet", dungeon_id, "i-printer"),
    )
    return [
        tag(
            "div.row.running-head",
            button(
                "All dungeons",
                go,
                to("library.dungeons.draw"),
                symbol="i-chevron-left",
                look="quiet",
            ),
            tag("div.row", (button(*tool, symbol=symbol, look="quiet") for *tool, symbol in tools)),
        ),
        tag(
            "div",
            title,
            tag(
                "p.flag.hint.how",
                icon("i-pencil"),
                "Tap any words to change them. Edits save as you type.",
            ),
            page.region("div#edit-preface", notes, page.reasons()),
        ),
        tag(
            "div.spread",
            page.region("div#edit-contents", contents.draw(page)),
            page.region(
                "div#edit-setup",
                _procedure(page),
                zones.draw(page),
                zones.tiers(page),
                piles.draw(page),
            ),
        ),
    ]


def _procedure(page: Page) -> Child:
    procedure, game = page.dungeon.procedure, page.session.save.game
    own = procedure.name
    if PRESETS.get(own, procedure) != procedure:
        own += ", house rules"
    here = game.dungeon == page.view.dungeon
    rules = to("house_rules.screen.draw", page.view.dungeon)
    return chapter(
        "Procedure",
        "procedure",
        select(
            "Procedure", list(dict.fromkeys((*PRESETS, own))), own, choose_procedure, look="bare"
        ),
        here
        and game.procedure is not None
        and game.procedure != procedure
        and hint(f"The game in play has its own: {game.procedure.name}."),
        here
        and game.delve is not None
        and hint("The party is inside. A new procedure starts its clock or die afresh."),
        tools=button("House rules", go, rules, symbol="i-wrench", look="quiet"),
    )


@on_tap
def type_name(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        edit(session, "Dungeon name", lambda d: replace(d, name=text.strip()), field=tap.arg)


@on_tap
def type_notes(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        edit(session, "Notes", lambda d: replace(d, notes=text), field=tap.arg)


@on_tap
def choose_procedure(session: Session, tap: Tap) -> None:
    if chosen := PRESETS.get(tap.value):
        before = history_of(session).dungeon.procedure
        edit(session, f"Choose {chosen.name}", lambda d: replace(d, procedure=chosen), restart=True)
        if is_house_ruled(before):
            said = f"{chosen.name} replaces the dungeon’s house rules. Restore brings them back."
            session.say(said, undo_of_last_edit(session))

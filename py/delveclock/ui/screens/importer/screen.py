"""The Import screen. Its arg is the id of the dungeon to add to, or nothing for a new one."""

from functools import cache

from delveclock.content.treasure import STANDARD_TABLES
from delveclock.formats.validator import MOST_DUNGEON_CHARACTERS
from delveclock.importing.tables.source import MOST_BYTES
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.row_text import find_dice, find_references
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import name_of, on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, entry, pager, select
from delveclock.ui.screens.importer import cards, intake
from delveclock.ui.screens.importer.tray import Outcome, destination, empty_tray, tray_of
from delveclock.views.wording import count, shortened

_CARDS_SHOWN = 8
_PLAY, _EDIT = "play", "edit"


@on_tap
def set_destination(session: Session, tap: Tap) -> None:
    session.place = session.place._replace(arg=tap.value)


@on_tap
def set_dungeon_name(session: Session, tap: Tap) -> None:
    tray_of(session).name = tap.value


@on_tap
def turn_cards(session: Session, tap: Tap) -> None:
    tray_of(session).page = int(tap.arg)
    session.order("top")


@on_tap
def finish(session: Session, tap: Tap) -> None:
    tray, dungeon_id = tray_of(session), session.place.arg
    if session.place.screen != name_of(draw) or not (tray.whole or tray.cards):
        return  # the second half of a double tap
    dungeon = tray.whole or tray.outcome(session).dungeon
    if tray.whole or not session.library.dungeon(dungeon_id):
        dungeon_id = session.library.add_dungeon(dungeon)
    else:
        session.library.put_dungeon(dungeon_id, dungeon)
    if tap.arg == _PLAY:
        session.go("library.dungeons.draw")
        session.run(Tap("library.dungeons.choose", dungeon_id))
    else:
        session.go("editor.screen.draw", dungeon_id)
    empty_tray(session)


def _contents(dungeon: Dungeon) -> str:
    return f"{count(len(dungeon.zones), 'zone')} and {count(len(dungeon.tables), 'table')}"


def _buttons(*, ready: bool) -> Child:
    return tag(
        "div.row.even",
        button("Import and play", finish, _PLAY, look="primary", disabled=not ready),
        button("Import and edit", finish, _EDIT, disabled=not ready),
    )


def _whole(dungeon: Dungeon) -> Child:
    """An exported dungeon needs no choices."""
    shown = dungeon.tables[:30]
    return tag(
        "section.panel.stack",
        tag("h2", shortened(dungeon.name, 200) or "Unnamed dungeon"),
        tag(
            "p",
            f"A whole dungeon with {_contents(dungeon)}, played under ",
            shortened(dungeon.procedure.name, 80),
            ".",
        ),
        dungeon.notes and tag("p.prose.hint", shortened(dungeon.notes, 400)),
        _buttons(ready=True),
        bool(shown)
        and tag(
            "ul.list",
            (
                tag("li", tag("b.grow", shortened(t.name, 80)), count(len(t.rows), "row"))
                for t in shown
            ),
        ),
    )


def _decision(session: Session, outcome: Outcome, wanted: bool) -> Child:
    tray, adding = tray_of(session), bool(session.library.dungeon(session.place.arg))
    places = {"": "A new dungeon"}
    for dungeon_id, summary in session.library.dungeons().items():
        places[dungeon_id] = shortened(summary.name, 60) or "Unnamed dungeon"
    fits = outcome.size <= MOST_DUNGEON_CHARACTERS
    if not fits:
        news = (
            f"A dungeon holds {MOST_DUNGEON_CHARACTERS:,} characters, and this would take "
            f"{outcome.size:,}. Leave out some tables."
        )
    elif wanted:
        news = f"The dungeon will have {_contents(outcome.dungeon)}."
    else:
        news = "Nothing here looks like a table to roll on, or all are left out. Choose one below."
    return (
        tag(
            "div.row",
            select("Import into", places, session.place.arg, set_destination),
            not adding and entry("Dungeon name", tray.dungeon_name, set_dungeon_name),
            _buttons(ready=fits and wanted),
        ),
        tag("p" if fits and wanted else "p.warning", news, role="status"),
    )


def _preview(session: Session) -> Child:
    tray = tray_of(session)
    if tray.whole or not tray.cards:
        return _whole(tray.whole) if tray.whole else None
    outcome, listed = tray.outcome(session), list(tray.cards.items())
    full = outcome.size > MOST_DUNGEON_CHARACTERS
    shown, paging = pager(len(listed), _CARDS_SHOWN, tray.page, turn_cards, "{}")
    wanted = any(card.wanted for _, card in listed)
    return (
        session.canvas.region("div#import-decision.stack", _decision(session, outcome, wanted)),
        cards.legend(),
        [cards.draw_card(session, *listed[i], outcome.dungeon.tables, full) for i in shown],
        paging,
    )


@cache
def _warm_up() -> None:
    """Compile the patterns for dice and names as the screen opens, and not on the first paste."""
    find_dice("Rats (2d4), 1 HP and d6 gp")
    find_references("Roll for gems", STANDARD_TABLES)


@screen("Dungeons")
def draw(session: Session, arg: str) -> Child:
    _warm_up()
    name = shortened(destination(session).name, 60)
    return tag(
        "div.page.importer",
        tag("h1", f"Import tables into {name}" if name else "Import tables"),
        session.canvas.region("div#import-box", intake.box(session)),
        session.canvas.region("div#import-preview.stack", _preview(session)),
        data_drop=name_of(intake.open_file),
        data_limit=MOST_BYTES,
    )

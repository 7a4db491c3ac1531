"""The Dungeons screen, and what can be done to a dungeon from it."""

from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from delveclock.content.sample import SAMPLE
from delveclock.formats.documents import Summary
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.moves import trips
from delveclock.rules.table import Table
from delveclock.storage import keys
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen, sheet
from delveclock.ui.kit.session import TABLE, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, go, hint, icon_button, open_sheet, to
from delveclock.ui.screens.library import games, housekeeping
from delveclock.views.wording import count

_EDITOR = "editor.screen.draw"
_UNNAMED = "Unnamed dungeon"


@on_tap
def create(session: Session, tap: Tap) -> None:
    zone, table = Zone(1, "Level 1", table=1), Table(1, "Level 1")
    session.go(
        _EDITOR, session.library.add_dungeon(Dungeon("New dungeon", zones=(zone,), tables=(table,)))
    )


@on_tap
def add_sample(session: Session, tap: Tap) -> None:
    session.library.add_dungeon(SAMPLE)


@on_tap
def open_pasted_link(session: Session, tap: Tap) -> None:
    session.run(Tap("share.opening.open_link", value=tap.fields["link"]))


@on_tap
def choose(session: Session, tap: Tap) -> None:
    """Go straight there if nothing is at stake, and otherwise ask who is going."""
    if session.game.dungeon == tap.arg:
        session.go(TABLE)
    elif session.game.delves:
        session.open(who_goes, tap.arg)
    else:
        take_the_party(session, tap)


@on_tap
def take_the_party(session: Session, tap: Tap) -> None:
    session.play(trips.go_to_dungeon(tap.arg, session.stored_dungeon(tap.arg).name))
    session.go(TABLE)


@on_tap
def rename(session: Session, tap: Tap) -> None:
    renamed = replace(session.stored_dungeon(tap.arg), name=housekeeping.new_name(tap))
    session.library.put_dungeon(tap.arg, renamed)
    session.close()


@on_tap
def duplicate(session: Session, tap: Tap) -> None:
    dungeon = session.stored_dungeon(tap.arg)
    session.library.add_dungeon(replace(dungeon, name=f"{dungeon.name} (copy)"))
    session.close()


@sheet
def who_goes(session: Session, dungeon_id: str) -> tuple[str, Child]:
    game = session.game
    note = "It must leave its dungeon first." if game.delve else "It keeps its dice and its haul."
    return session.stored_dungeon(dungeon_id).name or _UNNAMED, [
        button(
            f"Take “{game.name}” there",
            take_the_party,
            dungeon_id,
            look="primary",
            disabled=bool(game.delve),
        ),
        hint(note),
        button("Start a new game there", games.create, dungeon_id),
        hint("Your other games stay as they are."),
    ]


@sheet
def more(session: Session, dungeon_id: str) -> tuple[str, Child]:
    name = session.stored_dungeon(dungeon_id).name
    return name or _UNNAMED, housekeeping.controls(
        session, keys.DUNGEON, dungeon_id, name, rename, duplicate
    )


@lru_cache(maxsize=256)
def _row(dungeon_id: str, summary: Summary, in_play: bool) -> Markup:
    name = summary.name or _UNNAMED
    size = f"{count(summary.zones, 'zone')}, {count(summary.tables, 'table')}"
    return tag(
        "li",
        tag("div.grow", tag("h2", name), hint("In play. " * in_play, size)),
        button("Play", choose, dungeon_id, look="primary" * in_play, aria_label=f"Play {name}"),
        button("Edit", go, to(_EDITOR, dungeon_id), aria_label=f"Edit {name}"),
        button(
            "Share", open_sheet, to("share.sending.draw", dungeon_id), aria_label=f"Share {name}"
        ),
        icon_button(f"More for {name}", open_sheet, to(more, dungeon_id), "i-ellipsis"),
    )


@screen("Dungeons")
def draw(session: Session, arg: str) -> Child:
    in_play, form = session.game.dungeon, Form(session, open_pasted_link)
    listed = sorted(session.library.dungeons().items(), key=lambda pair: pair[0] != in_play)
    has_sample = any(summary.name == SAMPLE.name for _, summary in listed)
    region = session.canvas.region
    return tag(
        "div.page.shelves",
        tag(
            "div.heading",
            tag("h1", "Dungeons"),
            tag(
                "div.row",
                button(
                    "Import tables",
                    go,
                    to("importer.screen.draw"),
                    symbol="i-clipboard-paste",
                    look="primary",
                ),
                button("New dungeon", create, symbol="i-plus"),
                not has_sample and button("Add the sample", add_sample, look="quiet"),
            ),
        ),
        region(
            "div#link-box",
            form(
                form.text("Paste a dungeon's link", "link", inputmode="url"),
                form.submit("Open the link", ""),
            ),
        ),
        tag(
            "div.columns",
            region("ul#dungeons.list", (_row(i, summary, i == in_play) for i, summary in listed)),
            region("div#games.stack", games.panel(session), housekeeping.bin_panel(session)),
        ),
    )

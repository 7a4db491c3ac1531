"""Keeping in the dungeon the rooms and exits that its games added in play."""

from itertools import starmap

from delveclock.authoring.added_in_play import Added, added_in, with_added
from delveclock.rules.errors import RuleError
from delveclock.rules.phrases import count, shortened
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint
from delveclock.ui.screens.editor.edits import edit, open_dungeon, undo_buttons
from delveclock.ui.screens.editor.page import chapter
from delveclock.ui.screens.editor.position import KEY, Position, position_of, show

_MOST_LISTED = 20


def _by_game(session: Session) -> dict[str, tuple[str, Added]]:
    """The name of each game that has something to keep, and what that is."""
    dungeon, dungeon_id = open_dungeon(session), position_of(session).dungeon
    return {
        game_id: (save.game.name, added)
        for game_id, save in session.library.saves().items()
        if (wear := save.game.wear.get(dungeon_id))
        and any(added := added_in(dungeon, wear.explored))
    }


def offer(session: Session) -> Child:
    dungeon_id = position_of(session).dungeon
    return bool(_by_game(session)) and button(
        "Keep what was added in play", draw, dungeon_id, "i-map-plus", "quiet"
    )


def _sizes(added: Added) -> str:
    nouns = ("room", ""), ("exit", ""), ("place on the diagram", "places on the diagram")
    return ", ".join(
        count(len(parts), *noun) for parts, noun in zip(added, nouns, strict=True) if parts
    )


@on_tap
def keep(session: Session, tap: Tap) -> None:
    """The arg is the game, and then a room or an exit if it is only that one."""
    game_id, _, part_id = tap.arg.partition(" ")
    if not (found := _by_game(session).get(game_id)):
        raise RuleError("That game has nothing more to keep.")
    added = found[1].only(int(part_id)) if part_id else found[1]
    edit(session, f"Keep from {found[0]}", lambda d: with_added(d, added))
    session.say("Kept in the dungeon.")
    if not _by_game(session):
        show(session, Position(position_of(session).dungeon, room=KEY), "top")


@screen("Dungeons", tools=undo_buttons)
def draw(session: Session, arg: str) -> Child:
    games = _by_game(session)
    how = "Kept rooms and exits are there for every party, and travel in links and files."
    return tag(
        "div.page.editor",
        tag("div.row.running-head", back_button("Back to the editor", places.EDITOR, arg)),
        tag("h1", "Added in play"),
        hint(how if games else "No game has added anything that the dungeon lacks."),
        (_game(session, game_id, *found) for game_id, found in games.items()),
    )


def _game(session: Session, game_id: str, name: str, added: Added) -> Child:
    titles = {r.id: shortened(r.title, 60) for r in open_dungeon(session).rooms + added.rooms}
    parts = [(room.id, f"Room {titles[room.id]}") for room in added.rooms[:_MOST_LISTED]]
    parts += [
        (each.id, f"Exit from {titles[each.start]} to {titles.get(each.end, 'no room')}")
        for each in added.exits[:_MOST_LISTED]
    ]

    def entry(part_id: int, text: str) -> Child:
        one = button("Keep", keep, f"{game_id} {part_id}", look="quiet", aria_label=f"Keep {text}")
        return tag("li", tag("p.name", text), one)

    everything = button(
        "Keep all", keep, game_id, "", "primary", aria_label=f"Keep all from {name}"
    )
    listed = bool(parts) and tag("ul.entries.added", starmap(entry, parts))
    return chapter(name, game_id, tag("div.row.keeping", hint(_sizes(added)), everything), listed)

"""The preview of a link, and what the referee may do with it."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.link import Shared, read_link
from delveclock.rules.moves import trips
from delveclock.storage import keys
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import name_of, on_tap, sheet
from delveclock.ui.kit.session import TABLE, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.house_rules.naming import is_house_ruled
from delveclock.ui.screens.share import shelving
from delveclock.ui.screens.share.shelving import Match
from delveclock.views.wording import count, shortened

_LONGEST_NAME = 200

# A choice is some of these words. With none, the link is only shelved.
_UPDATE, _TAKE_PARTY, _NEW_GAME, _CONTINUE = "update", "party", "fresh", "continue"

_read = lru_cache(maxsize=1)(read_link)


@on_tap
def open_link(session: Session, tap: Tap) -> None:
    """The link is the sheet's arg, so the preview outlasts a reload though nothing is saved."""
    link = "".join(tap.value.split())
    _read(link)
    session.open(preview, link)


@on_tap
def accept(session: Session, tap: Tap) -> None:
    if session.place.sheet != name_of(preview):
        return  # the second half of a double tap
    shared, library, choice = _read(session.place.sheet_arg), session.library, tap.arg.split()
    match = shelving.find_match(library, shared)
    if _UPDATE in choice and match.kind == "changed":
        dungeon_id, old = match.dungeon_id, session.stored_dungeon(match.dungeon_id)
        old_id = shelving.update_dungeon(library, dungeon_id, old, shared.dungeon)
        undo = Tap(name_of(take_back_update), f"{old_id} {dungeon_id}")
        session.say("Updated. The old version is in the bin.", restore=undo)
    else:
        dungeon_id = shelving.keep_dungeon(library, shared.dungeon, match)
        if match.kind != "same":
            session.say("Added to your dungeons.")
    game_id = shelving.keep_game(library, shared.game, dungeon_id) if shared.game else ""
    if _CONTINUE in choice:
        library.switch_to(game_id)
    elif _NEW_GAME in choice:
        library.start_game(dungeon_id)
    elif _TAKE_PARTY in choice and session.game.dungeon != dungeon_id:
        session.play(trips.go_to_dungeon(dungeon_id, session.stored_dungeon(dungeon_id).name))
    session.close()
    if choice or session.game.delve:
        session.go(TABLE)


@on_tap
def take_back_update(session: Session, tap: Tap) -> None:
    old_id, _, dungeon_id = tap.arg.partition(" ")
    session.library.put_dungeon(dungeon_id, session.stored_dungeon(old_id))
    session.library.delete_for_good(keys.DUNGEON + old_id)


@sheet
def preview(session: Session, link: str) -> tuple[str, Child]:
    shared = _read(link)
    match = shelving.find_match(session.library, shared)
    buttons = (
        button(label, accept, choice, look="primary" * (not n), autofocus=not n)
        for n, (label, choice) in enumerate(_choices(session, shared, match).items())
    )
    return "A shared game" if shared.game else "A shared dungeon", [
        _cover(shared),
        [tag("p", sentence) for sentence in _standing(session, shared, match)],
        tag("div.share-ways", buttons),
    ]


def _cover(shared: Shared) -> Markup:
    """Counts only: whoever opens a link may be a player."""
    dungeon, game = shared.dungeon, shared.game
    procedure = (game and game.procedure) or dungeon.procedure
    sizes = (
        count(len(dungeon.zones), "zone"),
        count(len(dungeon.tables), "table"),
        count(sum(len(table.rows) for table in dungeon.tables), "row"),
    )
    return tag(
        "div.share-cover",
        tag("h3", shortened(dungeon.name, _LONGEST_NAME).strip() or "Unnamed dungeon"),
        tag("p", " · ".join(sizes)),
        hint(
            shortened(procedure.name, _LONGEST_NAME),
            is_house_ruled(procedure) and ", with house rules",
        ),
        game is not None
        and hint(
            f"With the game “{shortened(game.name, _LONGEST_NAME)}”: ",
            f"a party of {game.party.headcount}, ",
            "in the dungeon." if game.delve else "on the surface.",
        ),
    )


def _standing(session: Session, shared: Shared, match: Match) -> list[str]:
    sentences = []
    if match.kind == "same":
        sentences.append("You already have this dungeon.")
    elif match.kind == "changed":
        sentences.append(
            "You have another version of this dungeon. An update replaces yours, "
            "and keeps what your parties have struck off or taken."
        )
    if session.game.delve:
        sentences.append("Your delve keeps its clock and rules. If you change games, it will wait.")
    elif session.game.delves and not shared.game and session.game.dungeon != match.dungeon_id:
        sentences.append(f"To run it, “{session.game.name}” goes there with its dice and its haul.")
    return sentences


def _choices(session: Session, shared: Shared, match: Match) -> dict[str, str]:
    """Labels to choices, the likeliest first."""
    game, have = session.game, match.kind == "same"
    if match.kind == "changed":
        then = _CONTINUE if shared.game else "" if game.delve else _TAKE_PARTY
        more = " and continue" if shared.game else ""
        return {f"Update mine{more}": f"{_UPDATE} {then}", f"Keep both{more}": then}
    if shared.game:
        return {"Continue this game": _CONTINUE, "Add it for later": ""}
    if game.delve:
        stay = "Back to the delve" if have else "Add to my dungeons"
        return {stay: "", "Run it in a new game": _NEW_GAME}
    choices = {"Run this dungeon": _TAKE_PARTY}
    if game.delves:
        choices["Run it in a new game"] = _NEW_GAME
    return choices if have else choices | {"Add to my dungeons": ""}

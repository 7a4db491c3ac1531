"""The preview of a link or a dungeon file, and what the referee may do with it.

Its arg is the link, so that it outlasts a reload though nothing is saved; or "file" for the one
that the Import screen holds; or "@" and the address of a hosted file, which is empty for one that
was picked. Then may come the id of the version that an update would replace.
"""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.authoring.own_pictures import pictures_of
from delveclock.formats.link.codec import Shared, read_link
from delveclock.formats.link.short import host_of, own_or_checked, read_short_link, short_link
from delveclock.importing.source import source_and_pictures
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError, require
from delveclock.rules.game import Game, procedure_of
from delveclock.rules.moves import trips
from delveclock.rules.phrases import count, shortened
from delveclock.rules.presets import title_of
from delveclock.storage import keys
from delveclock.storage.pictures import pictures_in_use
from delveclock.storage.tray import empty_tray, tray_in
from delveclock.storage.versions import (
    Match,
    Origin,
    find_match,
    is_as_fetched,
    is_rewritten,
    keep_dungeon,
    keep_game,
    origin_of,
    preview_update,
    update_dungeon,
)
from delveclock.ui.kit import notices, places
from delveclock.ui.kit.fields import select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.pictures import keep_pictures
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, say, section
from delveclock.ui.screens.share import fetching
from delveclock.views.first_visit import WHAT
from delveclock.views.revision import change_lines, loss_lines, standing_line

_LONGEST_NAME, _LONGEST_BLURB = 200, 500

# A choice is some of these words. With none, the dungeon is only added to the library.
_UPDATE, _TAKE_PARTY, _NEW_GAME, _CONTINUE = "update", "party", "fresh", "continue"

_MOST_DOUBTS = 3
_AT = "@"
_EDITED = "You have edited your copy. An update undoes those edits, and Keep both does not."

_read = lru_cache(maxsize=1)(read_link)


@on_tap
def open_link(session: Session, tap: Tap) -> None:
    if hosted := read_short_link(tap.value, session.host.address):
        (fetching.fetch if hosted.is_own else fetching.forget)(session, Tap("", hosted.address))
        session.open(preview, _AT + hosted.address)
    else:
        _read(link := "".join(tap.value.split()))
        session.open(preview, link)


@on_tap
def open_file(session: Session, tap: Tap) -> None:
    session.remember(fetching.arrival_of(*source_and_pictures(tap.data, tap.value)))
    session.open(preview, _AT)


@on_tap
def check_for_update(session: Session, tap: Tap) -> None:
    """Its button stands beside the host's name. A backup may have put anything in the address."""
    address = own_or_checked(session.library.kept(tap.arg).standing.source, session.host.address)
    fetching.fetch(session, Tap("", address))
    session.open(preview, f"{_AT}{address} {tap.arg}")


def _from_tray(session: Session) -> Shared:
    from delveclock.importing.tray_preview import preview_of  # a link does without the readers

    into = session.library.dungeon(session.place.arg) or Dungeon()
    found = preview_of(tray_in(session.drafts), into)
    require(found.is_whole, "That is no longer on the Import screen.")
    return Shared(found.dungeon)


def _offered(session: Session, arg: str) -> tuple[Shared, Match]:
    source, _, chosen = arg.partition(" ")
    if source == "file":
        shared, origin = _from_tray(session), origin_of(tray_in(session.drafts).sources)
    elif not source.startswith(_AT):
        shared, origin = _read(source), Origin()
    elif (arrival := fetching.arrival_at(session, source[1:])).dungeon:
        shared = Shared(arrival.dungeon)
        origin = Origin(arrival.address, frozenset(arrival.pictures))
    else:
        raise RuleError("That file is no longer open. Choose it again.")
    with_game = bool(shared.game)
    return shared, find_match(session.library, shared.dungeon, chosen, origin, with_game=with_game)


@on_tap
def accept(session: Session, tap: Tap) -> None:
    (shared, match), choice = _offered(session, session.place.sheet_arg), tap.arg.split()
    library, dungeon_id = session.library, match.dungeon_id
    if _UPDATE in choice and match.kind == "changed":
        update_dungeon(library, shared.dungeon, match)
        session.say("Updated. The old version is in the bin.", restorable=True)
    else:
        dungeon_id = keep_dungeon(library, shared.dungeon, match)
        if match.kind != "same":
            session.say(_added(session, keys.DUNGEON + dungeon_id))
    if session.place.sheet_arg.startswith(_AT):
        keep_pictures(session, shared.dungeon, session.recall(fetching.Arrival()).pictures)
        fetching.forget(session, tap)
    if _CONTINUE in choice:
        library.drop_first_game()
    game_id = keep_game(library, shared.game, dungeon_id) if shared.game else ""
    if shared.hide_number:  # a link never shows the players what was hidden from them
        library.change_settings(hide_number=True)
    if _CONTINUE in choice:
        library.switch_to(game_id)
    elif _NEW_GAME in choice:
        library.start_game(dungeon_id)
    elif _TAKE_PARTY in choice and session.game.dungeon != dungeon_id:
        session.play(
            trips.go_to_dungeon(dungeon_id, session.stored_dungeon(dungeon_id).public_name)
        )
    if session.place.sheet_arg.split()[0] == "file":
        empty_tray(session.drafts)
        session.go(places.LIBRARY)
    session.close()
    if {*choice} - {_UPDATE} or session.game.delve:
        session.go(places.TABLE)


def _added(session: Session, key: str) -> str:
    if session.documents.has_room({key: session.documents.get(key)}):
        return "Added to your dungeons."
    return "It is open in this tab, but could not be saved."


@sheet
def preview(session: Session, arg: str) -> tuple[str, Child]:
    source = arg.partition(" ")[0]
    address = source[1:] if source.startswith(_AT) else ""
    link = short_link(session.host.address, address) if address else source
    elsewhere = session.device.could_install and link not in ("file", _AT) and _for_the_app(link)
    if address and not (arrival := fetching.arrival_at(session, address)).dungeon:
        asking = fetching.asking(session, arrival)
        return "A shared dungeon", [asking, _introduction(session), elsewhere]
    shared, match = _offered(session, arg)
    buttons = (
        button(label, accept, choice, look="primary" * (not n), autofocus=not (n or match.others))
        for n, (label, choice) in enumerate(_choices(session.game, shared, match).items())
    )
    title = "A shared game" if shared.game else "A shared dungeon"
    return "Compare with yours" if arg.startswith("file") else title, [
        _cover(shared.dungeon, shared.game, match.origin),
        _without_pictures(session, shared.dungeon, match.origin),
        source.startswith(_AT) and _doubts(fetching.arrival_at(session, address).doubts),
        _update(session, arg, shared, match)
        if match.kind == "changed"
        else _standing(session, shared, match),
        tag("div.share-ways", buttons),
        source != "file" and _introduction(session),
        elsewhere,
    ]


def _doubts(doubts: tuple[str, ...]) -> Iterator[Child]:
    yield (tag("p.share-caution", doubt) for doubt in doubts[:_MOST_DOUBTS])
    yield (more := len(doubts) - _MOST_DOUBTS) > 0 and hint(f"And {count(more, 'more warning')}.")


def _introduction(session: Session) -> Child:
    """The sheet covers the Table, where a first visit is told what this is."""
    told = tag("b", "This is Delveclock."), f" {WHAT}"
    return notices.is_fresh(session) and tag("p.hint.share-elsewhere", told)


def _without_pictures(session: Session, dungeon: Dungeon, origin: Origin) -> Child:
    named = pictures_of(dungeon) - origin.pictures
    missing = bool(named and named - pictures_in_use(session.library))
    return missing and hint("Its map's pins come with it, but not the picture under them.")


def _for_the_app(link: str) -> Child:
    """Links open in Safari, whose storage a Home Screen app cannot see."""
    how = "To use this in the Home Screen app, copy the link and paste it there, under Dungeons."
    copy = button("Copy link", say, "The link is copied.", "i-copy", data_copy=link)
    return tag("div.row.share-elsewhere", hint(how), copy)


def _cover(dungeon: Dungeon, game: Game | None, origin: Origin) -> Markup:
    """Its cover, and counts only: whoever opens a link may be a player."""
    rules, rows = procedure_of(game or Game(), dungeon), sum(len(t.rows) for t in dungeon.tables)
    rooms = sum(not room.passage for room in dungeon.rooms)
    maps = len(pictures_of(dungeon) & origin.pictures)
    sizes = {"room": rooms, "zone": len(dungeon.zones), "table": len(dungeon.tables)}
    sizes |= {"row": rows, "map": maps}
    lines = [
        tag("h3", shortened(dungeon.name, _LONGEST_NAME).strip() or "Unnamed dungeon"),
        bool(dungeon.author) and tag("p", f"By {shortened(dungeon.author, _LONGEST_NAME)}"),
        bool(dungeon.blurb) and tag("p", tag("i", shortened(dungeon.blurb, _LONGEST_BLURB))),
        tag("p", " · ".join(count(n, noun) for noun, n in sizes.items() if n) or "Empty"),
        hint(shortened(title_of(rules), _LONGEST_NAME)),
        bool(dungeon.licence) and hint(f"Licence: {shortened(dungeon.licence, _LONGEST_NAME)}"),
        bool(origin.address) and tag("p.hint.share-host", f"From {host_of(origin.address)}"),
    ]
    if game:
        name, where = (
            shortened(game.name, _LONGEST_NAME),
            "in the dungeon" if game.delve else "on the surface",
        )
        lines.append(hint(f"With the game “{name}”: a party of {game.party.headcount}, {where}."))
    return tag("div.share-cover", lines)


def _standing(session: Session, shared: Shared, match: Match) -> Iterator[Child]:
    game = session.game
    if match.kind == "same":
        mine = session.stored_dungeon(match.dungeon_id).name
        known_as = mine != shared.dungeon.name and f", as “{shortened(mine, _LONGEST_NAME)}”"
        fresh = bool(match.origin.address) and " It is up to date."
        yield tag("p", "You already have this dungeon", known_as, ".", fresh)
    if game.delve:
        yield tag("p", "Your delve keeps its clock and rules. If you change games, it will wait.")
    elif game.delves and not shared.game and game.dungeon != match.dungeon_id:
        yield tag("p", f"To run it, “{game.name}” goes there with its dice and its haul.")


def _update(session: Session, arg: str, shared: Shared, match: Match) -> Iterator[Child]:
    revision = preview_update(session.library, match.dungeon_id, shared.dungeon, match.origin)
    kept = session.library.kept(match.dungeon_id)
    if is_as_fetched(kept.standing, shared.dungeon, match.origin):
        yield tag("p.share-caution", "The file has not changed. It differs by your own edits.")
    elif is_rewritten(kept):
        yield tag("p.share-caution", _EDITED)
    yield tag("p", standing_line(revision, by_name=match.by_name))
    if match.others[1:]:
        names = {each: session.stored_dungeon(each).name for each in match.others}
        names |= {
            each: f"{names[each]} (in play)" for each in names.keys() & {session.game.dungeon}
        }
        yield select("Which of yours", names, match.dungeon_id, preview, arg.partition(" ")[0])
    for title, lines in (
        ("What changes", change_lines(revision)),
        ("For your parties", loss_lines(revision.losses)),
    ):
        yield bool(lines) and section(title, tag("ul", (tag("li", line) for line in lines)))


def _choices(game: Game, shared: Shared, match: Match) -> dict[str, str]:
    """Labels to choices, the likeliest first."""
    have = match.kind == "same"
    if match.kind == "changed":
        then, more = (_CONTINUE, " and continue") if shared.game else ("", "")
        choices = {f"Update mine{more}": f"{_UPDATE} {then}", f"Keep both{more}": then}
        return dict(reversed(choices.items())) if match.by_name else choices
    if shared.game:
        return {"Continue this game": _CONTINUE, "Add it for later": ""}
    if game.delve:
        return {
            "Back to the delve" if have else "Add to my dungeons": "",
            "Run it in a new game": _NEW_GAME,
        }
    choices = {"Run this dungeon": _TAKE_PARTY} | (
        {"Run it in a new game": _NEW_GAME} if game.delves else {}
    )
    return choices if have else choices | {"Add to my dungeons": ""}

"""The Share sheet: a dungeon's link, to copy, send or scan, and its file."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from delveclock.authoring.own_pictures import pictures_of
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.formats.link import make_link
from delveclock.formats.link.short import SAMPLE_NAME, host_of, shelf_address, short_link
from delveclock.formats.qr import LONGEST_IN_A_QR_CODE, for_print
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import count
from delveclock.rules.presets import title_of
from delveclock.storage.sample import is_as_given
from delveclock.storage.versions import checksum
from delveclock.ui.kit.fields import field
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.qr_code import is_local, qr_code
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, say
from delveclock.views.notebook import notebook, with_only

LONGEST_IN_A_CHAT = 2_000
_LOCAL = "This address works only on this device. On another, paste it under Dungeons."

# The switches follow the dungeon's id in the sheet's arg, so each is off when it next opens.
_WITH_GAME, _WITH_NOTES, _WITH_QR, _WHOLE = "\tgame", "\tnotes", "\tqr", "\twhole"

_checksum = last_result(checksum)


class _Offer(NamedTuple):
    dungeon_id: str
    dungeon: Dungeon
    game: Game | None
    notes: int  # that could go with the game
    hosted: str  # the address of a file that is this very dungeon
    is_short: bool
    link: str

    @property
    def is_best_as_a_file(self) -> bool:
        lacking = len(self.link) > LONGEST_IN_A_CHAT or bool(pictures_of(self.dungeon))
        return lacking and not (self.game or self.hosted)


@on_tap
def toggle(session: Session, tap: Tap) -> None:
    arg, option = session.place.sheet_arg, f"\t{tap.arg}"
    if session.place.sheet:
        session.open(draw, arg.replace(option, "") if option in arg else arg + option)


def _hand_over(session: Session, dungeon_id: str, suffix: str, kind: str, **more: str) -> None:
    dungeon = session.stored_dungeon(dungeon_id)
    if pictures := pictures_of(dungeon):  # the page holds them: see web/js/pictures/packing.js
        more["pictures"] = " ".join(("only:", *sorted(pictures)))
    session.download(f"{dungeon.name or 'Dungeon'}.{suffix}", write_dungeon(dungeon), kind, **more)


@on_tap
def download(session: Session, tap: Tap) -> None:
    _hand_over(session, tap.arg, "md", "text/markdown")


@on_tap
def send_file(session: Session, tap: Tap) -> None:
    """Chrome's share sheet takes .txt, and not .md."""
    _hand_over(session, tap.arg, "txt", "text/plain", by="share sheet")


@on_tap
def save_code(session: Session, tap: Tap) -> None:
    offer = _offer(session, session.place.sheet_arg)
    name = f"{offer.dungeon.name or 'Dungeon'} QR.{tap.arg}"
    if tap.arg == "svg":
        session.download(name, for_print(offer.link, "svg")[0].decode(), "image/svg+xml")
    else:
        encoded = b64encode(for_print(offer.link, "png")[0]).decode()
        session.download(name, encoded, "image/png", encoding="base64")


@last_result
def _link(dungeon: Dungeon, base: str, game: Game | None, hide_number: bool) -> str:
    return make_link(dungeon, base, game, hide_number=hide_number)


def _offer(session: Session, arg: str) -> _Offer:
    dungeon_id = arg.partition("\t")[0]
    dungeon, _, standing = session.library.kept(dungeon_id)
    with_game = session.game.dungeon == dungeon_id and _WITH_GAME in arg
    notes = notebook(session.scene, session.read_log()) if with_game else []
    game = with_only(session.scene, notes * (_WITH_NOTES in arg)) if with_game else None
    base, hosted = re.split(r"[?#]", session.host.address)[0], ""
    if is_as_given(dungeon):
        hosted = shelf_address(base, SAMPLE_NAME)
    elif standing.source and _checksum(dungeon) == standing.as_fetched:
        hosted = standing.source
    is_short = bool(hosted) and not game and _WHOLE not in arg
    hidden = session.settings.hide_number
    link = short_link(base, hosted) if is_short else _link(dungeon, base, game, hidden)
    return _Offer(dungeon_id, dungeon, game, len(notes), hosted, is_short, link)


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    offer = _offer(session, arg)
    link, game, in_play = offer.link, offer.game, session.game.dungeon == offer.dungeon_id
    scannable = len(link.encode()) <= LONGEST_IN_A_QR_CODE
    show_qr, file_first = scannable and _WITH_QR in arg, offer.is_best_as_a_file
    copy, save = ("", "primary") if file_first else ("primary", "")
    by_link = _way(
        *_about_link(session, offer),
        button("Copy link", say, "The link is copied.", "i-copy", copy, data_copy=link),
        button("Send…", "", symbol="i-share", data_share=link),
        button(
            "QR code",
            toggle,
            "qr",
            "i-qr-code",
            disabled=not scannable,
            aria_expanded=str(show_qr).lower(),
        ),
    )
    options = (
        show_qr and _code(link),
        in_play and field("Include the game in play", bool(game), toggle, "game"),
        bool(offer.notes)
        and field(
            f"Include your {count(offer.notes, 'note')}", _WITH_NOTES in arg, toggle, "notes"
        ),
        bool(offer.hosted and not game)
        and field("Put the whole dungeon in the link", _WHOLE in arg, toggle, "whole"),
        field(f"Link, {len(link):,} characters", link, "", readonly=True),
        len(link) > LONGEST_IN_A_CHAT and _too_long(scannable=scannable, with_game=bool(game)),
        is_local(link) and hint(_LOCAL),
    )
    pictures = len(pictures_of(offer.dungeon))
    by_file = _way(
        "A file",
        "It holds all of the dungeon, even secrets"
        + f", and {count(pictures, 'map picture')}" * bool(pictures)
        + ", but no game. It opens under Dungeons, with Open a file.",
        button("Save file", download, offer.dungeon_id, "i-download", save),
        button("Pass on the file…", send_file, offer.dungeon_id, "i-share", "share-if-able"),
    )
    ways = [
        tag("section.stack.share-way#share-link", by_link, options),
        tag("section.stack.share-way#share-file", by_file),
    ]
    return f"Share {offer.dungeon.name or 'this dungeon'}", ways[::-1] if file_first else ways


def _way(title: str, holds: str, *buttons: Child) -> Child:
    return tag("div", tag("h3", title), hint(holds)), tag("div.share-ways", buttons)


def _about_link(session: Session, offer: _Offer) -> tuple[str, str]:
    """Its title, and what is in it."""
    dungeon, host = offer.dungeon, host_of(offer.hosted)
    if offer.game:
        title = "The dungeon and the game, in a link"
        holds = "It holds all of the dungeon, even secrets. "
        holds += "It holds your party, clock, effects and haul too, but no log or undo."
    else:
        where = "this site" if host == host_of(session.host.address) else host
        title = "A short link" if offer.is_short else "The whole dungeon, in a link"
        holds = f"It leads to the file on {where}, which holds" if offer.is_short else "It holds"
        holds += f" all of the dungeon, even secrets. Rules: {title_of(dungeon.procedure)}."
        if session.game.dungeon == offer.dungeon_id and session.game.procedure:
            holds += f" Your party's own choice, {session.procedure.name}, goes only with the game."
    if pictures_of(dungeon) and not offer.is_short:
        holds += " It has the map's pins, but not its picture."
    return title, holds


def _code(link: str) -> Iterator[Child]:
    saves = (button(f"Save as {k.upper()}", save_code, k, "i-printer") for k in ("svg", "png"))
    yield tag("div.share-ways", saves)
    yield qr_code(link)
    yield hint("Both files are at print size. Keep their white margin, and print them no smaller.")


def _too_long(*, scannable: bool, with_game: bool) -> Markup:
    return tag(
        "p.share-caution",
        tag("b", "This link may be cut short" if scannable else "Too long for a QR code or a chat"),
        f"Discord cuts a message at {LONGEST_IN_A_CHAT:,} characters, and other chats may too. ",
        "Send it by mail or in a note, or move the game as a backup, under Settings."
        if with_game
        else "For a short link, put the file on a web site and paste its address under Dungeons.",
    )

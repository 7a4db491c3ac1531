"""The way home's panel: the delve's figures, the haul and the town. It is no dialog."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.game import Find
from delveclock.rules.haul import MOST_CARRIED, worth_of
from delveclock.rules.moves import piles, trips
from delveclock.rules.phrases import count, whole_number
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import field, keep_draft
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, pager
from delveclock.ui.screens.table import party, stock, treasure
from delveclock.ui.screens.table.way_home import fold, key_of, unfold, with_aside
from delveclock.views.way_home import Homecoming, homecoming, usual_shares

_PAGE = 20


def panel(session: Session, page: int) -> Markup:
    game = session.game
    home, region = homecoming(session.scene), session.canvas.region
    heading = (
        tag("h2.grow", "The way home"),
        bool(home.figures)
        and button(
            "Recap", places.RECAP, "", "i-chart-line", "quiet", aria_label="Recap this evening"
        ),
        button("Done", fold, "", "i-check", "quiet"),
    )
    body = (
        _figures(home),
        bool(game.treasure_dice) and treasure.dice_held(game, "Spend a die"),
        _haul(session, page),
        _in_town(session, home.nights),
        home.haven and tag("p.haven", home.haven),
    )
    return tag(
        "section#way-home",
        tag("div.row", heading),
        region("div#home-body.scrolls", body, tabindex=0),
        aria_label="The way home",
    )


def _figures(home: Homecoming) -> Child:
    figures = [
        tag("div", tag("dt", name), tag("dd", tag("b", amount), " ", more and tag("small", more)))
        for name, amount, more in home.figures
    ]
    in_part = "The time is for the whole delve. The other figures count only its last part."
    return bool(figures) and tag("dl", figures), not home.is_whole and hint(in_part)


def _in_town(session: Session, nights: int) -> Markup:
    haven, so_far = bool(session.procedure.haven), f"{count(nights, 'night')} so far" * bool(nights)
    due = haven and not session.game.haven_rolled
    slept = with_aside("Sleep a night", "with the haven roll" if due else so_far)
    return tag(
        "div.row.in-town",
        party.rations_field(session.game.party, "Rations in hand"),
        button(slept, trips.sleep(), "", "i-moon"),
        haven and button("Haven roll", trips.roll_haven(), "", "i-dices"),
        button("Restock", stock.draw, symbol="i-list-restart"),
    )


def _goes(session: Session, find: Find) -> bool:
    """A thing of no stated worth may well be a key, so it stays unless it is ticked."""
    ticked = session.drafts.get(key_of(session, "bank", find.serial), "1" * bool(find.value))
    return find.appraised and bool(ticked)


def _shares(session: Session) -> str:
    return session.drafts.get(key_of(session, "shares"), str(usual_shares(session.game.party)))


@on_tap
def bank(session: Session, tap: Tap) -> None:
    kept = tuple(find.serial for find in session.game.haul if not _goes(session, find))
    entry = session.play(trips.bank(whole_number(_shares(session), "The number of shares"), kept))
    gone = (event.serial for event in entry if event.kind == "banked")  # new finds may take these
    session.drafts.change({key_of(session, "bank", serial): None for serial in gone})


def _haul(session: Session, page: int) -> Iterator[Child]:
    game, haul = session.game, session.game.haul
    title = f"The haul, worth {worth_of(haul):,}" if haul else "The haul is empty"
    if haul or game.banked:
        yield tag("div.heading", tag("h3", title), treasure.bank_button(game))
    if haul:
        shown, pages = pager(len(haul), _PAGE, page, unfold, "{}")
        yield tag("div.row", _sharing(session))
        yield len(haul) > MOST_CARRIED and hint(
            f"They carry {MOST_CARRIED} finds back in. Any more are banked as they set out."
        )
        yield tag("ul.list", (_find(session, len(haul) - 1 - back) for back in shown)), pages


def _sharing(session: Session) -> Iterator[Child]:
    haul = session.game.haul
    going, waiting = [f for f in haul if _goes(session, f)], not all(f.appraised for f in haul)
    if going:
        key, worth = key_of(session, "shares"), worth_of(going)
        yield field(
            "Shares", _shares(session), keep_draft, key, "narrow", live=True, inputmode="numeric"
        )
        label = f"Split and bank {worth:,}" if worth else f"Bank {count(len(going), 'find')}"
        yield button(label, bank, "", "i-coins", "" if waiting else "primary")
    yield waiting and button("Appraise all", piles.appraise_all(), "", "i-scale", "primary")
    if not going:
        first = "Appraise a find" if waiting else "Turn on a find's Bank switch"
        yield tag("p.hint.grow", f"{first} to split and bank it.")


def _find(session: Session, index: int) -> Markup:
    find = session.game.haul[index]
    return _find_line(index, find, _goes(session, find), key_of(session, "bank", find.serial))


@lru_cache(maxsize=_PAGE)
def _find_line(index: int, find: Find, goes: bool, key: str) -> Markup:
    tick = find.appraised and field("Bank", goes, keep_draft, key)
    return treasure.find_line(index, find, tick, "home-")

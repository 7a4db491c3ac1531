"""The sheet for the dungeon's piles and the party's haul."""

from markupsafe import Markup

from delveclock.rules.dungeon import Pile
from delveclock.rules.moves import piles
from delveclock.rules.turn import wear_of
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import (
    Form,
    entry,
    hint,
    icon_button,
    open_sheet,
    pager,
    section,
    to,
    whole_number,
)

_PAGE = 30


@on_tap
def claim(session: Session, tap: Tap) -> None:
    part = tap.fields.get("part", "").strip()
    session.play(
        piles.claim(int(tap.arg), whole_number(part, "The part claimed") if part else None)
    )


@on_tap
def set_pile(session: Session, tap: Tap) -> None:
    session.play(piles.set_pile(int(tap.arg), whole_number(tap.value, "A pile's value")))


@on_tap
def add(session: Session, tap: Tap) -> None:
    value = whole_number(tap.fields["value"].strip() or "0", "Its value")
    session.play(piles.add_to_haul(tap.fields["text"], value))


@on_tap
def drop(session: Session, tap: Tap) -> None:
    session.play(piles.drop_from_haul(int(tap.arg)))


def _pile(session: Session, pile: Pile) -> Markup:
    form = Form(session, claim, pile.id)
    part = form.text("Take", "part", look="narrow", inputmode="numeric", placeholder="All")
    return tag(
        "li",
        tag("div.grow", tag("span" if pile.value else "s", pile.name or "A pile")),
        entry("Value", pile.value, set_pile, pile.id, "narrow"),
        bool(pile.value) and form(part, form.submit("Claim", look="")),
    )


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    """The arg is the page of piles, then the page of the haul."""
    pile_page, haul_page = map(int, arg.split() or (0, 0))
    game, form, percent = session.game, Form(session, add), session.procedure.degeneration
    valued = wear_of(game).valued_piles(session.dungeon)
    shown, pile_pages = pager(len(valued), _PAGE, pile_page, open_sheet, to(draw, "{} 0"))
    newest, haul_pages = pager(len(game.haul), _PAGE, haul_page, open_sheet, to(draw, "0 {}"))
    finds = [
        tag(
            "li",
            tag("div.grow", game.haul[index].text),
            tag("b", f"{game.haul[index].value:,}" if game.haul[index].value else ""),
            icon_button("Take out of the haul", drop, index, "i-trash"),
        )
        for index in (len(game.haul) - 1 - back for back in newest)
    ]
    return "Piles and haul", [
        section(
            "In the dungeon",
            bool(percent) and hint(f"Each trip out takes {percent}% off the most valuable pile."),
            tag("ul.list", (_pile(session, valued[n]) for n in shown))
            if valued
            else hint("No piles."),
            pile_pages,
        ),
        section(
            f"The haul, worth {sum(find.value for find in game.haul):,}",
            bool(finds) and tag("ul.list", finds),
            haul_pages,
            form(
                form.text("Something else", "text"),
                form.number("Worth", "value"),
                form.submit("Add", look=""),
            ),
        ),
    ]

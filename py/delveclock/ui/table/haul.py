"""The sheet for the dungeon's piles and the party's haul."""

from markupsafe import Markup

from delveclock.rules.dungeon import Pile
from delveclock.rules.moves import piles
from delveclock.rules.turn import wear_of
from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap, sheet
from delveclock.ui.widgets import (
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
def claim(desk: Desk, tap: Tap) -> None:
    part = tap.fields.get("part", "").strip()
    desk.play(piles.claim(int(tap.arg), whole_number(part, "The part claimed") if part else None))


@on_tap
def set_pile(desk: Desk, tap: Tap) -> None:
    desk.play(piles.set_pile(int(tap.arg), whole_number(tap.value, "A pile's value")))


@on_tap
def add(desk: Desk, tap: Tap) -> None:
    value = whole_number(tap.fields["value"].strip() or "0", "Its value")
    desk.play(piles.add_to_haul(tap.fields["text"], value))


@on_tap
def drop(desk: Desk, tap: Tap) -> None:
    desk.play(piles.drop_from_haul(int(tap.arg)))


def _pile(desk: Desk, pile: Pile) -> Markup:
    form = Form(desk, claim, pile.id)
    part = form.text("Take", "part", look="narrow", inputmode="numeric", placeholder="All")
    return tag(
        "li",
        tag("div.grow", tag("span" if pile.value else "s", pile.name or "A pile")),
        entry("Value", pile.value, set_pile, pile.id, "narrow"),
        bool(pile.value) and form(part, form.submit("Claim", look="")),
    )


@sheet
def draw(desk: Desk, arg: str) -> tuple[str, Child]:
    """The arg is the page of piles, then the page of the haul."""
    pile_page, haul_page = map(int, arg.split() or (0, 0))
    game, form, percent = desk.game, Form(desk, add), desk.procedure.degeneration
    valued = wear_of(game).valued_piles(desk.dungeon)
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
            tag("ul.list", (_pile(desk, valued[n]) for n in shown))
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

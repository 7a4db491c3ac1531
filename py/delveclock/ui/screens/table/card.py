"""The result card, and the buttons at its foot for what usually comes next."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.save import read_move
from delveclock.rules.errors import RuleError
from delveclock.rules.events import OMENS
from delveclock.rules.game import LONGEST_NAME
from delveclock.rules.moves import encounters, exploring, referee, restocking
from delveclock.rules.phrases import typed
from delveclock.storage.history import step_game
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.figures import thrown
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.ui.screens.table import stock, treasure
from delveclock.views.result import (
    Passage,
    aftermath,
    dice_left_in,
    referees_card,
    table_in_question,
)
from delveclock.views.scene import Scene

_SYMBOLS = {"encounter": "i-skull", "shadowing": "i-eye", "omen": "i-eye"}
_SYMBOLS |= {"duration": "i-flame", "treasure": "i-gem"}
_DISMISS = encounters.dismiss_foretold()


@on_tap
def roll_again(session: Session, tap: Tap) -> None:
    """Take the last move back, and make it afresh."""
    move = read_move(session.save.again)
    session.save = step_game(session.save, back=True)
    session.play(move)


@on_submit("reveal")
def reveal_line(session: Session, tap: Tap) -> None:
    session.play(encounters.reveal(typed(tap.fields["line"], "the line", LONGEST_NAME)), close=True)


@sheet
def revealing(session: Session, arg: str) -> tuple[str, Child]:
    if not (met := session.scene.encounter):
        raise RuleError("There is no encounter.")
    form = Form(session, reveal_line, f"{session.game_id} {met.draw.row if met.draw else 0}")
    line = form.field("The players will see", "line", met.line, rows=2, autofocus=True)
    return "What the party sees", [
        hint(met.draw.text if met.draw else ""),
        form("Show them this", line, look="stack"),
    ]


def draw(scene: Scene, *, can_roll_again: bool) -> Iterator[Child]:
    card, met = referees_card(scene), scene.encounter
    title = tag("h2", card.kind in _SYMBOLS and icon(_SYMBOLS[card.kind]), card.title)
    told = (
        tag("div.heading", title, tag("div.dice", thrown(card.dice))),
        map(_passage, card.passages),
    )
    yield tag(
        "div#result", told, role="status", aria_label="Result", data_kind=card.kind, tabindex=0
    )
    if scene.foretold and card.kind not in OMENS:
        dismiss = icon_button("Dismiss what is foretold", _DISMISS, "", "i-x")
        yield tag("div.foretold", tag("p", tag("b", "Foretold: "), scene.foretold.text), dismiss)
    if met:
        lead = tag("b", "The players see: " if met.revealed else "They will see: ")
        change = icon_button("Change what they see", revealing, "", "i-pencil")
        yield tag("div.foretold", tag("p", lead, met.line or "no more"), change)
        table = table_in_question(scene)
        source = None if met.draw else scene.dungeon.table(table)
        stocked = bool(source and any(scene.wear.stocked(source)))
        results = tuple(met.follow_ups.get(name, "") for name in encounters.FOLLOW_UPS)
        yield _encounter_buttons(results, table, bool(met.draw) or stocked, met.revealed)
    else:
        again = can_roll_again and button("Roll again", roll_again, "", "i-dices", "quiet.last")
        yield tag("div.next", tag("div.row", _offers(scene, card.kind), again))


def _passage(passage: Passage) -> Child:
    look, text, label = passage
    if look != "dice":
        return tag(f"p.{look}", label and tag("b", label), text)
    buttons = [
        button(dice, referee.roll_dice(dice), "", "i-dices", "quiet", aria_label=f"Roll {dice}")
        for dice in dice_left_in(text)
    ]
    return bool(buttons) and tag("div.row", buttons)


@lru_cache(maxsize=32)
def _encounter_buttons(results: tuple[str, ...], table: int, drawn: bool, shown: bool) -> Markup:
    follow_ups = (
        button(
            (name, " ", result and tag("b", result)), encounters.follow_up(name), look="follow-up"
        )
        for name, result in zip(encounters.FOLLOW_UPS, results, strict=True)
    )
    reroll, reveal = encounters.redraw_encounter(table), encounters.reveal()
    changes = (
        button("Reroll", reroll, "", "i-dices", "stacked", disabled=not (drawn and table)),
        button(
            "Pick" if drawn else "Restock", stock.draw, f"encounter {table}", "i-list", "stacked"
        ),
        button("Shown" if shown else "Reveal", reveal, "", "i-monitor", "stacked", disabled=shown),
        button("Encounter over", encounters.end_encounter(), look="primary.grow", data_key="e"),
    )
    return tag("div.next", tag("div.row.even", follow_ups), tag("div.row", changes))


def _offers(scene: Scene, kind: str) -> Iterator[Markup]:
    violence, row = (None, 0) if kind in OMENS else aftermath(scene)
    if violence:
        yield button("It came to blows", exploring.act(violence.id), symbol="i-swords")
    if row:
        yield button("Strike it off", restocking.strike(row), symbol="i-strikethrough")
        yield button("Replace it", stock.replacing, row, "i-replace")
    if scene.game.treasure_choices:
        yield treasure.choices(scene.game)
    elif scene.latest and scene.latest[0].kind == "left":
        yield button("Restock the tables", stock.draw, symbol="i-list-restart")
    elif not scene.game.delves:
        yield button("How it works", places.RULEBOOK, symbol="i-book-open")
    if kind in OMENS and scene.delve:
        yield button("Other omen", stock.draw, f"omen {table_in_question(scene)}", "i-list")
        if scene.foretold:
            yield button("Dismiss", _DISMISS, symbol="i-x")

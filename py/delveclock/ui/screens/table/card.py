"""The result card, and the buttons at its foot for what usually comes next."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.formats.save import read_move
from delveclock.rules.errors import RuleError
from delveclock.rules.events import OMENS
from delveclock.rules.game import LONGEST_NAME, Encounter
from delveclock.rules.moves import encounters, exploring, piles, referee, restocking
from delveclock.rules.phrases import shortened, typed
from delveclock.storage.history import step_game
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.figures import thrown
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.ui.screens.table import lessons, room, room_text, way_home
from delveclock.views.first_visit import WHAT, WHY
from delveclock.views.result import (
    Aftermath,
    Card,
    Passage,
    aftermath,
    dice_left_in,
    is_unplayed,
    referees_card,
    table_in_question,
)
from delveclock.views.scene import Scene
from delveclock.views.wording import first_moments, gravest

_SYMBOLS = {"encounter": "i-skull", "shadowing": "i-eye", "omen": "i-eye"}
_SYMBOLS |= {"duration": "i-flame", "treasure": "i-gem"}
_SMALL = "quiet.stacked"
_BRIEF = 32  # characters: so few may be set large
_MOST_SPOILS = 3  # the room lists them all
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


@sheet
def workings(session: Session, arg: str) -> tuple[str, Child]:
    told = referees_card(session.scene)
    lines = [_passage(each._replace(look="")) for each in told.passages if each.look == "working"]
    return "Workings", [
        bool(told.dice) and tag("div.dice", thrown(told.dice)),
        lines or hint("Nothing was rolled."),
    ]


_WELCOME = tag("p.pitch", tag("b", WHAT), " ", WHY)
_AGAIN = button("Roll again", roll_again, "", "i-dices", _SMALL)
_WORKINGS = button("Workings", workings, "", "i-info", _SMALL)


def draw(session: Session) -> Iterator[Child]:
    scene, is_new = session.scene, lessons.is_new(session)
    card, met, welcoming = referees_card(scene), scene.encounter, is_new and is_unplayed(scene)
    tell = _beside_the_way_home if way_home.tells_the_result(session) else _told
    # A new id makes a new element, so that each result starts at its top.
    told = tag(
        "div.result-text.scrolls",
        _WELCOME if welcoming else tell(scene, card),
        id=f"result-{len(scene.log)}",
        tabindex=0,
    )
    yield tag("div#result", told, role="status", aria_label="Result", data_kind=card.kind)
    has_workings = any(passage.look == "working" for passage in card.passages)
    has_workings &= card.kind != "none" or not card.dice  # a quiet roll's dice say it all
    again: Child = session.save.again != "null" and _AGAIN
    if met:  # Roll again is for a roll made within it, and not for the one that brought it
        reroll, pick = _redrawing(scene, met)
        is_within = bool(met.room) or gravest(scene.latest) != "encounter"
        again = (is_within and again) or (not met.bands and reroll), pick
    other = card.kind in OMENS and _other_omen(scene)
    offers = _seen(met) if met else _offers(scene, card.kind)
    foot = (
        tag("div.second-thoughts", other, again, has_workings and _WORKINGS),
        tag("div.next", welcoming and lessons.invitation(), offers),
    )
    if met and met.bands:
        from delveclock.ui.screens.table import tally

        yield tally.draw(scene, foot)
    else:
        yield foot
    yield is_new and lessons.draw(session)


def _told(scene: Scene, card: Card) -> Iterator[Child]:
    met, symbol = scene.encounter, card.kind in _SYMBOLS and icon(_SYMBOLS[card.kind])
    if card.title or card.dice:
        title = card.title and tag("h2", symbol, card.title)
        look = "unseen" if met and met.bands else "heading"
        yield tag(f"div.{look}", tag("div.dice", thrown(card.dice)), title)
    if met and met.bands:
        yield _over_the_tally(met, card)
        return
    passages = [*map(_passage, card.passages)]
    if met and met.follow_ups:
        passages.insert(1, _moments(met))
    yield passages
    if met and met.draw:
        yield room_text.creatures_named(scene, met.draw.text)


def _beside_the_way_home(scene: Scene, card: Card) -> Iterator[Child]:
    """What that panel tells is here only for a screen reader to announce."""
    seen = [passage for passage in card.passages if passage.look in ("urgent", "dice")]
    yield tag("p.lead", "A stay in town.", " ")
    yield map(_passage, seen)
    yield tag("div.unseen", (_passage(each) for each in card.passages if each not in seen))


def _over_the_tally(met: Encounter, card: Card) -> Iterator[Child]:
    """There is space for a few lines: the news, then how they met, and the row last."""
    hints = [passage for passage in card.passages if passage.look == "hint"]
    yield (_passage(passage) for passage in card.passages if passage not in hints)
    yield bool(met.follow_ups) and _moments(met)
    yield map(_passage, hints)


def _moments(met: Encounter) -> Markup:
    said = (
        (button(words, encounters.follow_up(name), look="mention", title="Roll this again"), " ")
        for name, words in first_moments(met.follow_ups).items()
    )
    return tag("p.moments", said)


def _passage(passage: Passage) -> Child:
    look, text, label = passage
    if look == "working":  # a screen reader has no dice and dial to glance at
        return not label and tag("p.unseen", text)
    if look != "dice":
        brief = look == "lead" and len(text) <= _BRIEF
        return tag(f"p.{look}.{'brief' * brief}", label and tag("b", label), text, " ")
    buttons = [
        button(dice, referee.roll_dice(dice), "", "i-dices", "quiet", aria_label=f"Roll {dice}")
        for dice in dice_left_in(text)
    ]
    return bool(buttons) and tag("div.row", buttons)


def _redrawing(scene: Scene, met: Encounter) -> tuple[Child, Child]:
    if met.room or (met.draw and not met.draw.row):  # no table gave it
        return None, None
    table = table_in_question(scene)
    source = None if met.draw else scene.dungeon.table(table)
    drawn = bool(met.draw or (source and any(scene.wear.stocked(source))))
    reroll, picking = encounters.redraw_encounter(table), f"encounter {table}"
    return (
        bool(drawn and table) and button("Reroll", reroll, "", "i-dices", _SMALL),
        button("Pick" if drawn else "Restock", places.STOCK, picking, "i-list", _SMALL),
    )


def _other_omen(scene: Scene) -> Iterator[Markup]:
    if scene.delve:
        picking = f"omen {table_in_question(scene)}"
        yield button("Other omen", places.STOCK, picking, "i-list", _SMALL)
    if scene.foretold:
        yield button("Dismiss", _DISMISS, "", "i-x", _SMALL)


def _seen(met: Encounter) -> Markup:
    lead = tag("b", "The players see: " if met.revealed else "They will see: ")
    change = icon_button("Change what they see", revealing, "", "i-pencil")
    return tag("div.foretold", tag("p", lead, met.line or "no more"), change)


def _offers(scene: Scene, kind: str) -> Iterator[Markup]:
    violence, row, spoils = Aftermath() if kind in OMENS else aftermath(scene)
    yield from (*room.fleeing(scene), *room.search_offers(scene))
    if violence:
        yield button("It came to blows", exploring.act(violence.id), symbol="i-swords")
    if row:
        yield button("Strike it off", restocking.strike(row), symbol="i-strikethrough")
        yield button("Replace it", places.REPLACING, row, "i-replace")
    for pile in spoils[:_MOST_SPOILS]:
        name = shortened(pile.name or "the treasure", _BRIEF)
        yield button(f"Loot: {name}", piles.claim(pile.id), symbol="i-gem")
    if scene.game.treasure_choices:
        from delveclock.ui.screens.table import treasure

        yield treasure.choices(scene.game)
    elif scene.game.delves and not scene.delve:
        yield from way_home.offers(scene)
    elif not scene.game.delves:
        yield button("How it works", places.RULEBOOK, "", "i-book-open", "quiet")
    if scene.foretold and kind not in OMENS:
        dismiss = icon_button("Dismiss what is foretold", _DISMISS, "", "i-x")
        yield tag("div.foretold", tag("p", tag("b", "Foretold: "), scene.foretold.text), dismiss)

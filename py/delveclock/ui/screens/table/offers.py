"""The buttons at the foot of the card: what usually comes after this result."""

from functools import lru_cache
from itertools import takewhile

from markupsafe import Markup

from delveclock.formats.mapping import load_json
from delveclock.rules.errors import RuleError
from delveclock.rules.events import OMENS
from delveclock.rules.game import Encounter
from delveclock.rules.moves import encounters
from delveclock.rules.procedure import EventDie
from delveclock.rules.wear import RowPlace
from delveclock.storage import history
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, open_sheet, to
from delveclock.ui.screens.table import pad, stock, treasure
from delveclock.ui.screens.table.scene import Scene


@on_tap
def end_encounter(session: Session, tap: Tap) -> None:
    session.play(encounters.end_encounter())


@on_tap
def follow_up(session: Session, tap: Tap) -> None:
    session.play(encounters.follow_up(tap.arg))


@on_tap
def reveal(session: Session, tap: Tap) -> None:
    session.play(encounters.reveal())


@on_tap
def dismiss_foretold(session: Session, tap: Tap) -> None:
    session.play(encounters.dismiss_foretold())


@on_tap
def roll_again(session: Session, tap: Tap) -> None:
    """Take the last tap back, and make it afresh."""
    again = Tap(*load_json(session.save.again or '[""]'))
    if not again.name.startswith("table."):  # it is read from a save, which may be a stranger's
        raise RuleError("There is nothing to roll again.")
    session.save = history.undo(session.save)
    session.run(again)


def draw(scene: Scene, kind: str) -> Markup:
    encounter = scene.encounter
    return tag("div.next", _encounter_buttons(encounter) if encounter else _offers(scene, kind))


def _encounter_buttons(encounter: Encounter) -> Markup:
    results = tuple(encounter.follow_ups.get(name, "") for name in encounters.FOLLOW_UPS)
    return _encounter_buttons_for(
        results, encounter.table, bool(encounter.draw), encounter.revealed
    )


@lru_cache(maxsize=32)
def _encounter_buttons_for(
    results: tuple[str, ...], table: int, drawn: bool, revealed: bool
) -> Markup:
    follow_ups = (
        button((name, " ", result and tag("b", result)), follow_up, name, look="follow-up")
        for name, result in zip(encounters.FOLLOW_UPS, results, strict=True)
    )
    return join(
        tag("div.row.even", follow_ups),
        tag(
            "div.row",
            button(
                "Reroll",
                stock.redraw,
                f"encounter {table}",
                symbol="i-dices",
                look="stacked",
                disabled=not drawn,
            ),
            button(
                "Pick" if drawn else "Restock",
                open_sheet,
                to(stock.draw, f"encounter {table}"),
                symbol="i-list",
                look="stacked",
            ),
            button(
                "Shown" if revealed else "Reveal",
                reveal,
                symbol="i-monitor",
                look="stacked",
                disabled=revealed,
            ),
            button("Encounter over", end_encounter, look="primary.grow", data_key="e"),
        ),
    )


def _tier_table(scene: Scene) -> int:
    """The table that the latest face named, or 0 for the zone's."""
    engine, rolled = scene.engine, [e.faces for e in scene.latest if e.kind == "face" and e.faces]
    faces = engine.faces[rolled[-1][0] - 1 :] if rolled and isinstance(engine, EventDie) else ()
    table = scene.dungeon.tier_table(faces[0].tier) if faces and faces[0].tier else None
    return table.id if table else 0


def _aftermath(scene: Scene, met: RowPlace | None) -> list[Markup]:
    """What the last encounter leaves to decide, until time moves on."""
    since = list(takewhile(lambda entry: entry[-1].kind != "time", scene.recent))
    if not any(entry[0].kind == "over" for entry in since):
        return []
    violence = scene.procedure.action_for("violence")
    offers = [stock.offers_for(scene, met)]
    if violence and not any(entry[0].working == "violence" for entry in since):
        offers.insert(0, button("It came to blows", pad.act, violence.id, symbol="i-swords"))
    return [offer for offer in offers if offer]


def _offers(scene: Scene, kind: str) -> Markup:
    delve, latest = scene.game.delve, scene.latest
    first = latest[0].kind if latest else ""
    offers: list[Child] = []
    if delve and kind not in OMENS and (aftermath := _aftermath(scene, delve.last_met)):
        offers += aftermath
    if scene.game.treasure_choices:
        offers.append(treasure.choices(scene.game))
    elif first == "left":
        offers.append(
            button("Restock the tables", open_sheet, to(stock.draw), symbol="i-list-restart")
        )
    elif not scene.game.delves:
        offers.append(button("How it works", go, to("rulebook.screen.draw"), symbol="i-book-open"))
    if kind in OMENS and delve:
        table = delve.foretold.place.table if delve.foretold else _tier_table(scene)
        offers.append(
            button("Other omen", open_sheet, to(stock.draw, f"omen {table}"), symbol="i-list")
        )
        offers.append(bool(delve.foretold) and button("Dismiss", dismiss_foretold, symbol="i-x"))
    if scene.can_roll_again:
        offers.append(button("Roll again", roll_again, symbol="i-dices", look="quiet.last"))
    return tag("div.row", offers)

"""The buttons under the thumb: each action with its risk, an encounter's own, and their keys."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.rules.moves import exploring, trips
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import setting_switch
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, section, tile
from delveclock.ui.screens.table import choosers, fight, room, way_home
from delveclock.views.actions import Offer, actions_in, keys_of, offers_of
from delveclock.views.scene import Scene

_SYMBOLS = {
    "new_room": "i-door-open",
    "known_room": "i-footprints",
    "rest": "i-tent",
    "violence": "i-swords",
    "search": "i-search",
    "noise": "i-volume-2",
    "short_activity": "i-hourglass",
    "machine": "i-cog",
    "new_zone": "i-map",
    "raise_the_stakes": "i-chevrons-up",
}
_AT_THE_TABLE = {
    "E": "Enter, or end the encounter",
    "U": "Undo (also Ctrl or ⌘ Z)",
    "Y": "Redo (also with Shift)",
    "T": "Travel or wait",
    "L": "Light a torch",
    "D": "Roll dice or a table",
    "J": "Jot a note",
    "H": "Set by hand",
    "?": "This list",
}
_AT_THE_KEYPAD = {"1 to 9": "That face", "0": "10", "Q to P": "11 to 20, along the row"}
_AT_THE_KEYPAD |= {"A": "Roll it for me", "Esc": "Cancel"}


@on_tap
def enter(session: Session, tap: Tap) -> None:
    session.play(trips.enter())
    session.order("persist")


def where(scene: Scene) -> Child:
    """With no rooms, the referee says where the party is, and how long it takes."""
    return choosers.zone_select(scene, "inline"), choosers.length_select(scene, "inline")


def pad(session: Session) -> Child:
    scene = session.scene
    if scene.delve is None:
        return _surface(session)
    offers, met = list(offers_of(scene, folded=True)), scene.encounter
    waiting = [offer for offer in offers if offer.action.waits]
    lesser = [_action(offer) for offer in offers if not offer.action.waits]
    if met:
        return fight.buttons(scene, met), bool(lesser) and tag("div.actions.lesser", lesser)
    meet, deeds = fight.meet_tile(scene), _deeds(session, waiting)
    if lesser:  # their row has the space for Meet
        return tag("div.actions", deeds), tag("div.actions.lesser", meet, lesser)
    return tag("div.actions", meet, deeds)


def _surface(session: Session) -> Child:
    choices = (
        choosers.procedure_select(session.scene),
        room.entrance_select(session),
        setting_switch(session, "Roll my own dice", "own_dice"),
    )
    start = button("Enter the dungeon", enter, "", "i-door-open", "primary.enter", data_key="e")
    return tag("div.surface", start, tag("div.row", choices))


def _deeds(session: Session, offers: list[Offer]) -> Iterator[Child]:
    scene = session.scene
    rests = [offer for offer in offers if offer.action.role == "rest"]
    yield (_action(offer) for offer in offers if offer.action.role != "rest")
    if len(rests) > 1:
        here = next((offer.action for offer in rests if offer.leads), None)
        yield _rest(here.label.rpartition(": ")[2] if here else "")
        yield (_key(offer.action.id, offer.minutes, offer.key) for offer in rests)
    else:
        yield (_action(offer._replace(leads=False)) for offer in rests)
    yield room.way_out_button(session) if scene.room else way_home.leave_tile(scene)
    yield _TRAVEL_KEY


_TRAVEL_KEY = button("", places.PASSING, hidden=True, data_key="t")


@lru_cache(maxsize=8)
def _rest(here: str) -> Markup:
    return tile("Rest", "i-tent", here or "choose where", resting)


@lru_cache(maxsize=16)
def _key(action_id: str, minutes: int, key: str) -> Markup:
    return button("", exploring.act(action_id, minutes), hidden=True, data_key=key)


@lru_cache(maxsize=256)
def _action(offer: Offer, *, closes: bool = False) -> Markup:
    action, risk = offer.action, offer.risk and tag("span.risk", offer.risk)
    symbol = icon(_SYMBOLS.get(action.id) or _SYMBOLS.get(action.role, "i-circle-dot"))
    return button(
        (tag("b", symbol, action.label), " ", risk, " ", tag("small", offer.cost)),
        exploring.act(action.id, offer.minutes),
        look="action.primary" if offer.leads else "action",
        closes=closes,
        autofocus=closes and offer.leads,
        data_key=offer.key,
        data_action=action.id,
    )


@sheet
def resting(session: Session, arg: str) -> tuple[str, Child]:
    scene = session.scene
    if not scene.delve or scene.encounter:
        raise RuleError("The party cannot rest just now.")
    rests = (offer for offer in offers_of(scene) if offer.action.role == "rest")
    return "Where do they rest?", [
        scene.room is not None and hint("The marked one suits this room."),
        tag("div.rests", (_action(offer, closes=True) for offer in rests)),
    ]


@sheet
def shortcut_list(session: Session, arg: str) -> tuple[str, Child]:
    def listed(title: str, keys: Mapping[str, str]) -> Markup:
        pairs = (tag("div", tag("dt", tag("kbd", k)), tag("dd", does)) for k, does in keys.items())
        return section(title, tag("dl.keys", pairs, tabindex=0))

    scene = session.scene
    actions, keyed = keys_of(scene), bool(scene.layout.rooms)
    keys = {actions[a.id].upper(): a.label for a in actions_in(scene.procedure, keyed=keyed)}
    return "Keyboard shortcuts", [
        listed("Actions", keys | ({"K": "The key"} if keyed else {})),
        listed("At the Table", _AT_THE_TABLE),
        listed("At the keypad", _AT_THE_KEYPAD),
    ]

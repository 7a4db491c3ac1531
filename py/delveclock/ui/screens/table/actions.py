"""The buttons under the thumb: each action with its risk, the referee's calls, and their keys."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.save import write_move
from delveclock.rules.moves import encounters, exploring, trips
from delveclock.rules.phrases import span
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import select, setting_switch
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import name_of, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, play_move, section
from delveclock.ui.screens.table import calls, stock
from delveclock.views.actions import Offer, offers_of, shortcuts
from delveclock.views.players import time_in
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


@on_tap
def go_to_zone(session: Session, tap: Tap) -> None:
    session.play(trips.go_to_zone(int(tap.value)))


@on_tap
def choose_length(session: Session, tap: Tap) -> None:
    session.library.change_settings(short_activity=int(tap.value))


def where(session: Session, scene: Scene) -> Iterator[Child]:
    if here := scene.dungeon.zone(scene.game.zone):
        names = {str(zone.id): zone.name or "Unnamed zone" for zone in scene.dungeon.zones}
        yield select("Zone", names, here.id, go_to_zone, look="inline")
    if action := next((action for action in scene.procedure.actions if action.lengths), None):
        lengths = {str(minutes): span(minutes) for minutes in action.lengths}
        chosen = action.length(scene.settings.short_activity)
        yield select("Activity length", lengths, chosen, choose_length, look="inline.unlabelled")
    yield session.canvas.region("span#elapsed", time_in(scene.game))
    yield setting_switch(session, "Roll my own dice", "own_dice")


def pad(scene: Scene) -> Child:
    if scene.delve is None:
        start = button("Enter the dungeon", enter, "", "i-door-open", "primary.enter", data_key="e")
        return tag("div.surface", calls.procedure_select(scene), start)
    rows: tuple[list[Markup], list[Markup]] = ([], [])
    for offer in offers_of(scene):
        rows[offer.lesser].append(_action(offer))
    return tag("div.actions", rows[0]), bool(rows[1]) and tag("div.actions.lesser", rows[1])


@lru_cache(maxsize=256)
def _action(offer: Offer) -> Markup:
    action, risk = offer.action, offer.risk and tag("span.risk", offer.risk)
    symbol = icon(_SYMBOLS.get(action.id) or _SYMBOLS.get(action.role, "i-circle-dot"))
    label = tag("b", symbol, action.label), " ", risk, " ", tag("small", offer.cost)
    move, does = write_move(exploring.act(action.id, offer.minutes)), name_of(play_move)
    return tag(
        "button.action",
        label,
        type="button",
        data_tap=does,
        data_arg=move,
        data_key=offer.key,
        disabled=offer.waits,
    )


@lru_cache(maxsize=4)
def call_buttons(delving: bool, met: bool) -> Markup:
    anywhere = (
        button("Roll…", calls.rolling, symbol="i-dices", data_key="d"),
        button("Note", calls.noting, symbol="i-pencil-line", data_key="j"),
    )
    if not delving:
        return join(
            button("Sleep a night", trips.sleep(), symbol="i-moon"),
            button("Tables", stock.draw, symbol="i-list-restart"),
            anywhere,
            button("Recaps", places.RECAP, symbol="i-scroll-text"),
        )
    return join(
        button("Travel, wait", calls.passing, symbol="i-route", data_key="t", disabled=met),
        button("Call omen", encounters.call_omen(), symbol="i-eye"),
        button("Call encounter", encounters.call_encounter(), symbol="i-skull", disabled=met),
        anywhere,
        button("Leave", trips.leave(), symbol="i-log-out", aria_label="Leave the dungeon"),
    )


@sheet
def shortcut_list(session: Session, arg: str) -> tuple[str, Child]:
    def listed(title: str, keys: Mapping[str, str]) -> Markup:
        pairs = (tag("div", tag("dt", tag("kbd", k)), tag("dd", does)) for k, does in keys.items())
        return section(title, tag("dl.keys", pairs, tabindex=0))

    actions = session.procedure.actions
    return "Keyboard shortcuts", [
        listed("Actions", {shortcuts(actions)[each.id].upper(): each.label for each in actions}),
        listed("At the Table", _AT_THE_TABLE),
        listed("At the keypad", _AT_THE_KEYPAD),
    ]

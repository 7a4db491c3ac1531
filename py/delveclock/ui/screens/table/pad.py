"""The buttons under the thumb: each action with its risk, and the referee's calls."""

from functools import lru_cache
from itertools import chain

from markupsafe import Markup

from delveclock.odds.now import encounter_chance, pace
from delveclock.rules.dice import step_die
from delveclock.rules.moves import encounters, exploring, trips
from delveclock.rules.procedure import Action, Countdown
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, open_sheet, select, setting_switch, to
from delveclock.ui.screens.table import by_hand, stock
from delveclock.ui.screens.table import calls as call_sheets
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import count, percent, span

RESERVED_KEYS = "edhjltuy"  # the Table's other shortcuts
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


@on_tap
def act(session: Session, tap: Tap) -> None:
    session.play(exploring.act(tap.arg, session.settings.short_activity))


@on_tap
def enter(session: Session, tap: Tap) -> None:
    session.play(trips.enter())
    session.order("persist")


@on_tap
def leave(session: Session, tap: Tap) -> None:
    session.play(trips.leave())


@on_tap
def sleep(session: Session, tap: Tap) -> None:
    session.play(trips.sleep())


@on_tap
def go_to_zone(session: Session, tap: Tap) -> None:
    session.play(trips.go_to_zone(int(tap.value)))


@on_tap
def choose_length(session: Session, tap: Tap) -> None:
    session.change_settings(short_activity=int(tap.value))


@on_tap
def call_omen(session: Session, tap: Tap) -> None:
    session.play(encounters.call_omen())


@on_tap
def call_encounter(session: Session, tap: Tap) -> None:
    session.play(encounters.call_encounter())


@lru_cache(maxsize=4)
def shortcuts(actions: tuple[Action, ...]) -> dict[str, str]:
    """Each action's key: the first of its initials, then its letters, that is still free."""
    keys: dict[str, str] = {}
    for action in actions:
        label = action.label.lower()
        letters = chain((word[0] for word in label.split()), label, "abcfgikmnopqrsvwxz")
        free = (c for c in letters if "a" <= c <= "z" and c not in (*RESERVED_KEYS, *keys.values()))
        keys[action.id] = next(free)
    return keys


def where(session: Session, scene: Scene) -> Child:
    game, zones = scene.game, scene.dungeon.zones
    names = {str(zone.id): zone.name or "Unnamed zone" for zone in zones}
    flexible = next((action for action in scene.procedure.actions if action.lengths), None)
    return (
        bool(zones) and select("Zone", names, str(game.zone), go_to_zone, look="inline"),
        flexible is not None
        and select(
            "Activity length",
            {str(minutes): span(minutes) for minutes in flexible.lengths},
            str(flexible.length(scene.settings.short_activity)),
            choose_length,
            look="inline.unlabelled",
        ),
        session.canvas.region(
            "span#elapsed", f"{span(game.delve.minutes)} in" if game.delve else "On the surface"
        ),
        setting_switch(session, "Roll my own dice", "own_dice"),
    )


def actions(scene: Scene) -> Child:
    if scene.game.delve is None:
        return _surface(scene)
    listed = scene.procedure.actions
    keys = shortcuts(listed)
    countdown = isinstance(scene.engine, Countdown)
    rows: tuple[list[Markup], list[Markup]] = ([], [])
    for action in listed:
        lesser = action.role == "rest" if countdown else not exploring.must_wait(action)
        waits = scene.encounter is not None and exploring.must_wait(action)
        rows[lesser].append(_action(action, keys[action.id], *_cost(scene, action), waits))
    return tag("div.actions", rows[0]), bool(rows[1]) and tag("div.actions.lesser", rows[1])


def _cost(scene: Scene, action: Action) -> tuple[str, str]:
    """What the action costs, and its risk."""
    engine, delve = scene.engine, scene.game.delve
    minutes, costs, risk = action.length(scene.settings.short_activity), [], ""
    free = action.every - delve.counts.get(action.id, 0) - 1 if delve else 0
    odds = not (scene.settings.hide_odds or scene.encounter)
    if odds and (free > 0 or exploring.must_wait(action)):
        risk = percent(encounter_chance(scene.game, scene.dungeon, action, minutes)) + " risk"
    if free > 0:
        return f"{free} more free", risk
    clock_rest = action.role == "rest" and isinstance(engine, Countdown)
    if action.rolls or clock_rest:
        costs.append(count(action.rolls, "roll"))
    if minutes and not clock_rest:
        costs.append(span(minutes))
    if action.step:
        after = step_die(engine.ladder, scene.sides, action.step)
        costs.append(f"{'stays' if after == scene.sides else 'to'} d{after}")
    if risk and action.role == "rest" and isinstance(engine, Countdown) and engine.rest_die:
        after = step_die(engine.ladder, scene.sides, action.step + 1)
        return f"then d{after}: {pace(engine, after):.1f} rolls from full", f"{costs[0]}, {risk}"
    return ", ".join(costs), risk


@lru_cache(maxsize=256)
def _action(action: Action, key: str, cost: str, risk: str, waits: bool) -> Markup:
    symbol = _SYMBOLS.get(action.id) or _SYMBOLS.get(action.role, "i-circle-dot")
    return tag(
        "button.action",
        tag("b", icon(symbol), action.label),
        " ",
        risk and tag("span.risk", risk),
        " ",
        tag("small", cost),
        type="button",
        data_tap=name_of(act),
        data_arg=action.id,
        data_key=key,
        disabled=waits,
    )


def _surface(scene: Scene) -> Child:
    return tag(
        "div.surface",
        by_hand.procedure_select(scene.procedure, scene.dungeon),
        button(
            "Enter the dungeon", enter, symbol="i-door-open", look="primary.enter", data_key="e"
        ),
    )


@lru_cache(maxsize=4)
def calls(delving: bool, encounter: bool) -> Markup:
    def opens(label: str, sheet: str, symbol: str, key: str = "", waits: bool = False) -> Markup:
        return button(label, open_sheet, sheet, symbol=symbol, data_key=key or None, disabled=waits)

    anywhere = (
        opens("Roll…", to(call_sheets.rolling), "i-dices", "d"),
        opens("Note", to(call_sheets.noting), "i-pencil-line", "j"),
    )
    if not delving:
        return join(
            button("Sleep a night", sleep, symbol="i-moon"),
            opens("Tables", to(stock.draw), "i-list-restart"),
            anywhere,
            button("Recaps", go, to("recap.screen.draw"), symbol="i-scroll-text"),
        )
    return join(
        opens("Travel, wait", to(call_sheets.passing), "i-route", "t", encounter),
        button("Call omen", call_omen, symbol="i-eye"),
        button("Call encounter", call_encounter, symbol="i-skull", disabled=encounter),
        anywhere,
        button("Leave", leave, symbol="i-log-out", aria_label="Leave the dungeon"),
    )

"""The referee's rarer calls: setting things by hand, passing time, any roll, and notes."""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from delveclock.formats.mapping import from_data
from delveclock.rules.game import Delve
from delveclock.rules.moves import encounters, exploring, referee, trips
from delveclock.rules.phrases import whole_number
from delveclock.ui.kit import places
from delveclock.ui.kit.copying import copy_result
from delveclock.ui.kit.fields import Form, field, setting_switch
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.keypad import hand_over_switch
from delveclock.ui.kit.registry import on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, section, stepper
from delveclock.ui.screens.table import dial, dice_tray, fight, notes, room, stock, way_home
from delveclock.ui.screens.table.choosers import length_select, procedure_select, zone_select
from delveclock.views.players import players_view


@sheet
def more(session: Session, arg: str) -> tuple[str, Child]:
    scene = session.scene
    keyed, met = bool(scene.layout.rooms), scene.encounter is not None
    anywhere = (
        button("Roll…", dice_tray.draw, symbol="i-dices"),
        button("Note", notes.noting, symbol="i-pencil-line"),
        button("Set by hand", by_hand, symbol="i-sliders-horizontal"),
        button("Recaps", places.RECAP, symbol="i-scroll-text"),
        copy_result(players_view(scene)),
    )
    if not scene.delve:
        between_delves = (
            button("Sleep a night", trips.sleep(), symbol="i-moon", closes=True),
            button("Tables", stock.draw, symbol="i-list-restart"),
        )
        return "On the surface", tag("div.choices.calls", between_delves, anywhere)
    call = partial(button, closes=True)
    delving = (
        not met and button("Wait" if keyed else "Travel, wait", passing, symbol="i-route"),
        call("Call omen", encounters.call_omen(), symbol="i-eye"),
        not met and call("Call encounter", encounters.call_encounter(), symbol="i-skull"),
        button("Type an encounter", fight.TYPING, symbol="i-text-cursor-input"),
        anywhere,
        not (keyed or met) and button("Start a map", room.add_room, symbol="i-map"),
        (keyed or met) and way_home.leave_button(scene, "Leave the dungeon"),
    )
    return "The referee's calls", [
        tag("div.choices.calls", delving),
        tag(
            "div.row",
            setting_switch(session, "Roll my own dice", "own_dice"),
            bool(session.phones.address) and hand_over_switch(session),
            keyed and length_select(scene),
        ),
    ]


@on_submit("clock")
def set_clock(session: Session, tap: Tap) -> None:
    session.play(referee.set_clock(whole_number(tap.fields["clock"], "The clock")), close=True)


@on_tap
def set_time(session: Session, tap: Tap) -> None:
    which = from_data(cast("Any", referee.WhichTime), tap.arg)
    session.play(referee.set_time(which, whole_number(tap.value, "The minutes")))


def _counts(session: Session, delve: Delve) -> Iterator[Child]:
    engine, actions = session.scene.engine, session.procedure.actions
    times = {"elapsed": delve.minutes}
    if engine.rest_due:
        times["since_rest"] = delve.since_rest
    if (due := engine.next_roll(session.scene.state)) and not engine.triggers(actions):
        times["next_roll"] = due
    for which, minutes in times.items():
        label = f"{referee.TIMES[which]}, in minutes"
        yield field(label, minutes, set_time, which, inputmode="numeric")
    for action in (each for each in actions if each.every > 1):
        so_far, change = delve.counts.get(action.id, 0), partial(referee.set_uses, action.id)
        name = tag("span.grow", f"{action.label}: counted so far, of {action.every}")
        yield tag("div.row", name, stepper(f"the count for {action.label}", so_far, change))


@sheet
def by_hand(session: Session, arg: str) -> tuple[str, Child]:
    scene, form = session.scene, Form(session, set_clock)
    engine, delving, name = scene.engine, scene.delve is not None, scene.engine.die_name
    now = engine.die(scene.state, scene.game.party)
    dice = (
        button(engine.named(size), referee.set_die(size), closes=True, pressed=size == now)
        for size in engine.ladder
    )
    clock = form.number("Clock", "clock", placeholder=scene.state.clock)
    stands = hint(f"It stands at {scene.state.clock} until you do.")
    afresh = hint("A new procedure starts its clock or die afresh, and keeps everything else.")
    return "Set by hand", [
        delving and engine.start > 0 and form("Set the clock", clock, by=stands),
        (delving or engine.rest_die)
        and section(name[0].upper() + name[1:], tag("div.row.even", dice)),
        dial.odds(scene),
        bool(scene.layout.rooms) and zone_select(scene),
        scene.delve is not None and _counts(session, scene.delve),
        delving and (procedure_select(scene), afresh),
        tag("div.row", button("House rules", places.HOUSE_RULES, symbol="i-wrench")),
        tag(
            "div",
            setting_switch(session, "Show the odds", "!hide_odds"),
            setting_switch(session, "With my own dice, ask for every die", "every_die"),
        ),
    ]


@on_submit("travel")
def travel(session: Session, tap: Tap) -> None:
    rooms = whole_number(tap.fields["rooms"], "The number of rooms")
    session.play(exploring.travel(rooms, session.settings.short_activity), close=True)


@on_submit("wait")
def wait(session: Session, tap: Tap) -> None:
    minutes = whole_number(tap.fields["minutes"], "The minutes to wait")
    session.play(exploring.wait(minutes), close=True)


@sheet
def passing(session: Session, arg: str) -> tuple[str, Child]:
    rooms, minutes = Form(session, travel), Form(session, wait)
    can_travel = not session.scene.room and session.procedure.action_for("known_room") is not None
    return "Travel or wait" if can_travel else "Wait", [
        hint("It goes in a single step, and stops at the first event."),
        can_travel and rooms("Travel", rooms.number("Rooms", "rooms", "6")),
        minutes("Wait", minutes.number("Minutes", "minutes", "60")),
    ]

"""The sheet where the referee sets the clock, the die and the procedure by hand."""

from markupsafe import Markup

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.moves import referee, trips
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Countdown, Procedure
from delveclock.rules.turn import die_name
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import (
    Form,
    button,
    go,
    hint,
    section,
    select,
    setting_switch,
    to,
    whole_number,
)
from delveclock.ui.screens.table.scene import scene_of


def _procedures(in_play: Procedure, dungeon: Dungeon) -> dict[str, Procedure]:
    """The presets, and any house rules, by the name that each is offered under."""
    offered = dict(PRESETS)
    for procedure in (dungeon.procedure, in_play):
        name = procedure.name
        while offered.setdefault(name, procedure) != procedure:
            name += ", house rules"
    return offered


def procedure_select(in_play: Procedure, dungeon: Dungeon) -> Markup:
    offered = _procedures(in_play, dungeon)
    chosen = next(name for name, procedure in offered.items() if procedure == in_play)
    return select("Procedure", list(offered), chosen, change_procedure)


@on_tap
def change_procedure(session: Session, tap: Tap) -> None:
    chosen = _procedures(session.procedure, session.dungeon).get(tap.value, session.procedure)
    if chosen != session.procedure:
        session.play(trips.change_procedure(chosen))


@on_tap
def set_clock(session: Session, tap: Tap) -> None:
    session.play(referee.set_clock(whole_number(tap.fields["clock"], "The clock")))
    session.close()


@on_tap
def set_die(session: Session, tap: Tap) -> None:
    session.play(referee.set_die(int(tap.arg)))
    session.close()


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    scene, form = scene_of(session), Form(session, set_clock)
    engine, delve = scene.engine, scene.game.delve
    countdown, delving = isinstance(engine, Countdown), delve is not None
    name = die_name(scene.procedure)
    dice = (
        button(f"d{sides}", set_die, sides, aria_pressed=str(sides == scene.sides).lower())
        for sides in engine.ladder
    )
    return "Set by hand", [
        delve is not None
        and countdown
        and form(
            form.text(
                "Clock", "clock", look="narrow", inputmode="numeric", placeholder=delve.clock
            ),
            form.submit("Set the clock"),
        ),
        (delving or countdown) and section(name[0].upper() + name[1:], tag("div.row.even", dice)),
        delving and procedure_select(scene.procedure, scene.dungeon),
        delving
        and hint("A new procedure starts its clock or die afresh, and keeps everything else."),
        tag("div.row", button("House rules", go, to("house_rules.screen.draw"), symbol="i-wrench")),
        tag(
            "div",
            setting_switch(session, "Show the odds", "!hide_odds"),
            setting_switch(session, "With my own dice, ask for every die", "every_die"),
        ),
    ]

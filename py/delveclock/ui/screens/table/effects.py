"""The panel of lights and effects, and the sheets that start and change them."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.durations import unlit
from delveclock.rules.game import Effect
from delveclock.rules.moves import effects
from delveclock.rules.procedure import Countdown
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, hint, icon_button, open_sheet, to, whole_number
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import amount

_LEFT = {"minutes": "Minutes left", "marks": "Marks left", "usage": "Usage die's sides"}


@on_tap
def light(session: Session, tap: Tap) -> None:
    session.play(effects.light(tap.arg))


@on_tap
def begin(session: Session, tap: Tap) -> None:
    fields = tap.fields
    lights = whole_number(fields["lights"].strip() or "0", "The number of people lit")
    name, secret = fields["name"], bool(fields.get("secret"))
    session.play(
        effects.begin_effect(name, fields["amount"], fields["unit"], lights=lights, secret=secret)
    )
    session.close()


@on_tap
def mark(session: Session, tap: Tap) -> None:
    session.play(effects.mark_effect(int(tap.arg)))
    session.close()


@on_tap
def set_left(session: Session, tap: Tap) -> None:
    left = whole_number(tap.fields["left"].strip().lower().removeprefix("d"), "What is left")
    session.play(effects.set_effect(int(tap.arg), left))
    session.close()


@on_tap
def end(session: Session, tap: Tap) -> None:
    session.play(effects.set_effect(int(tap.arg), 0))


def light_line(in_the_dark: int, *, penalty: bool) -> str:
    if not in_the_dark:
        return "Everyone has light"
    return f"{in_the_dark} unlit" + f": all at −{in_the_dark} initiative" * penalty


def panel(scene: Scene) -> Child:
    running, countdown = scene.game.effects, isinstance(scene.engine, Countdown)
    return (
        _heading(unlit(scene.game), countdown, len(running)),
        bool(running) and tag("ul.effects", (_effect(each, countdown) for each in running)),
    )


@lru_cache(maxsize=8)
def _heading(in_the_dark: int, penalty: bool, running: int) -> Markup:
    line = light_line(in_the_dark, penalty=penalty)
    return join(
        tag("div.heading", tag("h2", icon("i-flame"), "Light and effects"), hint(running or "")),
        tag("p.warning.line" if in_the_dark else "p.hint.line", line),
        tag(
            "div.row.even",
            button("Torch", light, "Torch", aria_label="Light a torch", data_key="l"),
            button("Lantern", light, "Lantern", aria_label="Light a lantern"),
            button("Effect…", open_sheet, to(beginning)),
        ),
    )


@lru_cache(maxsize=128)
def _effect(effect: Effect, countdown: bool) -> Markup:
    steady = countdown and effect.lights and effect.measure == "marks"  # it does not burn down
    symbol = "i-eye-off" if effect.secret else "i-flame" if effect.lights else "i-sparkles"
    label = (
        tag("span", effect.name),
        " ",
        tag("b", "lit" if steady else amount(effect.left, effect.measure)),
    )
    return tag(
        "li",
        button(label, open_sheet, to(changing, effect.id), symbol=symbol, look="quiet.grow"),
        icon_button(f"End {effect.name}", end, effect.id, "i-x"),
    )


@sheet
def beginning(session: Session, arg: str) -> tuple[str, Child]:
    form = Form(session, begin)
    return "Start an effect", form(
        form.text("Name", "name", placeholder="Bless, poison, a candle", autofocus=True),
        tag(
            "div.row",
            form.text("Lasts", "amount", "1", "narrow"),
            form.select("Measured in", "unit", list(effects.UNITS), "turns"),
            form.number("People lit", "lights", "0"),
        ),
        hint("A number or dice, such as 1d4+1. For a usage die, its size, such as d8."),
        form.switch("For my eyes only", "secret"),
        form.submit("Start it"),
        look="stack",
    )


@sheet
def changing(session: Session, arg: str) -> tuple[str, Child]:
    effect, form = effects.effect_by_id(session.game, int(arg)), Form(session, set_left, arg)
    by_marks = effect.measure != "minutes"
    left = form.text(_LEFT[effect.measure], "left", inputmode="numeric", placeholder=effect.left)
    return effect.name, [
        tag("p", f"It has {amount(effect.left, effect.measure)} left."),
        form(left, form.submit("Set")),
        by_marks and button("Mark one use", mark, arg, symbol="i-tally-1"),
        by_marks and hint("A Duration result marks it too. Under a clock, only you do."),
    ]

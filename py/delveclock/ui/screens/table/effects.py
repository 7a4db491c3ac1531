"""The sheets that list, start and change lights and effects."""

from markupsafe import Markup

from delveclock.rules.game import Effect
from delveclock.rules.moves import effects
from delveclock.rules.phrases import whole_number
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.views.wording import amount, light_line

_LEFT = {"minutes": "Minutes left", "marks": "Marks left", "usage": "Usage die's sides"}


@on_submit("effect")
def begin(session: Session, tap: Tap) -> None:
    name, lasts, unit, lit = (tap.fields[each] for each in ("name", "amount", "unit", "lights"))
    lights, secret = (
        whole_number(lit.strip() or "0", "The number of people lit"),
        tap.fields.get("secret"),
    )
    move = effects.begin_effect(name, lasts, unit, lights=lights, secret=bool(secret))
    session.play(move, close=True)


@on_submit("effect left")
def set_left(session: Session, tap: Tap) -> None:
    left = whole_number(tap.fields["left"].strip().lower().removeprefix("d"), "What is left")
    session.play(effects.set_effect(int(tap.arg), left), close=True)


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    game, penalty = session.game, session.scene.engine.dark_penalty
    lights = (
        button("Light a torch", effects.light("Torch"), symbol="i-flame", closes=True),
        button("Light a lantern", effects.light("Lantern"), symbol="i-sun", closes=True),
    )
    return "Light and effects", [
        tag("div.choices.calls", lights, button("Effect…", beginning, symbol="i-sparkles")),
        tag("p.warning" if game.unlit else "p.hint", light_line(game.unlit, penalty=penalty)),
        bool(game.effects) and tag("ul.effects", map(_effect, game.effects)),
    ]


def _effect(effect: Effect) -> Markup:
    symbol = "i-eye-off" if effect.secret else "i-flame" if effect.lights else "i-sparkles"
    label = tag("span", effect.name), " ", tag("b", amount(effect.left, effect.measure))
    end = icon_button(f"End {effect.name}", effects.set_effect(effect.id, 0), "", "i-x")
    return tag("li", button(label, changing, effect.id, symbol, "quiet.grow"), end)


@sheet
def beginning(session: Session, arg: str) -> tuple[str, Child]:
    form = Form(session, begin)
    return "Start an effect", form(
        "Start it",
        form.field("Name", "name", placeholder="Bless, poison, a candle", autofocus=True),
        tag(
            "div.row",
            form.field("Lasts", "amount", "1", "narrow"),
            form.field("Measured in", "unit", "turns", choices=list(effects.UNITS)),
            form.number("People lit", "lights", "0"),
        ),
        hint("A number or dice, such as 1d4+1. For a usage die, its size, such as d8."),
        form.field("For my eyes only: the players do not see it", "secret", False),
        look="stack",
    )


@sheet
def changing(session: Session, arg: str) -> tuple[str, Child]:
    effect, form = effects.effect_by_id(session.game, int(arg)), Form(session, set_left, arg)
    if effect.measure == "lit":
        out = button("Put it out", effects.set_effect(effect.id, 0), closes=True)
        return effect.name, [
            tag("p", "It does not burn down: it is lit until something puts it out."),
            out,
        ]
    left = form.field(_LEFT[effect.measure], "left", inputmode="numeric", placeholder=effect.left)
    mark = button("Mark one use", effects.mark_effect(effect.id), symbol="i-tally-1", closes=True)
    who = hint("A Duration result marks it too. Under a clock, only you do.")
    return effect.name, [
        tag("p", f"It has {amount(effect.left, effect.measure)} left."),
        form("Set", left),
        effect.measure != "minutes" and (mark, who),
    ]

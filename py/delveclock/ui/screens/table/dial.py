"""The clock or the event die, large."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.odds.now import mix, pace
from delveclock.rules.dice import step_die
from delveclock.rules.procedure import Countdown, EventDie, Outcome
from delveclock.ui.kit.figures import die_shape, heat, ring
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.widgets import button, open_sheet, to
from delveclock.ui.screens.table import by_hand
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import span

_OUTCOMES: dict[Outcome, str] = {
    "encounter": "Encounter",
    "omen": "Omen",
    "duration": "Duration",
    "treasure": "Treasure",
    "text": "Other",
    "nothing": "Nothing",
}
_CORNERS = tag(
    "button.quiet.stacked.players",
    icon("i-monitor"),
    tag("span", "Window"),
    aria_label="Open the players' window",
    data_players_window=True,
) + button(
    "By hand",
    open_sheet,
    to(by_hand.draw),
    symbol="i-sliders-horizontal",
    look="quiet.stacked",
    aria_label="Set by hand",
    data_key="h",
)


def draw(scene: Scene) -> Child:
    if isinstance(scene.engine, Countdown):
        return _clock(scene, scene.engine), _CORNERS
    return _event_die(scene, scene.engine), _CORNERS


def _clock(scene: Scene, rules: Countdown) -> Child:
    delve = scene.game.delve
    clock = delve.clock if delve else rules.start
    shown = 0 if scene.encounter else clock
    caption = f"of {rules.start}"
    if scene.encounter:
        caption = "on hold" if clock else "run out"
    rolls = not scene.settings.hide_odds and tag(
        "small", f"Lasts about {pace(rules, scene.sides):.1f} rolls from full"
    )
    return (
        tag(
            "div.meter",
            ring(clock, rules.start, rules.shadowing),
            tag("div.reading", tag("b", clock), tag("span", caption)),
            role="meter",
            aria_label="Underclock",
            aria_valuenow=shown,
            aria_valuemin=0,
            aria_valuemax=rules.start,
            data_heat=heat(shown, rules.start),
        ),
        tag("p.caption", "Underworld die ", tag("b", f"d{scene.sides}"), rolls),
    )


def _event_die(scene: Scene, rules: EventDie) -> Child:
    delve, ladder, sides = scene.game.delve, rules.ladder, scene.sides
    due = bool(delve and rules.rest_due and delve.since_rest >= rules.rest_due)
    next_roll = f"Next roll in {span(rules.interval - (delve.spare_minutes if delve else 0))}"
    return (
        tag(
            "div.meter.event-die",
            die_shape(sides, f"d{sides}"),
            role="meter",
            aria_label="Alarm Die" if len(ladder) > 1 else "Event die",
            aria_valuenow=sides,
            aria_valuemin=0,
            aria_valuemax=ladder[-1],
            aria_valuetext=f"d{sides}",
            data_heat=heat(
                0 if scene.encounter else len(ladder) - ladder.index(sides), len(ladder)
            ),
        ),
        tag("p.caption", tag("span", due and tag("b.warning", "A rest is due. "), next_roll)),
        not scene.settings.hide_odds and _mix(rules, sides),
    )


@lru_cache(maxsize=16)
def _mix(rules: EventDie, sides: int) -> Markup:
    """This die's mix of results, beside the next step's."""
    dice = dict.fromkeys((sides, step_die(rules.ladder, sides, 1)))
    mixes = [mix(rules, die) for die in dice]
    shown = [outcome for outcome in _OUTCOMES if any(outcome in each for each in mixes)]
    heads = (tag("th", f"{'next ' * (die != sides)}d{die}", scope="col") for die in dice)
    rows = (
        tag(
            "tr",
            tag("th", _OUTCOMES[outcome], scope="row"),
            (tag("td", f"{100 * each.get(outcome, 0):.3g}%") for each in mixes),
        )
        for outcome in shown
    )
    head = tag("thead", tag("tr", tag("td"), heads))
    return tag("table.mix", head, tag("tbody", rows), aria_label="Mix of outcomes")

"""The Odds screen's questions, in order."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from markupsafe import Markup

from delveclock.authoring.house_rules import sheet_of
from delveclock.formats.mapping import dump_json, from_data
from delveclock.odds.evening import MOST_RESTS, MOST_ROOMS
from delveclock.odds.expedition import CAUTIOUS, MOST_HOURS
from delveclock.odds.pacing import paced, proposals
from delveclock.odds.waits import Unit
from delveclock.rules.errors import DelveclockError, within
from delveclock.rules.phrases import whole_number
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.procedure import Procedure
from delveclock.ui.kit import places
from delveclock.ui.kit.fields import setting_switch
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, refusal
from delveclock.ui.screens.odds import answers, choosing
from delveclock.ui.screens.odds.choosing import Asked, live_number, name_among
from delveclock.views.comparison import MOST_COMPARED, UNIT_NAMES, growing_die, verdict

_SLOWEST_PACE = 100
_NOTES = {
    "wait": "For a party that enters with no load, and takes one new room after another, at all "
    "that a new room costs. A point of the clock is 3 minutes.",
    "warning": "For the same party’s first encounter. A warning is a shadowing or an omen. Back to "
    "back is another encounter on the very next roll.",
    "evening": "Rests are spread evenly, at the usual cost. An interrupted one is not tried again.",
    "pace": "For the countdown in play, or else the Underclock.",
    "expedition": "Both fill the hours with new rooms. A cautious party puts the die up a step "
    f"after {CAUTIOUS.raises_every} hours, rests in the {CAUTIOUS.rests_every}th, and repeats "
    "that. A reckless one puts it up a step every hour, and never rests.",
}


@on_tap
def choose_unit(session: Session, tap: Tap) -> None:
    session.remember(session.recall(Asked())._replace(unit=from_data(cast("Any", Unit), tap.arg)))


@on_tap
def answer(session: Session, tap: Tap) -> None:
    asked = session.recall(Asked())
    session.remember(asked._replace(answers={**asked.answers, tap.arg: tap.value}))


@on_tap
def compare_draft(session: Session, tap: Tap) -> None:
    """The arg is the dungeon whose house rules are being typed."""
    asked = session.recall(Asked())
    session.remember(asked._replace(draft_of=tap.arg, draft_in_play=not session.place.arg))
    choosing.put(session, 1, choosing.DRAFT)
    session.go(draw)


def _paceable(session: Session) -> Procedure:
    return session.procedure if proposals(session.procedure, 1) else UNDERCLOCK


@on_tap
def compare_pace(session: Session, tap: Tap) -> None:
    slot = choosing.slot_for(session, name_among(session, _paceable(session)))
    start, die = tap.arg.split()
    choosing.put(session, MOST_COMPARED, slot._replace(start=start, die=die))
    session.order("top")


@on_tap
def adopt_pace(session: Session, tap: Tap) -> None:
    sheet = sheet_of(paced(_paceable(session), *map(int, tap.arg.split())))
    session.run(Tap(places.ADOPT_RULES, value=dump_json(sheet)))


@lru_cache(maxsize=4)
def _proposal(procedure: Procedure, rooms: int) -> Markup:
    best, *others = proposals(procedure, rooms)
    near = sorted((p for p in others if abs(p.rooms - rooms) <= 0.5), key=lambda p: p.die)
    listed, arg = (
        "; ".join(f"a d{p.die} from {p.start} ({p.rooms:.2f})" for p in near),
        f"{best.start} {best.die}",
    )
    limit = abs(best.rooms - rooms) > 0.5 and "The nearest within the limits: "
    advice = tag("b", f"Start at {best.start} and roll a d{best.die}")
    compare = button("Compare it", compare_pace, arg, "i-chart-column")
    return join(
        tag("p.proposal", limit, advice, f", for an encounter every {best.rooms:.2f} rooms."),
        tag("div.row", compare, button("Make it a house rule", adopt_pace, arg, "i-wrench")),
        listed and hint(f"Or {listed}."),
    )


@screen("Rules")
def draw(session: Session, arg: str) -> Child:
    (compared, cards), asked, region = (
        choosing.cards(session),
        session.recall(Asked()),
        session.canvas.region,
    )

    def question(label: str, name: str) -> Markup:
        return live_number(label, asked.answers[name], answer, name)

    def answered(name: str, low: int, high: int) -> int:
        return within(f"The {name}", whole_number(asked.answers[name], f"The {name}"), low, high)

    def panel(name: str, title: str, controls: Child, figures: Callable[[], Child]) -> Markup:
        """Its figures give way to the reason while what is typed makes no sense."""
        try:
            body = figures()
        except DelveclockError as error:
            body = refusal(error)
        heading = region(f"div#{name}-heading.heading", tag("h2", title), controls)
        return tag(
            "section.panel.stack",
            heading,
            region(f"div#{name}-figures.stack", body),
            hint(_NOTES[name]),
        )

    units = (
        button(name, choose_unit, u, pressed=u == asked.unit) for u, name in UNIT_NAMES.items()
    )
    rules = button("House rules", places.HOUSE_RULES, symbol="i-wrench")
    switch, growing = (
        setting_switch(session, "Show the odds on the Table", "!hide_odds"),
        growing_die(compared),
    )
    said = (each if isinstance(each, str) else tag("b", each.name) for each in verdict(compared))
    evening = panel(
        "evening",
        "An evening",
        tag("div.row", question("New rooms", "rooms"), question("Rests", "rests")),
        lambda: answers.evening(
            compared, answered("rooms", 1, MOST_ROOMS), answered("rests", 0, MOST_RESTS)
        ),
    )
    warning = panel("warning", "Will they see it coming?", None, lambda: answers.warned(compared))
    return tag(
        "div.page.odds",
        tag("div.heading", tag("h1", "Odds"), rules, switch),
        region("div#slots", cards),
        region("p#verdict", said),
        panel(
            "wait",
            "How long until an encounter?",
            tag("div.row", units, role="group", aria_label="Count in"),
            lambda: answers.waiting(compared, asked.unit),
        ),
        tag("div.pair", warning, evening),
        panel(
            "pace",
            "Pacing in reverse",
            question("Rooms for each encounter", "pace"),
            lambda: _proposal(_paceable(session), answered("pace", 1, _SLOWEST_PACE)),
        ),
        panel(
            "expedition",
            f"{growing.name}: cautious or reckless?",
            question("Hours delving", "hours"),
            lambda: answers.hours_delving(growing.procedure, answered("hours", 1, MOST_HOURS)),
        ),
    )

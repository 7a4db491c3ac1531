"""The Odds screen's questions, in order."""

from collections.abc import Callable

from markupsafe import Markup

from delveclock.odds.evening import MOST_RESTS, MOST_ROOMS
from delveclock.odds.expedition import CAUTIOUS, MOST_HOURS
from delveclock.rules.errors import DelveclockError
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, hint, setting_switch, to
from delveclock.ui.screens.odds import choosing, reverse, sections, waiting
from delveclock.ui.screens.odds.comparison import Comparison, Series, answered, question, refusal


@on_tap
def choose_unit(session: Session, tap: Tap) -> None:
    session.scratch(Comparison).unit = next(unit for unit in waiting.UNIT_NAMES if unit == tap.arg)


@screen("Odds")
def draw(session: Session, arg: str) -> Child:
    compared, cards = choosing.cards(session)
    region = session.canvas.region
    return tag(
        "div.page.odds",
        tag(
            "div.heading",
            tag("h1", "Odds"),
            button("House rules", go, to("house_rules.screen.draw"), symbol="i-wrench"),
            setting_switch(session, "Show the odds on the Table", "!hide_odds"),
        ),
        region("div#slots", cards),
        region("p#verdict", waiting.verdict(compared)),
        _wait(session, compared),
        tag("div.pair", _warnings(session, compared), _evening(session, compared)),
        _pacing(session),
        _expedition(session, compared),
    )


def _panel(
    session: Session,
    name: str,
    title: str,
    controls: Child,
    figures: Callable[[], Child],
    note: str,
) -> Markup:
    """A question whose figures give way to the reason while what is typed makes no sense."""
    try:
        body = figures()
    except DelveclockError as error:
        body = refusal(error)
    region = session.canvas.region
    return tag(
        "section.panel.stack",
        region(f"div#{name}-heading.heading", tag("h2", title), controls),
        region(f"div#{name}-figures.stack", body),
        hint(note),
    )


def _wait(session: Session, compared: tuple[Series, ...]) -> Markup:
    unit = session.scratch(Comparison).unit
    units = (
        button(name, choose_unit, choice, aria_pressed=str(choice == unit).lower())
        for choice, name in waiting.UNIT_NAMES.items()
    )
    return _panel(
        session,
        "wait",
        "How long until an encounter?",
        tag("div.row", units, role="group", aria_label="Count in"),
        lambda: waiting.draw(compared, unit),
        "From the start of a delve, with no load or rests. Rooms are new rooms. "
        "A point of the clock is 3 minutes.",
    )


def _warnings(session: Session, compared: tuple[Series, ...]) -> Markup:
    return _panel(
        session,
        "warning",
        "Will they see it coming?",
        None,
        lambda: sections.warning_table(compared),
        "A warning is a shadowing or an omen. Back to back is an encounter on the very next roll "
        "after the last.",
    )


def _evening(session: Session, compared: tuple[Series, ...]) -> Markup:
    return _panel(
        session,
        "evening",
        "An evening",
        tag(
            "div.row", question(session, "New rooms", "rooms"), question(session, "Rests", "rests")
        ),
        lambda: sections.evening_table(
            compared,
            answered(session, "rooms", 1, MOST_ROOMS),
            answered(session, "rests", 0, MOST_RESTS),
        ),
        "Rests are spread evenly, at the usual cost. An interrupted one is not tried again.",
    )


def _pacing(session: Session) -> Markup:
    return _panel(
        session,
        "pace",
        "Pacing in reverse",
        question(session, "Rooms for each encounter", "pace"),
        lambda: reverse.draw(
            reverse.base(session), answered(session, "pace", 1, reverse.SLOWEST_PACE)
        ),
        "For the countdown in play, or else the Underclock.",
    )


def _expedition(session: Session, compared: tuple[Series, ...]) -> Markup:
    name, procedure = sections.growing_die(compared)
    return _panel(
        session,
        "expedition",
        f"{name}: cautious or reckless?",
        question(session, "Hours delving", "hours"),
        lambda: sections.expedition_tables(procedure, answered(session, "hours", 1, MOST_HOURS)),
        f"A cautious party steps the die up after {CAUTIOUS.raises_every} hours, rests in the "
        f"{CAUTIOUS.rests_every}th, and repeats that. A reckless one steps it up every hour, and "
        "never rests.",
    )

"""The recap of one delve. The arg is whose version it is, then a bookmark; both may be left out."""

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import TABLE, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, hint, to
from delveclock.ui.screens.recap import chart
from delveclock.views.recap.export import markdown
from delveclock.views.recap.stretch import Bookmark, Log, Stretch
from delveclock.views.recap.telling import Recap, recap_of

_REFEREE, _PLAYERS = "referee", "players"


def _read(session: Session, arg: str) -> tuple[str, Stretch | None]:
    version, *place = arg.split() or [_REFEREE]
    return version, Log(session).stretch(Bookmark(*map(int, place)) if place else None)


def _recap(session: Session, version: str, stretch: Stretch) -> Recap:
    return recap_of(stretch, spoilers=version == _REFEREE, hide_number=session.settings.hide_number)


@on_tap
def copied(session: Session, tap: Tap) -> None:
    session.say("Copied as Markdown.")


@on_tap
def save(session: Session, tap: Tap) -> None:
    version, stretch = _read(session, tap.arg)
    if stretch is None:
        raise RuleError("There is no delve to recap.")
    whose = "referee's" if version == _REFEREE else "spoiler-free"
    text = markdown(_recap(session, version, stretch))
    session.download(f"Delve {stretch.number}, {whose} recap.md", text, "text/markdown")


@screen("Table")
def draw(session: Session, arg: str) -> Child:
    version, stretch = _read(session, arg)
    back = button("Back to the Table", go, to(TABLE), symbol="i-arrow-left", look="quiet")
    if stretch is None:
        nothing = tag("p", "Once the party has entered the dungeon, each delve has a recap here.")
        return tag("div.page", tag("h1", "No delve yet"), nothing, tag("div.row", back))
    recap, place = _recap(session, version, stretch), arg.partition(" ")[2]

    def step(label: str, mark: Bookmark | None) -> Markup:
        return button(label, go, to(draw, f"{version} {mark or ''}"), disabled=mark is None)

    def choice(label: str, whose: str) -> Markup:
        pressed = str(whose == version).lower()
        return button(label, go, to(draw, f"{whose} {place}"), aria_pressed=pressed)

    return tag(
        "div.page.recap",
        tag(
            "div.heading.controls",
            back,
            tag("div.row", step("Earlier", stretch.earlier), step("Later", stretch.later)),
        ),
        tag("div", tag("h1", recap.title, aria_live="polite"), recap.note and hint(recap.note)),
        tag(
            "div.heading.controls",
            tag("div.row", choice("Referee's", _REFEREE), choice("Spoiler-free", _PLAYERS)),
            tag(
                "div.row",
                button("Copy", copied, symbol="i-copy", data_copy=markdown(recap)),
                button("Save as Markdown", save, arg, symbol="i-download"),
            ),
        ),
        # A new id has the page replace it, which is quicker than matching two stories line by line.
        tag("div.stack", _body(recap), id=f"recap-{version}-{place.replace(' ', '-')}"),
    )


def _body(recap: Recap) -> Child:
    tally = (tag("div", tag("dt", name), tag("dd", n)) for name, n in recap.tally.items())
    treasure = (
        tag(
            "section.panel",
            tag("h2", icon("i-gem"), title),
            tag("ul", (tag("li", thing) for thing in things)) if things else hint("None."),
        )
        for title, things in recap.treasure.items()
    )
    story = (
        tag("li", tag("span", line.time), tag("p", line.text), data_kind=line.kind)
        for line in recap.story
    )
    return (
        tag("dl.tally", tally),
        (chart.figure(title, points) for title, points in recap.charts.items()),
        tag("div.takings", treasure),
        tag("section", tag("h2", "What happened"), tag("ol.story", story)),
    )

"""The recap of one delve. The arg is whose version it is, then a bookmark; both may be left out."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, say
from delveclock.views.recap.export import markdown
from delveclock.views.recap.stretch import Bookmark, Delves, Stretch
from delveclock.views.recap.telling import Recap, recap_of
from delveclock.views.recap.timeline import Beat, top_of

_REFEREE, _PLAYERS = "referee", "players"


def _read(session: Session, arg: str) -> tuple[Stretch, Recap] | None:
    version, *place = arg.split() or [_REFEREE]
    mark, hidden = Bookmark(*map(int, place)) if place else None, session.settings.hide_number
    stretch = Delves(session.game, session.scene.log).stretch(mark)
    return stretch and (
        stretch,
        recap_of(stretch, spoilers=version == _REFEREE, hide_number=hidden),
    )


@on_tap
def save(session: Session, tap: Tap) -> None:
    if not (read := _read(session, tap.arg)):
        raise RuleError("There is no delve to recap.")
    whose = "spoiler-free" if tap.arg.startswith(_PLAYERS) else "referee's"
    session.download(
        f"Delve {read[0].number}, {whose} recap.md", markdown(read[1]), "text/markdown"
    )


@screen("Table")
def draw(session: Session, arg: str) -> Child:
    back = button("Back to the Table", places.TABLE, "", "i-arrow-left", "quiet")
    if not (read := _read(session, arg)):
        nothing = tag("p", "Once the party has entered the dungeon, each delve has a recap here.")
        return tag("div.page", tag("h1", "No delve yet"), nothing, tag("div.row", back))
    (stretch, recap), (version, _, place) = read, (arg or _REFEREE).partition(" ")
    steps = (
        button(label, draw, f"{version} {mark or ''}".strip(), disabled=mark is None)
        for label, mark in (("Earlier", stretch.earlier), ("Later", stretch.later))
    )
    versions = (
        button(label, draw, f"{whose} {place}".strip(), pressed=whose == version)
        for label, whose in (("Referee's", _REFEREE), ("Spoiler-free", _PLAYERS))
    )
    copy = button("Copy", say, "Copied as Markdown.", "i-copy", data_copy=markdown(recap))
    keep = button("Save as Markdown", save, arg, "i-download")
    return tag(
        "div.page.recap",
        tag("div.heading.controls", back, tag("div.row", steps)),
        tag("div", tag("h1", recap.title, aria_live="polite"), recap.note and hint(recap.note)),
        tag("div.heading.controls", tag("div.row", versions), tag("div.row", copy, keep)),
        # A new id has the page replace it, which is quicker than matching two stories line by line.
        tag("div.stack", _body(recap), id=f"recap-{version}-{place.replace(' ', '-')}"),
    )


def _body(recap: Recap) -> Iterator[Child]:
    yield tag(
        "dl.tally", (tag("div", tag("dt", name), tag("dd", n)) for name, n in recap.tally.items())
    )
    yield (_chart(title, beats) for title, beats in recap.charts.items())
    panels = []
    for title, things in recap.treasure.items():
        listed = tag("ul", (tag("li", thing) for thing in things)) if things else hint("None.")
        panels.append(tag("section.panel", tag("h2", icon("i-gem"), title), listed))
    yield tag("div.takings", panels)
    story = (
        tag("li", tag("span", time), tag("p", text), data_kind=kind)
        for time, kind, text in recap.story
    )
    yield tag("section", tag("h2", "What happened"), tag("ol.story", story))


def _chart(title: str, beats: list[Beat]) -> Markup:
    top = top_of(beats)
    line = "".join(f"L{x} {top - b.before} {x + 1} {top - b.after}" for x, b in enumerate(beats))
    marks = {
        kind: path
        for kind in ("omen", "encounter")
        if (path := "".join(f"M{x} 0V{top}" for x, b in enumerate(beats, 1) if b.brought == kind))
    }
    paths = {"area": f"M0 {top}{line}V{top}Z", **marks, "line": f"M{line[1:]}"}
    plot = tag(
        "svg",
        (tag(f"path.{look}", d=path) for look, path in paths.items()),
        viewBox=f"0 0 {len(beats)} {top}",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"From {beats[0].before} to {beats[-1].after}",
    )
    caption = tag("figcaption", tag("b", title), (tag(f"span.{k}", k.capitalize()) for k in marks))
    scale = tag("div.scale", tag("span", top), tag("span", 0), aria_hidden="true")
    return tag("figure.recap-chart", caption, scale, plot)

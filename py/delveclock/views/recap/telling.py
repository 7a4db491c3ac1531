"""A delve's entries as a recap: its tally, its story, its treasure and its rolls."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from delveclock.rules.events import OMENS, Entry, Event, gravest
from delveclock.views import secrecy, wording
from delveclock.views.recap.settling import settled
from delveclock.views.recap.stretch import Stretch
from delveclock.views.recap.timeline import Point, courses
from delveclock.views.wording import span

_TOLD = frozenset(
    {
        *("entered", "left", "moved", "procedure", "note", "rolled"),
        *(*OMENS, "encounter", "redrawn", "follow_up"),
        *("rested", "breather", "interrupted", "ended"),
        *("treasure", "found", "claimed", "dropped"),
    }
)


class Line(NamedTuple):
    time: str
    kind: str
    text: str


class Recap(NamedTuple):
    title: str
    note: str
    tally: dict[str, str]
    charts: dict[str, list[Point]]
    story: list[Line]
    treasure: dict[str, list[str]]


def recap_of(stretch: Stretch, *, spoilers: bool, hide_number: bool) -> Recap:
    stood = settled(stretch.entries)
    entries = stood if spoilers else [*filter(None, map(secrecy.public, stood))]
    # A recap of the delve in hand would give away the clock that the players' screen hides.
    blurred = hide_number and stretch.current and not spoilers
    if blurred:
        entries = [*filter(None, map(secrecy.without_numbers, entries))]
    events = [event for entry in entries for event in entry]
    kinds = Counter(event.kind for event in events)
    broken = f" finished, {kinds['interrupted']} interrupted" * bool(kinds["interrupted"])
    tally = {
        "Time": span(sum(event.value for event in events if event.kind == "time")),
        "Rooms": _rooms(stood),
        "Encounters": str(kinds["encounter"]),
        "Omens": str(kinds["omen"] + kinds["shadowing"]),
        "Rests": f"{kinds['rested'] + kinds['breather']}{broken}",
    }
    first = stretch.entries[0][0]
    dungeon = f": {first.text}" if first.kind == "entered" and first.text else ""
    notes = ["The party is still inside."] * stretch.ongoing
    notes += ["This is one part of a longer delve, counted on its own."] * (not stretch.whole)
    return Recap(
        f"Delve {stretch.number}{dungeon}",
        " ".join(notes),
        {name: figure for name, figure in tally.items() if not (blurred and name == "Time")},
        {} if blurred else courses(stood),
        _story(entries, spoilers=spoilers, timed=not blurred),
        {"Treasure found": [*_found(events)], "Treasure lost": [*_lost(events)]},
    )


def _rooms(entries: list[Entry]) -> str:
    actions = [entry[0] for entry in entries if entry[0].kind == "action"]
    new = sum(action.value for action in actions if action.working == "new_room")
    # By its label, as the role also falls to actions that go nowhere, such as a short activity.
    known = sum(action.value for action in actions if "known room" in action.text.lower())
    return f"{new:,} new, {known:,} known" if known else f"{new:,}"


def _story(entries: list[Entry], *, spoilers: bool, timed: bool) -> list[Line]:
    lines: list[Line] = []
    minutes, meeting = 0, None
    for entry in entries:
        minutes += entry[-1].value if entry[-1].kind == "time" else 0
        for event in entry:
            if event.kind in ("encounter", "redrawn"):
                meeting = len(lines)
            if event.kind == "revealed" and event.text and not spoilers and meeting is not None:
                lines[meeting] = lines[meeting]._replace(text=f"Encounter: {event.text}")
            elif event.kind == "follow_up" and meeting is not None:
                lines[meeting] = lines[meeting]._replace(
                    text=f"{lines[meeting].text} {event.hidden}."
                )
            elif event.kind in _TOLD or (event.kind == "face" and event.text):
                lines.append(
                    Line(span(minutes) * timed, gravest((event,)), _words(event, spoilers))
                )
    return lines


def _words(event: Event, spoilers: bool) -> str:
    if event.kind == "face":
        return event.text
    return wording.sentence(event._replace(working="")) if spoilers else secrecy.sentence(event)


def _worth(text: str, value: int) -> str:
    return f"{text} (worth {value:,})" if value else text


def _found(events: list[Event]) -> Iterator[str]:
    return (_worth(e.text, e.value) for e in events if e.kind in ("found", "claimed"))


def _lost(events: list[Event]) -> Iterator[str]:
    for event in events:
        if event.kind == "dropped":
            yield _worth(event.text, event.value)
        elif event.kind == "degenerated":
            loss = event.before - event.value
            yield f"{event.hidden or 'A pile'} dwindled by {loss:,}, to {event.value:,}"

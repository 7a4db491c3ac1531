"""A delve's entries as a recap: its tally, its story, its treasure and its rolls."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from delveclock.rules.events import OMENS, Arrived, Drawn, Entry, Event, Found
from delveclock.rules.phrases import span
from delveclock.views.recap.settling import what_stood
from delveclock.views.recap.stretch import Stretch
from delveclock.views.recap.timeline import Beat, timelines
from delveclock.views.secrecy import public, public_sentence, without_numbers
from delveclock.views.wording import gravest, sentence, with_worth

_OF_THE_HAUL = ("found", "claimed", "appraised", "dropped")
_FELT = ("text", "duration")  # an omen or an encounter tells of itself
_TOLD = frozenset(
    {
        *("entered", "left", "moved", "procedure", "note", "rolled"),
        *(*OMENS, "encounter", "redrawn", "follow_up"),
        *("rested", "breather", "interrupted", "ended"),
        *("treasure", *_OF_THE_HAUL),
    }
)


class StoryLine(NamedTuple):
    time: str
    kind: str
    text: str


class Recap(NamedTuple):
    title: str
    note: str
    tally: dict[str, str]
    charts: dict[str, list[Beat]]
    story: list[StoryLine]
    treasure: dict[str, list[str]]


def recap_of(stretch: Stretch, *, spoilers: bool, hide_number: bool) -> Recap:
    shared_out = (entry for entry in stretch.afterwards if entry[0].kind in _OF_THE_HAUL)
    stood = what_stood([*stretch.entries, *shared_out])
    entries = stood if spoilers else [*filter(None, map(public, stood))]
    # A recap of the delve in hand would give away the clock that the players' screen hides.
    blurred = hide_number and stretch.current and not spoilers
    if blurred:
        entries = [*filter(None, map(without_numbers, entries))]
    events = [event for entry in entries for event in entry]
    kinds = Counter(event.kind for event in events)
    broken = f" finished, {kinds['interrupted']} interrupted" * bool(kinds["interrupted"])
    tally = {
        "Time": span(sum(event.minutes for event in events if event.kind == "time")),
        "Rooms": _rooms(stood),
        "Encounters": str(kinds["encounter"]),
        "Omens": str(kinds["omen"] + kinds["shadowing"]),
        "Rests": f"{kinds['rested'] + kinds['breather']}{broken}",
    }
    first = stretch.entries[0][0]
    dungeon = f": {first.dungeon}" if first.kind == "entered" and first.dungeon else ""
    notes = ["The party is still inside."] * stretch.ongoing
    notes += ["This is one part of a longer delve, counted on its own."] * (not stretch.whole)
    return Recap(
        f"Delve {stretch.number}{dungeon}",
        " ".join(notes),
        {name: figure for name, figure in tally.items() if not (blurred and name == "Time")},
        {} if blurred else timelines(stood),
        _story(entries, spoilers=spoilers, timed=not blurred),
        {"Treasure found": _found(events), "Treasure lost": [*_lost(events)]},
    )


def _rooms(entries: list[Entry]) -> str:
    actions = [entry[0] for entry in entries if entry[0].kind == "action"]
    new = sum(action.rooms for action in actions if action.role == "new_room")
    known = sum(action.rooms for action in actions) - new
    for moved in (event for entry in entries for event in entry if isinstance(event, Arrived)):
        new, known = new + moved.new, known + moved.known
    return f"{new:,} new, {known:,} known" if known else f"{new:,}"


def _story(entries: list[Entry], *, spoilers: bool, timed: bool) -> list[StoryLine]:
    lines: list[StoryLine] = []
    minutes, meeting = 0, None
    for entry in entries:
        minutes += entry[-1].minutes if entry[-1].kind == "time" else 0
        for event in entry:
            if event.kind in ("encounter", "redrawn"):
                meeting = len(lines)
            if event.kind == "revealed" and event.text and not spoilers and meeting is not None:
                lines[meeting] = lines[meeting]._replace(text=f"Encounter: {event.text}")
            elif event.kind == "follow_up" and meeting is not None:
                lines[meeting] = lines[meeting]._replace(
                    text=f"{lines[meeting].text} {event.text}."
                )
            elif (
                event.kind in _TOLD
                or (isinstance(event, Arrived) and event.new and event.room)
                or (event.kind == "face" and event.outcome in _FELT and event.text)
            ):
                lines.append(
                    StoryLine(span(minutes) * timed, gravest((event,)), _words(event, spoilers))
                )
    return lines


def _words(event: Event, spoilers: bool) -> str:
    if event.kind == "face":
        return event.text
    if not spoilers:
        return public_sentence(event)
    return sentence(event._replace(working="") if isinstance(event, Drawn | Found) else event)


def _found(events: list[Event]) -> list[str]:
    """Each as it was last appraised."""
    finds, places = list[str](), dict[int, int]()
    for event in events:
        if event.kind == "found" or event.kind == "claimed":
            places[event.serial] = len(finds)
            finds.append(with_worth(event))
        elif event.kind == "appraised" and event.serial in places:
            finds[places[event.serial]] = with_worth(event)
    return finds


def _lost(events: list[Event]) -> Iterator[str]:
    for event in events:
        if event.kind == "dropped":
            yield with_worth(event)
        elif event.kind == "degenerated":
            loss = event.before - event.value
            yield f"{event.pile or 'A pile'} dwindled by {loss:,}, to {event.value:,}"

"""What a stretch of play cost and won, counted once for the way home and for recaps."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, compress
from operator import attrgetter
from typing import Any, NamedTuple

from delveclock.rules.events import Arrived, Entry, Event, Found, Hauled, PileChanged
from delveclock.views.wording import with_worth

_OUTCOMES = {"slain": "won", "routed": "won", "fled": "fled from"}
_OUTCOMES |= {"parleyed": "settled by parley", "avoided": "avoided"}


class Reckoning(NamedTuple):
    minutes: int
    new_rooms: int
    known_rooms: int
    encounters: int
    fights: str  # how they ended
    omens: int
    rests: int
    interrupted: int
    rations: int
    burnt: Counter[str]  # lights and spells, by name
    nights: int
    found: list[Found | Hauled]  # each as it was last appraised
    lost: list[Hauled | PileChanged]
    banked: int  # as far as the players know

    @property
    def rooms(self) -> str:
        new, known = self.new_rooms, self.known_rooms
        return f"{new:,} new, {known:,} known" if known else f"{new:,}"

    @property
    def treasure_found(self) -> list[str]:
        return [*map(with_worth, self.found)]

    @property
    def treasure_lost(self) -> list[str]:
        return [*map(_loss, self.lost)]


def reckoning(entries: Iterable[Entry]) -> Reckoning:
    every = [*chain.from_iterable(entries)]
    names = [*map(attrgetter("kind"), every)]
    kinds = Counter[str](names)

    def of(*wanted: str) -> list[Any]:
        """A long delve has thousands of events, which this sifts with no loop in Python."""
        return [*compress(every, map(wanted.__contains__, names))] if kinds.keys() & wanted else []

    began, ended = (Counter(_effects(of(kind))) for kind in ("began", "ended"))
    return Reckoning(
        sum(event.minutes for event in of("time")),
        *_rooms(of("action", "arrived", "placed")),
        kinds["encounter"] + _opens_in_an_encounter(names),
        outcomes(names),
        kinds["omen"] + kinds["shadowing"],
        kinds["rested"] + kinds["breather"],
        kinds["interrupted"],
        sum(event.fed for event in of("rested")),
        began | ended,  # one that was lit beforehand only ends here
        kinds["night"],
        _found(of("found", "claimed", "appraised")),
        of("dropped", "degenerated"),
        sum(event.value for event in of("split")),
    )


def outcomes(kinds: Iterable[str]) -> str:
    """Of the endings among these kinds of event."""
    counted = Counter(map(_OUTCOMES.get, kinds))
    listed = dict.fromkeys(_OUTCOMES.values())
    return ", ".join(f"{counted[how]:,} {how}" for how in listed if counted[how])


def _opens_in_an_encounter(kinds: list[str]) -> bool:
    """One that was met on an earlier evening, or before the game came by its link."""
    marks = (kind for kind in kinds if kind in ("encounter", "over", "faced"))
    return next(marks, "encounter") != "encounter"


def _rooms(events: list[Event]) -> tuple[int, int]:
    new = known = 0
    for event in events:
        if isinstance(event, Arrived):
            new, known = new + event.new, known + event.known
        elif event.kind == "action" and event.role == "new_room":
            new += event.rooms
        elif event.kind == "action":
            known += event.rooms
    return new, known


def _effects(events: list[Event]) -> Iterator[str]:
    """A secret one is nothing that the party has spent."""
    return filter(None, (getattr(event, "name", "") for event in events))


def _found(events: list[Event]) -> list[Found | Hauled]:
    finds, places = list[Found | Hauled](), dict[int, int]()
    for event in events:
        if event.kind == "found" or event.kind == "claimed":
            places[event.serial] = len(finds)
            finds.append(event)
        elif event.kind == "appraised" and event.serial in places:
            finds[places[event.serial]] = event
    return finds


def _loss(event: Hauled | PileChanged) -> str:
    if isinstance(event, Hauled):
        return with_worth(event)
    return (
        f"{event.pile or 'A pile'} dwindled by {event.before - event.value:,}, to {event.value:,}"
    )

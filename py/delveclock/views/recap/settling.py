"""The log keeps every tap. A recap tells only what stood."""

from collections.abc import Iterator
from typing import cast

from delveclock.rules.events import Drawing, Drawn, Entry, Event

_REPLACES = {"redrawn": ("encounter",), "other_omen": ("omen", "shadowing")}


def what_stood(entries: list[Entry]) -> list[Entry]:
    """A row that was drawn again takes the place of the one discarded, its reveal and its rolls."""
    kept: list[Entry] = []
    final: dict[str, Drawn] = {}
    for entry in reversed(entries):
        events: list[Event] = []
        for event in reversed(tuple(_shadowed_once(entry))):
            if isinstance(event, Drawn) and event.kind in _REPLACES:
                final.setdefault(event.kind, event)
            elif instead := next((kind for kind in final if event.kind in _REPLACES[kind]), ""):
                events.append(final.pop(instead)._replace(kind=cast("Drawing", event.kind)))
            elif not ("redrawn" in final and event.kind in ("revealed", "follow_up")):
                events.append(event)
        kept.append(tuple(reversed(events)))
    kept.append(tuple(final.values()))  # what they replace is in an earlier part of the delve
    return [entry for entry in reversed(kept) if entry]


def _shadowed_once(entry: Entry) -> Iterator[Event]:
    """An exploding roll can land on the shadowing and then bounce back to it."""
    told: set[Event] = set()
    for event in entry:
        if event.kind == "clock":
            told.clear()
        if event not in told:
            yield event
        if event.kind == "shadowing":
            told.add(event)

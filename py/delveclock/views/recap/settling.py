"""The log keeps every tap. A recap tells only what stood."""

from collections.abc import Iterator

from delveclock.rules.events import Entry, Event


def settled(entries: list[Entry]) -> list[Entry]:
    return [tuple(_shadowed_once(entry)) for entry in _as_last_drawn(entries) if entry]


def _as_last_drawn(entries: list[Entry]) -> list[Entry]:
    """A redrawn encounter takes the place of the one discarded, and of its reveal and rolls."""
    kept: list[Entry] = []
    final: Event | None = None
    for entry in reversed(entries):
        events = []
        for event in reversed(entry):
            if event.kind == "encounter":
                events.append((final or event)._replace(kind="encounter"))
                final = None
            elif event.kind == "redrawn":
                final = final or event
            elif not (final and event.kind in ("revealed", "follow_up")):
                events.append(event)
        kept.append(tuple(reversed(events)))
    if final:  # it began in an earlier part of the delve
        kept.append((final,))
    return kept[::-1]


def _shadowed_once(entry: Entry) -> Iterator[Event]:
    """An exploding roll can land on the shadowing and then bounce back to it."""
    told: set[tuple[str, str]] = set()
    for event in entry:
        if event.kind == "clock":
            told.clear()
        elif event.kind == "shadowing":
            if (event.text, event.hidden) in told:
                continue
            told.add((event.text, event.hidden))
        yield event

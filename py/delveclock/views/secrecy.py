"""The part of a log entry that the players may know. A kind that is not listed here is secret."""

from collections.abc import Callable

from delveclock.rules.events import Entry, Event, Kind
from delveclock.views import wording

_EFFECTS: frozenset[Kind] = frozenset({"began", "ended"})
# Not "stopped": a secret effect's end stops a journey too.
_PUBLIC: frozenset[Kind] = _EFFECTS | {
    *("entered", "left", "night", "new_dungeon", "party"),
    *("action", "counted", "time", "clock", "bounced", "face", "die", "clock_set"),
    *("rested", "breather", "interrupted", "rest_due", "duration"),
    *("shadowing", "omen", "encounter", "revealed", "over"),
    *("treasure", "treasure_dice_set", "found", "claimed", "dropped"),
}
_ONLY_NUMBERS: frozenset[Kind] = frozenset({"time", "bounced", "die", "clock_set"})
_WITH_NUMBERS: frozenset[Kind] = _EFFECTS | {"entered", "clock", "face", "over"}

# Where the referee's wording would want what has been taken out.
_SENTENCES: dict[Kind, Callable[[Event], str]] = {
    "began": lambda e: f"{e.text} begins.",
    "ended": lambda e: f"{e.text} ends.",  # whether it ran out or was put out
    "found": lambda e: f"Found with a d{e.sides}: {e.text}",
}


def public(entry: Entry) -> Entry:
    return tuple(
        event._replace(working="", hidden="") if event.working or event.hidden else event
        for event in entry
        if event.kind in _PUBLIC and (event.text or event.kind not in _EFFECTS)
    )


def without_numbers(entry: Entry) -> Entry:
    """A public entry, less all from which the clock or the die could be worked out."""
    if {event.kind for event in entry} == {"action", "die"}:
        return ()  # steps could be counted from the foot of the ladder
    blurred = (_blurred(event) for event in entry if event.kind not in _ONLY_NUMBERS)
    return tuple(dict.fromkeys(blurred))  # nor may the rolls be counted


def _blurred(event: Event) -> Event:
    if event.kind == "shadowing":  # it comes at a known number, and an omen at any
        return Event("omen", event.text)
    return Event(event.kind, event.text) if event.kind in _WITH_NUMBERS else event


def sentence(event: Event) -> str:
    """A public event, in words."""
    return _SENTENCES.get(event.kind, wording.sentence)(event)

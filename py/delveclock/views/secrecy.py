"""The part of a log entry that the players may know. A kind that is not listed here is secret."""

from functools import cache
from typing import Any

from delveclock.rules.events import ENDINGS, OMENS, Arrived, EffectChanged, Entry, Event
from delveclock.views.wording import sentence

# Not "stopped": a secret effect's end stops a journey too.
_PUBLIC = {
    *("entered", "left", "night", "new_dungeon", "party", "began", "ended"),
    *("action", "counted", "time", "clock", "bounced", "face", "die", "clock_set"),
    *("die_set", "lowered", "appraised", "arrived", *ENDINGS),
    *("landed", "haven", "combat"),
    *("rested", "breather", "interrupted", "rest_due", "duration"),
    *(*OMENS, "encounter", "revealed", "faced", "over"),
    *("treasure", "treasure_dice_set", "found", "claimed", "dropped", "split", "banked"),
}
_ONLY_NUMBERS = ("time", "bounced", "die", "die_set", "clock_set", "lowered", "landed")
_WITH_NUMBERS = ("began", "ended", "entered", "clock", "face", "over")


@cache
def _blanks(event: Any, *kinds: Any) -> dict[str, object]:
    return {name: kind() for name, kind in event.__annotations__.items() if kind in kinds}


def _without(event: Any, *kinds: Any) -> Any:
    """With every field of these types made blank."""
    return event._replace(**blanks) if (blanks := _blanks(event.__class__, *kinds)) else event


def public(entry: Entry) -> Entry:
    """Of its text, only what is of the public type is left."""
    known = (e for e in entry if e.kind in _PUBLIC and not getattr(e, "secret_name", ""))
    return tuple(_without(_nowhere(event), str) for event in known)


def _nowhere(event: Event) -> Event:
    """Ids run in the key's order."""
    return event._replace(room_id=0) if isinstance(event, Arrived) else event


def without_numbers(entry: Entry) -> Entry:
    """A public entry, less all from which the clock or the die could be worked out."""
    if {event.kind for event in entry} == {"action", "die"}:
        return ()  # steps could be counted from the foot of the ladder
    # An event on the clock names its number. The players see only what it does to them.
    untold = (*_ONLY_NUMBERS, *["duration"] * any(event.kind == "landed" for event in entry))
    blurred = (_blurred(event) for event in entry if event.kind not in untold)
    return tuple(dict.fromkeys(blurred))  # nor may the rolls be counted


def _blurred(event: Event) -> Event:
    if event.kind == "shadowing":  # it comes at a known number, and an omen at any
        return event._replace(kind="omen")
    return _without(event, int, tuple[int, ...]) if event.kind in _WITH_NUMBERS else event


def public_sentence(event: Event) -> str:
    """Where the referee's wording would want what has been taken out, it has its own."""
    if isinstance(event, EffectChanged):  # it does not say whether one ran out or was put out
        began = "is lit" if event.measure == "lit" else "begins"
        return f"{event.name} {began if event.kind == 'began' else 'ends'}."
    return (
        f"Found with a d{event.sides}: {event.text}" if event.kind == "found" else sentence(event)
    )

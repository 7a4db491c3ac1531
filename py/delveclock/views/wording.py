"""Events as plain sentences. The log is stored as events and worded only when it is drawn."""

from collections.abc import Callable

from delveclock.rules.events import Entry, Event, Kind

_LONGEST_HEADLINE = 60


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def span(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return f"{hours} h {rest} min" if hours and rest else f"{hours} h" if hours else f"{rest} min"


def percent(chance: float) -> str:
    """Never rounds a risk to nothing, or to a certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"


def amount(left: int, measure: str) -> str:
    """What is left of an effect."""
    return {"marks": count(left, "mark"), "usage": f"a d{left}"}.get(measure) or span(left)


def _stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def _faces(event: Event) -> str:
    return ", ".join(map(str, event.faces))


def _worked(text: str, event: Event) -> str:
    return f"{_stop(text)} ({event.working})" if event.working else _stop(text)


def _effect(event: Event) -> str:
    rolled = f" (rolled {_faces(event)})" if event.faces else ""
    name, left = event.text or event.hidden, amount(event.value, event.working)
    if event.kind == "ended":
        return f"{name} ends{rolled}."
    return f"{name} {'begins, with' if event.kind == 'began' else 'has'} {left} left{rolled}."


def _clock(event: Event) -> str:
    to = f"goes from {event.before} to {event.value}"
    reading = to if event.value else f"runs out from {event.before}"
    return f"Rolled {_faces(event)} on the d{event.sides}: the clock {reading}."


def _face(event: Event) -> str:
    said = event.text or ("nothing happens" if event.working == "nothing" else "")
    return _stop(f"Rolled {_faces(event)} on the d{event.sides}" + (said and f": {said}"))


def _die(event: Event) -> str:
    if event.before == event.sides:
        return f"The {event.text} stays a d{event.sides}."
    change = "grows" if event.sides > event.before else "shrinks"
    return f"The {event.text} {change} to a d{event.sides}."


def _omen(event: Event) -> str:
    sign = _stop(f"{event.kind.capitalize()}: {event.text or 'something is near'}")
    return f"{sign} It points to: {_worked(event.hidden, event)}" if event.hidden else sign


def _encounter(event: Event) -> str:
    what = "Encounter" if event.kind == "encounter" else "The encounter is now"
    return _worked(f"{what}: {event.hidden}", event) if event.hidden else "Encounter."


def _rested(event: Event) -> str:
    eaten = f"The rest is finished: {count(event.value, 'ration')} eaten"
    if not event.before:
        return f"{eaten}, and all are at full HP."
    hungry = f"{count(event.before, 'goes', 'go')} hungry and unhealed"
    return f"{eaten}. {hungry}" + ("; the others are at full HP." if event.value else ".")


def _treasure(event: Event) -> str:
    if not event.sides:
        return "Treasure: the players choose a step up or a new d4."
    if event.before:
        return f"Treasure: their d{event.before} grows to a d{event.sides}."
    return f"Treasure: the party gains a d{event.sides}."


def _worth(event: Event) -> str:
    return _stop(event.text + (f", worth {event.value:,}" if event.value else ""))


_SENTENCES: dict[Kind, Callable[[Event], str]] = {
    "entered": lambda e: _stop(f"The party enters {e.text or 'the dungeon'}"),
    "left": lambda e: f"The party leaves the dungeon after {span(e.value)}.",
    "night": lambda e: "A night on the surface.",
    "moved": lambda e: _stop(f"The party moves to {e.hidden or 'another zone'}"),
    "new_dungeon": lambda e: _stop(f"The party travels to {e.text or 'another dungeon'}"),
    "procedure": lambda e: _stop(f"The procedure is now {e.text}"),
    "action": lambda e: _stop(e.text),
    "counted": lambda e: f"That is {e.value} of {e.before}, so no roll yet.",
    "time": lambda e: "",
    "stopped": lambda e: f"Stopped after {e.value} of {e.before} {e.text}.",
    "clock": _clock,
    "bounced": lambda e: f"It struck 0 and bounced to {e.value}.",
    "face": _face,
    "die": _die,
    "clock_set": lambda e: f"The clock is set to {e.value}.",
    "rested": _rested,
    "breather": lambda e: "The party has rested, though that neither heals nor feeds.",
    "interrupted": lambda e: "The rest is interrupted, and must start over.",
    "rest_due": lambda e: "A rest is due.",
    "shadowing": _omen,
    "omen": _omen,
    "encounter": _encounter,
    "redrawn": _encounter,
    "revealed": lambda e: "The encounter is revealed to the players.",
    "follow_up": lambda e: _worked(e.hidden, e),
    "over": lambda e: (
        "The encounter is over." + (f" The clock returns to {e.value}." * bool(e.value))
    ),
    "dismissed": lambda e: "What was foretold is dismissed.",
    "restocked": lambda e: _stop(e.hidden),
    "duration": lambda e: "Duration: lights and spells burn down.",
    "began": _effect,
    "marked": _effect,
    "effect_set": _effect,
    "ended": _effect,
    "treasure": _treasure,
    "treasure_dice_set": lambda e: (
        f"Treasure Dice set to {', '.join(f'd{n}' for n in e.faces) or 'none'}."
    ),
    "found": lambda e: _worked(f"Spent a d{e.sides} on {e.hidden} for a {_faces(e)}: {e.text}", e),
    "claimed": lambda e: f"Into the haul: {_worth(e)}",
    "dropped": lambda e: f"Out of the haul: {_worth(e)}",
    "degenerated": lambda e: (
        f"Degeneration takes {e.hidden or 'a pile'} from {e.before:,} to {e.value:,}."
    ),
    "pile_set": lambda e: f"{e.hidden or 'A pile'}: set to {e.value:,}.",
    "party": lambda e: _stop(e.text),
    "note": lambda e: f"Note: {e.hidden}",
    "rolled": lambda e: _worked(f"Rolled: {e.hidden}", e),
}


def sentence(event: Event) -> str:
    """For the referee's eyes. Empty for an event that is only bookkeeping."""
    return _SENTENCES[event.kind](event)


def paragraph(entry: Entry) -> str:
    return " ".join(filter(None, map(sentence, entry)))


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"


def headline(entry: Entry) -> str:
    """What Undo says that it takes back."""
    return shortened(sentence(entry[0]).removesuffix("."), _LONGEST_HEADLINE)

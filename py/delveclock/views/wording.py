"""Events as plain sentences. The log is stored as events and worded only when it is drawn."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, get_args

from delveclock.rules.costs import FEET_PER_ROOM
from delveclock.rules.events import (
    OMENS,
    Arrived,
    Change,
    ClockRolled,
    DieStepped,
    Drawn,
    EffectChanged,
    Entry,
    Event,
    FaceRolled,
    Found,
    Hauled,
    Landed,
    Public,
    Rested,
    Split,
    Throw,
    Treasure,
)
from delveclock.rules.haul import priced
from delveclock.rules.moves.encounters import FOLLOW_UPS, SURPRISES
from delveclock.rules.phrases import count, dice_list, pool_of, shortened, span

URGENT = ("ended", "interrupted", "rest_due")  # shown before all else
_GRAVEST_FIRST = ("encounter", "shadowing", "omen", "duration", "treasure")
_COUNTS_AS = {"other_omen": "omen", "found": "treasure"}
_LONGEST_HEADLINE = 60
_MOMENTS = {"Reaction": "They are {}.", "Distance": "They are {} away."}
_WHO_IS = ("Neither side is", "The party is", "The creatures are", "Both sides are")
_SURPRISED = {each: f"{who} surprised." for each, who in zip(SURPRISES, _WHO_IS, strict=True)}
UNNAMED_FIND = Public("Some treasure")


def gravest(entry: Entry) -> str:
    kinds = {_COUNTS_AS.get(event.kind, event.kind) for event in entry}
    return next((kind for kind in _GRAVEST_FIRST if kind in kinds), "none")


def amount(left: int, measure: str) -> str:
    """What is left of an effect."""
    words = {"lit": "lit", "marks": count(left, "mark"), "usage": f"a d{left}"}
    return words.get(measure) or span(left)


def light_line(in_the_dark: int | None, *, penalty: bool) -> str:
    if not in_the_dark:
        return "Light is not being counted" if in_the_dark is None else "Everyone has light"
    return f"{in_the_dark} unlit" + f": all at −{in_the_dark} initiative" * penalty


def _stop(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def _faces(event: Throw | EffectChanged) -> str:
    return ", ".join(map(str, event.faces))


def _worked(text: str, event: Drawn | Found) -> str:
    return f"{_stop(text)} ({event.working})" if event.working else _stop(text)


def _effect(event: EffectChanged) -> str:
    rolled = f" (rolled {_faces(event)})" if event.faces else ""
    name, left = event.name or event.secret_name, amount(event.left, event.measure)
    if event.kind == "ended":
        return f"{name} ends{rolled}."
    if event.measure == "lit":
        return f"{name} is lit."
    return f"{name} {'begins, with' if event.kind == 'began' else 'has'} {left} left{rolled}."


def _clock(event: ClockRolled, bounces: Sequence[int] = ()) -> str:
    to = f"goes from {event.before} to {event.clock}"
    reading = to if event.clock else f"runs out from {event.before}"
    if bounces:
        bounce = f"bounces to {bounces[0]}" + f" {len(bounces)} times" * (len(bounces) > 1)
        end = f"goes on to {event.clock}" if event.clock else "runs out"
        then = f" and {bounce}" if event.clock == bounces[0] else f", {bounce} and {end}"
        reading = f"goes from {event.before} to 0{then}"
    return f"Rolled {_faces(event)} on the d{event.sides}: the clock {reading}."


def _face(event: FaceRolled) -> str:
    unnamed = {"nothing": "nothing happens", "duration": "Duration"}
    said = event.text or unnamed.get(event.outcome, "")
    dice = pool_of(len(event.faces), event.pool) if event.pool else f"the d{event.sides}"
    return _stop(f"Rolled {_faces(event)} on {dice}" + (said and f": {said}"))


def _size(event: DieStepped) -> str:
    return pool_of(event.sides, event.pool) if event.pool else f"a d{event.sides}"


def _aside(event: FaceRolled) -> str:
    said = event.text or {"nothing": "Nothing happens", "duration": "Duration"}.get(event.outcome)
    return _stop(
        f"{event.kind.capitalize()} roll of {_faces(event)}" + (f". {said}" if said else "")
    )


def _landed(event: Landed) -> str:
    said = event.text or "Duration" * (event.outcome == "duration")
    return _stop(f"The clock stops on {event.clock}" + (said and f". {said}"))


def _die(event: DieStepped) -> str:
    change = "grows to" if event.sides > event.before else "shrinks to"
    return f"The {event.name} {'stays' if event.before == event.sides else change} {_size(event)}."


def _omen(event: Drawn) -> str:
    name = _COUNTS_AS.get(event.kind, event.kind).capitalize()
    sign = _stop(f"{name}: {event.private or event.sign or 'something is near'}")
    return f"{sign} It points to: {_worked(event.text, event)}" if event.text else sign


def _encounter(event: Drawn) -> str:
    what = "Encounter" if event.kind == "encounter" else "The encounter is now"
    return _worked(f"{what}: {event.text}", event) if event.text else "Encounter."


def first_moments(follow_ups: Mapping[str, str]) -> dict[str, str]:
    """Reaction, distance and surprise, as the referee would say them."""
    return {
        name: _SURPRISED.get(result, f"{name}: {result}.")
        if name == "Surprise"
        else _MOMENTS[name].format(result)
        for name, result in follow_ups.items()
        if name in FOLLOW_UPS
    }


def _rested(event: Rested) -> str:
    eaten = f"The rest is finished: {count(event.fed, 'ration')} eaten"
    if not event.hungry:
        return f"{eaten}, and all are at full HP."
    hungry = f"{count(event.hungry, 'goes', 'go')} hungry and unhealed"
    return f"{eaten}. {hungry}" + ("; the others are at full HP." if event.fed else ".")


def _treasure(event: Treasure) -> str:
    if not event.sides:
        return "Treasure: the players choose a step up or a new d4."
    grows = f"their d{event.before} grows to" if event.before else "the party gains"
    return f"Treasure: {grows} a d{event.sides}."


def way_taken(event: Arrived) -> str:
    """As the players would say it."""
    if event.new + event.known > 1:
        return f"Through {count(event.new + event.known, 'room')}"
    return "A new room" if event.new else "A known room" if event.known else _along(event)


def _along(event: Arrived) -> str:
    return f"Along {event.feet:,} ft of passage" if event.feet else "Along a passage"


def arrival(event: Arrived) -> str:
    """A hallway that is long enough to count is named, as the reason for its cost."""
    by = f", by {event.feet:,} ft of passage" * (event.feet >= FEET_PER_ROOM)
    return f"To {event.room}{by}" if event.room else way_taken(event)


def with_worth(event: Found | Hauled) -> str:
    value = event.value if isinstance(event, Hauled) else 0
    return event.private or priced(event.text or UNNAMED_FIND, value)


def _split(event: Split) -> str:
    if event.shares < 2 or not event.value:
        return "The party banks " + (f"{event.value:,}." if event.value else "its treasure.")
    each, over = divmod(event.value, event.shares)
    rest = f", and {over:,} over" * bool(over)
    return f"The party banks {event.value:,}: {event.shares} shares of {each:,}{rest}."


def _found(event: Found) -> str:
    how = f", and picked row {_faces(event)}" if event.picked else f" for a {_faces(event)}"
    return _worked(
        f"Spent a d{event.sides} on {event.table}{how}: {event.private or event.text}", event
    )


_SENTENCES: dict[str, Callable[[Any], str]] = {
    "entered": lambda e: _stop(f"The party enters {e.dungeon or 'the dungeon'}"),
    "left": lambda e: f"The party leaves the dungeon after {span(e.minutes)}.",
    "night": lambda e: "A night on the surface.",
    "moved": lambda e: _stop(f"The party moves to {e.text or 'another zone'}"),
    "new_dungeon": lambda e: _stop(f"The party travels to {e.text or 'another dungeon'}"),
    "procedure": lambda e: _stop(f"The procedure is now {e.text}"),
    "arrived": lambda e: _stop(arrival(e)),
    "placed": lambda e: e.room and _stop(f"The party is in {e.room}"),
    "slain": lambda e: "The creatures are slain.",
    "routed": lambda e: "The creatures run away.",
    "faced": lambda e: (toll := e.toll or e.shown_toll) and f"{toll}.",
    "fled": lambda e: "The party flees.",
    "parleyed": lambda e: "It ends in a parley.",
    "avoided": lambda e: "The party avoids it.",
    "action": lambda e: _stop(e.label),
    "counted": lambda e: f"That is {e.done} of {e.wanted}, so no roll yet.",
    "time": lambda e: "",
    "stopped": lambda e: f"Stopped after {e.done} of {e.wanted} {e.unit}.",
    "clock": _clock,
    "bounced": lambda e: f"The clock struck 0 and bounced to {e.clock}.",
    "face": _face,
    "haven": _aside,
    "combat": _aside,
    "landed": _landed,
    "die": _die,
    "die_set": lambda e: f"The {e.name} is set to {_size(e)}.",
    "lowered": lambda e: f"Their load lowers the clock to {e.clock}.",
    "clock_set": lambda e: f"The clock is set to {e.clock}.",
    "rested": _rested,
    "breather": lambda e: "The party has rested, though that neither heals nor feeds.",
    "interrupted": lambda e: "The rest is interrupted, and must start over.",
    "rest_due": lambda e: "A rest is due.",
    "revealed": lambda e: "The encounter is revealed to the players.",
    "follow_up": lambda e: _worked(e.text, e),
    "over": lambda e: (
        "The encounter is over." + f" The clock returns to {e.clock}." * bool(e.clock)
    ),
    "dismissed": lambda e: "What was foretold is dismissed.",
    "duration": lambda e: "",
    "unspent": lambda e: "There is nothing for it to burn down.",
    "treasure": _treasure,
    "treasure_dice_set": lambda e: f"Treasure Dice set to {dice_list(e.dice) or 'none'}.",
    "found": _found,
    "claimed": lambda e: f"Into the haul: {_stop(with_worth(e))}",
    "appraised": lambda e: f"{'Appraised' if e.value else 'Identified'}: {_stop(with_worth(e))}",
    "dropped": lambda e: f"Out of the haul: {_stop(with_worth(e))}",
    "split": _split,
    "banked": lambda e: f"Banked: {_stop(with_worth(e))}",
    "degenerated": lambda e: (
        f"Degeneration takes {e.pile or 'a pile'} from {e.before:,} to {e.value:,}."
    ),
    "pile_set": lambda e: f"{e.pile or 'A pile'}: set to {e.value:,}.",
    "note": lambda e: f"Note: {e.text}",
    "rolled": lambda e: _worked(f"Rolled: {e.text}", e),
    **dict.fromkeys(
        ("party", "restocked", "set", "mustered", "tally", "round"), lambda e: _stop(e.text)
    ),
    **dict.fromkeys(("encounter", "redrawn"), _encounter),
    **dict.fromkeys(OMENS, _omen),
    **dict.fromkeys(get_args(Change), _effect),
}


def sentence(event: Event) -> str:
    """For the referee's eyes. Empty for an event that is only bookkeeping."""
    return _SENTENCES[event.kind](event)


def paragraph(entry: Iterable[Event]) -> str:
    events, said = list(entry), []
    for at, event in enumerate(events):
        if event.kind == "clock":  # its bounces are told in their place, within it
            brought = takewhile(lambda later: later.kind != "clock", events[at + 1 :])
            said.append(_clock(event, [each.clock for each in brought if each.kind == "bounced"]))
        elif event.kind != "bounced":
            said.append(sentence(event))
    return " ".join(filter(None, said))


def headline(entry: Entry) -> str:
    """What Undo says that it takes back."""
    first = entry[-1] if entry[0].kind == "faced" else entry[0]  # the one that took its place
    return shortened(sentence(first).removesuffix("."), _LONGEST_HEADLINE)

"""What happened, with the faces rolled, so that nothing is ever rolled again to redraw it."""

from typing import Literal, NamedTuple

Kind = Literal[
    # Coming and going
    "entered",  # text: the dungeon; value: the clock; sides: the event die
    "left",  # value: the minutes that the delve took
    "night",
    "moved",  # hidden: the zone
    "new_dungeon",  # text
    "procedure",  # text
    # Time
    "action",  # text: its label; working: its role; value: how many times it was done
    "counted",  # value of `before` uses toward the action's next roll
    "time",  # value: minutes that the whole tap took
    "stopped",  # travel or waiting was cut short after value of `before`; text: the unit
    "clock",  # sides, faces; the clock went from `before` to `value`, which is 0 if it ran out
    "bounced",  # value
    "face",  # sides, faces; text: the face's own words, if any; working: its outcome
    "die",  # text: the die's name; it went from `before` sides to `sides`
    "clock_set",  # value
    "rested",  # value: rations eaten; before: adventurers who go hungry
    "breather",  # a rest that neither heals nor feeds
    "interrupted",
    "rest_due",
    # Encounters
    "shadowing",  # text: the omen, if the row has one; hidden: the row; working
    "omen",  # as a shadowing
    "encounter",  # hidden: the row; working
    "redrawn",  # the open encounter was changed: as an encounter
    "revealed",  # text
    "follow_up",  # hidden: the result; working
    "over",  # value: what the clock returned to, if it had run out
    "dismissed",
    "restocked",  # hidden: what was done
    # Effects: one for the referee's eyes only is named in hidden, and has no text
    "duration",
    "began",  # value left; working: the measure; faces, if it was rolled
    "marked",  # value left; working: the measure; sides and faces of a usage die
    "effect_set",  # value left; working: the measure
    "ended",  # sides and faces of a usage die
    # Treasure
    "treasure",  # a die went from `before` sides (0: it is new) to `sides` (0: players choose)
    "treasure_dice_set",  # faces: the dice now held
    "found",  # text; sides, faces; hidden: the table; working
    "claimed",  # text: the pile; value
    "dropped",  # text; value
    "degenerated",  # hidden: the pile, from `before` to `value`
    "pile_set",  # hidden: the pile; value
    # The rest
    "party",  # text: what changed
    "note",  # hidden
    "rolled",  # a table or an expression. hidden: the result; working
]


class Event(NamedTuple):
    """Players may be shown `text`. `hidden` and `working` are for the referee."""

    kind: Kind
    text: str = ""
    value: int = 0
    before: int = 0
    sides: int = 0
    faces: tuple[int, ...] = ()
    working: str = ""
    hidden: str = ""


Entry = tuple[Event, ...]  # all that one tap brought

OMENS: tuple[Kind, ...] = ("shadowing", "omen")
URGENT: tuple[Kind, ...] = ("ended", "interrupted", "rest_due")  # shown before all else
_GRAVEST_FIRST: dict[Kind, str] = {
    "encounter": "encounter",
    "shadowing": "shadowing",
    "omen": "omen",
    "duration": "duration",
    "treasure": "treasure",
    "found": "treasure",
}


def gravest(entry: Entry) -> str:
    kinds = {event.kind for event in entry}
    return next((name for kind, name in _GRAVEST_FIRST.items() if kind in kinds), "none")

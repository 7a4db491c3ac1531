"""What happened, with the faces rolled, so that nothing is ever rolled again to redraw it.

The log stores each event's fields in this order, so a new one takes a default and goes just before
the kind. Players may be shown `Public` text, and no `str`.
"""

from typing import Literal, NamedTuple, NewType

from delveclock.rules.action import Outcome, Role

Public = NewType("Public", str)
Measure = Literal["minutes", "marks", "usage", "lit"]  # what is lit burns until it is put out
Change = Literal["began", "marked", "effect_set", "ended"]
Drawing = Literal["shadowing", "omen", "other_omen", "encounter", "redrawn", "rolled", "follow_up"]
Ending = Literal["", "slain", "routed", "fled", "parleyed", "avoided"]
NO_TEXT = Public("")


class Happened(NamedTuple):
    """A breather is a rest that neither heals nor feeds. An unspent duration touched nothing."""

    kind: Literal[
        "night",
        "breather",
        "interrupted",
        "rest_due",
        "dismissed",
        "duration",
        "unspent",
        "slain",
        "routed",
        "fled",
        "parleyed",
        "avoided",
    ]


class Said(NamedTuple):
    text: Public
    kind: Literal["new_dungeon", "procedure", "party", "revealed"]


class Noted(NamedTuple):
    text: str
    kind: Literal["moved", "restocked", "note", "set", "mustered", "tally", "round"]


class Entered(NamedTuple):
    dungeon: Public
    clock: int
    sides: int
    pool: int = 0  # the sides of its dice, if it is a pool
    kind: Literal["entered"] = "entered"


class Time(NamedTuple):
    """What the whole tap took or, on leaving, the whole delve."""

    minutes: int
    kind: Literal["time", "left"] = "time"


class Acted(NamedTuple):
    label: Public
    role: Role = ""
    rooms: int = 0  # how many were passed through, new or known as the role says
    kind: Literal["action"] = "action"


class Arrived(NamedTuple):
    """Where a move ended, and how many rooms it entered. To be placed costs nothing."""

    room: str  # its title at the time
    new: int = 0
    known: int = 0
    feet: int = 0  # of passage
    room_id: int = 0  # 0 in an older log, and for the players
    kind: Literal["arrived", "placed"] = "arrived"


class Progress(NamedTuple):
    """Uses counted toward a roll, or how far travel or waiting got before it was stopped."""

    done: int
    wanted: int
    unit: Literal["uses", "rooms", "minutes"]
    kind: Literal["counted", "stopped"]


class ClockRolled(NamedTuple):
    sides: int
    faces: tuple[int, ...]
    before: int
    clock: int  # 0 if it ran out
    kind: Literal["clock"] = "clock"


class ClockPut(NamedTuple):
    clock: int  # 0 for an encounter that is over and leaves the clock alone
    kind: Literal["bounced", "clock_set", "lowered", "over"]


class FaceRolled(NamedTuple):
    sides: int
    faces: tuple[int, ...]
    text: Public
    outcome: Outcome
    pool: int = 0  # the sides of its dice, if it is a pool
    kind: Literal["face", "haven", "combat"] = "face"


class Landed(NamedTuple):
    """The clock stopped on an event."""

    clock: int
    text: Public
    outcome: Outcome
    kind: Literal["landed"] = "landed"


class DieStepped(NamedTuple):
    name: Public
    before: int
    sides: int
    on_dial: bool  # the die is itself what the dial shows
    pool: int = 0  # the sides of a pool's dice, which `before` and `sides` then count
    kind: Literal["die", "die_set"] = "die"


class Rested(NamedTuple):
    fed: int
    hungry: int
    kind: Literal["rested"] = "rested"


class Drawn(NamedTuple):
    """A row, or dice of the referee's. "redrawn" and "other_omen" replace the one before."""

    text: str
    working: str
    sign: Public
    private: str = ""  # the sign as the referee reads it, if that differs
    kind: Drawing = "rolled"


class Faced(NamedTuple):
    """What an encounter came to, however it closed. Its start may be in no log that is at hand."""

    who: str
    toll: str  # such as "1 of 3 slain"
    shown: Public
    shown_toll: Public
    kind: Literal["faced"] = "faced"


class EffectChanged(NamedTuple):
    name: Public
    secret_name: str  # in place of the name, for the referee's eyes only
    left: int
    measure: Measure
    faces: tuple[int, ...]
    kind: Change


class Treasure(NamedTuple):
    before: int  # 0 for a new die
    sides: int  # 0 while the players choose
    kind: Literal["treasure"] = "treasure"


class TreasureDiceSet(NamedTuple):
    dice: tuple[int, ...]
    kind: Literal["treasure_dice_set"] = "treasure_dice_set"


class Found(NamedTuple):
    text: Public
    sides: int
    faces: tuple[int, ...]
    table: str
    working: str
    private: str = ""  # all of it, where the players hear less
    picked: bool = False
    serial: int = 0
    kind: Literal["found"] = "found"


class Hauled(NamedTuple):
    text: Public
    value: int  # 0 until it is appraised
    private: str  # what it is and what it is worth, where the players know less
    serial: int = 0  # the find's, in the haul
    kind: Literal["claimed", "dropped", "appraised", "banked"] = "claimed"


class Split(NamedTuple):
    """Each find that was banked follows it."""

    value: int  # of those that the players know the worth of
    shares: int
    kind: Literal["split"] = "split"


class PileChanged(NamedTuple):
    pile: str
    before: int
    value: int
    kind: Literal["degenerated", "pile_set"]


Throw = ClockRolled | FaceRolled | Found  # dice that the players watch
_OfEngines = ClockPut | Landed | DieStepped | Time | Acted | Arrived | Progress | Rested
_OfTreasure = Treasure | TreasureDiceSet | Hauled | Split | PileChanged
_OfTheStory = Happened | Said | Noted | Entered | Drawn | Faced
Event = _OfTheStory | EffectChanged | Throw | _OfEngines | _OfTreasure
Entry = tuple[Event, ...]  # all that one tap brought

# Each follows its encounter's "over". It is the creatures that are routed, and the party that fled.
ENDINGS = ("slain", "routed", "fled", "parleyed", "avoided")
OMENS = ("shadowing", "omen", "other_omen")

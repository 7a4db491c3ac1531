"""A game is one party's play. It names dungeons by id, and holds neither them nor the log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from delveclock.rules.party import Party
from delveclock.rules.procedure import Procedure
from delveclock.rules.wear import RowPlace, Wear

MOST_EFFECTS = 50
MOST_VALUE = 1_000_000_000
USAGE_LADDER = (4, 6, 8, 10, 12, 20)

Measure = Literal["minutes", "marks", "usage"]


@dataclass(frozen=True)
class Effect:
    """A light, a spell, or anything else that runs out."""

    id: int
    name: str
    left: int  # minutes, marks, or the usage die's sides
    measure: Measure = "minutes"
    lights: int = 0  # how many people it lights
    secret: bool = False


@dataclass(frozen=True)
class Find:
    """Something in the party's haul."""

    text: str
    value: int = 0
    serial: int = 0  # never falls along the haul, and outlasts the dropping of earlier finds


@dataclass(frozen=True)
class Draw:
    """A row that came up, with its dice rolled."""

    place: RowPlace
    text: str
    omen: str = ""
    written: str = ""  # the row's own text, where rolling changed it
    working: str = ""  # the table and the faces


@dataclass(frozen=True)
class Encounter:
    draw: Draw | None = None
    table: int = 0  # the table that it came from, even if every row was struck
    revealed: bool = False
    follow_ups: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Delve:
    """One trip into the dungeon. All of this is dropped on leaving."""

    clock: int = 0  # 0 once it has run out
    alarm_die: int = 0
    minutes: int = 0
    spare_minutes: int = 0  # toward the event die's next roll
    since_rest: int = 0
    counts: Mapping[str, int] = field(default_factory=dict)  # uses toward an action's "every"
    visited: tuple[int, ...] = ()
    encounter: Encounter | None = None
    foretold: Draw | None = None
    last_met: RowPlace | None = None  # the row that the referee may restock


@dataclass(frozen=True)
class Game:
    name: str = ""
    dungeon: str = ""
    procedure: Procedure | None = None  # None follows the dungeon's
    party: Party = field(default_factory=Party)
    zone: int = 0
    delve: Delve | None = None  # None on the surface
    delves: int = 0
    underworld_die: int = 0  # 0 is the foot of the ladder
    effects: tuple[Effect, ...] = ()
    treasure_dice: tuple[int, ...] = ()
    treasure_choices: int = 0  # Treasure results that wait for the players to choose
    haul: tuple[Find, ...] = ()
    wear: Mapping[str, Wear] = field(default_factory=dict)  # by dungeon id

    def haul_with(self, text: str, value: int = 0) -> tuple[Find, ...]:
        return (*self.haul, Find(text, value, self.haul[-1].serial + 1 if self.haul else 0))

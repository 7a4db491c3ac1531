"""A procedure is data for one of two engines: a countdown or an event die."""

from dataclasses import dataclass
from typing import Literal

from delveclock.rules.errors import RuleError

TIERS = ("I", "II", "III", "IV")

Role = Literal["", "new_room", "known_room", "rest", "violence"]
Outcome = Literal["nothing", "encounter", "omen", "duration", "treasure", "text"]


@dataclass(frozen=True)
class Action:
    """A button, and what it costs.

    The die steps first, then come the rolls. Under an event die, the minutes then count toward
    its interval. Under a countdown, they are the least time that the action takes.
    """

    id: str
    label: str
    rolls: int = 0
    minutes: int = 0
    step: int = 0
    every: int = 1  # the cost falls only on every so-many-th use
    role: Role = ""
    lengths: tuple[int, ...] = ()  # minutes that the referee may choose from

    @property
    def takes_time(self) -> bool:
        return bool(self.rolls or self.minutes)

    def length(self, chosen: int) -> int:
        """The minutes that it takes, given the referee's choice, which it may not offer."""
        return chosen if chosen in self.lengths else self.minutes


@dataclass(frozen=True)
class Countdown:
    start: int = 20
    ladder: tuple[int, ...] = (6, 8, 10, 12, 20)
    explodes: bool = True
    bounce: int = 3  # where a clock at exactly 0 goes; without one (0), 0 is an encounter
    shadowing: int = 3  # 0 for none
    read_each_die: bool = True
    rest_die: bool = True  # a finished rest steps the die up
    highest_load_only: bool = False


@dataclass(frozen=True)
class Face:
    outcome: Outcome = "nothing"
    text: str = ""
    tier: int = 0  # which table an encounter or omen uses, 1 to 4; 0 for the party's zone
    table: str = ""  # the name of a table that this face also rolls on, if the dungeon has it
    only: str = ""  # a duration marks only the effects with this in their name


@dataclass(frozen=True)
class EventDie:
    faces: tuple[Face, ...]  # from 1 to the largest die's top face
    ladder: tuple[int, ...] = (6,)
    interval: int = 10  # minutes between rolls
    rest_due: int = 0  # minutes until a rest is due; 0 for never
    zone_step: int = 0  # steps up on reaching a zone not yet visited on this delve
    snuffs_a_light: bool = False  # what a duration does instead of marking
    players_choose_treasure: bool = False


@dataclass(frozen=True)
class Procedure:
    name: str
    engine: Countdown | EventDie
    actions: tuple[Action, ...]
    degeneration: int = 0  # percent off the best pile for each trip out
    omens_foretell: bool = True

    def action(self, action_id: str) -> Action:
        for action in self.actions:
            if action.id == action_id:
                return action
        raise RuleError(f"{self.name} has no action “{action_id}”.")

    def action_for(self, role: Role) -> Action | None:
        return next((action for action in self.actions if action.role == role), None)

"""The parts of a keyed dungeon: its levels, rooms, exits and creatures."""

import re
from dataclasses import dataclass, replace
from typing import Literal, get_args

Compass = Literal[
    "north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"
]
Direction = Literal["", Compass, "up", "down"]
Door = Literal["", "door", "locked", "stuck"]  # "" is an open way
Safety = Literal["", "travelled", "unsure", "sheltered", "secret"]  # of resting there

COMPASS: tuple[Compass, ...] = get_args(Compass)
OPPOSITE: dict[Direction, Direction] = {"": "", "up": "down", "down": "up"}
OPPOSITE |= {point: COMPASS[at - 4] for at, point in enumerate(COMPASS)}
FEET_PER_CELL = 10
LONGEST_KEY = 20


def key_after(key: str) -> str:
    """3 to 4, C3 to C4, 4a to 4b, A to B. One that follows no pattern gives 1."""
    if re.fullmatch(r"[A-Ya-y]|.*[0-9][a-y]", key):
        return key[:-1] + chr(ord(key[-1]) + 1)
    if numbered := re.fullmatch(r"(.*?)([0-9]{1,9})([^0-9]*)", key[:LONGEST_KEY]):
        head, number, tail = numbered.groups()
        if len(after := f"{head}{int(number) + 1:0{len(number)}}{tail}") <= LONGEST_KEY:
            return after
    return "1"


@dataclass(frozen=True)
class Level:
    """The rooms that share a map."""

    id: int
    name: str = ""
    picture: str = ""  # names the referee's own map, which is kept outside the dungeon
    size: tuple[int, ...] = ()  # that picture's width and height, which its pins keep if it goes


@dataclass(frozen=True)
class Creature:
    """Shown wherever a row or a room names it."""

    id: int
    name: str = ""
    stats: str = ""
    notes: str = ""


@dataclass(frozen=True)
class Denizens:
    """So many of a creature, keyed to a room."""

    creature: int
    number: int = 1


@dataclass(frozen=True)
class Room:
    """A keyed place, or a passage between such places. Its two texts are Markdown."""

    id: int
    key: str = ""
    name: str = ""
    aloud: str = ""  # for the players, once the referee shows it
    text: str = ""
    zone: int = 0  # 0 leaves the party's zone as it was
    level: int = 0  # 0 is the first
    creatures: tuple[Denizens, ...] = ()
    entrance: bool = False
    important: bool = False
    safety: Safety = ""
    passage: bool = False
    feet: int = 0  # a passage's length
    plan: tuple[int, ...] = ()  # x, y, width and height in cells, for each rectangle of its floor
    round: bool = False  # its floor is the oval within those rectangles
    pin: tuple[int, ...] = ()  # x and y on its level's picture
    spot: tuple[int, ...] = ()  # the column and row to which it was dragged in the diagram

    @property
    def title(self) -> str:
        unnamed = "A passage" if self.passage else "An unnamed room"
        return ". ".join(filter(None, (self.key, self.name))) or unnamed


@dataclass(frozen=True)
class Exit:
    """It joins two rooms, or with no `end` leads outside, or nowhere yet."""

    id: int
    start: int
    end: int = 0
    direction: Direction = ""  # from its start
    words: str = ""  # for the referee
    door: Door = ""
    secret: bool = False
    one_way: bool = False
    outside: bool = False
    look: Literal["", "stairs", "bars"] = ""
    at: tuple[int, ...] = ()  # its cell on a floor plan, and then another if it changes level

    @property
    def kind(self) -> str:
        """Such as "secret locked door, stairs, one way". A dungeon file reads these words back."""
        door = f"{self.door} door" if self.door in ("locked", "stuck") else self.door
        door = f"{'secret' * self.secret} {door}".strip()
        return ", ".join(filter(None, (door, self.look, "one way" * self.one_way)))

    def turned(self) -> "Exit":
        """As it is from its end. If it is one-way, it now runs the other way."""
        direction, at = OPPOSITE[self.direction], self.at[2:] + self.at[:2]
        return replace(self, start=self.end, end=self.start, direction=direction, at=at)

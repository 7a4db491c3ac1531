"""The pool: dice gather in a bowl and are rolled all at once. Any 1 is an encounter."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import comb
from typing import ClassVar, Self

from delveclock.rules.action import TIERS, Action, Face, Outcome
from delveclock.rules.dice import Dice, InAPool
from delveclock.rules.engines.protocol import (
    LARGEST_DIE,
    LONGEST_LADDER,
    Dial,
    Engine,
    Lessons,
    Point,
    Results,
    State,
    Step,
    Warnings,
)
from delveclock.rules.engines.timed import TIMED_SETTINGS, Timed
from delveclock.rules.errors import require, within
from delveclock.rules.events import NO_TEXT, DieStepped, FaceRolled, Measure, Public
from delveclock.rules.party import Party
from delveclock.rules.phrases import count, pool_of, span

MOST_DICE = LONGEST_LADDER
_SMALLEST_DIE = 3  # so that a 1, a 2 and the top face differ


@dataclass(frozen=True)
class Bowl(State):
    """A pool in play. `die` is its number of dice, unless time fills it."""

    spare: int = 0  # minutes toward the next roll


@dataclass(frozen=True)
class Pool(Timed, Engine):
    """The Tension Pool, which time fills, and the Alarm pool, which trouble does."""

    sides: int = 6
    least: int = 0
    most: int = 6
    interval: int = 60
    time_fills: bool = True
    ones_pick_tier: bool = False
    twos_burn: bool = False
    treasure_on: int = 0
    rest_due: int = 0
    zone_step: int = 0
    players_choose_treasure: bool = False

    settings: ClassVar = {
        "sides": ("Sides on each die", f"From {_SMALLEST_DIE} to {LARGEST_DIE}."),
        "least": ("Dice at the start", ""),
        "most": ("Dice at most", f"Up to {MOST_DICE}."),
        "interval": ("Minutes between rolls", "A turn is 10."),
        "treasure_on": ("Top faces for Treasure", "0 for never."),
        "time_fills": ("Time fills the pool, and the last die rolls and empties it", ""),
        "ones_pick_tier": ("The number of 1s picks the table", ""),
        "twos_burn": ("With nothing else, any 2 is a Duration", ""),
        **TIMED_SETTINGS,
    }
    heading = "The pool"
    pitch = "Dice gather in a bowl, and are rolled all at once. Any 1 is an encounter."

    @property
    def pool(self) -> int:
        return self.sides

    @property
    def time_tells(self) -> bool:
        return self.time_fills

    @property
    def ladder(self) -> tuple[int, ...]:
        """The last die that time adds never stays in the bowl."""
        return tuple(range(self.least, self.most + (not self.time_fills)))

    @property
    def rolled(self) -> tuple[int, ...]:
        return tuple(range(max(self.least, 1), self.most + 1))

    @property
    def die_name(self) -> str:
        return "Tension Pool" if self.time_fills else "Alarm pool"

    @property
    def _minutes_a_die(self) -> int:
        return self.interval // (self.most - self.least)

    def named(self, size: int) -> str:
        return pool_of(size, self.sides)

    def stepped(self, steps: int) -> str:
        return f"{count(abs(steps), 'die', 'dice')} {'more' if steps > 0 else 'fewer'}"

    def lessons(self) -> Lessons:
        if self.time_fills:
            then = {
                "search": "Lingering adds to it too, and a full bowl is rolled.",
                "noise": "Rashness rolls it early. On any 1, they are found.",
            }
            return Lessons("Time drops dice in the bowl.", then)
        then = {
            "machine": "Trouble adds a die.",
            "important_area": "On any 1, they are found. Each button shows its risk.",
        }
        return Lessons("As time passes, the dice in the bowl are rolled.", then)

    def check_dice(self) -> None:
        within("A die's sides", self.sides, _SMALLEST_DIE, LARGEST_DIE)
        within("The most dice in the pool", self.most, 1, MOST_DICE)
        lowest, highest = (0, self.most - 1) if self.time_fills else (1, self.most)
        within("The dice at the start", self.least, lowest, highest)

    def check(self, actions: Sequence[Action]) -> None:
        self.check_times()
        within("The top faces for Treasure", self.treasure_on, 0, self.most)
        idle = "No action takes time, so the pool is never rolled."
        require(any(action.takes_time for action in actions), idle)
        if self.time_fills:
            added = self.most - self.least
            uneven = f"The minutes between rolls must divide evenly among the {added} dice added."
            require(self.interval % added == 0, uneven)
            stepped = self.zone_step or any(action.step for action in actions)
            require(not stepped, "Time fills this pool, so no action or zone may step it.")

    def fitted(self, state: State, party: Party, *, held: bool = False) -> State:
        return self.in_time(state) if isinstance(state, Bowl) else Bowl()

    def _filled(self, spare: int) -> int:
        return self.least + spare // self._minutes_a_die

    def die(self, state: State, party: Party) -> int:
        if self.time_fills and isinstance(state, Bowl):
            return self._filled(state.spare)
        return super().die(state, party)

    def with_die(self, state: State, size: int) -> State:
        if not (self.time_fills and isinstance(state, Bowl)):
            return super().with_die(state, size)
        each = self._minutes_a_die
        return replace(state, spare=(size - self.least) * each + state.spare % each)

    def starting_on(self, die: int) -> Self:
        return replace(self, sides=die)

    def throws(self, spare: int, action: Action, size: int) -> tuple[list[int], int]:
        if not self.time_fills:
            return super().throws(spare, action, size)
        due, spare = self.rolls_due(spare, action.minutes)
        return [self.most] * due + [max(self._filled(spare), 1)] * action.rolls, spare

    def spend(self, state: Bowl, party: Party, action: Action, dice: Dice) -> Iterator[Step]:
        due, spare = self.rolls_due(state.spare, action.minutes)
        before, after = self.die(state, party), self.die(replace(state, spare=spare), party)
        if after != before and not due:  # a full pool's roll tells its own size
            yield DieStepped(Public(self.die_name), before, after, True, self.sides)
        yield from super().spend(state, party, action, dice)

    def _brought(self, ones: int, tops: int, *, any_two: bool) -> tuple[Face, ...]:
        faces = [Face("treasure")] * (0 < self.treasure_on <= tops)
        faces += [Face("encounter", tier=min(ones, len(TIERS)) * self.ones_pick_tier)] * (ones > 0)
        return tuple(faces) or (Face("duration" if any_two and self.twos_burn else "nothing"),)

    def throw(self, size: int, dice: Dice, which: str) -> tuple[FaceRolled, tuple[Face, ...]]:
        places = (f", die {n} of {size}" * (size > 1) for n in range(1, size + 1))
        purposes = (InAPool(self.die_name + which + place) for place in places)
        shown = tuple(dice.roll(self.sides, purpose, seen=True) for purpose in purposes)
        faces = self._brought(shown.count(1), shown.count(self.sides), any_two=2 in shown)
        return FaceRolled(self.sides, shown, NO_TEXT, faces[-1].outcome, self.sides), faces

    def quiet(self, size: int) -> float:
        return (1 - 1 / self.sides) ** size

    def results(self, size: int) -> Results:
        size, ways = max(size, 1), defaultdict[tuple[Face, ...], int](int)
        for ones, tops in product(range(size + 1), repeat=2):
            if (others := size - ones - tops) >= 0:
                places = comb(size, ones) * comb(size - ones, tops)
                any_way, no_two = (self.sides - 2) ** others, (self.sides - 3) ** others
                ways[self._brought(ones, tops, any_two=False)] += places * no_two
                ways[self._brought(ones, tops, any_two=True)] += places * (any_way - no_two)
        return {faces: number / self.sides**size for faces, number in ways.items() if number}

    def mixes(self) -> dict[str, dict[Outcome, float]]:
        return {self.named(size): self.mix(size) for size in self.rolled}

    def warnings(self, action: Action) -> Warnings:
        return Warnings(0.0, 0.0, self.back_to_back(action))

    def burning(self, fuel: str) -> Measure:
        return "marks" if self.twos_burn else "minutes"

    def setup(self, actions: Sequence[Action]) -> str:
        size = self.most if self.time_fills else self.least
        return f"{self.named(size)} every {self.interval:,} minutes"

    def dial(self, state: Bowl, party: Party) -> Dial:
        size, ladder = self.die(state, party), self.ladder
        left, room = len(ladder) - ladder.index(size), tuple(range(self.least, self.most + 1))
        dial = Dial(self.die_name, "bowl", left, len(ladder), self.sides, room)
        return dial._replace(size=size, reading=self.named(size))

    def summary(self, actions: Sequence[Action]) -> Iterator[Point]:
        full, start = self.named(self.most), self.named(self.least) if self.least else ""
        if self.time_fills:
            back = f"goes back to {start}" if start else "is emptied"
            yield (
                f"Every {span(self._minutes_a_die)} adds a d{self.sides} to the pool.",
                f"At {full} it is rolled, and then it {back}.",
            )
        else:
            yield f"{self.every}, the pool is rolled.", f"It starts at {start}."
        if self.ladder[1:] and not self.time_fills:
            zone = f" A zone that is new on this delve adds {count(self.zone_step, 'die', 'dice')}."
            grows = f"It holds up to {full}. Leaving resets it."
            yield "Trouble adds dice.", grows + zone * bool(self.zone_step)
        if rash := ", ".join(action.label for action in actions if action.rolls):
            empty = " An empty pool rolls one die." * (not self.least)
            yield "Rashness rolls it as it stands.", f"That is: {rash}. The dice stay in.{empty}"
        tiers = f"The number of 1s picks the table, up to {TIERS[-1]}."
        risks = f"That is {1 - self.quiet(1):.0%} on one die"
        risks += f", and {1 - self.quiet(self.most):.0%} on {full}." if self.most > 1 else "."
        yield "Any 1 is an encounter.", f"{risks} {tiers * self.ones_pick_tier}".strip()
        if self.treasure_on:
            lead, rest = self.treasure_point()
            yield lead, f"With {self.treasure_on} or more {self.sides}s, {rest}"
        if self.twos_burn:
            burns = f"With nothing else, any 2 {self.does(Face('duration'))}."
            yield "Things run out.", f"{burns} A light serves three people."
        yield from self.rest_point()

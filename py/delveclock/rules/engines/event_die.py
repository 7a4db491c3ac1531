"""The event die: rolled as time passes, with a face for each thing that the dungeon can do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from math import gcd, prod
from operator import mul
from typing import ClassVar

from delveclock.rules.action import MOST_MINUTES, TIERS, Action, Face
from delveclock.rules.dice import Dice, step_die, which_roll
from delveclock.rules.engines.protocol import (
    LADDER_SETTING,
    LONGEST_LADDER,
    Dial,
    Engine,
    Point,
    State,
    Step,
    Wait,
    Warnings,
)
from delveclock.rules.errors import require, within
from delveclock.rules.events import FaceRolled, Measure, Public
from delveclock.rules.party import Party
from delveclock.rules.phrases import count, dice_list, span


@dataclass(frozen=True)
class Hourglass(State):
    """An event die in play."""

    spare: int = 0  # minutes toward the next roll


@dataclass(frozen=True)
class EventDie(Engine):
    """The Alarm Die and its relatives."""

    faces: tuple[Face, ...] = ()  # from 1 to the largest die's top face
    ladder: tuple[int, ...] = (6,)
    interval: int = 10
    rest_due: int = 0
    zone_step: int = 0  # on reaching a zone not yet visited on this delve
    snuffs_a_light: bool = False
    players_choose_treasure: bool = False

    settings: ClassVar = {
        "interval": ("Minutes between rolls", "A turn is 10."),
        "ladder": LADDER_SETTING,
        "rest_due": ("Minutes until a rest is due", "0 for never."),
        "zone_step": ("Steps up for a new zone", ""),
        "snuffs_a_light": ("A duration puts out one light at random", ""),
        "players_choose_treasure": ("Players choose a step up or a new d4", ""),
    }
    heading = "The die"
    pitch = "As time passes the die is rolled, and its face says what the dungeon does."
    minutes_note = "count toward the next roll"

    def check(self, actions: Sequence[Action]) -> None:
        least, most = self.ladder[0], self.ladder[-1]
        within("The minutes between rolls", self.interval, 1, MOST_MINUTES)
        within("The minutes until a rest is due", self.rest_due, 0, 7 * MOST_MINUTES)
        within("The step for a new zone", self.zone_step, 0, LONGEST_LADDER)
        require(len(self.faces) == most, f"The d{most} needs {most} faces, not {len(self.faces)}.")
        for number, face in enumerate(self.faces, 1):
            within("A face's tier", face.tier, 0, len(TIERS))
            require(face.outcome != "text" or face.text.strip(), f"Face {number} needs its text.")
        endless = f"No face of the d{least} is an encounter, so a delve could go on for ever."
        require("encounter" in self.mix(least), endless)
        idle = "No action takes time, so the die is never rolled."
        require(any(action.takes_time for action in actions), idle)

    def fitted(self, state: State, party: Party, *, held: bool = False) -> State:
        if not isinstance(state, Hourglass):
            return Hourglass()
        spare = min(max(state.spare, 0), self.interval - 1)
        return state if spare == state.spare else replace(state, spare=spare)

    def rolls_due(self, spare: int, minutes: int) -> tuple[int, int]:
        return divmod(spare + minutes, self.interval)

    def spend(self, state: Hourglass, party: Party, action: Action, dice: Dice) -> Iterator[Step]:
        sides, (due, spare) = self.die(state, party), self.rolls_due(state.spare, action.minutes)
        yield Hourglass(state.die, spare)
        yield action.minutes
        for roll in range(1, action.rolls + due + 1):
            number = dice.roll(
                sides, self.die_name + which_roll(roll, action.rolls + due), seen=True
            )
            face = self.faces[number - 1]
            yield FaceRolled(sides, (number,), Public(face.text), face.outcome)
            yield face
            if face.outcome == "encounter":
                return

    def idling(self, state: Hourglass, minutes: int) -> Action:
        return Action("", "", minutes=min(minutes, self.interval - state.spare))

    def next_roll(self, state: Hourglass) -> int:
        return self.interval - state.spare

    def due_in(self, state: Hourglass, minutes: int) -> State:
        within("The minutes to the next roll", minutes, 1, self.interval)
        return Hourglass(state.die, self.interval - minutes)

    def burning(self, fuel: str) -> Measure:
        durations = [face for face in self.faces if face.outcome == "duration"]
        if fuel == "torch" and any(face.snuffs for face in durations):
            return "lit"
        if any(face.only.casefold() in fuel for face in durations):
            return "lit" if self.snuffs_a_light else "marks"
        return "minutes"

    def _quiet(self, sides: int) -> float:
        return 1 - self.mix(sides).get("encounter", 0.0)

    def risk_along(
        self, state: Hourglass, party: Party, costs: Sequence[tuple[Action, int]]
    ) -> float:
        rolls, spare = Counter[int](), state.spare
        for action, sides in costs:
            due, spare = self.rolls_due(spare, action.minutes)
            rolls[sides] += action.rolls + due
        return 1 - prod(self._quiet(sides) ** times for sides, times in rolls.items())

    def wait(self, action: Action) -> Wait | None:
        if not action.takes_time:
            return None
        early, settled = self.climb(action)
        misses, settled_miss = [*map(self._quiet, early)], self._quiet(settled)

        rolls = partial(self.rolls_in, action)

        def unmet(costs: int) -> float:
            chance, paid = 1.0, 0
            for paid, miss in enumerate(misses[:costs], 1):
                chance *= miss ** (rolls(paid) - rolls(paid - 1))
            return chance * settled_miss ** (rolls(costs) - rolls(paid))

        # Once the die has settled, the rolls repeat each time that the spare minutes come round.
        cycle = self.interval // gcd(self.interval, action.minutes)
        opening = sum(map(unmet, range(len(early))))
        first_cycle = sum(map(unmet, range(len(early), len(early) + cycle)))
        mean = opening + first_cycle / (1 - settled_miss ** rolls(cycle))
        return Wait(mean * action.every, lambda uses: 1 - unmet(uses // action.every))

    def wait_in_rolls(self, action: Action) -> Wait:
        early, settled = self.climb_by_roll(action)
        unmet, miss = [*accumulate(map(self._quiet, early), mul, initial=1.0)], self._quiet(settled)

        def met(rolls: int) -> float:
            return 1 - unmet[min(rolls, len(early))] * miss ** max(rolls - len(early), 0)

        return Wait(sum(unmet[:-1]) + unmet[-1] / (1 - miss), met)

    def wait_in_minutes(self, action: Action) -> Wait | None:
        # All of a cost's minutes pass before its rolls, and a free use takes none.
        costs, each = self.wait(replace(action, every=1)), action.minutes
        if not (costs and each):
            return None
        return Wait(costs.mean * each, lambda minutes: costs.within(minutes // each))

    def warnings(self, action: Action) -> Warnings:
        def chances(sides: int) -> tuple[float, float]:
            mix = self.mix(sides)
            return mix.get("omen", 0.0), mix["encounter"]

        # From the settled die, back to the first roll. `next_met` is the following roll's chance.
        early, settled = self.climb_by_roll(action)
        omen, next_met = chances(settled)
        warned, straight = omen / (omen + next_met), omen
        for omen, met in map(chances, reversed(early)):
            warned = omen + (1 - omen - met) * warned
            straight, next_met = omen * next_met + (1 - met) * straight, met
        return Warnings(warned, straight, self.back_to_back(action))

    def encounters(self, costs: Sequence[Action]) -> float:
        total, sides, spare = 0.0, self.ladder[0], 0
        for action in costs:
            sides = step_die(self.ladder, sides, action.step)
            total += self.risk(Hourglass(spare=spare), Party(), action, sides)
            _, spare = self.rolls_due(spare, action.minutes)
        return total

    @property
    def die_name(self) -> str:
        return "Alarm Die" if len(self.ladder) > 1 else "event die"

    def triggers(self, actions: Sequence[Action]) -> list[str]:
        whole = all(
            m % self.interval == 0 for each in actions for m in (each.minutes, *each.lengths)
        )
        by_deeds = whole and any(action.rolls for action in actions)
        return [action.label for action in actions if by_deeds and action.takes_time]

    def setup(self, actions: Sequence[Action]) -> str:
        when = "for each action" if self.triggers(actions) else f"every {self.interval:,} minutes"
        return f"a d{self.ladder[0]} {when}"

    def dial(self, state: Hourglass, party: Party) -> Dial:
        sides, rungs = self.die(state, party), len(self.ladder)
        name, left = "Alarm Die" if rungs > 1 else "Event die", rungs - self.ladder.index(sides)
        return Dial(name, "die", left, rungs, sides, self.ladder)

    def summary(self, actions: Sequence[Action]) -> Iterator[Point]:
        outcomes = self.mix(self.ladder[-1])
        every = "hour" if self.interval == 60 else span(self.interval)
        die = f"It is a d{self.ladder[0]}, and its face says what the dungeon does."
        if triggers := self.triggers(actions):
            yield "What the party does brings a roll.", f"That is: {', '.join(triggers)}. {die}"
        else:
            also = ", ".join(action.label for action in actions if action.rolls)
            yield (
                f"Every {every}, the die is rolled.",
                die + f" It is also rolled for: {also}." * bool(also),
            )
        if len(self.ladder) > 1:
            climbs = f"It climbs {dice_list(self.ladder)}, reaching new faces. Leaving resets it."
            zone = f" A zone that is new on this delve takes it up {count(self.zone_step, 'step')}."
            yield "Trouble makes it grow.", climbs + zone * bool(self.zone_step)
        if self.rest_due:
            yield f"A rest is due after {span(self.rest_due)}.", "It neither heals nor feeds."
        if "omen" in outcomes:
            yield (
                f"{self.called('omen', 'An omen')} is a warning.",
                "It tells of something that lives here.",
            )
        durations = [face for face in self.faces if face.outcome == "duration"]
        if durations:
            burns = dict.fromkeys(self.does(face) for face in durations)
            name = self.called("duration", "A Duration" if len(burns) == 1 else "One face")
            yield (
                "Things run out.",
                f"{name} {'. Another '.join(burns)}. A light serves three people.",
            )
        if "treasure" in outcomes:
            choice = ", as you choose" if self.players_choose_treasure else " if none can grow"
            yield (
                "Risk pays.",
                f"Treasure steps up your best Treasure Die, or gives you a d4{choice}. "
                "At a trove, spend a die on a table: higher rows are better.",
            )

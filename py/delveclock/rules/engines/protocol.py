"""What every engine gives: its state, its step, its odds and its description."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, NamedTuple, Self

from delveclock.rules.action import Action, ClockEvent, Face, Outcome
from delveclock.rules.dice import Dice, step_die
from delveclock.rules.errors import RuleError, require, within
from delveclock.rules.events import Event, Measure
from delveclock.rules.party import Party
from delveclock.rules.phrases import count

LONGEST_LADDER = 8
SMALLEST_DIE, LARGEST_DIE = 2, 100
LADDER_SETTING = ("Die ladder", "Up to 8 dice, from d2 to d100.")


@dataclass(frozen=True)
class State:
    """What an engine remembers during a delve. Each engine adds fields of its own."""

    die: int = 0  # 0 is the foot of the ladder, whatever that becomes
    clock = 0

    def set_to(self, clock: int) -> "State":
        return self


# The next state, a face to carry out, minutes to pass, or an event to tell.
Step = State | Face | int | Event
Point = tuple[str, str]  # of the rules in a minute: a lead, and the rest
Results = dict[tuple[Face, ...], float]  # all that one roll can bring, and the chance of each


class Dial(NamedTuple):
    """What the players watch. It runs from `whole` down to nothing."""

    name: str
    picture: Literal["ring", "die", "bowl"]
    left: int
    whole: int
    sides: int
    ladder: tuple[int, ...] = ()  # the sizes that it can have, unless it is a number that falls
    mark: int = 0  # where the shadowing is
    events: tuple[tuple[int, str], ...] = ()  # a value on a ring, and its event's public name
    size: int = 0  # on the ladder
    reading: str = ""  # that size in words


class Wait(NamedTuple):
    mean: float
    within: Callable[[int], float]  # the chance of an encounter in so many units or fewer


class Warnings(NamedTuple):
    """Chances for a delve's first encounter. A warning is a shadowing or omen."""

    warned: float  # there is a warning at some point before it
    straight: float  # it comes straight after a warning
    back_to_back: float  # the first roll after it brings another


class Lessons(NamedTuple):
    """What a newcomer is told before each of three taps."""

    on_moving: str
    by_action: Mapping[str, str]  # for two actions, by id


class Engine(ABC):
    """A frozen dataclass of house rules. Methods that take a state take the engine's own.

    What it rolls has a size, on its ladder: a die's sides, or a pool's number of dice.
    """

    settings: ClassVar[Mapping[str, tuple[str, str]]]  # by field: its label, and a note
    heading: ClassVar[str]  # over the settings
    pitch: ClassVar[str]  # the whole idea, in a line
    minutes_note: ClassVar[str]  # what an action's minutes do
    warning: ClassVar[Literal["shadowing", "omen"]] = "omen"
    rest_heals: ClassVar[bool] = False  # and feeds, and is spoilt by an encounter
    dark_penalty: ClassVar[bool] = False  # -1 initiative for each one unlit

    # What an engine has no setting for is off.
    faces: tuple[Face, ...] = ()
    events: tuple[ClockEvent, ...] = ()
    start: int = 0  # of a clock
    interval: int = 0  # the minutes between the rolls that time brings
    explodes: bool = False
    rest_die: bool = False  # the die is the party's, and a finished rest steps it up
    rest_due: int = 0
    zone_step: int = 0
    snuffs_a_light: bool = False
    players_choose_treasure: bool = False

    @property
    @abstractmethod
    def ladder(self) -> tuple[int, ...]: ...

    @property
    def rolled(self) -> tuple[int, ...]:
        """The sizes that a roll can have."""
        return self.ladder

    @property
    def pool(self) -> int:
        """For the log, which outlasts these rules: each die's sides, if a size counts dice."""
        return 0

    @property
    def time_tells(self) -> bool:
        """Whether the time passed gives the dial away."""
        return False

    def named(self, size: int) -> str:
        return f"d{size}"

    def stepped(self, steps: int) -> str:
        """So many steps up its ladder, in words."""
        return f"die {'up' if steps > 0 else 'down'} {count(abs(steps), 'step')}"

    def lessons(self) -> Lessons | None:
        """None if a first visit does not teach it."""
        return None

    def check_dice(self) -> None:
        """Raise FormatError for dice that make no sense. Nothing else is asked of it before."""
        within("The number of dice on the ladder", len(self.ladder), 1, LONGEST_LADDER)
        for sides in self.ladder:
            within("A die's sides", sides, SMALLEST_DIE, LARGEST_DIE)
        rising = list(self.ladder) == sorted(set(self.ladder))
        require(rising, "Each die on the ladder must be larger than the one before.")

    def with_die(self, state: State, size: int) -> State:
        return replace(state, die=0 if size == self.ladder[0] else size)

    def die(self, state: State, party: Party) -> int:
        return step_die(self.ladder, party.underworld_die if self.rest_die else state.die)

    def climb(self, action: Action) -> tuple[list[int], int]:
        """The die for each of the action's first costs, and the die that it then settles on."""
        dice = [step_die(self.ladder, self.ladder[0], action.step)]
        while (sides := step_die(self.ladder, dice[-1], action.step)) != dice[-1]:
            dice.append(sides)
        return dice[:-1], dice[-1]

    def rolls_in(self, action: Action, costs: int) -> int:
        """The rolls that the action's first so many costs bring, with no encounter."""
        return costs * action.rolls + self.rolls_due(0, costs * action.minutes)[0]

    def climb_by_roll(self, action: Action) -> tuple[list[int], int]:
        """The die for each of the action's first rolls, and the die that it then settles on."""
        (early, settled), dice = self.climb(action), list[int]()
        for costs, sides in enumerate(early, 1):
            dice += [sides] * (self.rolls_in(action, costs) - len(dice))
        return dice, settled

    def risk(self, state: State, party: Party, action: Action, sides: int) -> float:
        return self.risk_along(state, party, [(action, sides)])

    def first_risk(self, sides: int) -> float:
        """The chance that one roll of this die brings an encounter, from a fresh start."""
        return self.risk(self.fitted(State(), Party()), Party(), Action("", "", rolls=1), sides)

    def back_to_back(self, action: Action) -> float:
        """An encounter ends its cost, and the die goes on climbing from where it was."""
        (early, settled), met = self.climb_by_roll(action), self.wait_in_rolls(action).within
        chance, counted = 0.0, 0.0
        for sides in dict.fromkeys((*early, settled)):
            by_then = met(early.index(sides) if sides in early else len(early))
            chance += (by_then - counted) * self.first_risk(sides)
            counted = by_then
        return chance + (1 - counted) * self.first_risk(settled)

    def starting_on(self, die: int) -> Self:
        rules: Any = self
        ladder = (die, *(sides for sides in self.ladder if sides > die))[:LONGEST_LADDER]
        changed: Self = replace(rules, ladder=ladder)
        return changed

    @property
    def hung(self) -> tuple[ClockEvent, ...]:
        """Every event on the clock, the shadowing among them, from the highest down."""
        return ()

    def hanging(self, events: Sequence[ClockEvent]) -> Self:
        """With these as all the events on its clock, if it has one."""
        return self

    def results(self, size: int) -> Results:
        """Empty where that depends on more than the roll, as it does under a clock."""
        faces = self.faces[:size]
        return {(face,): faces.count(face) / size for face in dict.fromkeys(faces)}

    def mix(self, size: int) -> dict[Outcome, float]:
        """The chance that one roll brings each outcome."""
        chances: dict[Outcome, float] = {}
        for faces, chance in self.results(size).items():
            for face in faces:
                chances[face.outcome] = chances.get(face.outcome, 0.0) + chance
        return chances

    def mixes(self) -> dict[str, dict[Outcome, float]]:
        """Those that a report lists, by heading."""
        return {"Faces": self.mix(self.rolled[0])}

    @property
    def tiered(self) -> bool:
        """Whether a roll can pick its own table."""
        results = (*self.results(self.rolled[-1]), self.events)
        return any(face.tier for faces in results for face in faces)

    def throws(self, spare: int, action: Action, size: int) -> tuple[list[int], int]:
        """The size of each roll that a cost brings, and the minutes that carry over."""
        due, spare = self.rolls_due(spare, action.minutes)
        return [size] * (action.rolls + due), spare

    def rolls_due(self, spare: int, minutes: int) -> tuple[int, int]:
        """The rolls that this time brings by itself, and the minutes that carry over."""
        return 0, 0

    def next_roll(self, state: Any) -> int:
        """The minutes until time alone brings a roll, or 0 if it never does."""
        return 0

    def due_in(self, state: Any, minutes: int) -> State:
        raise RuleError("Time alone brings no roll under these rules.")

    def triggers(self, actions: Sequence[Action]) -> list[str]:
        """What brings a roll, where it is deeds that do and time that has no part of its own."""
        return []

    def called(self, outcome: str, usual: str) -> str:
        """What the faces call it, where they have a word of their own."""
        words = {face.text for face in self.faces if face.outcome == outcome}
        return words.pop() if len(words) == 1 and min(words).isalpha() else usual

    def does(self, face: Face) -> str:
        """What a duration face does, in words."""
        if face.ends:
            return "ends lights and spells" + f" called {face.only}" * bool(face.only)
        if face.snuffs and face.only.casefold() == "torch":
            return "puts out torches"
        burn = "puts out one light" if self.snuffs_a_light else "marks a use on lights and spells"
        which = f" called {face.only}" * bool(face.only)
        return "puts out torches, and " * face.snuffs + burn + which

    def told(self, face: Face) -> str:
        """What any face brings, in words for the players, which name no table."""
        does = {"encounter": "something finds you", "omen": "there is a sign of what is near"}
        does |= {"treasure": "your Treasure Dice grow", "duration": f"it {self.does(face)}"}
        said = filter(None, (face.text.rstrip("."), does.get(face.outcome)))
        return ": ".join(said) or "nothing happens"

    def pace(self, party: Party, sides: int) -> float:
        """The mean rolls that a full clock lasts, or 0 with no clock."""
        return 0.0

    def means_by_start(self, action: Action, highest: int) -> dict[int, float]:
        """The mean uses of this action to an encounter, for each start that a clock could have."""
        return {}

    @abstractmethod
    def check(self, actions: Sequence[Action]) -> None:
        """Raise FormatError for rules that make no sense, or could never bring an encounter."""

    @abstractmethod
    def fitted(self, state: State, party: Party, *, held: bool = False) -> State:
        """The state within these rules. Another engine's starts afresh. An encounter is `held`."""

    @abstractmethod
    def spend(self, state: Any, party: Party, action: Action, dice: Dice) -> Iterator[Step]:
        """Pay the action's rolls and minutes, stopping at an encounter."""

    @abstractmethod
    def idling(self, state: Any, minutes: int) -> Action:
        """The next stretch of a wait that has this long to go: one roll at most."""

    @abstractmethod
    def burning(self, fuel: str) -> Measure:
        """How a torch or a lantern burns."""

    @abstractmethod
    def risk_along(self, state: Any, party: Party, costs: Sequence[tuple[Action, int]]) -> float:
        """The chance that paying for these in turn, each with its die, brings an encounter."""

    @abstractmethod
    def wait(self, action: Action) -> Wait | None:
        """In uses of this action, from entering. None if it never brings a roll."""

    # The next three are for a party that enters and repeats an action that brings rolls.

    @abstractmethod
    def wait_in_rolls(self, action: Action) -> Wait: ...

    @abstractmethod
    def wait_in_minutes(self, action: Action) -> Wait | None:
        """None if it takes no time, or if the sums would take too long."""

    @abstractmethod
    def warnings(self, action: Action) -> Warnings: ...

    @abstractmethod
    def encounters(self, costs: Sequence[Action]) -> float:
        """The mean number that paying for these in turn brings, from entering."""

    @abstractmethod
    def dial(self, state: Any, party: Party) -> Dial: ...

    @abstractmethod
    def summary(self, actions: Sequence[Action]) -> Iterator[Point]: ...

    @property
    @abstractmethod
    def die_name(self) -> str: ...

    @abstractmethod
    def setup(self, actions: Sequence[Action]) -> str:
        """Such as "a d6 from 20"."""

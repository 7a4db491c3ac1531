"""Where faces come from: chance, a script, or the referee's own dice."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

from delveclock.rules.errors import DiceError


class Dice(Protocol):
    def roll(self, sides: int, purpose: str, *, seen: bool = False) -> int:
        """One face. `seen` marks a die that the players would watch."""


class RandomDice:
    """Fair dice, from the system's entropy unless seeded."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def roll(self, sides: int, purpose: str, *, seen: bool = False) -> int:
        return self._random.randint(1, sides)


class InAPool(str):
    """The purpose of a die that is thrown together with others."""

    __slots__ = ()


class FaceNeededError(Exception):
    """The called faces ran out: ask for one more, and play the action again."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(f"a d{sides} for {purpose}")
        self.sides = sides
        self.purpose = purpose


class CalledDice:
    """Faces given in advance. `unseen` rolls the dice that the players would not watch."""

    def __init__(self, faces: Iterable[int], unseen: Dice | None = None) -> None:
        self.faces = deque(faces)
        self._unseen = unseen

    def roll(self, sides: int, purpose: str, *, seen: bool = False) -> int:
        if self._unseen and not seen:
            return self._unseen.roll(sides, purpose)
        if not self.faces:
            raise FaceNeededError(sides, purpose)
        face = self.faces.popleft()
        if not 1 <= face <= sides:
            raise DiceError(f"A d{sides} has no face {face}.")
        return face


def which_roll(number: int, rolls: int) -> str:
    """For the end of a die's purpose."""
    return f", roll {number} of {rolls}" * (rolls > 1)


def step_die(ladder: Sequence[int], sides: int, steps: int = 0) -> int:
    """The die so many steps away, within the ladder's ends.

    A die that is not on the ladder counts as the largest one below it.
    """
    rung = max(bisect_right(ladder, sides) - 1, 0)
    return ladder[min(max(rung + steps, 0), len(ladder) - 1)]

"""Dice expressions, such as `2d4+1`, `3d6 x 1,000`, `d%` and `d66`."""

import re
from itertools import accumulate
from typing import NamedTuple

from delveclock.rules.dice import Dice
from delveclock.rules.errors import DiceError

MOST_DICE = 1_000
MOST_SIDES = 10_000
_TIMES = "x*\N{MULTIPLICATION SIGN}"
DIE_LETTERS = "dwдк"  # German and Russian books have their own
_TERM = rf"([+-]?)(?:([0-9]{{0,12}})[{DIE_LETTERS}]([0-9]{{1,12}}|%)|([0-9]{{1,12}}))"


class Term(NamedTuple):
    """So many dice of one kind. A negative count subtracts them."""

    number: int
    sides: int
    digits: bool = False  # a d66: two d6, read as tens and units


class Rolled(NamedTuple):
    total: int
    faces: tuple[int, ...]


class Expression(NamedTuple):
    """The sum of the terms and the bonus, times the multiplier."""

    terms: tuple[Term, ...]
    bonus: int = 0
    multiplier: int = 1

    def roll(self, dice: Dice, purpose: str) -> Rolled:
        total = self.bonus
        faces: list[int] = []
        for number, sides, digits in self.terms:
            for _ in range(abs(number)):
                if digits:
                    face = dice.roll(6, purpose) * 10 + dice.roll(6, purpose)
                else:
                    face = dice.roll(sides, purpose)
                faces.append(face)
                total += face if number > 0 else -face
        return Rolled(total * self.multiplier, tuple(faces))

    def ways(self) -> dict[int, int]:
        """How many ways each total can come up. For a table's die, which has few dice."""
        lowest, counts = self.bonus, [1]
        for number, sides, digits in self.terms:
            for _ in range(abs(number)):
                for faces, stride in ((6, 10), (6, 1)) if digits else ((sides, 1),):
                    lowest += stride if number > 0 else -faces * stride
                    counts = _with_die(counts, faces, stride)
        return {(lowest + i) * self.multiplier: ways for i, ways in enumerate(counts) if ways}


def _with_die(counts: list[int], faces: int, stride: int) -> list[int]:
    # A sliding sum, so that the cost does not multiply by the number of faces.
    padded = counts + [0] * ((faces - 1) * stride)
    for start in range(stride):
        padded[start::stride] = accumulate(padded[start::stride])
    reach = faces * stride
    return [total - (padded[i - reach] if i >= reach else 0) for i, total in enumerate(padded)]


def parse_expression(text: str) -> Expression:
    """Read dice as people write them. A plain number is an expression too.

    So are the forms that note-taking apps use: `[[1d6]]` and `dice: 1d6`.
    """
    unreadable = DiceError(f"“{text[:40]}” is not dice. Try something like 2d6+1.")
    compact = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text.lower().replace("\N{MINUS SIGN}", "-"))
    compact = compact.strip().strip("[]`").removeprefix("dice:").replace("\N{EN DASH}", "-")
    if re.search(r"[0-9]\s+[0-9]", compact):
        raise unreadable
    body, *factors = re.split(f"[{_TIMES}]", "".join(compact.split()))
    if not body or len(factors) > 1 or not all(re.fullmatch("[0-9]{1,9}", f) for f in factors):
        raise unreadable
    terms, bonus, thrown = [], 0, 0
    for part in filter(None, re.split(r"(?=[+-])", body.removeprefix("(").removesuffix(")"))):
        match = re.fullmatch(_TERM, part)
        if not match:
            raise unreadable
        sign = -1 if match[1] == "-" else 1
        if match[4]:
            bonus += sign * int(match[4])
            continue
        number, sides = int(match[2] or 1), 100 if match[3] in ("%", "00") else int(match[3])
        thrown += number
        if thrown > MOST_DICE:
            raise DiceError(f"An expression can roll at most {MOST_DICE:,} dice.")
        if not number or not 1 <= sides <= MOST_SIDES:
            raise DiceError(f"“{part}” needs at least one die, of 1 to {MOST_SIDES:,} sides.")
        terms.append(Term(sign * number, sides, digits=match[3] == "66"))
    if not body.strip("()") or (factors and not int(factors[0])):
        raise unreadable
    return Expression(tuple(terms), bonus, int(factors[0]) if factors else 1)

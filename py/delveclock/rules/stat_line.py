"""Hit points and morale, read from the stat line of any system."""

import re
from typing import NamedTuple

from delveclock.rules.errors import DiceError
from delveclock.rules.expression import DIE_LETTERS, Expression, Term, parse_expression

_HIT_POINTS = "hps?|hit ?points?|hit protection|health|stamina|pv|pg|tp|lp"
_HIT_DICE = "hd|hit dic?e|dv|dg|tw"
_MORALE = "ml|morale?|mor"
_STATS = f"{_HIT_POINTS}|{_HIT_DICE}|{_MORALE}|ac|ca|rk|armou?r|str|dex|wil|skill|level|lvl?|mv"
_DICE = rf"[0-9]{{0,3}}[{DIE_LETTERS}][0-9]{{1,3}}"
_AMOUNT = rf"(?:½|¼|1/[248]|{_DICE}|[0-9]{{1,5}})(?: ?\+ ?[0-9]{{1,4}}|-[0-9]{{1,4}})?+(?![0-9])"
_MORE = r"(?:, ?[0-9]{1,5}(?= ?(?:[,;.)]|$))){0,99}+"  # "hp 3, 5, 4" gives each its own
_THOUSANDS = re.compile(r"(?<![0-9,])([0-9]{1,2}),(?=[0-9]{3}(?![0-9]|,[0-9]))")
_PLAIN = str.maketrans("−–\xa0", "-- ", "*_")
_PART_DICE = {"½": 4, "1/2": 4, "¼": 2, "1/4": 2, "1/8": 1}
_HIT_DIE = 8
_REACH = 30


class Morale(NamedTuple):
    """They hold if the dice come to no more than the score."""

    score: int  # 0 where the stat line has none
    dice: str


def _value(stats: str, labels: str, after: str) -> str:
    """What stands by the first such label that has anything: “HP 4”, or else “4 HP”."""
    text = stats.lower().translate(_PLAIN)
    for label in re.compile(rf"(?<![^\W0-9])(?:{labels})(?![^\W0-9])").finditer(text):
        head = text[max(label.start() - _REACH, 0) : label.start()]
        behind = re.compile(rf"(\b(?:{_STATS}):? )?(?<![\w/])({_AMOUNT}) ?$").search(head)
        ahead = re.compile(rf"[ :=|]{{0,4}}{after}( ?(?:{_STATS})\b)?").match(text, label.end())
        # With a number on each side, the labels around them say which way the line is written.
        if ahead and not (behind and ahead[2] and not behind[1]):
            return ahead[1]
        ends = text[label.end() : label.end() + 1] in ",;.)"
        if behind and (ends or not behind[1]):
            return behind[2]
    return ""


def _read(amount: str, *, hit_dice: bool) -> Expression:
    if amount[:3] in _PART_DICE:
        return Expression((Term(1, _PART_DICE[amount[:3]]),))
    if hit_dice and (whole := re.fullmatch("([0-9]+)([ +-].*)?", amount)):
        amount = f"{whole[1]}d{_HIT_DIE}{whole[2] or ''}"
    return parse_expression(amount)


def hit_points(stats: str) -> list[Expression]:
    """For each creature in turn. A number wins over hit dice, and a bare amount is hit points."""
    listed, stats = f"({_AMOUNT}{_MORE})", _THOUSANDS.sub(r"\1", stats)
    bare = re.fullmatch(listed, stats.strip().lower())
    points = bare[0] if bare else _value(stats, _HIT_POINTS, listed)
    amounts = points or _value(stats, _HIT_DICE, f"({_AMOUNT})")
    try:
        return [_read(each.strip(), hit_dice=not points) for each in amounts.split(",")]
    except DiceError:
        return []


def morale(stats: str) -> Morale:
    """On the dice that its score is made for: 9, “Steady (13-14)” or 55%."""
    written = _value(stats, _MORALE, r"(?:\w{3,12} \()?([0-9]{1,3}+)(?!d[0-9])")
    score = int(written) if written.isdecimal() else 0
    return Morale(score, "2d6" if score <= 12 else "2d10" if score <= 20 else "d100")

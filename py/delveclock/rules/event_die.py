"""The event die engine's steps, over plain integers. Play and the odds share them."""

from delveclock.rules.dice import step_die
from delveclock.rules.procedure import EventDie, Face

TREASURE_LADDER = (4, 6, 8, 10, 12, 20)


def read_face(rules: EventDie, face: int) -> Face:
    return rules.faces[face - 1]


def rolls_due(rules: EventDie, spare_minutes: int, minutes: int) -> tuple[int, int]:
    """The rolls that fall due as this time passes, and the minutes that carry over."""
    return divmod(spare_minutes + minutes, rules.interval)


def steppable(treasure_dice: tuple[int, ...]) -> int | None:
    """The Treasure Die that would step up: the largest that is not a d20."""
    return max((die for die in treasure_dice if die < TREASURE_LADDER[-1]), default=None)


def with_treasure(treasure_dice: tuple[int, ...], *, new_die: bool = False) -> tuple[int, ...]:
    """The party's Treasure Dice after one Treasure result, largest first."""
    held = list(treasure_dice)
    growing = None if new_die else steppable(treasure_dice)
    if growing is None:
        held.append(TREASURE_LADDER[0])
    else:
        held[held.index(growing)] = step_die(TREASURE_LADDER, growing, 1)
    return tuple(sorted(held, reverse=True))

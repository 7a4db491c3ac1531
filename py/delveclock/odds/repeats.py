"""What an action does to the die when it is used over and over."""

from delveclock.rules.dice import step_die
from delveclock.rules.procedure import Action


def climb(ladder: tuple[int, ...], action: Action) -> tuple[list[int], int]:
    """The die for each of the action's first costs, and the die that it then settles on."""
    dice = [step_die(ladder, ladder[0], action.step)]
    while (sides := step_die(ladder, dice[-1], action.step)) != dice[-1]:
        dice.append(sides)
    return dice[:-1], dice[-1]

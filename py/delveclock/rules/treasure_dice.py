"""How Treasure Dice grow, and which row a face finds."""

import re

from delveclock.rules.dice import step_die
from delveclock.rules.game import MOST_VALUE
from delveclock.rules.table import Row, Table
from delveclock.rules.wear import Wear

TREASURE_LADDER = (4, 6, 8, 10, 12, 20)


def steppable(treasure_dice: tuple[int, ...]) -> int:
    """The Treasure Die that would step up: the largest that is not a d20, or 0."""
    return max((die for die in treasure_dice if die < TREASURE_LADDER[-1]), default=0)


def with_treasure(treasure_dice: tuple[int, ...], growing: int) -> tuple[int, ...]:
    """The party's dice, largest first, with this one stepped up or, for 0, with a new d4."""
    held = [*treasure_dice, 0]
    held[held.index(growing)] = step_die((0, *TREASURE_LADDER), growing, 1)
    return tuple(sorted(filter(None, held), reverse=True))


def finds(wear: Wear, table: Table) -> list[Row]:
    """The row that each face finds, from 1. A struck row passes the find to the nearest below."""
    stocked = wear.stocked(table)
    reach = [stocked[index] for index in table.treasure_rows]
    rows: list[Row] = []
    for row in reach:
        if found := row or (rows[-1] if rows else next(filter(None, reach), None)):
            rows.append(found)
    return rows


def worth_in(text: str) -> int:
    """The value that a find states, in coins or gold: "worth 100 coins", or "1,200 gp"."""
    coins = r"(?<![\w.,])([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
    unit = r" ?(?:gp|gold|coins?)\b(?! (?:each|a|per)\b)"
    stated = re.findall(rf"(?i)worth {coins}(?:{unit}|(?![\w,.]*\w| \w))", text)
    stated = stated or re.findall(f"(?i){coins}{unit}", text)
    return min(sum(int(each.replace(",", "")) for each in stated), MOST_VALUE)

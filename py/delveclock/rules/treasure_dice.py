"""How Treasure Dice grow, and which row a face finds."""

from delveclock.rules.dice import step_die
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

"""Choosing, setting and spending Treasure Dice."""

from dataclasses import replace

from delveclock.rules.drawing import draw
from delveclock.rules.errors import RuleError
from delveclock.rules.event_die import TREASURE_LADDER
from delveclock.rules.events import Event
from delveclock.rules.results import gain_treasure
from delveclock.rules.table import Table
from delveclock.rules.turn import Turn, move
from delveclock.rules.wear import Wear


def treasure_row(wear: Wear, table: Table, face: int) -> int | None:
    """The row that this face finds. A struck row passes the find to the nearest one below."""
    stocked = wear.stocked(table)
    reach = table.treasure_rows
    return next((i for i in (*reach[face - 1 :: -1], *reach[face:]) if stocked[i]), None)


def without_die(treasure_dice: tuple[int, ...], sides: int) -> tuple[int, ...]:
    if sides not in treasure_dice:
        raise RuleError(f"The party has no d{sides} to spend.")
    index = treasure_dice.index(sides)
    return treasure_dice[:index] + treasure_dice[index + 1 :]


@move
def choose_treasure(turn: Turn, *, new_die: bool) -> None:
    """The players' choice between a step up and a new d4."""
    if not turn.game.treasure_choices:
        raise RuleError("There is no Treasure result to choose for.")
    turn.game = replace(turn.game, treasure_choices=turn.game.treasure_choices - 1)
    gain_treasure(turn, new_die=new_die)


@move
def set_treasure_dice(turn: Turn, treasure_dice: tuple[int, ...]) -> None:
    if not set(treasure_dice) <= set(TREASURE_LADDER):
        raise RuleError("A Treasure Die is a d4, d6, d8, d10, d12 or d20.")
    turn.game = replace(turn.game, treasure_dice=tuple(sorted(treasure_dice, reverse=True)))
    turn.tell(Event("treasure_dice_set", faces=turn.game.treasure_dice))


@move
def spend(turn: Turn, sides: int, table_id: int, face: int | None = None) -> None:
    """Spend a die on a table. The referee may pick the face. A reserve row replaces the find."""
    table, left = turn.table(table_id), without_die(turn.game.treasure_dice, sides)
    face = face or turn.dice.roll(sides, "Treasure Die", seen=True)
    index = treasure_row(turn.wear, table, face)
    if index is None or (drawn := draw(turn, table, index)) is None:
        raise RuleError(f"{table.name} has nothing left to find.")
    turn.game = replace(turn.game, treasure_dice=left, haul=turn.game.haul_with(drawn.text))
    if reserve := turn.wear.reserve(table):
        turn.wear = turn.wear.with_reserve(table, index, reserve[0])
    found = Event("found", drawn.text, sides=sides, faces=(face,), working=drawn.working)
    turn.tell(found._replace(hidden=table.name))

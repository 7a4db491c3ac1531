"""Choosing, setting and spending Treasure Dice."""

from dataclasses import replace

from delveclock.rules.drawing import draw
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import Found, Public, TreasureDiceSet
from delveclock.rules.game import LONGEST_NAME, Find
from delveclock.rules.phrases import shortened
from delveclock.rules.results import gain_treasure
from delveclock.rules.treasure_dice import TREASURE_LADDER, finds, worth_in
from delveclock.rules.turn import Turn, move
from delveclock.rules.wear import WornRow


@move("choose_treasure")
def choose_treasure(turn: Turn, *, new_die: bool) -> None:
    """The players' choice between a step up and a new d4."""
    if not turn.game.treasure_choices:
        raise RuleError("There is no Treasure result to choose for.")
    turn.game = replace(turn.game, treasure_choices=turn.game.treasure_choices - 1)
    gain_treasure(turn, new_die=new_die)


@move("set_treasure_dice")
def set_treasure_dice(turn: Turn, treasure_dice: tuple[int, ...]) -> None:
    if not set(treasure_dice) <= set(TREASURE_LADDER):
        raise RuleError("A Treasure Die is a d4, d6, d8, d10, d12 or d20.")
    turn.game = replace(turn.game, treasure_dice=tuple(sorted(treasure_dice, reverse=True)))
    turn.tell(TreasureDiceSet(turn.game.treasure_dice))


@move("spend")
def spend(turn: Turn, sides: int, table_id: int, face: int = 0) -> None:
    """Spend a die on a table. The referee may pick the face. A reserve row replaces the find."""
    table, held = turn.table(table_id), list(turn.game.treasure_dice)
    if sides not in held:
        raise RuleError(f"The party has no d{sides} to spend.")
    held.remove(sides)
    picked = face > 0
    face = within("The face", face or turn.dice.roll(sides, "Treasure Die", seen=True), 1, sides)
    rows = finds(turn.wear, table)
    if not (rows and (drawn := draw(turn, table, rows[face - 1]))):
        raise RuleError(f"{table.name} has nothing left to find.")
    text, private = Public(drawn.plain or drawn.text), drawn.text * bool(drawn.plain)
    find = Find(
        Public(shortened(text, LONGEST_NAME)),
        worth_in(text),
        private=shortened(private, LONGEST_NAME),
    )
    turn.game = replace(turn.game, treasure_dice=tuple(held), haul=turn.game.haul_with(find))
    if reserve := turn.wear.reserve(table):
        turn.wear = turn.wear.with_row(WornRow(drawn.row, reserve=reserve[0].id))
    turn.tell(
        Found(
            text,
            sides,
            (face,),
            table.name,
            drawn.working,
            private,
            picked,
            turn.game.haul[-1].serial,
        )
    )

"""The one way that a game changes."""

from delveclock.rules.dice import Dice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import ClockPut, Entry, Time
from delveclock.rules.game import Game, settled
from delveclock.rules.turn import RULES, Move, Turn


def play(game: Game, dungeon: Dungeon, move: Move, dice: Dice) -> tuple[Game, Entry]:
    """The game after this move, and what happened. Raises DelveclockError if it is refused."""
    turn = Turn(settled(game, dungeon), dungeon, dice)
    RULES[move.kind](turn, **move.fields)
    if turn.minutes:
        turn.tell(Time(turn.minutes))
    after = turn.game if turn.game.dungeon != game.dungeon else settled(turn.game, dungeon)
    if after.delve and turn.game.delve and after.delve.clock < turn.game.delve.clock:
        turn.tell(ClockPut(after.delve.clock, "lowered"))
    return after, tuple(turn.events)

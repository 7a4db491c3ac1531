"""The one way that a game changes."""

from delveclock.rules.dice import Dice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Entry, Time
from delveclock.rules.game import Game, settled
from delveclock.rules.turn import RULES, Move, Turn


def play(game: Game, dungeon: Dungeon, move: Move, dice: Dice) -> tuple[Game, Entry]:
    """The game after this move, and what happened. Raises DelveclockError if it is refused."""
    turn = Turn(settled(game, dungeon), dungeon, dice)
    RULES[move.kind](turn, **move.fields)
    if turn.minutes:
        turn.tell(Time(turn.minutes))
    moved_away = turn.game.dungeon != game.dungeon
    return turn.game if moved_away else settled(turn.game, dungeon), tuple(turn.events)

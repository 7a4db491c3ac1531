"""The one way that a game changes."""

from delveclock.rules.dice import Dice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Entry, Event
from delveclock.rules.game import Game
from delveclock.rules.turn import Move, Turn, settle


def play(game: Game, dungeon: Dungeon, move: Move, dice: Dice) -> tuple[Game, Entry]:
    """The game after this move, and what happened. Raises RuleError if it is not allowed."""
    turn = Turn(settle(game, dungeon), dungeon, dice)
    move(turn)
    if turn.minutes:
        turn.tell(Event("time", value=turn.minutes))
    moved_away = turn.game.dungeon != game.dungeon
    return turn.game if moved_away else settle(turn.game, dungeon), tuple(turn.events)

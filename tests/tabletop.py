"""A game on the table, played with scripted dice."""

from dataclasses import replace

from delveclock.rules.dice import CalledDice
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.game import Game
from delveclock.rules.moves import exploring, trips
from delveclock.rules.play import play
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import die_in_use, engine_of, wear_of


def table(table_id, name, *texts, **fields):
    return Table(table_id, name, tuple(Row(text, f"sign of {text}") for text in texts), **fields)


CRYPT = Dungeon(
    "Crypt",
    zones=(Zone(1, "Upper", 1), Zone(2, "Lower", 2), Zone(3, "Bare")),
    tables=(
        table(1, "Upper", "rats", "bats", "ghouls", reserve=(Row("moths"), Row("eels"))),
        table(2, "Lower", "wights", "worms"),
    ),
    piles=(Pile(1, "Urn", 1000), Pile(2, "Chest", 900)),
)


def house_ruled(procedure, **changes):
    return replace(procedure, engine=replace(procedure.engine, **changes))


class Tabletop:
    def __init__(self, procedure=UNDERCLOCK, dungeon=None, *, enter=True, **game):
        self.dungeon = replace(dungeon or Dungeon(), procedure=procedure)
        self.game = Game(dungeon="here", **game)
        if enter:
            self.do(trips.enter())

    def do(self, move, *faces):
        """Plays the move, which must roll exactly these faces, in order."""
        dice = CalledDice(faces)
        self.game, self.events = play(self.game, self.dungeon, move, dice)
        assert not dice.faces, "some faces were never rolled"
        return self

    def act(self, action, *faces, minutes=0):
        return self.do(exploring.act(action, minutes), *faces)

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def clock(self):
        return self.game.delve.clock

    @property
    def die(self):
        return die_in_use(self.game, engine_of(self.game, self.dungeon))

    @property
    def encounter(self):
        return self.game.delve.encounter

    @property
    def effects(self):
        return {effect.name: effect.left for effect in self.game.effects}

    @property
    def piles(self):
        return [pile.value for pile in wear_of(self.game).valued_piles(self.dungeon)]

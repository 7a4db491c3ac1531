"""The moment in play, gathered once for all that is shown of it."""

from collections.abc import Sequence
from itertools import islice

from delveclock.formats.documents import Settings
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Entry
from delveclock.rules.game import Game, foretold, procedure_of, settled, state_of, wear_of
from delveclock.rules.layout import layout_of

RECENT = 8


class Scene:
    def __init__(
        self, game: Game, dungeon: Dungeon, log: Sequence[Entry], settings: Settings
    ) -> None:
        self.game = game = settled(game, dungeon)
        self.dungeon, self.log, self.settings = dungeon, log, settings
        self.delve, self.wear = game.delve, wear_of(game)
        self.encounter = game.delve.encounter if game.delve else None
        self.explored = self.wear.explored
        self.layout = layout_of(dungeon, self.explored)
        self.room = self.layout.rooms.get(game.delve.room) if game.delve else None
        self.procedure = procedure_of(game, dungeon)
        self.engine, self.state = self.procedure.engine, state_of(game, dungeon)
        self.dial = self.engine.dial(self.state, game.party)
        self.foretold = foretold(game, dungeon)
        self.recent = [*islice(reversed(log), RECENT)]  # newest first
        self.latest: Entry = self.recent[0] if self.recent else ()

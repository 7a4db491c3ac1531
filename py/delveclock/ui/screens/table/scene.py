"""The moment that the Table draws, gathered once for all of its parts."""

from typing import NamedTuple

from delveclock.formats.documents import Settings
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Entry
from delveclock.rules.game import Encounter, Game
from delveclock.rules.procedure import Countdown, EventDie, Procedure
from delveclock.rules.turn import die_in_use, engine_of, procedure_of
from delveclock.ui.kit.session import Session

RECENT = 8


class Scene(NamedTuple):
    game: Game
    dungeon: Dungeon
    procedure: Procedure
    engine: Countdown | EventDie
    sides: int
    encounter: Encounter | None
    settings: Settings
    recent: list[Entry]  # newest first
    can_roll_again: bool

    @property
    def latest(self) -> Entry:
        return self.recent[0] if self.recent else ()


def scene_of(session: Session) -> Scene:
    game, dungeon, save = session.game, session.dungeon, session.save
    engine = engine_of(game, dungeon)
    recent = session.library.entries(session.game_id, save.log_length - RECENT, save.log_length)[
        ::-1
    ]
    return Scene(
        game,
        dungeon,
        procedure_of(game, dungeon),
        engine,
        die_in_use(game, engine),
        game.delve.encounter if game.delve else None,
        session.settings,
        recent,
        bool(save.again),
    )

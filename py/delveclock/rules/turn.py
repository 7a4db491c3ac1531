"""The scratch state of one move. Nothing outside `play` sees it change."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec

from delveclock.rules.countdown import encumbered
from delveclock.rules.dice import Dice, step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Event
from delveclock.rules.game import Delve, Game
from delveclock.rules.procedure import Countdown, EventDie, Procedure
from delveclock.rules.table import Table
from delveclock.rules.wear import Wear

P = ParamSpec("P")


def procedure_of(game: Game, dungeon: Dungeon) -> Procedure:
    return game.procedure or dungeon.procedure


def engine_of(game: Game, dungeon: Dungeon) -> Countdown | EventDie:
    """The engine's rules for this party: encumbrance lowers a countdown's start."""
    engine = procedure_of(game, dungeon).engine
    if isinstance(engine, Countdown):
        return encumbered(engine, game.party.load(highest_only=engine.highest_load_only))
    return engine


def die_in_use(game: Game, engine: Countdown | EventDie) -> int:
    if isinstance(engine, Countdown):
        return step_die(engine.ladder, game.underworld_die)
    return step_die(engine.ladder, game.delve.alarm_die if game.delve else 0)


def die_name(procedure: Procedure) -> str:
    if isinstance(procedure.engine, Countdown):
        return "Underworld die"
    return "Alarm Die" if len(procedure.engine.ladder) > 1 else "event die"


def wear_of(game: Game) -> Wear:
    return game.wear.get(game.dungeon) or Wear()


def settle(game: Game, dungeon: Dungeon) -> Game:
    """Bring a game into line with its load, and with any edits to its dungeon or rules."""
    zone = dungeon.zone(game.zone)
    if zone and zone.id != game.zone:
        game = replace(game, zone=zone.id)
    delve, engine = game.delve, engine_of(game, dungeon)
    if delve is None:
        return game
    if delve.foretold and not procedure_of(game, dungeon).omens_foretell:
        delve = replace(delve, foretold=None)
    if isinstance(engine, EventDie):
        if delve.spare_minutes >= engine.interval:
            delve = replace(delve, spare_minutes=engine.interval - 1)
    elif delve.clock > engine.start or not (delve.clock or delve.encounter):
        delve = replace(delve, clock=engine.start)
    return game if delve is game.delve else replace(game, delve=delve)


class Turn:
    def __init__(self, game: Game, dungeon: Dungeon, dice: Dice) -> None:
        self.game = game
        self.dungeon = dungeon
        self.dice = dice
        self.events: list[Event] = []
        self.minutes = 0

    def tell(self, event: Event) -> None:
        self.events.append(event)

    @property
    def procedure(self) -> Procedure:
        return procedure_of(self.game, self.dungeon)

    @property
    def engine(self) -> Countdown | EventDie:
        return engine_of(self.game, self.dungeon)

    @property
    def delve(self) -> Delve:
        if self.game.delve is None:
            raise RuleError("The party is not in the dungeon.")
        return self.game.delve

    @delve.setter
    def delve(self, delve: Delve) -> None:
        self.game = replace(self.game, delve=delve)

    @property
    def wear(self) -> Wear:
        return wear_of(self.game)

    @wear.setter
    def wear(self, wear: Wear) -> None:
        self.game = replace(self.game, wear={**self.game.wear, self.game.dungeon: wear})

    def table(self, table_id: int) -> Table:
        table = self.dungeon.table(table_id)
        if table is None:
            raise RuleError("That table is no longer in the dungeon.")
        return table

    def set_die(self, sides: int) -> None:
        engine = self.engine
        before = die_in_use(self.game, engine)
        # The foot is kept as 0, so that it stays the foot if the ladder is changed.
        kept = 0 if sides == engine.ladder[0] else sides
        if isinstance(engine, Countdown):
            self.game = replace(self.game, underworld_die=kept)
        else:
            self.delve = replace(self.delve, alarm_die=kept)
        self.tell(Event("die", die_name(self.procedure), before=before, sides=sides))

    def step_die(self, steps: int) -> None:
        engine = self.engine
        if steps:
            self.set_die(step_die(engine.ladder, die_in_use(self.game, engine), steps))


Move = Callable[[Turn], None]


def move(rule: Callable[Concatenate[Turn, P], None]) -> Callable[P, Move]:
    """Turns `rule(turn, ...)` into `rule(...)`, a move that can be handed to `play`."""

    @wraps(rule)
    def choose(*args: P.args, **kwargs: P.kwargs) -> Move:
        return lambda turn: rule(turn, *args, **kwargs)

    return choose


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise RuleError(f"{what} must be from {low:,} to {high:,}.")
    return value

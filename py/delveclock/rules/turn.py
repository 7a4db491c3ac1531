"""A move, and its scratch state. Nothing outside `play` sees that change."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec

from delveclock.rules.dice import Dice, step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.engines.protocol import Engine
from delveclock.rules.errors import RuleError
from delveclock.rules.events import DieStepped, Event, Public
from delveclock.rules.game import Delve, Game, procedure_of, state_of, wear_of
from delveclock.rules.procedure import Procedure
from delveclock.rules.table import Table
from delveclock.rules.wear import Wear

P = ParamSpec("P")


class Turn:
    def __init__(self, game: Game, dungeon: Dungeon, dice: Dice) -> None:
        self.game, self.dungeon, self.dice = game, dungeon, dice
        self.events: list[Event] = []
        self.tell = self.events.append
        self.minutes = 0

    @property
    def procedure(self) -> Procedure:
        return procedure_of(self.game, self.dungeon)

    @property
    def engine(self) -> Engine:
        return self.procedure.engine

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
        if table := self.dungeon.table(table_id):
            return table
        raise RuleError("That table is no longer in the dungeon.")

    def step_for_zone(self, steps: int, how: Literal["tapped", "chosen"]) -> None:
        """New zone, and choosing the zone, are one step if no time passes between them."""
        again = self.delve.new_zone not in ("", how)
        self.delve = replace(self.delve, new_zone="" if again else how)
        self.step_die(0 if again else steps)

    def step_die(self, steps: int = 0, sides: int = 0) -> None:
        """By so many steps, or to so many sides."""
        if not (steps or sides):
            return
        engine, party = self.engine, self.game.party
        dial = engine.dial(state_of(self.game, self.dungeon), party)
        kind: Literal["die", "die_set"] = "die_set" if sides else "die"
        sides = sides or step_die(engine.ladder, dial.sides, steps)
        kept = 0 if sides == engine.ladder[0] else sides
        if engine.rest_die:
            self.game = replace(self.game, party=replace(party, underworld_die=kept))
        else:
            self.delve = replace(self.delve, state=replace(self.delve.state, die=kept))
        self.tell(
            DieStepped(Public(engine.die_name), dial.sides, sides, dial.picture == "die", kind)
        )


class Move(NamedTuple):
    kind: str
    fields: Mapping[str, Any]


RULES: dict[str, Callable[..., None]] = {}  # by kind of move


def move(kind: str) -> Callable[[Callable[Concatenate[Turn, P], None]], Callable[P, Move]]:
    """Turns `rule(turn, ...)` into `rule(...)`, a Move whose fields are the rule's parameters."""

    def register(rule: Callable[Concatenate[Turn, P], None]) -> Callable[P, Move]:
        RULES[kind], names = rule, rule.__code__.co_varnames[1:]

        def choose(*values: P.args, **named: P.kwargs) -> Move:
            return Move(kind, dict(zip(names, values, strict=False), **named))

        return choose

    return register

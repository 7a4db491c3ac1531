"""What a way through the dungeon would cost, from the legs that play would pay for."""

from collections.abc import Sequence
from typing import NamedTuple

from delveclock.rules.action import Action
from delveclock.rules.costs import legs_of, uses_after, zone_steps
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game, procedure_of, state_of
from delveclock.rules.layout import Way


class Price(NamedTuple):
    rooms: int = 0
    feet: int = 0  # of passage
    rolls: int = 0  # those that the actions ask for; time may bring others
    minutes: int = 0
    chance: float = 0.0  # of an encounter by the time they arrive, if they walk on after omens


def price_of(game: Game, dungeon: Dungeon, ways: Sequence[Way], minutes: int = 0) -> Price:
    if not (delve := game.delve):
        return Price()
    procedure, state = procedure_of(game, dungeon), state_of(game, dungeon)
    engine = procedure.engine
    sides, zones, counts = engine.die(state, game.party), {*delve.visited, 0}, dict(delve.counts)
    at_once, paid, rooms, feet = True, list[tuple[Action, int]](), 0, 0
    for leg in legs_of(game, dungeon, ways, minutes):
        rooms, feet = (rooms, feet + leg.room.feet) if leg.room.passage else (rooms + 1, feet)
        if leg.room.zone not in zones and leg.room.zone != game.zone:
            zones.add(leg.room.zone)
            steps = zone_steps(game, procedure, "chosen", paired=at_once)
            sides, at_once = step_die(engine.ladder, sides, steps), False
        for cost in leg.costs:
            counts[cost.id] = uses_after(counts, cost)
            if not counts[cost.id]:
                sides = step_die(engine.ladder, sides, cost.step) if cost.step else sides
                at_once = at_once and not cost.minutes
                paid.append((cost, sides))
    rolls, time = sum(cost.rolls for cost, _ in paid), sum(cost.minutes for cost, _ in paid)
    chance = engine.risk_along(state, game.party, paid) if paid else 0.0
    return Price(rooms, feet, rolls, time, chance)

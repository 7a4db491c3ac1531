"""What a way through the dungeon would cost, from the legs that play would pay for."""

from collections.abc import Sequence
from typing import NamedTuple

from delveclock.rules.action import Action
from delveclock.rules.costs import legs_of, uses_after
from delveclock.rules.dice import step_die
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Game, procedure_of, state_of
from delveclock.rules.layout import Way


class Price(NamedTuple):
    rooms: int = 0
    rolls: int = 0  # those that the actions ask for; time may bring others
    minutes: int = 0
    chance: float = 0.0  # of an encounter by the time they arrive, if they walk on after omens


def price_of(game: Game, dungeon: Dungeon, ways: Sequence[Way], minutes: int = 0) -> Price:
    if not (delve := game.delve):
        return Price()
    engine, state = procedure_of(game, dungeon).engine, state_of(game, dungeon)
    sides, zones, counts = engine.die(state, game.party), {*delve.visited, 0}, dict(delve.counts)
    has_stepped, paid, rooms = delve.new_zone == "tapped", list[tuple[Action, int]](), 0
    for leg in legs_of(game, dungeon, ways, minutes):
        rooms += not leg.room.passage
        if leg.room.zone not in zones and leg.room.zone != game.zone:
            zones.add(leg.room.zone)
            sides = step_die(engine.ladder, sides, 0 if has_stepped else engine.zone_step)
            has_stepped = False
        for cost in leg.costs:
            counts[cost.id] = uses_after(counts, cost)
            if not counts[cost.id]:
                sides = step_die(engine.ladder, sides, cost.step) if cost.step else sides
                has_stepped = has_stepped and not cost.minutes
                paid.append((cost, sides))
    rolls, time = sum(cost.rolls for cost, _ in paid), sum(cost.minutes for cost, _ in paid)
    return Price(rooms, rolls, time, engine.risk_along(state, game.party, paid) if paid else 0.0)

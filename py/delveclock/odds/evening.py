"""The encounters to expect in an evening's play."""

from collections import Counter
from functools import cache, lru_cache

from delveclock.odds.clock import Worth, before_rolls
from delveclock.odds.now import quiet
from delveclock.rules.dice import step_die
from delveclock.rules.event_die import rolls_due
from delveclock.rules.procedure import Action, Countdown, EventDie, Procedure

MOST_ROOMS = 50
MOST_RESTS = 6


def usual_rest(procedure: Procedure) -> Action | None:
    """The presets call their default rest "rest". Failing that, it is the first."""
    rests = [action for action in procedure.actions if action.role == "rest"]
    return min(rests, key=lambda action: action.id != "rest", default=None)


def plan(procedure: Procedure, rooms: int, rests: int) -> list[Action]:
    """So many new rooms, with the rests spread evenly among them. Each rest is tried once."""
    room, rest = procedure.action_for("new_room"), usual_rest(procedure)
    actions = [room] * rooms
    for number in range(rests, 0, -1):
        actions.insert(rooms * number // (rests + 1), rest)
    return [action for action in actions if action]


@lru_cache(maxsize=32)
def encounters(procedure: Procedure, rooms: int, rests: int) -> float:
    """The mean number of encounters, for a party that has just entered."""
    uses: Counter[str] = Counter()
    costs = []
    for action in plan(procedure, rooms, rests):
        uses[action.id] += 1
        if uses[action.id] % action.every == 0:
            costs.append(action)
    rules = procedure.engine
    return _on_clock(rules, costs) if isinstance(rules, Countdown) else _on_die(rules, costs)


def _on_die(rules: EventDie, costs: list[Action]) -> float:
    total, sides, spare = 0.0, rules.ladder[0], 0
    for action in costs:
        sides = step_die(rules.ladder, sides, action.step)
        due, spare = rolls_due(rules, spare, action.minutes)
        total += 1 - quiet(rules, sides) ** (action.rolls + due)  # its rolls stop at an encounter
    return total


def _on_clock(rules: Countdown, costs: list[Action]) -> float:
    @cache
    def to_come(done: int, sides: int) -> Worth:
        """The encounters still to come from each clock, with this die, after so many costs."""
        if done == len(costs):
            return [0.0] * (rules.start + 1)
        action = costs[done]
        sides = step_die(rules.ladder, sides, action.step)
        rested = step_die(rules.ladder, sides, rules.rest_die and action.role == "rest")
        met = 1 + to_come(done + 1, sides)[rules.start]
        return before_rolls(rules, sides, action.rolls, [met, *to_come(done + 1, rested)[1:]])

    return to_come(0, rules.ladder[0])[rules.start]

"""A procedure's actions, resting, and travelling or waiting in one go."""

from dataclasses import replace

from delveclock.rules.action import MOST_MINUTES, Action
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import Acted, Happened, Progress, Public, Rested
from delveclock.rules.phrases import count
from delveclock.rules.results import run_engine
from delveclock.rules.turn import Turn, move

MOST_ROOMS = 100


@move("act")
def act(turn: Turn, action_id: str, minutes: int = 0) -> None:
    """One of the procedure's buttons. `minutes` picks among the action's lengths."""
    action = turn.procedure.action(action_id)
    if action.waits:
        _require_calm(turn)
    # Travel repeats an activity of chosen length, but by itself that goes nowhere.
    is_room = action.role in ("new_room", "known_room") and not action.lengths
    turn.tell(Acted(Public(action.label), action.role, int(is_room)))
    if uses := _use(turn, action, minutes):
        turn.tell(Progress(uses, action.every, "uses", "counted"))


@move("travel")
def travel(turn: Turn, rooms: int, minutes: int = 0) -> None:
    """So many known rooms, stopping at the first event."""
    action, done = turn.procedure.action_for("known_room"), 0
    if action is None:
        raise RuleError(f"{turn.procedure.name} has no action for a known room.")
    within("The number of rooms", rooms, 1, MOST_ROOMS)
    _require_calm(turn)
    while done < rooms and not _eventful(turn):
        done += 1
        _use(turn, action, minutes)
    turn.events.insert(0, Acted(Public(f"Travel {count(rooms, 'known room')}"), action.role, done))
    if done < rooms:
        turn.tell(Progress(done, rooms, "rooms", "stopped"))


@move("wait")
def wait(turn: Turn, minutes: int) -> None:
    """Let time pass, stopping at the first event."""
    within("The minutes to wait", minutes, 1, MOST_MINUTES)
    _require_calm(turn)
    turn.tell(Acted(Public(f"Wait {count(minutes, 'minute')}")))
    while turn.minutes < minutes and not _eventful(turn):
        endings = [effect.left for effect in turn.game.effects if effect.measure == "minutes"]
        _pay(turn, turn.engine.idling(turn.delve.state, min([minutes - turn.minutes, *endings])))
    if turn.minutes < minutes:
        turn.tell(Progress(turn.minutes, minutes, "minutes", "stopped"))


def _require_calm(turn: Turn) -> None:
    if turn.delve.encounter:
        raise RuleError("That takes time, so it waits until the encounter is over.")


def _eventful(turn: Turn) -> bool:
    return any(
        event.kind in ("encounter", "shadowing", "ended", "rest_due")
        or (event.kind == "face" and event.outcome != "nothing")
        for event in turn.events
    )


def _use(turn: Turn, action: Action, minutes: int) -> int:
    """Count this use, and pay if the count comes round to 0."""
    counts, uses = turn.delve.counts, 0
    if action.every > 1:
        uses = min(counts.get(action.id, 0) + 1, action.every) % action.every
        turn.delve = replace(turn.delve, counts={**counts, action.id: uses})
    if not uses:
        _pay(turn, replace(action, minutes=action.length(minutes)))
    return uses


def _pay(turn: Turn, action: Action) -> None:
    if action.id == "new_zone" and turn.engine.zone_step:
        turn.step_for_zone(action.step, "tapped")
    else:
        turn.step_die(action.step)
    if not action.waits:
        return
    rested_before = turn.delve.since_rest
    run_engine(turn, action)
    if action.role == "rest":
        _rest(turn)
    elif rested_before < turn.engine.rest_due <= turn.delve.since_rest:
        turn.tell(Happened("rest_due"))


def _rest(turn: Turn) -> None:
    party, heals = turn.game.party, turn.engine.rest_heals
    if heals and turn.delve.encounter:
        return turn.tell(Happened("interrupted"))
    turn.delve = replace(turn.delve, since_rest=0)
    if not heals:
        return turn.tell(Happened("breather"))
    fed = party.present if party.rations is None else min(party.present, party.rations)
    if party.rations is not None:
        turn.game = replace(turn.game, party=replace(party, rations=party.rations - fed))
    turn.tell(Rested(fed, party.present - fed))
    return turn.step_die(int(turn.engine.rest_die))

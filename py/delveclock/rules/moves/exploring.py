"""A procedure's actions, resting, and travelling or waiting in one go."""

from dataclasses import replace

from delveclock.rules.durations import pass_time
from delveclock.rules.errors import RuleError
from delveclock.rules.event_die import rolls_due
from delveclock.rules.events import Event
from delveclock.rules.procedure import Action, Countdown, EventDie
from delveclock.rules.results import roll_clock, roll_event_die
from delveclock.rules.turn import Turn, move, within

MOST_ROOMS = 100
LONGEST_WAIT = 24 * 60


def must_wait(action: Action) -> bool:
    """Whether an open encounter holds this action up."""
    return action.takes_time or action.role == "rest"


@move
def act(turn: Turn, action_id: str, minutes: int = 0) -> None:
    """One of the procedure's buttons. `minutes` picks among the action's lengths."""
    action = _at_length(turn.procedure.action(action_id), minutes)
    if must_wait(action):
        _require_calm(turn)
    turn.tell(Event("action", action.label, value=1, working=action.role))
    if count := _count(turn, action):
        turn.tell(Event("counted", value=count, before=action.every))
    else:
        _pay(turn, action)


@move
def travel(turn: Turn, rooms: int, minutes: int = 0) -> None:
    """So many known rooms, stopping at the first event."""
    action = turn.procedure.action_for("known_room")
    if action is None:
        raise RuleError(f"{turn.procedure.name} has no action for a known room.")
    within("The number of rooms", rooms, 1, MOST_ROOMS)
    _require_calm(turn)
    action, done = _at_length(action, minutes), 0
    while done < rooms and not _eventful(turn):
        done += 1
        if not _count(turn, action):
            _pay(turn, action)
    label = f"Travel {rooms} known room{'s' * (rooms != 1)}"
    turn.events.insert(0, Event("action", label, value=done, working=action.role))
    if done < rooms:
        turn.tell(Event("stopped", "rooms", value=done, before=rooms))


@move
def wait(turn: Turn, minutes: int) -> None:
    """Let time pass, stopping at the first event."""
    within("The minutes to wait", minutes, 1, LONGEST_WAIT)
    _require_calm(turn)
    turn.tell(Event("action", f"Wait {minutes} minute{'s' * (minutes != 1)}"))
    engine = turn.engine
    while turn.minutes < minutes and not _eventful(turn):
        if isinstance(engine, Countdown):
            roll_clock(turn, engine)
            continue
        endings = (effect.left for effect in turn.game.effects if effect.measure == "minutes")
        stretch = min(minutes - turn.minutes, engine.interval - turn.delve.spare_minutes, *endings)
        _pay_event_die(turn, engine, Action("wait", "Wait", minutes=stretch))
    if turn.minutes < minutes:
        turn.tell(Event("stopped", "minutes", value=turn.minutes, before=minutes))


def _at_length(action: Action, minutes: int) -> Action:
    return replace(action, minutes=action.length(minutes))


def _require_calm(turn: Turn) -> None:
    if turn.delve.encounter:
        raise RuleError("That takes time, so it waits until the encounter is over.")


def _eventful(turn: Turn) -> bool:
    return any(
        event.kind in ("encounter", "shadowing", "ended", "rest_due")
        or (event.kind == "face" and event.working != "nothing")
        for event in turn.events
    )


def _count(turn: Turn, action: Action) -> int:
    """Count this use toward the action's cost. It is due when the count comes round to 0."""
    counts = turn.delve.counts
    if action.every == 1:
        return 0
    count = counts.get(action.id, 0) + 1
    count = count if count < action.every else 0
    turn.delve = replace(turn.delve, counts={**counts, action.id: count})
    return count


def _pay(turn: Turn, action: Action) -> None:
    turn.step_die(action.step)
    engine = turn.engine
    if isinstance(engine, Countdown):
        _pay_countdown(turn, engine, action)
    else:
        _pay_event_die(turn, engine, action)


def _pay_countdown(turn: Turn, rules: Countdown, action: Action) -> None:
    began = turn.minutes
    for _ in range(action.rolls):
        roll_clock(turn, rules)
        if turn.delve.encounter:
            if action.role == "rest":
                turn.tell(Event("interrupted"))
            return
    pass_time(turn, began + action.minutes - turn.minutes)
    if action.role == "rest":
        _finish_rest(turn, rules)


def _finish_rest(turn: Turn, rules: Countdown) -> None:
    party = turn.game.party
    fed = party.present if party.rations is None else min(party.present, party.rations)
    if party.rations is not None:
        turn.game = replace(turn.game, party=replace(party, rations=party.rations - fed))
    turn.delve = replace(turn.delve, since_rest=0)
    turn.tell(Event("rested", value=fed, before=party.present - fed))
    turn.step_die(int(rules.rest_die))


def _pay_event_die(turn: Turn, rules: EventDie, action: Action) -> None:
    if not must_wait(action):
        return
    rested_before = turn.delve.since_rest
    due, spare = rolls_due(rules, turn.delve.spare_minutes, action.minutes)
    turn.delve = replace(turn.delve, spare_minutes=spare)
    pass_time(turn, action.minutes)
    for _ in range(action.rolls + due):
        if not turn.delve.encounter:
            roll_event_die(turn, rules)
    if action.role == "rest":
        turn.delve = replace(turn.delve, since_rest=0)
        turn.tell(Event("breather"))
    elif rested_before < rules.rest_due <= turn.delve.since_rest:
        turn.tell(Event("rest_due"))

"""Refuses house rules that could never end, or that make no sense, with the reason."""

from delveclock.rules.countdown import LOWEST_MAXIMUM
from delveclock.rules.errors import FormatError
from delveclock.rules.procedure import TIERS, Action, Countdown, EventDie, Procedure

HIGHEST_START = 200
SMALLEST_DIE, LARGEST_DIE = 2, 100
LONGEST_LADDER = 8
MOST_ROLLS = 10
MOST_ACTIONS = 16
MOST_MINUTES = 1_440


def require(holds: object, reason: str) -> None:
    if not holds:
        raise FormatError(reason)


def require_within(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise FormatError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def check_procedure(procedure: Procedure) -> Procedure:
    engine, actions = procedure.engine, procedure.actions
    require(procedure.name.strip(), "A procedure needs a name.")
    require_within("The number of dice on the ladder", len(engine.ladder), 1, LONGEST_LADDER)
    for sides in engine.ladder:
        require_within("A die's sides", sides, SMALLEST_DIE, LARGEST_DIE)
    require(
        list(engine.ladder) == sorted(set(engine.ladder)),
        "Each die on the ladder must be larger than the one before.",
    )
    require_within("Degeneration, in percent,", procedure.degeneration, 0, 100)
    require_within("The number of actions", len(actions), 1, MOST_ACTIONS)
    require(len({a.id for a in actions}) == len(actions), "Each action needs its own id.")
    if isinstance(engine, Countdown):
        _check_countdown(engine, actions)
    else:
        _check_event_die(engine, actions)
    for action in actions:
        _check_action(action, engine)
    return procedure


def _check_countdown(rules: Countdown, actions: tuple[Action, ...]) -> None:
    require_within("The clock's start", rules.start, LOWEST_MAXIMUM, HIGHEST_START)
    require_within("The bounce", rules.bounce, 0, rules.start)
    require_within("The shadowing", rules.shadowing, 0, rules.start - 1)
    require(any(a.rolls for a in actions), "No action costs a roll, so the clock would never fall.")


def _check_event_die(rules: EventDie, actions: tuple[Action, ...]) -> None:
    require_within("The minutes between rolls", rules.interval, 1, MOST_MINUTES)
    require_within("The minutes until a rest is due", rules.rest_due, 0, 7 * MOST_MINUTES)
    require_within("The step for a new zone", rules.zone_step, 0, LONGEST_LADDER)
    require(
        len(rules.faces) == rules.ladder[-1],
        f"The d{rules.ladder[-1]} needs {rules.ladder[-1]} faces, not {len(rules.faces)}.",
    )
    for number, face in enumerate(rules.faces, 1):
        require_within("A face's tier", face.tier, 0, len(TIERS))
        require(face.outcome != "text" or face.text.strip(), f"Face {number} needs its text.")
    require(
        any(face.outcome == "encounter" for face in rules.faces[: rules.ladder[0]]),
        f"No face of the d{rules.ladder[0]} is an encounter, so a delve could go on for ever.",
    )
    require(any(a.takes_time for a in actions), "No action takes time, so the die is never rolled.")


def _check_action(action: Action, engine: Countdown | EventDie) -> None:
    require(action.label.strip(), "Each action needs a name.")
    name = f"“{action.label[:30]}{'…' * (len(action.label) > 30)}”"  # so that the reason is seen
    require_within(f"The rolls for {name}", action.rolls, 0, MOST_ROLLS)
    require_within(f"The die step for {name}", action.step, -LONGEST_LADDER, LONGEST_LADDER)
    require_within(f"The uses of {name} for each cost", action.every, 1, MOST_ROLLS)
    require(len(action.lengths) <= LONGEST_LADDER, f"{name} has over {LONGEST_LADDER} lengths.")
    require(0 not in action.lengths, f"Each length of {name} must be at least a minute.")
    require(
        not action.lengths or action.minutes in action.lengths,
        f"The minutes for {name} must be one of its lengths.",
    )
    for minutes in (action.minutes, *action.lengths):
        require_within(f"The minutes for {name}", minutes, 0, MOST_MINUTES)
        due = -(-minutes // engine.interval) if isinstance(engine, EventDie) else 0
        require(action.rolls + due <= MOST_ROLLS, f"{name} would cost over {MOST_ROLLS} rolls.")
    require(
        action.takes_time or action.step or action.role == "rest",
        f"{name} costs nothing and changes nothing.",
    )

"""A procedure's actions, resting, and travelling or waiting in one go."""

from delveclock.rules.action import MOST_MINUTES
from delveclock.rules.costs import SEARCH, action_or_stand_in, short_activity
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import Acted, Progress, Public
from delveclock.rules.paying import is_eventful, pay, require_calm, use
from delveclock.rules.phrases import count
from delveclock.rules.turn import Turn, move

MOST_ROOMS = 100


@move("act")
def act(turn: Turn, action_id: str, minutes: int = 0) -> None:
    """One of the procedure's buttons. `minutes` picks among the action's lengths."""
    action = action_or_stand_in(turn.procedure, action_id)
    if action.waits:
        require_calm(turn)
    # Travel repeats an activity of chosen length, but by itself that goes nowhere.
    is_room = action.role in ("new_room", "known_room") and not action.lengths
    examines = action.role == "new_room" and turn.delve.room and short_activity(turn.procedure)
    turn.tell(Acted(Public(action.label), action.role, int(is_room and not examines)))
    if counted := use(turn, action.lasting(minutes)):
        turn.tell(counted)
    if (room := turn.delve.room) and action.id == SEARCH:
        turn.explored = turn.explored.marked("searched", room)
    elif room and examines:
        turn.explored = turn.explored.marked("examined", room)


@move("travel")
def travel(turn: Turn, rooms: int, minutes: int = 0) -> None:
    """So many known rooms, stopping at the first event."""
    action, done = turn.procedure.action_for("known_room"), 0
    if action is None:
        raise RuleError(f"{turn.procedure.name} has no action for a known room.")
    within("The number of rooms", rooms, 1, MOST_ROOMS)
    require_calm(turn)
    while done < rooms and not is_eventful(turn):
        done += 1
        use(turn, action.lasting(minutes))
    turn.events.insert(0, Acted(Public(f"Travel {count(rooms, 'known room')}"), action.role, done))
    if done < rooms:
        turn.tell(Progress(done, rooms, "rooms", "stopped"))


@move("wait")
def wait(turn: Turn, minutes: int) -> None:
    """Let time pass, stopping at the first event."""
    within("The minutes to wait", minutes, 1, MOST_MINUTES)
    require_calm(turn)
    turn.tell(Acted(Public(f"Wait {count(minutes, 'minute')}")))
    while turn.minutes < minutes and not is_eventful(turn):
        endings = [effect.left for effect in turn.game.effects if effect.measure == "minutes"]
        pay(turn, turn.engine.idling(turn.delve.state, min([minutes - turn.minutes, *endings])))
    if turn.minutes < minutes:
        turn.tell(Progress(turn.minutes, minutes, "minutes", "stopped"))

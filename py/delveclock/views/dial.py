"""The dial's state, for the Table and for the players, and the odds that stand beside it."""

from typing import NamedTuple, get_args

from delveclock.rules.action import Outcome
from delveclock.rules.engines.protocol import Dial, Engine
from delveclock.rules.game import Game
from delveclock.rules.phrases import percent, shortened, span
from delveclock.views.scene import Scene

RUN_OUT = 4  # the heat when nothing is left; 0 is cool
_LONGEST_EVENT = 20
_MOODS = (0, 2, 3)


class Meter(NamedTuple):
    """With the number hidden, it has only its heat."""

    heat: int
    danger: float  # how far it has run, from 0 to 1
    dial: Dial | None = None
    left: int = 0  # of the dial, which is nothing during an encounter


def meter_of(scene: Scene, *, hidden: bool = False) -> Meter:
    whole, left = scene.dial.whole, 0 if scene.encounter else scene.dial.left
    if hidden:
        moods = min(len(_MOODS), whole // 2)  # so that none stands for a single number
        mood = _MOODS[moods * (whole - left) // whole] if left else RUN_OUT
        return Meter(mood, mood / RUN_OUT)
    return Meter(RUN_OUT * (whole - left) // whole, 1 - left / whole, scene.dial, left)


def mix_beside_next(engine: Engine, sides: int) -> tuple[tuple[str, ...], ...]:
    """This die's mix of results beside the next step's, as a grid with its headings first."""
    sizes = (sides, next((size for size in engine.rolled if size > sides), sides))
    mixes = {size: engine.mix(size) for size in sizes}
    rows = []
    for name in sorted(get_args(Outcome), key="nothing".__eq__):
        if any(chances := [mix.get(name, 0) for mix in mixes.values()]):
            shares = (percent(chance, 2 if chance < 0.1 else 1) for chance in chances)
            rows.append((engine.called(name, name.replace("text", "other").capitalize()), *shares))
    return (("", *("next " * (die != sides) + engine.named(die) for die in mixes)), *rows)


def next_event(dial: Dial) -> str:
    """The nearest that the clock can still land on, other than the one at its mark."""
    ahead = (event for event in dial.events if dial.mark != event[0] < dial.left)
    value, name = max(ahead, default=(0, ""))
    return name and f"{shortened(name, _LONGEST_EVENT)} at {value}"


def next_roll_line(scene: Scene) -> str:
    if scene.engine.triggers(scene.procedure.actions):
        return "Rolled for each action"
    if not scene.delve:
        return f"Rolled every {span(scene.engine.interval)}"
    return f"Next roll in {span(scene.engine.next_roll(scene.state))}"


def time_in(game: Game) -> str:
    return f"{span(game.delve.minutes)} in" if game.delve else "On the surface"

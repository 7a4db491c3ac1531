"""All that the players' screen is drawn from. Nothing secret is put in, so none can come out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from delveclock.rules.durations import unlit
from delveclock.rules.events import Entry
from delveclock.rules.game import Effect, Find, Game
from delveclock.rules.procedure import Countdown, EventDie
from delveclock.rules.turn import die_in_use, engine_of
from delveclock.ui.kit.figures import heat
from delveclock.ui.kit.session import Session
from delveclock.views.secrecy import public, without_numbers
from delveclock.views.wording import amount, span

RUN_OUT = heat(0, 1)
_LOOK_BACK = 30
_FINDS_SHOWN = 2
_RESTING_PULSE, _RACING_PULSE = 48, 140
_MOOD_HEATS = (0, 2, 3)
_NEARLY_GONE = {"minutes": 10, "marks": 1, "usage": 4}


class Dial(NamedTuple):
    """With the number hidden, it has only its heat."""

    heat: int
    sides: int = 0
    ladder: tuple[int, ...] = ()  # an event die's
    clock: int = 0
    start: int = 0  # a countdown's
    shadowing: int = 0


class Moment(NamedTuple):
    """The latest thing that the players saw happen."""

    entry: Entry
    repeats: int  # how often the very same has happened in a row, so that each one shows
    explodes: bool
    delving: bool
    encounter: bool
    revealed: str


class Running(NamedTuple):
    name: str
    left: str
    light: bool
    nearly_gone: bool


class Light(NamedTuple):
    unlit: int
    penalty: bool
    effects: tuple[Running, ...]


class Loot(NamedTuple):
    dice: tuple[int, ...]
    choices: int
    finds: int
    worth: int
    latest: tuple[Find, ...]


class View(NamedTuple):
    dungeon: str
    time: str
    pulse: int  # beats a minute; 0 for silence
    dial: Dial
    moment: Moment
    light: Light
    loot: Loot


def project(session: Session) -> View:
    game, dungeon, settings = session.game, session.dungeon, session.settings
    engine, delve = engine_of(game, dungeon), game.delve
    countdown, encounter = isinstance(engine, Countdown), delve and delve.encounter
    # Under a countdown, time is the sum of the faces.
    timeless = settings.hide_number and countdown and delve is not None
    dial, danger = _dial(game, engine, hide_number=settings.hide_number)
    beating = settings.heartbeat and delve and not encounter
    return View(
        dungeon.name,
        "" if timeless else f"{span(delve.minutes)} in" if delve else "On the surface",
        round(_RESTING_PULSE + danger * (_RACING_PULSE - _RESTING_PULSE)) if beating else 0,
        dial,
        Moment(
            *_latest(session),
            explodes=isinstance(engine, Countdown) and engine.explodes,
            delving=delve is not None,
            encounter=encounter is not None,
            revealed=encounter.draw.text
            if encounter and encounter.revealed and encounter.draw
            else "",
        ),
        _light(game, penalty=countdown, timeless=timeless),
        Loot(
            game.treasure_dice,
            game.treasure_choices,
            len(game.haul),
            sum(find.value for find in game.haul),
            game.haul[: -_FINDS_SHOWN - 1 : -1],
        ),
    )


def _dial(game: Game, engine: Countdown | EventDie, *, hide_number: bool) -> tuple[Dial, float]:
    """The dial, and how far it has run, from 0 to 1."""
    delve, sides = game.delve, die_in_use(game, engine)
    if isinstance(engine, Countdown):
        whole, left = engine.start, delve.clock if delve else engine.start
    else:
        whole, left = len(engine.ladder), len(engine.ladder) - engine.ladder.index(sides)
    if delve and delve.encounter:
        left = 0
    if hide_number:
        moods = min(len(_MOOD_HEATS), whole // 2)  # so that none stands for a single number
        mood = _MOOD_HEATS[moods * (whole - left) // whole] if left else RUN_OUT
        return Dial(mood), mood / RUN_OUT
    dial = Dial(heat(left, whole), sides)
    if isinstance(engine, Countdown):
        dial = dial._replace(clock=left, start=whole, shadowing=engine.shadowing)
    else:
        dial = dial._replace(ladder=engine.ladder)
    return dial, 1 - left / whole


def _seen(session: Session) -> Iterator[Entry]:
    """Newest first. A tap that the players know nothing of leaves their screen as it was."""
    game_id, length, blur = session.game_id, session.save.log_length, session.settings.hide_number
    for number in range(length - 1, max(length - _LOOK_BACK, 0) - 1, -1):
        entry = public(*session.library.entries(game_id, number, number + 1))
        entry = without_numbers(entry) if blur else entry
        # The game says what is revealed: the referee may since have rolled the encounter again.
        if entry and entry[0].kind != "revealed":
            yield entry


def _latest(session: Session) -> tuple[Entry, int]:
    seen = _seen(session)
    latest, repeats = next(seen, ()), 0
    while next(seen, None) == latest:
        repeats += 1
    return latest, repeats


def _light(game: Game, *, penalty: bool, timeless: bool) -> Light:
    """A secret light lights nobody here, or the count would give it away."""
    known = tuple(effect for effect in game.effects if not effect.secret)
    running = tuple(_running(effect, timeless=timeless) for effect in known)
    seen = game if len(known) == len(game.effects) else replace(game, effects=known)
    return Light(unlit(seen), penalty, running)


def _running(effect: Effect, *, timeless: bool) -> Running:
    if timeless and effect.measure == "minutes":
        return Running(effect.name, "", bool(effect.lights), nearly_gone=False)
    nearly_gone = effect.left <= _NEARLY_GONE[effect.measure]
    left = amount(effect.left, effect.measure)
    return Running(effect.name, left, bool(effect.lights), nearly_gone)

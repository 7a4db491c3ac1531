"""What the Odds screen is comparing, and what that means at the table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from delveclock.odds.pacing import paced
from delveclock.odds.waits import Unit, bar_ends, bars, quantile, routine, wait
from delveclock.rules.engines.protocol import Wait
from delveclock.rules.errors import LimitError
from delveclock.rules.phrases import count, shortened, span, whole_number
from delveclock.rules.presets import ALARM_DIE, PRESETS
from delveclock.rules.procedure import Procedure
from delveclock.rules.validator import check_procedure

MOST_COMPARED = 4
UNIT_NAMES: dict[Unit, str] = {"rooms": "Rooms", "rolls": "Rolls", "minutes": "Hours"}
_MOST_TICKS = 8
_STEADIER = 0.7  # a window this much narrower, for its mean, is one that players notice


class Slot(NamedTuple):
    """One of the procedures, as chosen and typed."""

    name: str = ""  # "" follows the game
    start: str = ""  # "" keeps the procedure's own
    die: str = ""
    whose: str = ""  # of house rules, which it follows whatever they become


class Series(NamedTuple):
    number: int
    name: str
    procedure: Procedure


class Curve(NamedTuple):
    series: Series
    mean: float
    chances: tuple[float, ...]
    so_far: tuple[float, ...]


class Axis(NamedTuple):
    ends: range  # where each bar ends
    ticks: dict[int, str]

    def place(self, value: float) -> float:
        """Percent of the way across. A count stands in the middle of its bar."""
        return round(100 * (value - 0.5) / self.ends[-1], 2)


def comparable(own: Mapping[str, Procedure | None]) -> dict[str, Procedure]:
    """The presets, and these house rules, each marked with whose it is."""
    choices = dict(PRESETS)
    for whose, procedure in own.items():
        if procedure and procedure not in choices.values():
            choices[f"{shortened(procedure.name, 40)} ({whose})"] = procedure
    return choices


def series_of(number: int, slot: Slot, procedure: Procedure) -> Series:
    """The procedure with the slot's start and die. Raises if those are refused."""
    rules, name = procedure.engine, slot.name
    if not rules.start:
        return Series(number, name, procedure)
    start = whole_number(slot.start.strip() or str(rules.start), "The start")
    die = whole_number(slot.die.strip().lstrip("dD") or str(rules.ladder[0]), "The die")
    changed = check_procedure(paced(procedure, start, die))
    return Series(number, name if changed == procedure else f"{name}, d{die} from {start}", changed)


def uncharted(procedure: Procedure, unit: Unit) -> str:
    """Why there is no chart of the wait in this unit, or "" if there is one."""
    if not (found := wait(procedure, unit)):
        if unit == "rooms":
            return "no new room brings a roll, so there is no wait in rooms."
        if routine(procedure).minutes:
            return "the hours can add up in too many ways to work out. Count in rooms or rolls."
        return "new rooms take no time, so there is no wait in hours."
    try:
        found.within(0)
    except LimitError:
        return f"the mean is {mean_wait(found.mean, unit)}. It can come in too many ways to chart."
    return ""


def _waits(compared: tuple[Series, ...], unit: Unit) -> dict[Series, Wait]:
    charted = (series for series in compared if not uncharted(series.procedure, unit))
    return {series: found for series in charted if (found := wait(series.procedure, unit))}


@lru_cache(maxsize=8)
def curves_of(compared: tuple[Series, ...], unit: Unit) -> tuple[Axis, list[Curve]]:
    waits = _waits(compared, unit)
    longest = max((found.mean for found in waits.values()), default=1)
    ends = bar_ends(unit, longest)
    ticks = {
        tick: f"{tick / 60:,g} h" if unit == "minutes" else f"{tick:,}"
        for tick in bar_ends(unit, longest, _MOST_TICKS)
        if tick <= ends[-1]
    }
    curves = [Curve(s, w.mean, *zip(*bars(w, ends), strict=True)) for s, w in waits.items()]
    return Axis(ends, ticks), curves


def mean_wait(mean: float, unit: Unit) -> str:
    return span(round(mean)) if unit == "minutes" else f"{mean:,.2f} {unit}"


def growing_die(compared: tuple[Series, ...]) -> Series:
    """The first of these that trouble makes grow or that gives treasure, or else the Alarm Die."""
    for series in compared:
        rules = series.procedure.engine
        mix, grows = rules.mix(rules.rolled[0]), rules.ladder[1:] and not rules.time_tells
        if mix and (grows or "treasure" in mix):
            return series
    return Series(0, ALARM_DIE.name, ALARM_DIE)


@lru_cache(maxsize=8)
def verdict(compared: tuple[Series, ...]) -> list[str | Series]:
    """One sentence on the first two procedures."""
    waits = _waits(compared[:2], "rooms")
    if not waits:
        return ["Choose rules under which a new room brings a roll."]
    names, means = list(waits), [max(round(found.mean), 1) for found in waits.values()]
    windows = [(quantile(found, 0.05), quantile(found, 0.95)) for found in waits.values()]
    rooms = [f"room {a:,}" if a == b else f"rooms {a:,} to {b:,}" for a, b in windows]
    every = f" an encounter about every {count(means[0], 'room').removeprefix('1 ')}"
    if len(waits) == 1:
        return [names[0], f" brings{every}, nine times in ten in {rooms[0]}."]
    said: list[str | Series] = [f"Both bring{every}"]
    if means[0] != means[1]:
        said = [names[0], f" brings{every} and ", names[1], f" about every {means[1]:,}"]
    spreads = [(high - low) / mean for (low, high), mean in zip(windows, means, strict=True)]
    for steady, wild in ((0, 1), (1, 0)):
        if names[steady].procedure.engine.start and spreads[steady] < _STEADIER * spreads[wild]:
            said += (", but under ", names[steady], " the players can feel it coming: ")
            said += (f"nine times in ten it falls in {rooms[steady]}, while under ", names[wild])
            return [*said, f" it may fall anywhere in {rooms[wild]}."]
    said += (f", and nine times in ten it falls in {rooms[0]} under ", names[0])
    return [*said, f" and in {rooms[1]} under ", names[1], "."]

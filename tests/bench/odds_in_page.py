"""Timings that bench_odds.py runs inside the page's own Python. Each is in milliseconds."""

import sys
from dataclasses import replace
from random import Random
from time import perf_counter

from delveclock.formats.save import write_move
from delveclock.odds.report import figures
from delveclock.odds.waits import bar_ends, bars, wait
from delveclock.rules.dice import RandomDice
from delveclock.rules.engines.countdown import Countdown
from delveclock.rules.moves import encounters, exploring, trips
from delveclock.rules.presets import ALARM_DIE, UNDERCLOCK
from delveclock.ui.app import App
from delveclock.ui.kit.registry import name_of
from delveclock.ui.kit.taps import Host, Tap
from delveclock.ui.kit.widgets import play_move

TEN_ROLLS = replace(UNDERCLOCK.actions[0], rolls=10)
LADDER = (30, 40, 50, 60, 70, 80, 90, 100)
PROCEDURES = {
    "Underclock": UNDERCLOCK,
    "Alarm Die": ALARM_DIE,
    "at the limits": replace(
        UNDERCLOCK, engine=Countdown(200, LADDER), actions=(TEN_ROLLS, *UNDERCLOCK.actions[1:])
    ),
}


def forget_odds():
    for name, module in list(sys.modules.items()):
        if name.startswith(("delveclock.odds.", "delveclock.rules.engines.")):
            for function in vars(module).values():
                getattr(function, "cache_clear", bool)()


def timed(work, *args):
    start = perf_counter()
    work(*args)
    return (perf_counter() - start) * 1000


def tap_for(move):
    return Tap(name_of(play_move), write_move(move))


def added_to_a_tap(name, cold, taps=300):
    """The median time of the same taps on the same dice: odds shown, less odds hidden."""
    apps = [App({}, Host()), App({}, Host())]
    for app, hidden in zip(apps, (False, True), strict=True):
        app.handle(Tap("host.start"))
        app.session.dice = RandomDice(1)
        app.session.library.change_settings(hide_odds=hidden)
        app.session.play(trips.change_procedure(PROCEDURES[name]))
        app.handle(tap_for(trips.enter()))
    added = []
    for turn in range(taps):
        delve = apps[0].session.game.delve
        tap = tap_for(exploring.act(PROCEDURES[name].action_for("known_room").id))
        if delve.encounter:
            tap = tap_for(encounters.end_encounter())
        if cold:
            forget_odds()
        # They take turns to go first, since the second finds the shared caches filled.
        times = {app: timed(app.handle, tap) for app in apps[:: 1 if turn % 2 else -1]}
        assert not apps[0].session.message, apps[0].session.message
        added.append(times[apps[0]] - times[apps[1]])
    return sum(sorted(added[first::2])[taps // 4] for first in (0, 1)) / 2


def exact(repeats=20):
    """The four figures and the histogram at start 20, with nothing cached."""

    def work():
        figures(UNDERCLOCK)
        waiting = wait(UNDERCLOCK, "rolls")
        bars(waiting, bar_ends("rolls", waiting.mean))

    return sum(forget_odds() or timed(work) for _ in range(repeats)) / repeats


def simulated():
    """The mean rolls alone, by the plain loop that a referee would write."""

    def work(trials=100_000):
        roll, rolls = Random(1).randint, 0
        for _ in range(trials):
            clock = 20
            while clock > 0:
                face = roll(1, 6)
                clock = clock - face or 3
                rolls += face < 6 or clock < 0
        assert abs(rolls / trials - 5.8997) < 0.03

    return timed(work)

"""The last imports, and a throwaway game, in the browser's idle moments just after it starts.

The first real taps then find their code compiled. Chromium also keeps compiled WebAssembly for the
next start only once it has been run this hard. The build plays the game too, to learn which
patterns play needs.
"""

from collections.abc import Iterator
from importlib import import_module

from delveclock.formats.save import write_move
from delveclock.rules.costs import SEARCH
from delveclock.rules.dice import RandomDice
from delveclock.rules.moves import encounters, exploring, trips, walking
from delveclock.rules.turn import Move
from delveclock.ui.app import App
from delveclock.ui.kit.registry import AT_HAND, name_of
from delveclock.ui.kit.taps import Frame, Host, Tap
from delveclock.ui.kit.widgets import play_move

_TAPS = 100


def warm_up() -> Iterator[object]:
    """A short step at a time."""
    yield from map(import_module, AT_HAND)
    yield from practice_taps()


def practice_taps() -> Iterator[Frame]:
    """One tap at a time, on a store of its own, and alike every time."""
    app, choices = App({}, Host()), RandomDice(1)
    app.session.dice = choices

    def tap(move: Move) -> Frame:
        return app.handle(Tap(name_of(play_move), write_move(move)))

    yield tap(trips.enter())
    for _ in range(_TAPS):
        scene = app.session.scene
        ways = scene.layout.ways(scene.room.id) if scene.room else ()
        moves = [walking.go(way.exit.id) for way in ways if way.to and way.allowed]
        moves = [encounters.end_encounter()] if scene.encounter else [*moves, exploring.act(SEARCH)]
        yield tap(moves[choices.roll(len(moves), "") - 1])

"""A throwaway game, played in the browser's idle moments just after it starts.

The first real taps then find their code compiled. Chromium also keeps compiled WebAssembly for the
next start only once it has been run this hard.
"""

from collections.abc import Iterator

from delveclock.formats.save import write_move
from delveclock.rules.moves import encounters, exploring, trips
from delveclock.ui.app import App
from delveclock.ui.kit.registry import name_of
from delveclock.ui.kit.taps import Frame, Host, Tap
from delveclock.ui.kit.widgets import play_move

_ROUNDS = 20


def practice_taps() -> Iterator[Frame]:
    """One tap at a time, on a store of its own."""
    app, room = App({}, Host()), exploring.act("new_room")
    fight = [room, room, room, encounters.call_encounter(), encounters.end_encounter()]
    for move in (trips.enter(), *fight * _ROUNDS):
        yield app.handle(Tap(name_of(play_move), write_move(move)))

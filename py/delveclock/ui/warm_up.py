"""A throwaway game, played in the browser's idle moments just after it starts.

The first real taps then find their code compiled. Chromium also keeps compiled WebAssembly for the
next start only once it has been run this hard.
"""

from collections.abc import Iterator

from delveclock.ui.app import App
from delveclock.ui.messages import Frame, Host, Tap
from delveclock.ui.registry import name_of
from delveclock.ui.table import offers, pad

_TAPS = 100


def practice_taps() -> Iterator[Frame]:
    """One tap at a time, on a store of its own."""
    app = App({}, Host())
    yield app.handle(Tap(name_of(pad.enter)))
    for _ in range(_TAPS):
        delve = app.desk.game.delve
        over = delve and delve.encounter
        yield app.handle(Tap(name_of(offers.end_encounter if over else pad.act), "new_room"))

"""A throwaway game, played in the browser's idle moments just after it starts.

The first real taps then find their code compiled. Chromium also keeps compiled WebAssembly for the
next start only once it has been run this hard.
"""

from collections.abc import Iterator

from delveclock.ui.app import App
from delveclock.ui.kit.registry import name_of
from delveclock.ui.kit.taps import Frame, Host, Tap
from delveclock.ui.screens.table import offers, pad

_ROUNDS = 20


def practice_taps() -> Iterator[Frame]:
    """One tap at a time, on a store of its own."""
    app = App({}, Host())
    yield app.handle(Tap(name_of(pad.enter)))
    for _ in range(_ROUNDS):
        for handler in (pad.act, pad.act, pad.act, pad.call_encounter, offers.end_encounter):
            yield app.handle(Tap(name_of(handler), "new_room"))

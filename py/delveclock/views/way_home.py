"""What the delve came to."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from typing import NamedTuple

from delveclock.rules.events import Entry, Found, Hauled
from delveclock.rules.game import Find
from delveclock.rules.haul import worth_of
from delveclock.rules.party import Party
from delveclock.rules.phrases import count, shortened, span
from delveclock.rules.treasure_dice import worth_in
from delveclock.views.leaving import LONGEST_PILE
from delveclock.views.reckoning import Reckoning, reckoning
from delveclock.views.scene import Scene
from delveclock.views.wording import paragraph

MOST_READ = 1_000  # entries, so that a tap does not grow with the log
_OF_THE_HAUL = ("found", "claimed", "appraised", "dropped")


class Figure(NamedTuple):
    name: str
    amount: str
    detail: str = ""


class Homecoming(NamedTuple):
    figures: tuple[Figure, ...]
    is_whole: bool  # the log goes back to the delve's start
    nights: int
    haven: str  # the latest haven roll of this stay


def usual_shares(party: Party) -> int:
    """Hirelings have wages instead."""
    return max(party.present - sum(m.hireling and not m.absent for m in party.members), 1)


def homecoming(scene: Scene) -> Homecoming:
    """Of the last delve. A game that came by a link has no log of it, and so no figures."""
    entries = [*_back_to_the_entrance(scene.log)][::-1]
    out = next((at + 1 for at, entry in enumerate(entries) if entry[0].kind == "left"), 0)
    inside, since = entries[:out], entries[out:]
    nights, haven = reckoning(since).nights, _haven(since)
    if not inside or (left := inside[-1][0]).kind != "left":
        return Homecoming((), True, nights, haven)
    counted = reckoning([*inside, *(e for e in since if e[0].kind in _OF_THE_HAUL)])
    figures = Figure("Time", span(left.minutes)), *_figures(counted, scene.game.haul)
    return Homecoming(figures, inside[0][0].kind == "entered", nights, haven)


def _haven(since: Sequence[Entry]) -> str:
    for entry in reversed(since):
        if rolled := [*dropwhile(lambda event: event.kind != "haven", entry)]:
            return paragraph(rolled)
    return ""


def _back_to_the_entrance(log: Sequence[Entry]) -> Iterator[Entry]:
    for entry in islice(reversed(log), MOST_READ):
        yield entry
        if entry[0].kind == "entered":
            return


def _figures(counted: Reckoning, haul: Sequence[Find]) -> Iterator[Figure]:
    known = f"and {counted.known_rooms:,} known" * bool(counted.known_rooms)
    yield Figure("New rooms", f"{counted.new_rooms:,}", known)
    yield Figure("Encounters", f"{counted.encounters:,}", counted.fights)
    if burnt := counted.burnt:
        names = (name + f" ×{n}" * (n > 1) for name, n in burnt.most_common())
        yield Figure("Light, spells", f"{burnt.total():,}", shortened(", ".join(names), 60))
    if counted.rations:
        yield Figure("Rations eaten", f"{counted.rations:,}")
    serials = {event.serial for event in counted.found}
    hidden = worth_of(find for find in haul if find.serial in serials and not find.appraised)
    won, finds = hidden + sum(map(_known_worth, counted.found)), len(counted.found)
    yield Figure("Found", f"{won:,}", count(finds, "find") * bool(finds))
    spoilt = [event for event in counted.lost if not isinstance(event, Hauled)]
    if dropped := len(counted.lost) - len(spoilt):
        yield Figure("Given up", f"{dropped:,}", "from the haul")
    for event in spoilt:
        name = shortened(event.pile, LONGEST_PILE) or "a pile"
        yield Figure("Lost", f"{event.before - event.value:,}", f"off {name}")


def _known_worth(event: Found | Hauled) -> int:
    return event.value if isinstance(event, Hauled) else worth_in(event.text)


def banked_in(log: Sequence[Entry], stop: int) -> Iterator[tuple[int, Entry]]:
    """Each deposit among the `MOST_READ` entries before `stop`, newest first, with its place."""
    for at in range(stop - 1, max(stop - MOST_READ, 0) - 1, -1):
        if deposit := tuple(event for event in log[at] if event.kind in ("split", "banked")):
            yield at, deposit

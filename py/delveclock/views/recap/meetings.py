"""An encounter as a line of the story, gathered from the events that tell of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from delveclock.rules.events import NO_TEXT, Drawn, Ending, Happened
from delveclock.views.reckoning import outcomes
from delveclock.views.wording import sentence

_NAMELESS = {
    "": "The party has an encounter.",
    "slain": "The party wins a fight.",
    "routed": "The party puts its foes to flight.",
    "fled": "The party flees from an encounter.",
    "parleyed": "An encounter ends in a parley.",
    "avoided": "The party avoids an encounter.",
}


@dataclass
class Meeting:
    """As much of an encounter as the reader may know."""

    who: str = ""
    toll: str = ""
    ending: Ending = ""
    room: int = 0

    @property
    def is_nameless(self) -> bool:
        return not (self.who or self.toll)


def told_together(meetings: Sequence[Meeting]) -> str:
    """One, or else several that are nameless."""
    met, *others = meetings
    if others:
        how = outcomes(each.ending for each in meetings)
        return f"The party has {len(meetings):,} encounters{how and f': {how}'}."
    if met.is_nameless:
        return _NAMELESS[met.ending]
    opening = sentence(Drawn(met.who, "", NO_TEXT, kind="encounter"))
    ending = sentence(Happened(met.ending)) if met.ending else ""
    return " ".join(filter(None, (opening, met.toll and f"{met.toll}.", ending)))

"""An encounter's own buttons: how it opens, the fight, and how it ends."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.rules.events import Ending
from delveclock.rules.game import Encounter
from delveclock.rules.moves import encounters, fighting
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, tile
from delveclock.views.scene import Scene
from delveclock.views.tally import bands_in

TYPING, JOINING, BAND = (f"table.bands.{name}" for name in ("typing", "joining", "draw"))
_ENDINGS: dict[Ending, str] = {"slain": "Slain", "routed": "They ran", "fled": "Party fled"}
_ENDINGS |= {"parleyed": "Parleyed", "avoided": "Avoided"}


def averages(session: Session) -> bool:
    """Whether each hit die would otherwise be asked for at the keypad."""
    return session.settings.own_dice and session.settings.every_die


@on_tap
def meet(session: Session, tap: Tap) -> None:
    session.play(fighting.meet(average=averages(session)), close=True)


@on_tap
def open_tally(session: Session, tap: Tap) -> None:
    if not (met := session.scene.encounter):
        raise RuleError("There is no encounter.")
    session.play(fighting.fight(bands_in(met.words, session.dungeon), average=averages(session)))


_MEET = tile("Meet", "i-swords", "who is here", meet)


def meet_tile(scene: Scene) -> Child:
    return scene.room is not None and scene.explored.is_guarded(scene.room) and _MEET


def buttons(scene: Scene, met: Encounter) -> Child:
    morale = {band.morale for band in met.bands if band.standing}
    won = bool(met.bands) and not morale
    likely: Ending = "slain" if won else "routed" if morale == {"breaks"} else ""
    may_run = bool(morale & {"breaks", "rolled"})
    deeds = _deeds(met, won=won, rolls=bool(scene.procedure.combat))
    return tag("div.met", deeds), _endings(likely, may_run=may_run)


_REACTION = tile("Reaction", "i-drama", "distance, surprise", encounters.follow_up())
_REVEAL = tile("Reveal", "i-eye", "to the players", encounters.reveal())
_MORALE = tile("Morale", "i-flag", "do they hold?", fighting.check_morale())
_DICE = tile("Dice", "i-dices", "or a table", places.DICE_TRAY)


def _deeds(met: Encounter, *, won: bool, rolls: bool) -> Iterator[Child]:
    """Each leaves once it has done its work."""
    yield len(met.follow_ups) < len(encounters.FOLLOW_UPS) and _REACTION
    yield not met.revealed and _REVEAL
    if met.bands and not won:
        onward = "roll for the next" if rolls else "tap for the next"
        yield tile(f"Round {met.round}", "i-timer", onward, fighting.next_round())
        yield _MORALE
    elif not met.bands:
        start = meet if met.room else open_tally if met.draw else JOINING
        yield tile("Fight", "i-swords", "keep a tally", start)
    yield _DICE


@lru_cache(maxsize=4)
def _endings(likely: Ending, *, may_run: bool) -> Markup:
    """By the time that they may run, it is too late to avoid them."""

    def end(label: str, ending: Ending) -> Markup:
        leads = ending == likely
        look, key = f"action.{'primary' * leads}.{'over' * (not ending)}", not ending and "e"
        return button(tag("b", label), encounters.end_encounter(ending), look=look, data_key=key)

    left_out = "avoided" if may_run else "routed"
    ways = (end(label, each) for each, label in _ENDINGS.items() if each != left_out)
    return tag("div.met.endings", ways, end("Encounter over", ""))

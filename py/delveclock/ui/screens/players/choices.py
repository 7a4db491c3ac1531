"""The choices on offer to the players' phones. Nothing else that a phone sends does anything."""

import json
from typing import NamedTuple
from zlib import crc32

from delveclock.rules.phrases import shortened
from delveclock.ui.kit import keypad, places
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.players import turned
from delveclock.views.players import PlayersView, players_view
from delveclock.views.trove import Trove

_LONGEST_NAME = 24


class Choice(NamedTuple):
    label: str
    tap: Tap
    token: str  # all that a phone sends. It changes once anyone has chosen, so two cannot.
    table: int = 0  # the one that a die would be spent on


class OnOffer(NamedTuple):
    roll: Choice | None = None
    gains: tuple[Choice, ...] = ()
    spendings: tuple[Choice, ...] = ()
    trove: Trove | None = None


def on_offer(session: Session, view: PlayersView) -> OnOffer:
    def choice(label: str, tap: Tap, table: int = 0, moment: object = view.loot) -> Choice:
        token = crc32(ascii((tap.name, tap.arg, view.beat, moment)).encode())
        return Choice(label, tap, f"{token:x}", table)

    if waiting := session.keypad:  # any other choice would drop the roll
        what = "pool" if waiting.in_a_pool else f"d{waiting.sides}"
        label = f"Roll the {what}" if view.meter.dial else "Roll"
        roll = choice(label, Tap(name_of(keypad.roll_handed)), moment=waiting.seed)
        return OnOffer(roll if waiting.handed else None)
    gains = {"Step a die up": "", "Take a new d4": "new"} if view.loot.choices else {}
    trove, spend = turned.trove_on_show(session), places.SPEND
    if session.turned:
        spend = name_of(turned.spend)
    spendings = (
        choice(f"Spend the d{sides}", Tap(spend, f"{sides} {stall.table}"), stall.table)
        for stall in (trove.stalls if trove else ())
        for sides in (trove.dice if trove else ())
    )
    chosen = (choice(label, Tap(name_of(turned.choose), arg)) for label, arg in gains.items())
    return OnOffer(None, tuple(chosen), tuple(spendings), trove)


def follower_name(given: str) -> str:
    printable = "".join(each for each in given if each.isprintable())
    return shortened(printable.strip(), _LONGEST_NAME) or "A phone"


@on_tap
def take(session: Session, tap: Tap) -> None:
    """One that is no longer on offer is dropped with no word: another player was quicker."""
    sent = json.loads(tap.value)
    if sent["game"] != session.game_id or not session.phones.address:
        return
    roll, gains, spendings, _ = on_offer(session, players_view(session.scene))
    offered = {each.token: each for each in (roll, *gains, *spendings) if each}
    if not (choice := offered.get(sent["choice"])):
        return
    session.message = None
    if choice is roll or session.settings.players_roll:
        session.run(choice.tap)
    else:
        keypad.run(session, choice.tap)
    if choice is not roll and not session.turned:
        session.say(f"{follower_name(sent['name'])} chose: {choice.label}.")

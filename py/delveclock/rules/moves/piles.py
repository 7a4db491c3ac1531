"""The dungeon's treasure piles, and the party's haul."""

from dataclasses import replace

from delveclock.rules.dungeon import Pile
from delveclock.rules.errors import RuleError, within
from delveclock.rules.events import (
    Hauled,
    PileChanged,
    Public,
)
from delveclock.rules.game import MOST_VALUE
from delveclock.rules.turn import Turn, move
from delveclock.rules.wear import WornPile


def _pile(turn: Turn, pile_id: int) -> Pile:
    for pile in turn.wear.valued_piles(turn.dungeon):
        if pile.id == pile_id:
            return pile
    raise RuleError("That pile is no longer in the dungeon.")


def degenerate(turn: Turn) -> None:
    """The most valuable unclaimed pile loses its share, rounded down. A tie takes the first."""
    percent = turn.procedure.degeneration
    best = max(turn.wear.valued_piles(turn.dungeon), key=lambda pile: pile.value, default=None)
    if percent and best and best.value:
        value = best.value * (100 - percent) // 100
        turn.wear = turn.wear.with_less(best.id, best.value - value)
        turn.tell(PileChanged(best.name, best.value, value, "degenerated"))


@move("claim")
def claim(turn: Turn, pile_id: int, value: int | None = None) -> None:
    """Take the whole pile, or so much of it."""
    pile = _pile(turn, pile_id)
    if not pile.value:
        raise RuleError("Nothing is left of that pile.")
    taken = pile.value if value is None else within("The part claimed", value, 1, pile.value)
    turn.wear = turn.wear.with_less(pile_id, taken)
    _haul(turn, pile.name.strip() or "Treasure", taken)


@move("set_pile")
def set_pile(turn: Turn, pile_id: int, value: int) -> None:
    pile = _pile(turn, pile_id)
    turn.wear = turn.wear.with_pile(
        WornPile(pile_id, 0, within("A pile's value", value, 0, MOST_VALUE))
    )
    turn.tell(PileChanged(pile.name, pile.value, value, "pile_set"))


@move("add_to_haul")
def add_to_haul(turn: Turn, text: str, value: int = 0) -> None:
    if not text.strip():
        raise RuleError("Say what the party found.")
    _haul(turn, text.strip(), within("Its value", value, 0, MOST_VALUE))


def _haul(turn: Turn, text: str, value: int) -> None:
    turn.game = replace(turn.game, haul=turn.game.haul_with(text, value))
    turn.tell(Hauled(Public(text), value, "claimed"))


@move("drop_from_haul")
def drop_from_haul(turn: Turn, index: int) -> None:
    haul = list(turn.game.haul)
    if not 0 <= index < len(haul):
        raise RuleError("That is no longer in the haul.")
    find = haul.pop(index)
    turn.game = replace(turn.game, haul=tuple(haul))
    turn.tell(Hauled(Public(find.text), find.value, "dropped"))

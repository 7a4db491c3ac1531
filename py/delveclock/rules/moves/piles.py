"""The dungeon's treasure piles, and the party's haul."""

from dataclasses import replace

from delveclock.rules.dungeon import Pile
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Event
from delveclock.rules.game import MOST_VALUE
from delveclock.rules.turn import Turn, move, within


def _pile(turn: Turn, pile_id: int) -> Pile:
    for pile in turn.wear.valued_piles(turn.dungeon):
        if pile.id == pile_id:
            return pile
    raise RuleError("That pile is no longer in the dungeon.")


def _revalue(turn: Turn, pile_id: int, value: int) -> None:
    listed = next(pile for pile in turn.dungeon.piles if pile.id == pile_id)
    turn.wear = turn.wear.with_pile(listed, value)


def degenerate(turn: Turn) -> None:
    """The most valuable unclaimed pile loses its share, rounded down. A tie takes the first."""
    percent = turn.procedure.degeneration
    best = max(turn.wear.valued_piles(turn.dungeon), key=lambda pile: pile.value, default=None)
    if percent and best and best.value:
        value = best.value * (100 - percent) // 100
        _revalue(turn, best.id, value)
        turn.tell(Event("degenerated", value=value, before=best.value, hidden=best.name))


@move
def claim(turn: Turn, pile_id: int, value: int | None = None) -> None:
    """Take the whole pile, or so much of it."""
    pile = _pile(turn, pile_id)
    if not pile.value:
        raise RuleError("Nothing is left of that pile.")
    taken = pile.value if value is None else within("The part claimed", value, 1, pile.value)
    _revalue(turn, pile_id, pile.value - taken)
    add_to_haul(pile.name or "Treasure", taken)(turn)


@move
def set_pile(turn: Turn, pile_id: int, value: int) -> None:
    pile = _pile(turn, pile_id)
    _revalue(turn, pile_id, within("A pile's value", value, 0, MOST_VALUE))
    turn.tell(Event("pile_set", value=value, hidden=pile.name))


@move
def add_to_haul(turn: Turn, text: str, value: int = 0) -> None:
    if not text.strip():
        raise RuleError("Say what the party found.")
    haul = turn.game.haul_with(text.strip(), within("Its value", value, 0, MOST_VALUE))
    turn.game = replace(turn.game, haul=haul)
    turn.tell(Event("claimed", text.strip(), value))


@move
def drop_from_haul(turn: Turn, index: int) -> None:
    haul = list(turn.game.haul)
    if not 0 <= index < len(haul):
        raise RuleError("That is no longer in the haul.")
    find = haul.pop(index)
    turn.game = replace(turn.game, haul=tuple(haul))
    turn.tell(Event("dropped", find.text, find.value))

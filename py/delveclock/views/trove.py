"""The treasure tables as the players may know them: a secret one has no name and no rows."""

from itertools import groupby
from typing import NamedTuple

from delveclock.rules.events import Public
from delveclock.rules.public import without_secrets
from delveclock.rules.table import TREASURE_ROWS
from delveclock.rules.treasure_dice import finds
from delveclock.views.scene import Scene


class Prize(NamedTuple):
    low: int
    high: int
    text: Public


class Stall(NamedTuple):
    table: int
    name: Public
    prizes: tuple[Prize, ...] = ()  # none behind a closed door


class Trove(NamedTuple):
    dice: tuple[int, ...]  # each size once, smallest first
    sides: int
    stalls: tuple[Stall, ...]
    chosen: Stall | None


def stalls_of(scene: Scene, reach: int = TREASURE_ROWS) -> tuple[Stall, ...]:
    """The open tables up to this face, then the closed doors. An empty table is left out."""
    stalls, doors = [], []
    for table in scene.dungeon.tables_of("treasure"):
        if (rows := finds(scene.wear, table)[:reach]) and table.secret:
            doors.append(table.id)
        elif rows:
            runs = (list(run) for _, run in groupby(enumerate(rows, 1), lambda pair: pair[1].id))
            prizes = tuple(
                Prize(run[0][0], run[-1][0], without_secrets(run[0][1].text, scene.dungeon.tables))
                for run in runs
            )
            stalls.append(Stall(table.id, Public(table.name or "Treasure"), prizes))
    for number, door in enumerate(doors, 1):
        stalls.append(
            Stall(door, Public(f"Closed door {number}" if doors[1:] else "The closed door"))
        )
    return tuple(stalls)


def trove_of(scene: Scene, sides: int = 0, table: int = 0) -> Trove | None:
    """With this die and table in view. With no dice to spend there is nothing to show."""
    if not (dice := tuple(sorted(set(scene.game.treasure_dice)))):
        return None
    stalls = stalls_of(scene, dice[-1])
    chosen = next((stall for stall in stalls if stall.table == table), None)
    return Trove(dice, sides if sides in dice else dice[-1], stalls, chosen)

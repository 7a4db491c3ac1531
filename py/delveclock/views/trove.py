"""The treasure tables as the players may know them: a secret one has no name and no rows."""

from itertools import groupby
from typing import NamedTuple

from delveclock.rules.moves.treasure_dice import treasure_row
from delveclock.rules.table import TREASURE_ROWS, Table
from delveclock.rules.turn import wear_of
from delveclock.rules.wear import Wear
from delveclock.ui.kit.session import Session


class Prize(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def faces(self) -> str:
        return f"{self.low}–{self.high}" if self.high > self.low else str(self.low)


class Offer(NamedTuple):
    table: int
    name: str
    prizes: tuple[Prize, ...] = ()  # none behind a closed door


def offers(session: Session, reach: int = TREASURE_ROWS) -> tuple[Offer, ...]:
    """The open tables up to this face, then the closed doors. An empty table is left out."""
    wear = wear_of(session.game)
    tables = [
        t for t in session.dungeon.tables_of("treasure") if treasure_row(wear, t, 1) is not None
    ]
    doors = [table.id for table in tables if table.secret]
    return (
        *(
            Offer(t.id, t.name or "Treasure", _prizes(wear, t, reach))
            for t in tables
            if not t.secret
        ),
        *(
            Offer(door, f"Closed door {number}" if len(doors) > 1 else "The closed door")
            for number, door in enumerate(doors, 1)
        ),
    )


def _prizes(wear: Wear, table: Table, reach: int) -> tuple[Prize, ...]:
    rows, prizes = wear.stocked(table), []
    for index, run in groupby(range(1, reach + 1), lambda face: treasure_row(wear, table, face)):
        faces = list(run)
        if index is not None and (row := rows[index]):
            prizes.append(Prize(faces[0], faces[-1], row.text))
    return tuple(prizes)

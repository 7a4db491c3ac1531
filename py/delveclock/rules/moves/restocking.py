"""Striking off, replacing and bringing back a table's rows, for this party alone."""

from dataclasses import replace

from delveclock.rules.errors import RuleError
from delveclock.rules.events import Event
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import Turn, move


@move
def strike(turn: Turn, table_id: int, index: int) -> None:
    table = turn.table(table_id)
    row = turn.wear.row(table, index)
    turn.wear = turn.wear.with_row(table, index, _unless_own(row, table, index), struck=True)
    _restocked(turn, table, index, f"Struck off: {row.text}")


@move
def bring_back(turn: Turn, table_id: int, index: int) -> None:
    table = turn.table(table_id)
    row = turn.wear.row(table, index)
    turn.wear = turn.wear.with_row(table, index, _unless_own(row, table, index), struck=False)
    turn.tell(Event("restocked", hidden=f"Brought back: {row.text}"))


@move
def write_in(turn: Turn, table_id: int, index: int, text: str, omen: str = "") -> None:
    table = turn.table(table_id)
    if not text.strip():
        raise RuleError("Type the new row first.")
    turn.wear = turn.wear.with_row(table, index, Row(text.strip(), omen.strip()), struck=False)
    _restocked(turn, table, index, f"Restocked with: {text.strip()}")


@move
def use_reserve(turn: Turn, table_id: int, index: int, choice: int = 0) -> None:
    table = turn.table(table_id)
    reserve = turn.wear.reserve(table)
    if not 0 <= choice < len(reserve):
        raise RuleError("That table has no reserve row left.")
    turn.wear = turn.wear.with_reserve(table, index, reserve[choice])
    _restocked(turn, table, index, f"Restocked with: {reserve[choice].text}")


def _unless_own(row: Row, table: Table, index: int) -> Row | None:
    return None if row is table.rows[index] else row


def _restocked(turn: Turn, table: Table, index: int, what: str) -> None:
    """A row that is gone can no longer be foretold, or offered for restocking."""
    turn.tell(Event("restocked", hidden=what))
    if (delve := turn.game.delve) is None:
        return
    if delve.foretold and delve.foretold.place.is_row(table, index):
        delve = replace(delve, foretold=None)
    if delve.last_met and delve.last_met.is_row(table, index):
        delve = replace(delve, last_met=None)
    turn.delve = delve

"""Striking off, replacing and bringing back a table's rows, for this party alone."""

from dataclasses import replace

from delveclock.rules.errors import RuleError
from delveclock.rules.events import Noted
from delveclock.rules.game import LONGEST_NOTE
from delveclock.rules.phrases import typed
from delveclock.rules.row_text import find_references
from delveclock.rules.turn import Turn, move
from delveclock.rules.wear import WornRow


@move("strike")
def strike(turn: Turn, row: int) -> None:
    _restock(turn, replace(turn.wear.by_row.get(row, WornRow(row)), struck=True), "Struck off")


@move("bring_back")
def bring_back(turn: Turn, row: int) -> None:
    (table, _), worn = turn.dungeon.row(row), turn.wear.by_row.get(row, WornRow(row))
    reserve = worn.reserve if table.row(worn.reserve) else 0
    _restock(turn, replace(worn, struck=False, reserve=reserve), "Brought back")


@move("write_in")
def write_in(turn: Turn, row: int, text: str, omen: str = "") -> None:
    text = typed(text, "the new row", LONGEST_NOTE)
    omen = omen.strip() and typed(omen, "its omen", LONGEST_NOTE)
    refers = {ref.table.name: ref.table.id for ref in find_references(text, turn.dungeon.tables)}
    _restock(turn, WornRow(row, False, 0, text, omen, refers), "Restocked with")


@move("use_reserve")
def use_reserve(turn: Turn, row: int, reserve: int) -> None:
    if not any(spare.id == reserve for spare in turn.wear.reserve(turn.dungeon.row(row)[0])):
        raise RuleError("That row is no longer in the reserve.")
    _restock(turn, WornRow(row, reserve=reserve), "Restocked with")


def _restock(turn: Turn, worn: WornRow, what: str) -> None:
    """A row that has been dealt with is no longer foretold, or on offer for restocking."""
    turn.wear = turn.wear.with_row(worn)
    turn.tell(Noted(f"{what}: {turn.wear.met(*turn.dungeon.row(worn.row)).text}", "restocked"))
    if (delve := turn.game.delve) and delve.foretold and delve.foretold.row == worn.row:
        turn.delve = delve = replace(delve, foretold=None)
    if delve and delve.last_met == worn.row:
        turn.delve = replace(delve, last_met=0)

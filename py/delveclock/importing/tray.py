"""What has been pasted and not yet imported, the referee's corrections, and what it would make."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast, get_args

from delveclock.authoring import rows
from delveclock.authoring.ranges import faces_of
from delveclock.importing.intake import read_any
from delveclock.importing.tables.columns import own_columns
from delveclock.importing.tables.finish import STANDARD_NAMES
from delveclock.importing.tables.found import FoundRow, FoundTable
from delveclock.importing.tables.placing import place_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, RuleError
from delveclock.rules.memo import last_result
from delveclock.rules.phrases import shortened
from delveclock.rules.row_text import name_key
from delveclock.rules.table import Row, Table, TableKind
from delveclock.rules.validator import check_table

LEAVE_OUT = "skip"


class Candidate(NamedTuple):
    """One table in the preview."""

    table: FoundTable
    wanted: bool
    typed: bool  # it comes from the text box, and is read again whenever that changes
    page: int = 0


class Tray(NamedTuple):
    candidates: Mapping[int, Candidate] = {}
    whole: Dungeon | None = None  # a dungeon file or a floor plan, which comes back as it is
    title: str = ""
    name: str = ""  # once the referee has given one
    shows_name: bool = False  # to the players
    page: int = 0
    trouble: str = ""  # why the typed text gives no table
    pasted: tuple[str, ...] = ()  # each text, followed by its file's name

    @property
    def dungeon_name(self) -> str:
        return self.name.strip() or self.title or "New dungeon"

    def with_paste(self, into: Dungeon, text: str, file_name: str = "") -> "Tray":
        """Raises FormatError if the text holds no table."""
        tray = self._read(into, text, file_name, typed=False)
        return tray._replace(pasted=(*self.pasted, text, file_name))

    def retyped(self, into: Dungeon, text: str) -> "Tray":
        kept = {number: each for number, each in self.candidates.items() if not each.typed}
        tray = self._replace(candidates=kept, title=self.title * bool(kept), trouble="")
        try:
            return tray._read(into, text, "", typed=True) if text.strip() else tray
        except FormatError as error:
            return tray._replace(trouble=str(error))

    def _read(self, into: Dungeon, text: str, file_name: str, *, typed: bool) -> "Tray":
        known = [t.name for t in into.tables] + [c.table.name for c in self.candidates.values()]
        read = read_any(text, file_name, known)
        if isinstance(read, Dungeon):
            return self._replace(whole=read)
        first, found = (
            max(self.candidates, default=0) + 1,
            enumerate(read.tables + read.passed_over),
        )
        new = {first + i: Candidate(table, i < len(read.tables), typed) for i, table in found}
        title = self.title or read.title
        return self._replace(candidates={**self.candidates, **new}, whole=None, title=title)

    def outcome(self, into: Dungeon) -> Dungeon:
        """With the wanted tables in it. One with no identity is new, and takes the name."""
        dungeon = _placed(into, [c.table for c in self.candidates.values() if c.wanted])
        if into.identity:
            return dungeon
        return replace(dungeon, name=self.dungeon_name, secret_name=not self.shows_name)


_placed = last_result(place_tables)


def uses(into: Dungeon, candidate: Candidate) -> tuple[dict[str, str], str]:
    """Where this table could go, and where it is going."""
    table = candidate.table
    standard = STANDARD_NAMES.get(name_key(table.name))
    if (columns := len(own_columns(table))) > 1:
        choices = {"encounters": f"Encounters: {columns} zones", "treasure": "Secret treasure"}
    else:
        choices = {"encounters": "Encounters: its own zone"}
        choices |= {
            f"encounters {z.id}": f"Encounters in {shortened(z.name, 40)}" for z in into.zones
        }
        choices["treasure"] = "Secret treasure"
        choices |= {
            f"treasure {name}": f"Treasure: {name}, seen by the players"
            for name in STANDARD_NAMES.values()
        }
    choices |= {"other": "A table to roll on", LEAVE_OUT: "Leave out"}
    exact = (
        f"{table.kind} {table.zone if table.kind == 'encounters' else table.is_open and standard}"
    )
    return choices, LEAVE_OUT if not candidate.wanted else exact if exact in choices else table.kind


def used_as(candidate: Candidate, use: str) -> Candidate:
    kind, _, detail = use.partition(" ")
    if kind not in get_args(TableKind):
        return candidate._replace(wanted=False)
    zone = int(detail) if detail.isdecimal() else 0
    name = detail if detail and not zone else candidate.table.name
    table = replace(
        candidate.table,
        kind=cast("TableKind", kind),
        zone=zone,
        name=name,
        is_open=kind == "treasure" and bool(detail),
    )
    return candidate._replace(table=table, wanted=True)


def on_die(table: FoundTable, typed: str) -> FoundTable:
    """A die with as many results as there are rows renumbers them."""
    die = "".join(typed.split())
    die = f"1d{die}" if die.isdecimal() else die or table.die
    check_table(Table(1, die=die))
    listed, faces = table.rows, faces_of(die)
    if len(faces) == len(listed) and all(row.low == row.high for row in listed):
        listed = tuple(
            FoundRow(f, f, row.cells) for f, row in zip(faces, sorted(listed), strict=True)
        )
    return replace(table, die=die, rows=listed)


def with_role(table: FoundTable, column: int, role: Any) -> FoundTable:
    roles = (*table.roles[:column], role, *table.roles[column + 1 :])
    if "table" not in roles:
        raise RuleError("One column must hold the results. Choose that one first.")
    return replace(table, roles=roles)


def with_found_row(table: FoundTable, index: int, faces: str, cells: Iterable[str]) -> FoundTable:
    row = FoundRow(*rows.read_range(faces, table.die), tuple(" ".join(c.split()) for c in cells))
    return replace(table, rows=(*table.rows[:index], row, *table.rows[index + 1 :]))


def without_found_row(table: FoundTable, index: int) -> FoundTable:
    """The rows close up, or keep their numbers, as they would in the editor."""
    ranged = (Row(low=low, high=high, id=i) for i, (low, high, _) in enumerate(table.rows))
    rest = rows.without_row(Table(0, rows=tuple(ranged), die=table.die), index)
    spans = zip(rest.ranges, rest.rows, strict=True)
    kept = tuple(FoundRow(*faces, table.rows[row.id].cells) for faces, row in spans)
    return replace(table, rows=kept, die=rest.die_name if rest.die else table.die)

"""Writes a dungeon file."""

from collections.abc import Sequence

from delveclock.formats.dungeon_file.key_writer import (
    KeyWriter,
    exit_order,
    level_rows,
    write_creatures,
)
from delveclock.formats.dungeon_file.naming import labels_of
from delveclock.formats.dungeon_file.procedure_section import write_procedure
from delveclock.formats.dungeon_file.syntax import (
    COVER,
    EXIT_ORDER,
    IDS,
    MARK,
    SECRET_NAME,
    TABLE_HEADINGS,
    escape,
    escape_inline,
    write_facts,
    write_grid,
)
from delveclock.formats.id_runs import pack_ids
from delveclock.rules.action import TIERS
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import ids_of, text_id
from delveclock.rules.phrases import range_text
from delveclock.rules.table import Row


def write_dungeon(dungeon: Dungeon) -> str:
    lines = [f"# {escape(dungeon.name)}".rstrip(), "", MARK]
    if dungeon.identity:
        # With a check of the words, since a file that is edited by hand no longer fits its ids.
        lines.append(IDS.format(pack_ids([*ids_of(dungeon), text_id(dungeon)]).hex()))
    lines += [SECRET_NAME] * dungeon.secret_name
    lines += write_facts({line.title(): escape_inline(getattr(dungeon, line)) for line in COVER})
    if dungeon.notes:
        lines += ["", *(f"> {escape(line)}".rstrip() for line in dungeon.notes.split("\n"))]
    lines += ["", f"## Procedure: {escape(dungeon.procedure.name)}"]
    lines += write_procedure(dungeon.procedure)
    key = KeyWriter(dungeon)
    piles = [(pile.name, str(pile.value), key.name(pile.room)) for pile in dungeon.piles]
    width = 3 if any(pile.room for pile in dungeon.piles) else 2
    named = labels_of(dungeon.tables)
    for title, headers, rows in (
        ("Zones", ("Zone", "Table"), [(z.name, named[z.table]) for z in dungeon.zones]),
        (
            "Tiers",
            ("Tier", "Table"),
            list(zip(TIERS, map(named.__getitem__, dungeon.tiers), strict=False)),
        ),
        ("Piles", ("Pile", "Value", "Room")[:width], [pile[:width] for pile in piles]),
        ("Levels", ("Level", "Picture", "Size"), level_rows(dungeon)),
    ):
        if rows:
            lines += ["", f"## {title}", "", *write_grid(headers, rows)]
    for table in dungeon.tables:
        kind = ("secret " * table.secret + TABLE_HEADINGS[table.kind]).capitalize()
        lines += ["", f"## {kind}: {escape(table.name)}".rstrip(), ""]
        lines += _rows(table.rows, table.die)
        if table.reserve:
            lines += ["", "### Reserve", "", *_rows(table.reserve, "")]
    lines += (*write_creatures(dungeon), *key.lines())
    if (order := exit_order(dungeon)) != sorted(order):
        lines += ["", EXIT_ORDER.format(pack_ids(order).hex())]
    return "\n".join(lines) + "\n"


def _rows(rows: Sequence[Row], die: str) -> list[str]:
    ranges = [range_text(row.low, row.high) for row in rows]
    weights = [str(row.weight) for row in rows]
    columns = {die or "Weight": ranges if die else weights, "Result": [row.text for row in rows]}
    if any(row.omen for row in rows):
        columns["Omen"] = [row.omen for row in rows]
    # What the rows would go back to, if the table were switched between weights and ranges.
    if die and any(row.weight != 1 for row in rows):
        columns["Weight"] = weights
    if not die and any(row.low or row.high for row in rows):
        columns["Range"] = ranges
    return write_grid(list(columns), zip(*columns.values(), strict=True))

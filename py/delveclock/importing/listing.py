"""How a file of tables was read, for people and for scripts."""

from typing import Any

from delveclock.importing.tables.columns import column_rows, own_columns
from delveclock.importing.tables.found import FoundTable, Reading
from delveclock.rules.phrases import range_text
from delveclock.rules.printable import printable_line


def as_data(reading: Reading) -> list[dict[str, Any]]:
    return [_table_data(table) for table in reading.tables]


def _table_data(table: FoundTable) -> dict[str, Any]:
    """A table whose columns are tables of their own is listed once, with `columns` and `cells`."""
    own = own_columns(table)
    rows = []
    for across in zip(*(column_rows(table, i, table.rows) for i in own), strict=True):
        texts = [row.text for row in across]
        data: dict[str, Any] = {"low": across[0].low, "high": across[0].high}
        data["text"] = " | ".join(texts)
        if len(own) > 1:
            data["cells"] = texts
        if omens := [row.omen for row in across if row.omen]:
            data["omen"] = " | ".join(dict.fromkeys(omens))
        rows.append(data)
    columns = {"columns": [table.headers[i] for i in own]} if len(own) > 1 else {}
    return {
        "name": table.name,
        "die": table.die,
        **columns,
        "rows": rows,
        "warnings": table.warnings,
    }


def as_lines(reading: Reading) -> str:
    lines = []
    for table in reading.tables:
        data = _table_data(table)
        lines.append(f"{table.name} ({table.die}, {table.kind})")
        if "columns" in data:
            lines.append(f"{'':9}{' | '.join(data['columns'])}")
        for row in data["rows"]:
            omen = f"  [omen: {row['omen']}]" if "omen" in row else ""
            faces = range_text(row["low"], row["high"]).replace("–", "-")
            lines.append(f"{faces:>7}  {row['text']}{omen}")
        lines += [*(f"Warning: {warning}" for warning in data["warnings"]), ""]
    lines += (f"Passed over, as it is not rolled on: {table.name}" for table in reading.passed_over)
    return "\n".join(map(printable_line, lines)).rstrip() or "This dungeon has no tables."

"""Foundry VTT's RollTable JSON, up to version 13."""

from collections.abc import Iterator
from typing import Any

from delveclock.authoring.ranges import Span, read_span, table_die
from delveclock.formats.mapping import load_json, well_formed
from delveclock.importing.tables.found import Draft
from delveclock.importing.tables.markup import ROLL, plain


def read_foundry(text: str) -> list[Draft]:
    """One table, or many: in a list, in an adventure, or one to a line as in a compendium."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    compendium = all(line.startswith("{") and line.endswith("}") for line in lines)
    data = load_json(f"[{','.join(lines)}]" if compendium else text, strict=False)
    return [_draft(table) for table in _tables(data)]


def _tables(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        results = data.get("results") or data.get("entries")
        if isinstance(results, list) and any(map(_text, results)):
            yield data | {"results": results}
            return
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from _tables(item)


def _string(data: dict[str, Any], key: str) -> str:
    value = data.get(key)
    # JSON can spell half of a character, which could not be saved.
    return plain(well_formed(value)) if isinstance(value, str) else ""


def _text(result: Any) -> str:
    if not isinstance(result, dict):
        return _string({"text": result}, "text")
    name = _string(result, "name")
    description = _string(result, "description") or _string(result, "text")
    if not name:
        name, description = description, ""
    target = "".join(
        str(result.get(k)) for k in ("collection", "documentCollection", "documentUuid")
    )
    if name and "RollTable" in target:
        name = f"[[{ROLL}{name}]]"
    if description.startswith(name):
        return description
    return f"{name} — {description}" if description else name


def _span(result: Any) -> Span | None:
    match result:
        case {"range": [int() | float() | str() as low, int() | float() | str() as high]}:
            ends = [span.low for span in (read_span(str(low)), read_span(str(high))) if span]
            return Span(min(ends), max(ends)) if ends else None
    return None


def _draft(table: dict[str, Any]) -> Draft:
    results = table["results"]
    draft = Draft([], title=_string(table, "name") or _string(table, "title"))
    draft.stated = table_die(_string(table, "formula"))
    rows = [(_span(result), _text(result)) for result in results]
    if any(span for span, _ in rows):
        top = max(span.high for span, _ in rows if span)
        for i, (span, text) in enumerate(rows):
            if not span:
                top += 1
                rows[i] = Span(top, top), text
                draft.remarks.append(f"“{text[:40]}” had no range, so it comes last.")
        # Foundry draws every result that has the number rolled, so equal ranges make one row.
        together: dict[Span, list[str]] = {}
        for span, text in rows:
            together.setdefault(span or Span(0, 0), []).append(text)
        if len(together) > 1:
            draft.spans = sorted(together)
            rows = [(span, "; ".join(filter(None, together[span]))) for span in draft.spans]
    draft.cells = [[text] for _, text in rows]
    return draft

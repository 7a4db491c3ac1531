"""Text that cannot be saved yet, kept with the reason until it is put right or discarded."""

from typing import NamedTuple

from delveclock.ui.kit.session import Session
from delveclock.ui.screens.editor.tracing import Traces, trace_row

_LOST = "\0"  # a very long draft does not outlast a reload, though its reason does


class Draft(NamedTuple):
    text: str
    reason: str


class Drafts:
    """Those of one table, or of the dungeon's own page for table 0, by field: rows-3-text."""

    def __init__(self, session: Session, dungeon_id: str, table_id: int) -> None:
        self._session, self._prefix = session, f"editor|{dungeon_id}|{table_id}|"

    def all(self) -> dict[str, Draft]:
        found = {}
        for key, reason in self._session.library.drafts.items():
            if key.startswith(self._prefix) and key.endswith("|reason"):
                field = key.split("|")[-2]
                if (text := self._session.draft(f"{self._prefix}{field}|text", _LOST)) != _LOST:
                    found[field] = Draft(text, reason)
        return found

    def keep(self, field: str, draft: Draft) -> None:
        self.drop(f"{field}|")
        self._session.set_draft(f"{self._prefix}{field}|text", draft.text)
        self._session.set_draft(f"{self._prefix}{field}|reason", draft.reason)

    def drop(self, starting: str = "") -> None:
        self._session.clear_drafts(self._prefix + starting)


def carry_drafts(session: Session, dungeon_id: str, traces: Traces) -> None:
    """A draft moves with its row, and goes with it."""
    for old, new in traces.values():
        source = Drafts(session, dungeon_id, old.id)
        if not (drafts := source.all()):
            continue
        source.drop()
        for field, draft in drafts.items() if new else ():
            part, _, rest = field.partition("-")
            if rest:
                index, _, name = rest.partition("-")
                now = trace_row(getattr(old, part), getattr(new, part), int(index))
                if now is None:
                    continue
                field = f"{part}-{now}-{name}"
            Drafts(session, dungeon_id, (new or old).id).keep(field, draft)

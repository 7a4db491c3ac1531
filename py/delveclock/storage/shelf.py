"""Documents by key, over a mapping that may be full, blocked, or shared with another tab."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import Any, TypeVar

from delveclock.rules.errors import FormatError
from delveclock.storage import keys

T = TypeVar("T")
Changes = dict[str, str | None]  # None deletes


class Shelf:
    """Changes are held until `flush`, and stay held, and readable, for as long as that fails."""

    def __init__(self, store: MutableMapping[str, str]) -> None:
        self._store = store
        self._stored: dict[str, str | None] = {}  # what storage held when we last looked
        self._stored_keys: set[str] | None = None
        self._parsed: dict[tuple[str, object], tuple[str, Any]] = {}
        self.unsaved: Changes = {}
        self.problems: dict[str, str] = {}  # key -> why it cannot be opened
        self.trouble = ""  # why the unsaved changes could not be written
        self.revision = self._read(keys.REVISION) or ""

    def _read(self, key: str) -> str | None:
        try:
            return self._store.get(key)
        except OSError:
            return None

    def follow(self, *, surely: bool = False) -> None:
        """Catch up with other tabs."""
        revision = self._read(keys.REVISION) or ""
        if surely or revision != self.revision:
            self.revision = revision
            self._stored = {key: raw for key, raw in self._stored.items() if key in self.unsaved}
            self._stored_keys = None
            self.problems = {
                key: why for key, why in self.problems.items() if self.get(key) is not None
            }

    def get(self, key: str) -> str | None:
        if key not in self._stored:
            self._stored[key] = self._read(key)
        return self.unsaved.get(key, self._stored[key])

    def keys_under(self, prefix: str | tuple[str, ...]) -> list[str]:
        if self._stored_keys is None:
            self._stored_keys = set()
            with suppress(OSError):
                self._stored_keys = {key for key in self._store if key.startswith(keys.PREFIX)}
        known = self._stored_keys | self.unsaved.keys()
        return sorted(
            k for k in known if k.startswith(prefix) and self.unsaved.get(k, "") is not None
        )

    def load(self, key: str, read: Callable[[str], T]) -> T | None:
        """The document, or None if it is absent or has a problem."""
        raw = self.get(key)
        if raw is None:
            return None
        known = self._parsed.get((key, read))
        if known is None or known[0] != raw:
            try:
                known = (raw, read(raw))
            except FormatError as error:
                known = (raw, error)
            else:
                self.problems.pop(key, None)
            self._parsed[key, read] = known
        if isinstance(known[1], FormatError):
            self.problems[key] = str(known[1])
            return None
        value: T = known[1]
        return value

    def put(self, key: str, raw: str) -> None:
        if self.get(key) != raw:
            self.unsaved[key] = raw

    def keep(self, key: str, raw: str, read: Callable[[str], T], value: T) -> None:
        """Replace a document, given what `read` would make of it. One with a problem is left be."""
        if self.load(key, read) is None and self.get(key) is not None:
            raise FormatError("A save that cannot be opened is in the way, and is being kept.")
        self._parsed[key, read] = (raw, value)
        self.put(key, raw)

    def delete(self, key: str) -> None:
        if self.get(key) is not None:
            self.unsaved[key] = None

    def flush(self) -> None:
        if not self.unsaved:
            self.trouble = ""
            return
        try:
            self._write_unsaved()
        except OSError:
            self.trouble = "This browser's storage is full or blocked."

    def _write_unsaved(self) -> None:
        if self.trouble and any(
            key.startswith((keys.LOG, keys.DUNGEON, keys.GAME))
            and self._store.get(key) != self._stored[key]
            for key in self.unsaved
        ):
            self.trouble = "Another tab has since saved over what this one could not."
            return
        # The revision moves first, so that a screen stored under the old one is never trusted.
        revision = keys.new_id()
        self._store[keys.REVISION] = revision
        self.revision = revision
        ordered = sorted(self.unsaved, key=keys.write_rank)
        # Only the referee's own “delete for good” removes anything, and it may be making room.
        for key in [key for key in reversed(ordered) if self.unsaved[key] is None]:
            self._store.pop(key, None)
            self._written(key)
        for key in ordered:
            if (raw := self.unsaved.get(key)) is not None:
                self._store[key] = raw
                self._written(key)
        self.trouble = ""

    def _written(self, key: str) -> None:
        raw = self.unsaved.pop(key)
        if (raw is None) != (self._stored[key] is None):
            self._stored_keys = None
        if raw is None:
            self.problems.pop(key, None)
        self._stored[key] = raw

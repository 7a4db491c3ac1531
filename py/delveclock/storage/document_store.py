"""Documents by key, over a mapping that may be full, blocked, or shared with another tab."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import Any, TypeVar

from delveclock.rules.errors import FormatError
from delveclock.storage import keys

T = TypeVar("T")
Changes = dict[str, str | None]  # None deletes


class DocumentStore:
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
            # Only play that could not be saved is worth holding against another tab's write.
            self.unsaved = {
                key: raw
                for key, raw in self.unsaved.items()
                if self._is_play(key) or self._read(key) == self._stored[key]
            }
            self._stored = {key: raw for key, raw in self._stored.items() if key in self.unsaved}
            self._stored_keys = None
            self.problems = {
                key: why for key, why in self.problems.items() if self.get(key) is not None
            }

    def _is_play(self, key: str) -> bool:
        return bool(self.trouble) and key.startswith((keys.LOG, keys.DUNGEON, keys.GAME))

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
        held = dict(self.unsaved)
        try:
            self._write_unsaved()
        except OSError:
            self.trouble = "This browser's storage is full or blocked."
            with suppress(OSError):
                self._take_back_chunks(held)

    def _write_unsaved(self) -> None:
        if any(self._is_play(k) and self._store.get(k) != self._stored[k] for k in self.unsaved):
            self.trouble = "Another tab has since saved over what this one could not."
            return
        # The revision moves first, so that a screen stored under the old one is never trusted.
        revision = keys.new_id()
        self._store[keys.REVISION] = revision
        self.revision = revision
        ordered = sorted(self.unsaved, key=keys.write_rank)  # stable: one kind keeps its order
        writes = [key for key in ordered if self.unsaved[key] is not None]
        deletions = [key for key in reversed(ordered) if self.unsaved[key] is None]
        # Deleting comes last, unless it is what makes room.
        for key in deletions + writes if self.trouble else writes + deletions:
            self._write(key, self.unsaved[key])
            del self.unsaved[key]
        self.trouble = ""

    def _write(self, key: str, raw: str | None) -> None:
        if raw is None:
            self._store.pop(key, None)
            self.problems.pop(key, None)
        else:
            self._store[key] = raw
        if (raw is None) != (self._stored[key] is None):
            self._stored_keys = None
        self._stored[key] = raw

    def _take_back_chunks(self, held: Changes) -> None:
        """Chunks whose game did not fit would use up the last of the room, with no way to it."""
        for key in held.keys() - self.unsaved.keys():
            game = keys.game_of(key) if key.startswith(keys.LOG) else ""
            if game in self.unsaved and self._stored[game] is None:
                self._write(key, None)
                self.unsaved[key] = held[key]

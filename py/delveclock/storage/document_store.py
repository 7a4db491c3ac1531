"""Documents by key, over a mapping that may be full, blocked, or shared with another tab."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from delveclock.formats.documents import unwrap, wrap
from delveclock.formats.mapping import from_data
from delveclock.rules.errors import FormatError, RuleError
from delveclock.storage import keys

T = TypeVar("T")
Changes = dict[str, str | None]  # None deletes


class Checkpoint(NamedTuple):
    unsaved: Changes
    memory: dict[object, Any]


class Transfer(NamedTuple):
    """A step of an upgrade: write `target`, then delete any `source`. It is bound for `home`."""

    source: str
    target: str
    raw: str
    home: str


class DocumentStore:
    """Changes are held until `flush`, and stay held, and readable, for as long as that fails."""

    def __init__(self, store: MutableMapping[str, str]) -> None:
        self._store = store
        self._stored: dict[str, str | None] = {}  # what storage held when we last looked
        self._stored_keys: set[str] | None = None
        self._parsed: dict[tuple[str, object], tuple[str, Any]] = {}
        self._transfers: list[Transfer] = []
        self._upgraded: dict[str, str] = {}  # what storage will hold once those are made
        self.unsaved: Changes = {}
        self.memory: dict[object, Any] = {}  # values that are never stored, and never mutated
        self.problems: dict[str, str] = {}  # key -> why it cannot be opened
        self.trouble = ""  # why the unsaved changes could not be written
        self.revision = self.read(keys.REVISION) or ""
        self._vetted = False

    def read(self, key: str) -> str | None:
        """From storage itself, whatever this tab holds unsaved."""
        try:
            return self._upgraded[key] if key in self._upgraded else self._store.get(key)
        except OSError:
            return None

    def follow(self, *, surely: bool = False) -> None:
        """Catch up with other tabs."""
        revision = self.read(keys.REVISION) or ""
        # An upgrade that was planned and not tried may have seen another tab's half made.
        if surely or revision != self.revision or (self._transfers and not self.trouble):
            self.revision, self._vetted = revision, False
            planned, self._transfers, self._upgraded = self._upgraded, [], {}
            # Only play that could not be saved is worth holding against another tab's write.
            self.unsaved = {
                key: raw
                for key, raw in self.unsaved.items()
                if self._is_play(key) or (self.read(key) or planned.get(key)) == self._stored[key]
            }
            self._stored = {key: raw for key, raw in self._stored.items() if key in self.unsaved}
            self._stored_keys = None
            self.problems = {k: why for k, why in self.problems.items() if self.get(k) is not None}

    def _is_play(self, key: str) -> bool:
        return bool(self.trouble) and key.startswith((keys.LOG, keys.DUNGEON, keys.GAME))

    def outdated(self) -> dict[str, str]:
        """The documents of an older format, until `upgrade` has been told what to do with them."""
        found = {} if self._vetted else {k: self.read(k) for k in self.keys_under(keys.OLD)}
        old = {key: raw for key, raw in found.items() if raw is not None and raw != keys.MOVED}
        self._vetted = not old
        return old

    def upgrade(self, transfers: list[Transfer]) -> None:
        """These read as made at once, and are made, in order, before anything else is written."""
        self._transfers, self._vetted = transfers, True
        self._upgraded = {each.target: each.raw for each in transfers}
        self._stored = {key: raw for key, raw in self._stored.items() if key in self.unsaved}
        self._stored_keys = None

    def stored(self, key: str) -> str | None:
        if key not in self._stored:
            self._stored[key] = self.read(key)
        return self._stored[key]

    def get(self, key: str) -> str | None:
        return self.unsaved.get(key, self.stored(key))

    def keys_under(self, prefix: str | tuple[str, ...]) -> list[str]:
        if self._stored_keys is None:
            self._stored_keys = set(self._upgraded)
            with suppress(OSError):
                self._stored_keys |= {key for key in self._store if key.startswith(keys.SITE)}
        known, held = self._stored_keys | self.unsaved.keys(), self.unsaved
        return sorted(
            key for key in known if key.startswith(prefix) and held.get(key, "") is not None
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

    def put(self, key: str, raw: str | None) -> None:
        """None deletes it."""
        if self.get(key) != raw:
            self.unsaved[key] = raw

    def keep(self, key: str, raw: str, read: Callable[[str], T], value: T) -> None:
        """Replace a document, given what `read` would make of it. One with a problem is left be."""
        if self.load(key, read) is None and self.get(key) is not None:
            raise FormatError("A save that cannot be opened is in the way, and is being kept.")
        self._parsed[key, read] = (raw, value)
        self.put(key, raw)

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(dict(self.unsaved), dict(self.memory))

    def roll_back(self, checkpoint: Checkpoint) -> None:
        self.unsaved, self.memory = checkpoint

    def reversal(self, since: Checkpoint) -> Callable[[], None]:
        """What takes back the changes made since then, even once they have been flushed."""
        before = {key: since.unsaved.get(key, self.stored(key)) for key in self.unsaved}
        made = {k: raw for k, raw in self.unsaved.items() if raw != before[k] and k != keys.MINTS}

        def reverse() -> None:
            if any(self.get(key) != raw for key, raw in made.items()):
                raise RuleError("That has since been changed in another tab, so it stays as it is.")
            for key in made:
                self.put(key, before[key])
            self.memory = since.memory

        return reverse

    def flush(self) -> None:
        if not (self.unsaved or self._transfers):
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
        if any(self._is_play(k) and self.read(k) != self._stored[k] for k in self.unsaved):
            self.trouble = "Another tab has since saved over what this one could not."
            return
        # The revision moves first, so that a screen stored under the old one is never trusted.
        self._store[keys.REVISION] = revision = keys.new_id()
        self.revision = revision
        ordered = sorted(self.unsaved, key=keys.write_rank)  # stable: one kind keeps its order
        deletions = [key for key in reversed(ordered) if self.unsaved[key] is None]
        for key in deletions if self.trouble else ():  # these come last, unless they make room
            self._write(key, None)
        while self._transfers:
            source, target, raw, _ = self._transfers[0]
            self._store[target] = raw
            if source:
                self._store.pop(source, None)
            del self._transfers[0]
        self._upgraded = {}
        for key in [key for key in ordered if self.unsaved.get(key) is not None] + deletions:
            if key in self.unsaved:
                self._write(key, self.unsaved[key])
        self.trouble = ""

    def _write(self, key: str, raw: str | None) -> None:
        if raw is None:
            sources = (each.source for each in self._transfers if each.home == key and each.source)
            for doomed in (key, *sources):
                self._store.pop(doomed, None)
            self._transfers = [each for each in self._transfers if each.home != key]
            self._upgraded.pop(key, None)
            self.problems.pop(key, None)
        else:
            self._store[key] = raw
        if (raw is None) != (self._stored[key] is None):
            self._stored_keys = None
        self._stored[key] = raw
        self.unsaved.pop(key, None)

    def _take_back_chunks(self, held: Changes) -> None:
        """Chunks whose game did not fit would use up the last of the room, with no way to it."""
        for key in held.keys() - self.unsaved.keys():
            game = keys.game_of(key) if key.startswith(keys.LOG) else ""
            if game in self.unsaved and self._stored[game] is None:
                self._write(key, None)
                self.unsaved[key] = held[key]


class Single(Generic[T]):
    """A document of which there is one. If it cannot be opened it is kept, and memory stands in."""

    def __init__(self, documents: DocumentStore, key: str, kind: Any, blank: T) -> None:
        self._documents, self._key, self._blank = documents, key, blank
        self._part = key.removeprefix(keys.PREFIX)
        self._read: Callable[[str], T] = lambda raw: from_data(kind, *unwrap(raw, self._part))

    def get(self) -> T:
        stored = self._documents.load(self._key, self._read)
        return stored or self._documents.memory.get(self._key, self._blank)

    def put(self, value: T) -> None:
        if value == self.get():
            return
        if self._key in self._documents.problems:
            self._documents.memory[self._key] = value
        else:
            self._documents.keep(self._key, wrap(self._part, value), self._read, value)

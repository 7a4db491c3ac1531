"""Documents by key, over a mapping that may be full, blocked, or shared with another tab."""

from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from delveclock.formats.documents import unwrap, wrap
from delveclock.formats.mapping import from_data
from delveclock.rules.errors import FormatError, RuleError
from delveclock.storage import keys
from delveclock.storage.cache import Changes, StorageCache
from delveclock.storage.erasure import Era, erased
from delveclock.storage.flushing import Flush
from delveclock.storage.transfers import Transfer, Transfers

T = TypeVar("T")

_FULL = "This browser's storage is full or blocked."
_OVERTAKEN = "Another tab has since saved over what this one could not."


class Checkpoint(NamedTuple):
    unsaved: Changes
    memory: dict[object, Any]


class DocumentStore:
    """Changes are held until `flush`, and stay held, and readable, for as long as that fails."""

    def __init__(self, store: MutableMapping[str, str]) -> None:
        self._cache = StorageCache(store)
        self._parsed: dict[tuple[str, object], tuple[str, Any]] = {}
        self._derived: dict[object, Any] = {}
        self.unsaved: Changes = {}
        self.memory: dict[object, Any] = {}  # values that are never stored, and never mutated
        self.problems: dict[str, str] = {}  # key -> why it cannot be opened
        self.trouble = ""  # why the unsaved changes could not be written
        self.was_erased = False  # by something else, under this tab
        self.displaced: dict[str, str] = {}  # this tab's copy, if another has begun afresh since
        self._era = Era(self.read(keys.REVISION) or "")
        self._vetted = self._keeps_copy = False

    @property
    def revision(self) -> str:
        return self._era.revision

    @property
    def blocked(self) -> bool:
        return self._cache.blocked

    def read(self, key: str) -> str | None:
        """From storage itself, whatever this tab holds unsaved."""
        return self._cache.read(key)

    def keep_copy(self) -> None:
        """From now on hold every document in memory, in case storage is erased."""
        self._keeps_copy = True
        for key in self.keys_under(keys.PREFIX):
            self._cache.stored(key)

    def follow(self, *, surely: bool = False) -> None:
        """Catch up with other tabs."""
        cache, revision = self._cache, self.read(keys.REVISION) or ""
        # An upgrade that was planned and not tried may have seen another tab's half made.
        if not (surely or revision != self.revision or (cache.transfers and not self.trouble)):
            return
        self._derived.clear()
        held = {key: raw for key, raw in (cache.seen | self.unsaved).items() if raw}
        if (fate := self._era.move_to(revision)) == "begun afresh":
            self.displaced, self.unsaved = held, {}
        planned, cache.transfers, self._vetted = cache.transfers.outcome, Transfers(), False
        # Only play that could not be saved is worth holding against another tab's write.
        self.unsaved = {
            key: raw
            for key, raw in self.unsaved.items()
            if self._is_play(key) or (self.read(key) or planned.get(key)) == cache.seen[key]
        }
        cache.forget(but=self.unsaved)
        if fate == "emptied" and (lost := erased(cache, held)):
            cache.seen |= dict.fromkeys(lost)
            self.unsaved, self.was_erased = self.unsaved | lost, True
        self.problems = {k: why for k, why in self.problems.items() if self.get(k) is not None}
        if self._keeps_copy:
            self.keep_copy()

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
        self._cache.transfers, self._vetted = Transfers(transfers), True
        self._cache.forget(but=self.unsaved)
        self._derived.clear()

    def get(self, key: str) -> str | None:
        return self.unsaved.get(key, self._cache.stored(key))

    def derived(self, read: Callable[[], T]) -> T:
        """What `read` makes of the documents and of memory, worked out once until they change."""
        if read not in self._derived:
            self._derived[read] = read()
        value: T = self._derived[read]
        return value

    def remember(self, key: object, value: object) -> None:
        if self.memory.get(key) is not value:
            self.memory[key] = value
            self._derived.clear()

    def keys_under(self, prefix: str | tuple[str, ...]) -> list[str]:
        return self._cache.keys_under(prefix, self.unsaved)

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

    def unload(self, key: str, read: Callable[[str], object]) -> None:
        """Free what `read` made of it."""
        self._parsed.pop((key, read), None)

    def put(self, key: str, raw: str | None) -> None:
        """None deletes it."""
        if self.get(key) != raw:
            self.unsaved[key] = raw
            self._derived.clear()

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
        self._derived.clear()

    def reversal(self, since: Checkpoint) -> Callable[[], None]:
        """What takes back the changes made since then, even once they have been flushed."""
        before = {key: since.unsaved.get(key, self._cache.stored(key)) for key in self.unsaved}
        made = {k: raw for k, raw in self.unsaved.items() if raw != before[k] and k != keys.MINTS}

        def reverse() -> None:
            if any(self.get(key) != raw for key, raw in made.items()):
                raise RuleError("That has since been changed in another tab, so it stays as it is.")
            for key in made:
                self.put(key, before[key])
            self.roll_back(Checkpoint(self.unsaved, since.memory))

        return reverse

    def size(self) -> int:
        """In characters, counting what is unsaved."""
        return sum(len(key) + len(self.get(key) or "") for key in self.keys_under(keys.PREFIX))

    def has_room(self, changes: Mapping[str, str | None], spare: int = 0) -> bool:
        """Whether storage would take these, and `spare` characters more."""
        freed = sum(
            len(key) + len(raw)
            for key in {*changes, *self.keys_under(keys.YIELDING)}
            if (raw := self._cache.stored(key))
        )
        texts = "".join(key + raw for key, raw in changes.items() if raw) + " " * spare
        fits = len(texts) <= freed or self._cache.would_take(texts[freed:])
        return fits and not (self._cache.transfers and self.trouble)  # a stuck upgrade stops all

    def flush(self) -> None:
        """What does not fit stays held."""
        cache = self._cache
        overtaken = {
            keys.owner(key)
            for key in self.unsaved
            if self._is_play(key) and self.read(key) != cache.seen[key]
        }
        if self.unsaved or cache.transfers:
            with suppress(OSError):
                # First, so that a screen stored under the old revision is never trusted.
                self._era.advance(cache.store)
                Flush(cache, self.unsaved, self.problems, overtaken).run(
                    is_tight=bool(self.trouble)
                )
        self.trouble = _OVERTAKEN if overtaken else _FULL * bool(self.unsaved or cache.transfers)


class Single(Generic[T]):
    """A document of which there is one. If it cannot be opened it is kept, and memory stands in."""

    def __init__(self, documents: DocumentStore, key: str, kind: Any, blank: T) -> None:
        self._documents, self._key, self._blank = documents, key, blank
        self._part = key.removeprefix(keys.PREFIX)
        self._read: Callable[[str], T] = lambda raw: from_data(kind, *unwrap(raw, self._part))

    def get(self) -> T:
        return self._documents.derived(self._load)

    def _load(self) -> T:
        stored = self._documents.load(self._key, self._read)
        return stored or self._documents.memory.get(self._key, self._blank)

    def put(self, value: T) -> None:
        if value == self.get():
            return
        if self._key in self._documents.problems:
            self._documents.remember(self._key, value)
        else:
            self._documents.keep(self._key, wrap(self._part, value), self._read, value)

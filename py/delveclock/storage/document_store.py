"""Documents by key, over a mapping that may be full, blocked, or shared with another tab."""

from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from delveclock.formats.documents import unwrap, wrap
from delveclock.formats.mapping import from_data
from delveclock.rules.errors import FormatError, RuleError
from delveclock.storage import keys

T = TypeVar("T")
Changes = dict[str, str | None]  # None deletes

_FULL = "This browser's storage is full or blocked."
_OVERTAKEN = "Another tab has since saved over what this one could not."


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
        self.blocked = False  # storage cannot even be read
        self.was_erased = False  # by something else, under this tab
        self.displaced: dict[str, str] = {}  # this tab's copy, if another has begun afresh since
        self.revision = self.read(keys.REVISION) or ""
        self._era = keys.era_of(self.revision)
        self._vetted = self._keeps_copy = False

    def read(self, key: str) -> str | None:
        """From storage itself, whatever this tab holds unsaved."""
        try:
            return self._upgraded[key] if key in self._upgraded else self._store.get(key)
        except OSError:
            self.blocked = True
            return None

    def keep_copy(self) -> None:
        """From now on hold every document in memory, in case storage is erased."""
        self._keeps_copy = True
        for key in self.keys_under(keys.PREFIX):
            self.stored(key)

    def follow(self, *, surely: bool = False) -> None:
        """Catch up with other tabs."""
        revision = self.read(keys.REVISION) or ""
        # An upgrade that was planned and not tried may have seen another tab's half made.
        if surely or revision != self.revision or (self._transfers and not self.trouble):
            held = {key: raw for key, raw in (self._stored | self.unsaved).items() if raw}
            emptied, era = bool(self.revision and not revision), keys.era_of(revision)
            if self._era and era not in ("", keys.NO_ERA, self._era):
                self.displaced, self.unsaved = held, {}
            self.revision, self._era, self._vetted = revision, era or self._era, False
            planned, self._transfers, self._upgraded = self._upgraded, [], {}
            # Only play that could not be saved is worth holding against another tab's write.
            self.unsaved = {
                key: raw
                for key, raw in self.unsaved.items()
                if self._is_play(key) or (self.read(key) or planned.get(key)) == self._stored[key]
            }
            self._stored = {key: raw for key, raw in self._stored.items() if key in self.unsaved}
            self._stored_keys = None
            if emptied:
                self._hold_again(held)
            self.problems = {k: why for k, why in self.problems.items() if self.get(k) is not None}
            if self._keeps_copy:
                self.keep_copy()

    def _hold_again(self, held: Mapping[str, str]) -> None:
        for key, raw in held.items():
            if key.startswith((keys.LOG, *keys.WRITE_ORDER)) and self.read(key) is None:
                self._stored[key], self.unsaved[key], self.was_erased = None, raw, True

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

    def size(self) -> int:
        """In characters, counting what is unsaved."""
        return sum(len(key) + len(self.get(key) or "") for key in self.keys_under(keys.PREFIX))

    def has_room(self, changes: Mapping[str, str | None], spare: int = 0) -> bool:
        """Whether storage would take these, and `spare` characters more. Only trying can tell."""
        freed = sum(
            len(key) + len(raw)
            for key in {*changes, *self.keys_under(keys.YIELDING)}
            if (raw := self.stored(key))
        )
        texts = "".join(key + raw for key, raw in changes.items() if raw) + " " * spare
        try:
            if len(texts) > freed:
                self._store[keys.PROBE] = texts[freed:]
                self._store.pop(keys.PROBE, None)
        except OSError:
            return False
        return not (self._transfers and self.trouble)  # a stuck upgrade holds up every write

    def flush(self) -> None:
        """A document that does not fit stays held, and holds up no other."""
        overtaken = {
            keys.owner(key)
            for key in self.unsaved
            if self._is_play(key) and self.read(key) != self._stored[key]
        }
        if self.unsaved or self._transfers:
            with suppress(OSError):
                self._write_unsaved(overtaken)
        self.trouble = _OVERTAKEN if overtaken else _FULL * bool(self.unsaved or self._transfers)

    def _write_unsaved(self, overtaken: set[str]) -> None:
        # The revision moves first, so that a screen stored under the old one is never trusted.
        self._store[keys.REVISION] = revision = keys.new_revision(self._era)
        self.revision, self._era = revision, keys.era_of(revision)
        if self.trouble:  # deletions come last, unless they make room
            self._delete(overtaken)
        while self._transfers:
            source, target, raw, _ = self._transfers[0]
            self._store[target] = raw
            if source:
                self._store.pop(source, None)
            del self._transfers[0]
        self._upgraded = {}
        tried = set(overtaken)
        # Asked afresh each time, since a draft that gives up its room joins the queue.
        while waiting := [
            k for k, raw in self.unsaved.items() if raw is not None and k not in tried
        ]:
            first = keys.owner(min(waiting, key=self._turn))
            together = [key for key in waiting if keys.owner(key) == first]
            tried.update(together)
            if first not in overtaken:
                self._write_together(first, sorted(together, key=lambda k: k == first), overtaken)
        self._delete(overtaken)

    def _turn(self, key: str) -> tuple[int, bool]:
        """A game that is stored has first claim on the room. A new dungeon may be an old's copy."""
        owner = keys.owner(key)
        return keys.write_rank(key), owner.startswith(keys.GAME) and self.stored(owner) is None

    def _write_together(self, owner: str, together: list[str], overtaken: set[str]) -> None:
        for done, key in enumerate(together):
            while key in self.unsaved:
                try:
                    self._write(key, self.unsaved[key])
                except OSError:
                    if self._delete(overtaken) or self._yield_room(key):
                        continue
                    # Chunks with no game would use up the last of the room, with no way to them.
                    for chunk in together[:done] if self.stored(owner) is None else ():
                        self._take_out(chunk)
                    return

    def _delete(self, overtaken: set[str]) -> bool:
        """Make the deletions that are held, each game before its log. Whether there were any."""
        doomed = [k for k, raw in self.unsaved.items() if raw is None]
        doomed = [key for key in doomed if keys.owner(key) not in overtaken]
        for key in sorted(doomed, key=lambda key: key.startswith(keys.LOG)):
            self._write(key, None)
        return bool(doomed)

    def _yield_room(self, needy: str) -> bool:
        for key in sorted(self.keys_under(keys.YIELDING), key=keys.write_rank, reverse=True):
            later = keys.write_rank(key) > keys.write_rank(needy)
            if later and self.stored(key) and key not in self.problems:
                self._take_out(key)
                return True
        return False

    def _take_out(self, key: str) -> None:
        """Out of storage, to be held until there is room."""
        raw = self.get(key)
        self._write(key, None)
        self.unsaved[key] = raw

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

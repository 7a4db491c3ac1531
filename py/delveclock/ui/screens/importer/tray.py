"""What has been pasted and not yet imported, and the dungeon that it would make."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from delveclock.formats.dungeon_file import is_dungeon_file, read_dungeon
from delveclock.formats.mapping import dump_json, from_data, load_json
from delveclock.formats.validator import stored_size
from delveclock.importing.tables.found import FoundTable
from delveclock.importing.tables.placing import place_tables
from delveclock.importing.tables.reader import read_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, RuleError
from delveclock.ui.kit.session import Session

TYPED, _PASTED = "importer|typed", "importer|pasted"
ROW_DRAFTS = "importer.corrections."
_NEW = Dungeon()


@dataclass
class Card:
    """One table in the preview."""

    table: FoundTable
    wanted: bool
    typed: bool  # it comes from the text box, and is read again whenever that changes
    page: int = 0
    before_removal: FoundTable | None = None


class Outcome(NamedTuple):
    dungeon: Dungeon
    size: int


class Tray:
    def __init__(self) -> None:
        self.cards: dict[int, Card] = {}
        self.whole: Dungeon | None = None  # an exported dungeon, which comes back as it is
        self.title = ""
        self.name: str | None = None  # once the referee has given one
        self.page = 0
        self.trouble = ""  # why the typed text gives no table
        self.restored = False
        self._pasted: list[str] = []  # each text, followed by its file's name
        self._ids = count(1)
        self._placed: tuple[Dungeon, list[FoundTable], Outcome] | None = None

    def card(self, card_id: str) -> Card:
        if not card_id.isdecimal() or int(card_id) not in self.cards:
            raise RuleError("That table is no longer in the preview.")
        return self.cards[int(card_id)]

    def add(self, session: Session, text: str, file_name: str = "") -> None:
        """Raises FormatError, and changes nothing, if the text holds no table."""
        self._read(session, text, file_name, typed=False)
        self._pasted += text, file_name
        self.keep_pastes(session)

    def keep_pastes(self, session: Session) -> None:
        session.clear_drafts(_PASTED)
        session.set_draft(_PASTED, dump_json(self._pasted))

    def retype(self, session: Session, text: str) -> None:
        self.cards = {i: card for i, card in self.cards.items() if not card.typed}
        self.title, self.trouble = self.title if self.cards else "", ""
        try:
            if text.strip():
                self._read(session, text, "", typed=True)
        except FormatError as error:
            self.trouble = str(error)

    def _read(self, session: Session, text: str, file_name: str, *, typed: bool) -> None:
        if is_dungeon_file(text):
            self.whole = read_dungeon(text)
            return
        known = [table.name for table in destination(session).tables]
        known += (card.table.name for card in self.cards.values())
        reading = read_tables(text, file_name, known)
        self.title, self.whole = self.title or reading.title, None
        for i, table in enumerate(reading.tables + reading.passed_over):
            self.cards[next(self._ids)] = Card(table, i < len(reading.tables), typed)

    def outcome(self, session: Session) -> Outcome:
        """The destination with the wanted tables in it. It is kept until one of them changes."""
        base, tables = destination(session), [c.table for c in self.cards.values() if c.wanted]
        if not self._placed or self._placed[:2] != (base, tables):
            dungeon = place_tables(base, tables)
            self._placed = base, tables, Outcome(dungeon, stored_size(dungeon))
        dungeon, size = self._placed[2]
        if base is _NEW:
            size += len(dump_json({"name": self.dungeon_name})) - 1
            dungeon = replace(dungeon, name=self.dungeon_name)
        return Outcome(dungeon, size)

    @property
    def dungeon_name(self) -> str:
        return (self.name or "").strip() or self.title or "New dungeon"


class _Held:
    def __init__(self) -> None:
        self.tray = Tray()
        self.emptied = Tray(), ""  # with what was typed


def destination(session: Session) -> Dungeon:
    return (session.place.arg and session.library.dungeon(session.place.arg)) or _NEW


def tray_of(session: Session) -> Tray:
    """A tablet may drop the tab while the referee copies the next table, so pastes are drafts."""
    tray = session.scratch(_Held).tray
    if not tray.restored:
        tray.restored = True
        with suppress(FormatError):
            pasted = from_data(tuple[str, ...], load_json(session.draft(_PASTED, "[]")))
            for text, file_name in zip(pasted[::2], pasted[1::2], strict=False):
                tray.add(session, text, file_name)
        tray.retype(session, session.draft(TYPED))
    return tray


def empty_tray(session: Session) -> None:
    held = session.scratch(_Held)
    held.emptied, held.tray = (held.tray, session.draft(TYPED)), Tray()
    session.clear_drafts("importer")


def refill_tray(session: Session) -> None:
    held = session.scratch(_Held)
    held.tray, typed = held.emptied
    session.set_draft(TYPED, typed)
    held.tray.keep_pastes(session)

"""The referee's session: all that a tap can read or change, and that a screen can draw."""

from collections.abc import Callable, MutableMapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from delveclock.content.treasure import with_standard_tables
from delveclock.formats.documents import Settings
from delveclock.formats.mapping import dump_json
from delveclock.formats.save import Save
from delveclock.rules.dice import Dice, RandomDice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import RuleError
from delveclock.rules.events import Entry
from delveclock.rules.game import Game
from delveclock.rules.play import play
from delveclock.rules.procedure import Procedure
from delveclock.rules.turn import Move, procedure_of, settle
from delveclock.storage import history
from delveclock.storage.library import Library
from delveclock.ui.kit import registry
from delveclock.ui.kit.canvas import Canvas
from delveclock.ui.kit.registry import Target, name_of
from delveclock.ui.kit.taps import Host, Tap

T = TypeVar("T")

TABLE = "table.screen.draw"
TURNED = "players.turned.draw"
MISSING_DUNGEON = Dungeon("A missing dungeon")
_LONGEST_SAVED_DRAFT = 20_000


class Place(NamedTuple):
    screen: str = TABLE
    arg: str = ""
    sheet: str = ""
    sheet_arg: str = ""


class Message(NamedTuple):
    """Shown until the next tap."""

    text: str
    error: bool = False
    restore: Tap | None = None  # what its Restore button does


class Keypad(NamedTuple):
    """A tap that waits for the referee's own dice."""

    tap: Tap
    seed: int  # for the unseen dice, so that each replay asks for the same faces
    revision: tuple[str, int]
    faces: tuple[int, ...] = ()
    sides: int = 0
    purpose: str = ""


class Session:
    def __init__(self, store: MutableMapping[str, str], host: Host) -> None:
        self.library = Library(store)
        self.host = host
        self.has_extras = False
        self.offline_ready = False
        self.update_ready = False
        self.place = Place()
        self.held_link = ""  # an address that waits for the tablet to be turned back
        self.message: Message | None = None
        self.keypad: Keypad | None = None
        self.orders: list[dict[str, str]] = []
        self.followers: dict[str, Callable[[Session], None]] = {}  # each runs after every tap
        self.canvas = Canvas()
        self.dice: Dice = RandomDice()
        self.tap = Tap("")
        self._scratch: dict[type, Any] = {}
        self._long_drafts: dict[str, str] = {}
        self._furnished = (MISSING_DUNGEON, with_standard_tables(MISSING_DUNGEON))

    @property
    def turned(self) -> bool:
        """Whether this very screen is facing the players."""
        return self.place.screen == TURNED

    @property
    def game_id(self) -> str:
        return self.library.in_play()[0]

    @property
    def save(self) -> Save:
        return self.library.in_play()[1]

    @save.setter
    def save(self, save: Save) -> None:
        self.library.put_save(self.game_id, save)

    @property
    def game(self) -> Game:
        return settle(self.save.game, self.dungeon)

    @property
    def dungeon(self) -> Dungeon:
        """The dungeon in play, with the standard treasure tables added."""
        stored = self.library.dungeon(self.save.game.dungeon) or MISSING_DUNGEON
        if stored is not self._furnished[0]:
            self._furnished = (stored, with_standard_tables(stored))
        return self._furnished[1]

    @property
    def procedure(self) -> Procedure:
        return procedure_of(self.save.game, self.dungeon)

    @property
    def settings(self) -> Settings:
        return self.library.settings

    def change_settings(self, **changes: Any) -> None:
        self.library.settings = replace(self.settings, **changes)

    def stored_dungeon(self, dungeon_id: str) -> Dungeon:
        dungeon = self.library.dungeon(dungeon_id)
        if dungeon is None:
            raise RuleError("That dungeon is gone, or cannot be opened.")
        return dungeon

    def play(self, move: Move) -> Entry:
        """Play a move in the current game, as one step of its log and its undo history."""
        game, entry = play(self.save.game, self.dungeon, move, self.dice)
        tap = self.tap
        rolled = any(event.sides and event.faces for event in entry) or entry[0].kind == "rolled"
        again = dump_json([tap.name, tap.arg, tap.value, tap.fields]) if rolled else ""
        self.save = history.record(self.save, game, entry, again)
        return entry

    def run(self, tap: Tap) -> None:
        """Do what this tap does. A form's drafts go once it has been accepted."""
        registry.load(tap.name, has_extras=self.has_extras)
        self.tap = tap
        registry.HANDLERS[tap.name](self, tap)
        if tap.fields:
            self.clear_drafts(draft_key(tap.name, tap.arg))

    def go(self, screen: Target, arg: str = "") -> None:
        self.place = Place(name_of(screen), arg)
        self.order("top")

    def open(self, sheet: Target, arg: str = "") -> None:
        self.place = self.place._replace(sheet=name_of(sheet), sheet_arg=arg)

    def close(self) -> None:
        self.open("")

    def say(self, text: str, restore: Tap | None = None) -> None:
        self.message = Message(text, restore=restore)

    def order(self, do: str, **details: str) -> None:
        """Ask the browser for something that only it can do."""
        self.orders.append({"do": do, **details})

    def download(self, name: str, text: str, media_type: str) -> None:
        safe = "".join("-" if c in '\\/:*?"<>|' or c < " " else c for c in name)
        stem, _, suffix = safe.rpartition(".")
        file_name = f"{stem[:60].strip(' .') or 'delveclock'}.{suffix}"
        self.order("download", name=file_name, type=media_type, text=text)

    def scratch(self, kind: type[T]) -> T:
        """A screen's own working state, one of each class. It lasts until the tab closes."""
        if kind not in self._scratch:
            self._scratch[kind] = kind()
        state: T = self._scratch[kind]
        return state

    def draft(self, key: str, default: str = "") -> str:
        """Half-typed text, which survives a reload unless it is very long."""
        return self._long_drafts.get(key) or self.library.drafts.get(key, default)

    def set_draft(self, key: str, text: str) -> None:
        self._long_drafts.pop(key, None)
        if len(text) > _LONGEST_SAVED_DRAFT:
            self._long_drafts[key] = text
        else:
            self.library.drafts = {**self.library.drafts, key: text}

    def clear_drafts(self, prefix: str) -> None:
        self._long_drafts = {k: v for k, v in self._long_drafts.items() if not k.startswith(prefix)}
        drafts = self.library.drafts.items()
        self.library.drafts = {key: text for key, text in drafts if not key.startswith(prefix)}


def draft_key(handler: Target, arg: str, field: str = "") -> str:
    return f"{name_of(handler)}|{arg}|{field}"

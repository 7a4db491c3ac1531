"""One tab's session: all that a tap can read or change, and that a screen can draw."""

import time
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

from delveclock.content.treasure import with_standard_tables
from delveclock.formats.documents import Settings
from delveclock.formats.save import Save
from delveclock.formats.stamps import BREAK
from delveclock.rules.dice import Dice, RandomDice
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import EffectChanged, Entry, Event, Throw
from delveclock.rules.game import Game
from delveclock.rules.memo import last_result
from delveclock.rules.play import play
from delveclock.rules.procedure import Procedure
from delveclock.rules.turn import Move
from delveclock.storage.document_store import Checkpoint
from delveclock.storage.drafts import draft_key
from delveclock.storage.history import record_move
from delveclock.storage.library import Library, Log
from delveclock.ui.kit import places, registry
from delveclock.ui.kit.canvas import Canvas
from delveclock.ui.kit.device import Device
from delveclock.ui.kit.registry import Target, name_of
from delveclock.ui.kit.taps import Host, Tap
from delveclock.views.dates import local_minute
from delveclock.views.log import Pages, page_of
from delveclock.views.scene import Scene

T = TypeVar("T")
MISSING_DUNGEON = Dungeon("A missing dungeon")


class Place(NamedTuple):
    screen: str = places.TABLE
    arg: str = ""
    sheet: str = ""
    sheet_arg: str = ""


class Message(NamedTuple):
    """Shown until the next tap."""

    text: str
    error: bool = False
    restorable: bool = False  # a Restore button takes back all that the tap did
    provisional: bool = False  # a later report on the same tap takes its place


class Keypad(NamedTuple):
    """A tap that waits for the referee's own dice."""

    tap: Tap
    seed: int  # for the unseen dice, so that each replay asks for the same faces
    revision: str
    faces: tuple[int, ...] = ()
    sides: int = 0
    purpose: str = ""
    handed: bool = False  # to the players' phones
    in_a_pool: bool = False


class Phones(NamedTuple):
    """What the page last said of a game's invitation. Its side is web/js/phones/inviting.js."""

    game: str = ""
    address: str = ""  # empty unless it is open
    following: Sequence[str] = ()  # the names that they gave
    unrelayed: bool = False  # no relay answers
    turn_failed: bool = False  # the group's TURN server does not answer, or refuses them
    insecure: bool = False  # the page is on plain http, and cannot sign


class Refused(NamedTuple):
    """What was typed in a field, and could not be used."""

    handler: str
    arg: str
    text: str
    reason: str


class Session:
    def __init__(self, store: MutableMapping[str, str], host: Host) -> None:
        self.library, self.host = Library(store), host
        self.documents, self.drafts = self.library.documents, self.library.drafts
        self.has_extras = self.update_ready = False
        self.offline: Literal["", "play", "all"] = ""  # the readers of files are cached last
        self.device = Device(**host.device)
        self.place = Place()
        self.outer = Place()  # where the open sheet was opened from
        self.trail: tuple[Place, ...] = ()  # the screens that Back leads to, the nearest last
        self.refused: tuple[Refused, ...] = ()
        self.held_link = ""  # an address that waits for the tablet to be turned back
        self.message: Message | None = None
        self.reversal: Callable[[], None] = lambda: None  # what the message's Restore does
        self.keypad: Keypad | None = None
        self.orders: list[dict[str, str]] = []
        self.followers: dict[str, Callable[[Session], None]] = {}  # each runs after every tap
        self.audiences: dict[str, Callable[[Session], None]] = {}  # each, once a tap is painted
        self.has_news = False  # for them: more has happened here than another tab's saving
        self.invited = Phones()
        self.canvas = Canvas()
        self.dice: Dice = RandomDice()
        self.tap = Tap("")
        self._furnished, self._scene = last_result(with_standard_tables), last_result(self._gather)

    @property
    def turned(self) -> bool:
        """Whether this very screen is facing the players."""
        return self.place.screen == places.TURNED

    @property
    def phones(self) -> Phones:
        """This game's. The page's word on another's may not have been withdrawn yet."""
        invited = self.invited
        return invited if invited.game and invited.game == self.game_id else Phones()

    @property
    def game_id(self) -> str:
        return self.library.in_play()[0]

    @property
    def save(self) -> Save:
        return self.library.in_play()[1]

    @save.setter
    def save(self, save: Save) -> None:
        self.library.put_save(self.game_id, save)
        self.library.switch_to(self.game_id)  # a new tab opens the game last played

    @property
    def settings(self) -> Settings:
        return self.library.settings

    @property
    def dungeon(self) -> Dungeon:
        """The dungeon in play, with the standard treasure tables added."""
        return self._dungeon_of(self.save)

    def _dungeon_of(self, save: Save) -> Dungeon:
        return self._furnished(self.library.dungeon(save.game.dungeon) or MISSING_DUNGEON)

    @property
    def scene(self) -> Scene:
        return self.documents.derived(self._find_scene)

    def _find_scene(self) -> Scene:
        game_id, save = self.library.in_play()
        return self._scene(game_id, save, self._dungeon_of(save), self.settings)

    def _gather(self, game_id: str, save: Save, dungeon: Dungeon, settings: Settings) -> Scene:
        return Scene(save.game, dungeon, Log(self.documents, game_id, save), settings)

    def read_log(self) -> Pages:
        """All of it, in words. Each chunk is read only once, and only when it is reached."""
        return Log(self.documents, *self.library.in_play()).digests(page_of)

    @property
    def game(self) -> Game:
        return self.scene.game

    @property
    def procedure(self) -> Procedure:
        return self.scene.procedure

    def stored_dungeon(self, dungeon_id: str) -> Dungeon:
        return self.library.kept(dungeon_id).dungeon

    @property
    def minutes_left(self) -> int:
        """Until the group counts as coming back, if nothing is played. At most 0 once it does."""
        stamp, now = self.save.stamp, local_minute()
        if not stamp.evening:
            return BREAK
        caught_up = self.settings.caught_up.get(self.game_id, 0)
        return max(stamp.played, caught_up if caught_up <= now else 0) + BREAK - now

    @property
    def is_coming_back(self) -> bool:
        return self.minutes_left <= 0

    @property
    def good_until(self) -> int:
        """The Unix time at which the screen goes out of date, though nothing is tapped."""
        left = self.minutes_left
        return (int(time.time()) // 60 + (left if left > 0 else BREAK)) * 60

    def catch_up(self) -> None:
        """Put Previously away, in every tab, until the next break."""
        if self.is_coming_back:
            now, games = local_minute(), self.settings.caught_up.items()
            lately = {game_id: then for game_id, then in games if 0 <= now - then < BREAK}
            self.library.change_settings(caught_up=lately | {self.game_id: now})

    def play(self, move: Move, *, close: bool = False, again: Move | None = None) -> Entry:
        """Play it as one step of the log and of undo. Roll again makes it, or `again`, afresh."""
        game, entry = play(self.save.game, self.dungeon, move, self.dice)
        rolled = entry[0].kind == "rolled" or any(map(_was_rolled, entry))
        if move.is_play:  # notes are read and tidied from Previously
            self.catch_up()
        again = (again or move) if rolled else None
        self.save = record_move(self.save, game, entry, again, local_minute())
        if close:
            self.close()
        return entry

    def run(self, tap: Tap) -> None:
        """Do what this tap does. One that names a screen or a sheet opens it."""
        registry.load(tap.name, has_extras=self.has_extras)
        self.tap = tap
        if tap.name in registry.SCREENS:
            self.go(tap.name, tap.arg)
        elif tap.name in registry.SHEETS:
            self.open(tap.name, f"{tap.arg} {tap.value}".strip())
        else:
            registry.HANDLERS[tap.name](self, tap)
        if tap.name in registry.FORMS:
            self.drafts.clear(draft_key(registry.FORMS[tap.name], tap.arg))

    @contextmanager
    def transaction(self) -> Iterator[Checkpoint]:
        """If this raises, nothing has changed."""
        checkpoint = self.documents.checkpoint()
        before = self.place, self.trail, self.keypad, self.refused
        try:
            yield checkpoint
        except Exception:
            self.documents.roll_back(checkpoint)
            self.place, self.trail, self.keypad, self.refused = before
            raise

    def go(self, screen: Target, arg: str = "") -> None:
        self.place = Place(name_of(screen), arg)
        self.order("top")

    def open(self, sheet: Target, arg: str = "") -> None:
        if self.place.sheet != name_of(sheet):
            self.outer = self.place
        self.place = self.place._replace(sheet=name_of(sheet), sheet_arg=arg)

    def close(self) -> None:
        self.open("")

    def step_out(self) -> None:
        is_inner = self.place.sheet in registry.INNER_SHEETS
        self.open(*(self.outer[2:] if is_inner else [""]))

    def say(self, text: str, *, restorable: bool = False) -> None:
        self.message = Message(text, restorable=restorable)

    def give_way(self, reason: str) -> None:
        """Say why a screen or sheet has closed. One kept from before a start may be long gone."""
        if self.tap.name != "host.start":
            self.message = self.message or Message(reason, error=True)

    def order(self, do: str, **details: str) -> None:
        """Ask the browser for something that only it can do."""
        self.orders.append({"do": do, **details})

    def download(self, name: str, text: str, media_type: str, **more: str) -> None:
        # What is not printable includes the marks that reverse text, and so disguise a suffix.
        safe = "".join("-" if c in '\\/:*?"<>|' or not c.isprintable() else c for c in name)
        stem, _, suffix = safe.rpartition(".")
        file_name = f"{stem[:60].strip(' .') or 'delveclock'}.{suffix}"
        self.order("download", name=file_name, type=media_type, text=text, **more)

    def recall(self, blank: T) -> T:
        """A screen's working state, one value of each class. It lasts until the tab closes."""
        value: T = self.documents.memory.get(type(blank), blank)
        return value

    def remember(self, value: object) -> None:
        self.documents.remember(type(value), value)


def _was_rolled(event: Event) -> bool:
    usage = isinstance(event, EffectChanged) and event.kind != "began" and event.faces
    return isinstance(event, Throw) or bool(usage)

"""The versioned envelope of every saved document, and the small documents that use it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from delveclock.formats.mapping import dump_json, from_data, load_json, to_data
from delveclock.formats.validator import check_dungeon
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, NewerFormatError

VERSION = 1
_ENVELOPE = len(f'{{"v":{VERSION},"dungeon":}}')


@dataclass(frozen=True)
class Settings:
    game: str = ""  # the one in play
    bin: tuple[str, ...] = ()  # keys of deleted games and dungeons, which can be restored
    own_dice: bool = False
    every_die: bool = False
    hide_odds: bool = False
    hide_number: bool = False  # the players see only the clock's mood
    heartbeat: bool = False
    theme: Literal["", "dark", "light"] = ""
    short_activity: int = 0  # minutes; 0 for the procedure's own
    dismissed: tuple[str, ...] = ()  # advice that is not to be shown again
    backed_up: Mapping[str, int] = field(default_factory=dict)  # each game's log length then


class Summary(NamedTuple):
    """Enough to list a dungeon, for a fraction of the cost of reading it."""

    name: str
    zones: int
    tables: int


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise FormatError("It has no version number.")
    if version > VERSION:
        raise NewerFormatError("It was saved by a newer Delveclock. Update the app to open it.")


def unwrap(raw: str, *parts: str) -> list[Any]:
    """The named parts of a document, which must be all that it has."""
    document = load_json(raw)
    if not isinstance(document, dict):
        raise FormatError("It is not a Delveclock document.")
    check_version(document.pop("v", None))
    if document.keys() != set(parts):
        raise FormatError("Part of it is missing, or unknown.")
    return [document[part] for part in parts]


def wrap(part: str, value: object) -> str:
    return dump_json({"v": VERSION, part: to_data(value)})


def write_dungeon_document(dungeon: Dungeon) -> str:
    data = dump_json(to_data(dungeon))
    check_dungeon(dungeon, len(data))
    return f'{{"v":{VERSION},"dungeon":{data}}}'


def read_dungeon_document(raw: str) -> Dungeon:
    return check_dungeon(from_data(Dungeon, *unwrap(raw, "dungeon")), len(raw) - _ENVELOPE)


def read_summary(raw: str) -> Summary:
    (data,) = unwrap(raw, "dungeon")
    try:
        name = from_data(str, data.get("name", ""))
        return Summary(name, len(data.get("zones", ())), len(data.get("tables", ())))
    except (AttributeError, TypeError):
        raise FormatError("It is not a dungeon.") from None


def read_settings(raw: str) -> Settings:
    return from_data(Settings, *unwrap(raw, "settings"))


def read_drafts(raw: str) -> Mapping[str, str]:
    texts: Any = Mapping[str, str]
    drafts: Mapping[str, str] = from_data(texts, *unwrap(raw, "drafts"))
    return drafts

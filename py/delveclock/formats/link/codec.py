"""From a dungeon to JSON, shorthand, deflate and the envelope, and back."""

import zlib
from dataclasses import dataclass, replace
from functools import cache

from delveclock.formats.link.envelope import ALTERED, seal, unseal
from delveclock.formats.link.primer import PRIMER
from delveclock.formats.link.shorthand import TOO_LARGE, abbreviate, spell_out
from delveclock.formats.mapping import dump_json, from_data, load_json, to_data
from delveclock.formats.validator import MOST_DUNGEON_CHARACTERS, check_dungeon, check_game
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, LimitError
from delveclock.rules.game import Game

MOST_CHARACTERS = 2 * MOST_DUNGEON_CHARACTERS  # a dungeon, and as much again for a game
_MOST_BYTES = 4 * MOST_CHARACTERS
_RAW_DEFLATE = -zlib.MAX_WBITS


@dataclass(frozen=True)
class Shared:
    """What a link carries. The game still names the dungeon by the sender's id for it."""

    dungeon: Dungeon
    game: Game | None = None


def make_link(dungeon: Dungeon, base: str, game: Game | None = None) -> str:
    """A link to the app at `base`. A game takes only its wear on the dungeon that it is in."""
    if game:
        game = replace(game, wear={k: wear for k, wear in game.wear.items() if k == game.dungeon})
    data = to_data(_checked(Shared(dungeon, game)))
    # Written even when it is the default, which a later release may change.
    data["dungeon"].pop("procedure", None)
    data["dungeon"]["procedure"] = to_data(dungeon.procedure)
    text = from_data(str, dump_json(data))  # half of a character would pass for shorthand
    if len(text) > MOST_CHARACTERS:
        raise LimitError("This is too large for a link. Move it as a file or a backup.")
    return f"{base.partition('#')[0]}#{seal(pack(text))}"


def read_link(text: str) -> Shared:
    """Read an address, or pasted text with a link in it. Raises FormatError, with the reason."""
    return _checked(from_data(Shared, load_json(unpack(unseal(text, _MOST_BYTES)))))


def _checked(shared: Shared) -> Shared:
    check_dungeon(shared.dungeon)
    if shared.game:
        check_game(shared.game)
    return shared


def pack(json_text: str) -> bytes:
    deflater = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_dictionary())
    return deflater.compress(abbreviate(json_text)) + deflater.flush()


def unpack(data: bytes) -> str:
    inflater = zlib.decompressobj(_RAW_DEFLATE, zdict=_dictionary())
    try:
        shorthand = inflater.decompress(data, _MOST_BYTES)
        if len(shorthand) == _MOST_BYTES:
            raise LimitError(TOO_LARGE)
        if not inflater.eof or inflater.unused_data:
            raise FormatError(ALTERED)
        text = spell_out(shorthand, MOST_CHARACTERS)
        text.encode()  # fails on a byte that stood for nothing
    except (zlib.error, UnicodeEncodeError):
        raise FormatError(ALTERED) from None
    return text


@cache
def _dictionary() -> bytes:
    return abbreviate(PRIMER)

"""The keys. They are prefixed because all of an owner's Pages sites share one origin."""

import os
from binascii import b2a_base64

SITE = "delveclock:"
REVISION = SITE + "revision"  # every format shares it, so that tabs of any version see a write
PREFIX = SITE + "2:"  # out of the sight of a tab that still runs an older format
SETTINGS = PREFIX + "settings"
DRAFTS = PREFIX + "drafts"
DRAFT = PREFIX + "draft:"  # a long one, which is a document of its own
EDITS = PREFIX + "edits"
MINTS = PREFIX + "mints"
GAME = PREFIX + "game:"
DUNGEON = PREFIX + "dungeon:"
LOG = PREFIX + "log:"
PROBE = SITE + "shell:probe"  # there only for the instant in which room is measured

# What a document names is written before it, so a crash between writes leaves a save that opens.
WRITE_ORDER = (MINTS, DUNGEON, GAME, SETTINGS, DRAFTS, EDITS, DRAFT)
YIELDING = (DRAFTS, EDITS, DRAFT)  # each gives up its room to whatever is written before it

NO_ERA = "---"

# A tab of format 1 finds this in place of its settings, and asks to be updated.
OLD_SETTINGS, MOVED = SITE + "settings", '{"v":2}'
OLD = tuple(SITE + name for name in ("settings", "drafts", "game:", "dungeon:", "log:", "moving:"))


def log_prefix(game_id: str) -> str:
    return f"{LOG}{game_id}:"


def log_key(game_id: str, chunk: int) -> str:
    return f"{log_prefix(game_id)}{chunk}"


def owner(key: str) -> str:
    """A chunk of a log is written with its game. Any other document stands alone."""
    return GAME + key.removeprefix(LOG).rpartition(":")[0] if key.startswith(LOG) else key


def write_rank(key: str) -> int:
    return next(rank for rank, prefix in enumerate(WRITE_ORDER) if owner(key).startswith(prefix))


def new_id() -> str:
    return os.urandom(5).hex()


def new_revision(era: str) -> str:
    """An era lasts until storage is erased. All revisions are as long, so the next always fits."""
    letters = b2a_base64(os.urandom(9)).decode()
    return f"{era or letters[:3]}.{letters[3:9]}"


def era_of(revision: str) -> str:
    """Format 1 wrote none."""
    return revision and (revision[:3] if "." in revision else NO_ERA)

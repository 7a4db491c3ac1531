"""The keys. They are prefixed because all of an owner's Pages sites share one origin."""

import os

SITE = "delveclock:"
REVISION = SITE + "revision"  # every format shares it, so that tabs of any version see a write
PREFIX = SITE + "2:"  # out of the sight of a tab that still runs an older format
SETTINGS = PREFIX + "settings"
DRAFTS = PREFIX + "drafts"
EDITS = PREFIX + "edits"
MINTS = PREFIX + "mints"
GAME = PREFIX + "game:"
DUNGEON = PREFIX + "dungeon:"
LOG = PREFIX + "log:"

# What a document names is written before it, so a crash between writes leaves a save that opens.
WRITE_ORDER = (MINTS, LOG, DUNGEON, GAME, SETTINGS, DRAFTS, EDITS)

# A tab of format 1 finds this in place of its settings, and asks to be updated.
OLD_SETTINGS, MOVED = SITE + "settings", '{"v":2}'
OLD = tuple(SITE + name for name in ("settings", "drafts", "game:", "dungeon:", "log:", "moving:"))


def log_prefix(game_id: str) -> str:
    return f"{LOG}{game_id}:"


def log_key(game_id: str, chunk: int) -> str:
    return f"{log_prefix(game_id)}{chunk}"


def game_of(log_key: str) -> str:
    return GAME + log_key.removeprefix(LOG).rpartition(":")[0]


def write_rank(key: str) -> int:
    return next(rank for rank, prefix in enumerate(WRITE_ORDER) if key.startswith(prefix))


def new_id() -> str:
    return os.urandom(5).hex()

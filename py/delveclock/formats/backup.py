"""The backup file: every document exactly as stored, so that even a damaged one is kept."""

import json
from collections.abc import Mapping

from delveclock.formats.documents import VERSION, check_version
from delveclock.formats.mapping import load_json
from delveclock.rules.errors import FormatError, LimitError

MOST_BACKUP_BYTES = 20_000_000


def write_backup(documents: Mapping[str, str]) -> str:
    backup = {"delveclock": "backup", "version": VERSION, "documents": documents}
    return json.dumps(backup, ensure_ascii=False, indent=1)


def read_backup(data: bytes) -> dict[str, str]:
    if len(data) > MOST_BACKUP_BYTES:
        raise LimitError(f"A backup is at most {MOST_BACKUP_BYTES // 1_000_000} MB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise FormatError("That file is not a Delveclock backup: it is not Unicode text.") from None
    backup = load_json(text) if text.lstrip().startswith("{") else None
    if not backup or backup.get("delveclock") != "backup":
        raise FormatError("That file is not a Delveclock backup. For tables, use Import.")
    check_version(backup.get("version"), oldest=1)
    documents = backup.get("documents")
    if type(documents) is not dict or not all(type(raw) is str for raw in documents.values()):
        raise FormatError("That backup is damaged: its documents cannot be found.")
    return documents

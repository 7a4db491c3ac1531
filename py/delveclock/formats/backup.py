"""The backup file: every document exactly as stored, so that even a damaged one is kept."""

import json
from collections.abc import Mapping

from delveclock.formats.documents import VERSION, check_version
from delveclock.formats.mapping import load_json
from delveclock.rules.errors import FormatError, LimitError

MOST_BACKUP_BYTES = 20_000_000
_DAMAGED = "That backup is damaged or cut short, so nothing was restored. Try another copy of it."


def write_backup(documents: Mapping[str, str]) -> str:
    backup = {"delveclock": "backup", "version": VERSION, "documents": documents}
    return json.dumps(backup, ensure_ascii=False, indent=1)


def read_backup(data: bytes) -> dict[str, str]:
    if len(data) > MOST_BACKUP_BYTES:
        raise LimitError(f"A backup is at most {MOST_BACKUP_BYTES // 1_000_000} MB.")
    encoding = json.detect_encoding(data)
    opens_as_one = data[:200].decode(encoding, "ignore").lstrip().startswith("{")
    try:
        backup = load_json(data.decode(encoding)) if opens_as_one else None
    except (FormatError, UnicodeDecodeError):
        raise FormatError(_DAMAGED) from None
    if not backup or backup.get("delveclock") != "backup":
        raise FormatError("That file is not a Delveclock backup. For tables, use Import.")
    check_version(backup.get("version"), oldest=1)
    documents = backup.get("documents")
    if type(documents) is not dict or not all(type(raw) is str for raw in documents.values()):
        raise FormatError(_DAMAGED)
    return documents

"""The log's stored form: an event is a short list, and a full chunk of entries is deflated."""

import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, get_args

from delveclock.formats.documents import unwrap, wrap
from delveclock.formats.mapping import dump_json, from_data, load_json
from delveclock.rules.errors import FormatError
from delveclock.rules.events import Entry, Event, Kind

CHUNK_ENTRIES = 128
_MOST_CHUNK_BYTES = 50_000_000
_KINDS = frozenset(get_args(Kind))
_TYPES = [str, str, int, int, int, list, str, str]


def write_entry(entry: Entry) -> str:
    return dump_json([_trimmed(event) for event in entry])


def _trimmed(event: Event) -> tuple[object, ...]:
    length = len(event)
    while not event[length - 1]:
        length -= 1
    return event[:length]


def entry_from_data(data: Any) -> Entry:
    if type(data) is not list or not data:
        raise FormatError("The log has an entry that cannot be read.")
    return tuple(map(_event_from_data, data))


def _event_from_data(data: Any) -> Event:
    fits = type(data) is list and data and list(map(type, data)) == _TYPES[: len(data)]
    if not fits or data[0] not in _KINDS:
        raise FormatError("The log has an event that cannot be read.")
    event = Event(*data)
    from_data(str, event.text + event.working + event.hidden)
    if not all(type(face) is int for face in event.faces):
        raise FormatError("The log has a face that is not a number.")
    return event._replace(faces=tuple(event.faces)) if type(event.faces) is not tuple else event


@lru_cache(maxsize=32)  # the Table reads the same few entries on every tap
def read_entry(text: str) -> Entry:
    return entry_from_data(load_json(text))


def write_chunk(entries: Iterable[str]) -> str:
    packed = zlib.compress(f"[{','.join(entries)}]".encode())
    return wrap("log", b2a_base64(packed, newline=False).decode())


def read_chunk(raw: str) -> tuple[Entry, ...]:
    inflater = zlib.decompressobj()
    try:
        packed = a2b_base64(from_data(str, *unwrap(raw, "log")))
        entries = load_json(inflater.decompress(packed, _MOST_CHUNK_BYTES).decode())
    except (ValueError, zlib.error):
        entries = None
    if not inflater.eof or type(entries) is not list or len(entries) != CHUNK_ENTRIES:
        raise FormatError("Part of the log is damaged.")
    return tuple(map(entry_from_data, entries))

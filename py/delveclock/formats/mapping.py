"""The one field mapping for saves, links and files: frozen dataclasses to and from JSON data.

A field at its default is left out, and an absent field takes its default, so the defaults are
part of every format. Reading is strict: nothing is coerced, and nothing unknown is dropped.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from itertools import accumulate
from types import NoneType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from delveclock.rules.engines.protocol import Engine, State
from delveclock.rules.errors import FormatError, LimitError
from delveclock.rules.events import Public
from delveclock.rules.table import STORED_APART

T = TypeVar("T")
Reader = Callable[[Any], Any]

_DEEPEST = 40
_LARGEST = 2**53
_PLAIN = frozenset({str, int, bool, NoneType})
_OPEN = (Engine, State)  # each engine has a subclass of these, which the tag names
_NOT_BRACKETS = re.compile(r'(?s)"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^\[\]{}"]++')
_TAG = "engine"

dump_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def load_json(text: str, *, strict: bool = True) -> Any:
    """Depth is bounded first, because deep recursion in C can kill the browser's interpreter."""
    brackets = _NOT_BRACKETS.sub("", text)
    if max(accumulate(1 if c in "[{" else -1 for c in brackets), default=0) > _DEEPEST:
        raise LimitError(f"The data is nested more than {_DEEPEST} deep.")
    try:
        return json.loads(text, strict=strict)
    except ValueError:
        raise FormatError("The data is damaged or cut short.") from None


def to_data(value: Any) -> Any:
    kind: Any = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple:
        return list(map(to_data, value))
    if kind is dict:
        return {key: to_data(item) for key, item in value.items()}
    data, held = {}, value.__dict__
    for name, default, tagged in _layout(kind):
        item = held[name]
        if item == default:
            continue
        if type(item) in _PLAIN:  # most are, and the editor saves thousands on each keystroke
            data[name] = item
        else:
            data[name] = {_TAG: type(item).__name__} | to_data(item) if tagged else to_data(item)
    return data


def from_data(kind: type[T], data: Any) -> T:
    return cast("T", reader(cast("Any", kind))(data))


@cache
def _layout(kind: Any) -> list[tuple[str, Any, bool]]:
    return [
        (
            f.name,
            f.default if f.default_factory is MISSING else f.default_factory(),
            f.type in _OPEN,
        )
        for f in fields(kind)
        if f.metadata != STORED_APART
    ]


def _expect(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise FormatError(f"Expected {kind.__name__}, but found {type(data).__name__}.")
    return data


def _read_int(data: Any) -> Any:
    if abs(_expect(data, int)) > _LARGEST:
        raise LimitError("A number is too large.")
    return data


def _read_text(data: Any) -> Any:
    try:
        _expect(data, str).encode()
    except UnicodeEncodeError:
        raise FormatError("Some text holds half of a character.") from None
    return data


def well_formed(text: str) -> str:
    """Half of an emoji, which a cut paste can leave, could be saved but never read back."""
    return text.encode(errors="replace").decode()


def _quotable(text: str) -> str:
    return well_formed(text[:40])


def _choice(data: Any, choices: Any) -> Any:
    if _expect(data, str) not in choices:
        raise FormatError(f"“{_quotable(data)}” is not one of {', '.join(map(repr, choices))}.")
    return data


@cache
def reader(kind: Any) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if kind in _OPEN:
        return _tagged_reader({own.__name__: reader(own) for own in kind.__subclasses__()})
    if is_dataclass(kind):
        return _record_reader(kind)
    if origin is Literal:
        return lambda data: _choice(data, args)
    if origin is tuple:
        read = reader(args[0])
        return lambda data: tuple(map(read, _expect(data, list)))
    if origin is Mapping:
        read = reader(args[1])
        return lambda data: {_read_text(k): read(item) for k, item in _expect(data, dict).items()}
    if NoneType in args:
        read = reader(args[0])
        return lambda data: None if data is None else read(data)
    if kind is bool:
        return lambda data: _expect(data, bool)
    return {int: _read_int, str: _read_text, Public: _read_text}[kind]


def _tagged_reader(readers: dict[str, Reader]) -> Reader:
    def read(data: Any) -> Any:
        rest = dict(_expect(data, dict))
        return readers[_choice(rest.pop(_TAG, ""), readers)](rest)

    return read


def _record_reader(kind: Any) -> Reader:
    types: dict[str, Any] = {field.name: field.type for field in fields(kind)}
    readers = {name: reader(types[name]) for name, _, _ in _layout(kind)}
    required = {name for name, default, _ in _layout(kind) if default is MISSING}

    def read(data: Any) -> Any:
        names = _expect(data, dict).keys()
        if odd := (names - readers.keys()) or (required - names):
            what = "an unknown" if names - readers.keys() else "no"
            raise FormatError(
                f"A {kind.__name__.lower()} has {what} field “{_quotable(min(odd))}”."
            )
        return kind(**{name: readers[name](item) for name, item in data.items()})

    return read

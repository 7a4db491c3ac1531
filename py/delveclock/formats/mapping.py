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
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from delveclock.rules.errors import FormatError, LimitError

T = TypeVar("T")
Reader = Callable[[Any], Any]

_DEEPEST = 40
_LARGEST = 2**53
_PLAIN = frozenset({str, int, bool, NoneType})
_TAG = "engine"  # names the class where a field may hold one of several

dump_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def load_json(text: str, *, strict: bool = True) -> Any:
    """Depth is bounded first, because deep recursion in C can kill the browser's interpreter."""
    brackets = re.sub(r'(?s)"[^"\\]*+(?:\\.[^"\\]*+)*+"?|[^\[\]{}"]++', "", text)
    if max(accumulate(1 if c in "[{" else -1 for c in brackets), default=0) > _DEEPEST:
        raise LimitError(f"The data is nested more than {_DEEPEST} deep.")
    try:
        return json.loads(text, strict=strict)
    except ValueError as error:
        raise FormatError(f"The data is damaged or cut short ({error}).") from None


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
    return cast("T", _reader(cast("Any", kind))(data))


@cache
def _layout(kind: Any) -> list[tuple[str, Any, bool]]:
    return [
        (
            field.name,
            field.default if field.default_factory is MISSING else field.default_factory(),
            isinstance(field.type, UnionType) and NoneType not in get_args(field.type),
        )
        for field in fields(kind)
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
def _reader(kind: Any) -> Reader:
    origin, args = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _record_reader(kind)
    if origin is Literal:
        return lambda data: _choice(data, args)
    if origin is tuple:
        read = _reader(args[0])
        return lambda data: tuple(map(read, _expect(data, list)))
    if origin is Mapping:
        read = _reader(args[1])
        return lambda data: {_read_text(k): read(item) for k, item in _expect(data, dict).items()}
    if NoneType in args:
        read = _reader(args[0])
        return lambda data: None if data is None else read(data)
    if args:
        return _tagged_reader({arg.__name__: _reader(arg) for arg in args})
    return {int: _read_int, str: _read_text, bool: lambda data: _expect(data, bool)}[kind]


def _tagged_reader(readers: dict[str, Reader]) -> Reader:
    def read(data: Any) -> Any:
        rest = dict(_expect(data, dict))
        return readers[_choice(rest.pop(_TAG, ""), readers)](rest)

    return read


def _record_reader(kind: Any) -> Reader:
    readers = {field.name: _reader(cast("Any", field.type)) for field in fields(kind)}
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

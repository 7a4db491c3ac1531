"""A game as named parts, so that a tap encodes, and undo keeps, only what changed.

Each field is a part, but for what can be large. Wear has a part for each dungeon, the haul has one
for each page, and a delve's encounter and foretold row stand apart from its clock.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from itertools import groupby
from typing import Any

from delveclock.formats.mapping import dump_json, from_data, to_data
from delveclock.formats.steps import Parts
from delveclock.rules.errors import FormatError, require
from delveclock.rules.game import Delve, Draw, Encounter, Find, Game
from delveclock.rules.wear import Wear

WEAR, _HAUL, _DELVE = "wear/", "haul/", "delve/"
_PAGE = 16
_BLANK = Game()
_FIELDS = tuple(field.name for field in fields(Game))
_SPLIT: dict[str, Any] = {
    _DELVE + "state": Delve,
    _DELVE + "encounter": Encounter,
    _DELVE + "foretold": Draw,
    WEAR: Wear,
    _HAUL: tuple[Find, ...],
}
_SPLIT_FIELDS = {name.partition("/")[0] for name in _SPLIT}


def _parts(game: Game, field: str) -> dict[str, Any]:
    value = getattr(game, field)
    if value == getattr(_BLANK, field):
        return {}
    if field == "wear":
        return {WEAR + dungeon_id: wear for dungeon_id, wear in value.items()}
    if field == "haul":
        pages = groupby(game.haul, lambda find: find.serial // _PAGE)
        return {f"{_HAUL}{number}": tuple(page) for number, page in pages}
    if field == "delve":
        apart = {name: held for name in ("encounter", "foretold") if (held := getattr(value, name))}
        state = replace(value, **dict.fromkeys(apart)) if apart else value
        return {_DELVE + name: held for name, held in {"state": state, **apart}.items()}
    return {field: value}


def _joined(field: str, parts: Mapping[str, Any]) -> object:
    if not parts:
        return getattr(_BLANK, field)
    if field == "wear":
        return {name.removeprefix(WEAR): wear for name, wear in parts.items()}
    if field == "haul":
        return tuple(sorted((f for page in parts.values() for f in page), key=lambda f: f.serial))
    if field == "delve":
        apart = {name.removeprefix(_DELVE): held for name, held in parts.items()}
        require("state" in apart, "Part of its delve is missing.")
        return replace(apart.pop("state"), **apart)
    return parts[field]


def parts_of_game(new: Game, old: Game = _BLANK, old_parts: Parts | None = None) -> Parts:
    """Only the parts in which `new` differs from `old` are encoded afresh."""
    parts = dict(old_parts or {})
    for field in _FIELDS:
        if getattr(new, field) is getattr(old, field):
            continue
        before, after = _parts(old, field), _parts(new, field)
        for name in before.keys() - after.keys():
            del parts[name]
        for name, value in after.items():
            if value is not before.get(name) and value != before.get(name):
                parts[name] = dump_json(to_data(value))
    return parts


def with_parts(parts: Any, game: Game = _BLANK) -> Game:
    """The game with these parts read into it. A part that is null is taken out."""
    if type(parts) is not dict:
        raise FormatError("It does not hold a game.")
    held: dict[str, dict[str, Any]] = {}
    for name, data in parts.items():
        field, slash, _ = name.partition("/")
        kind = _SPLIT.get(name) or _SPLIT.get(field + slash)
        if not kind and (name not in _FIELDS or name in _SPLIT_FIELDS):
            raise FormatError("Its game has a part that is unknown.")
        if field not in held:
            held[field] = _parts(game, field)
        if data is None:
            held[field].pop(name, None)
        else:
            read = from_data(kind, data) if kind else getattr(from_data(Game, {name: data}), name)
            held[field][name] = read
    changes: dict[str, Any] = {field: _joined(field, parts) for field, parts in held.items()}
    game = replace(game, **changes)
    # A part filed under the wrong name would be saved a second time under the right one.
    if any(_parts(game, field) != held[field] for field in _SPLIT_FIELDS & held.keys()):
        raise FormatError("Part of its game is out of place.")
    return game

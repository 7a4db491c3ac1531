"""A game as named parts, so that a tap encodes, and undo keeps, only what changed.

Each field is a part, but for the two that grow with a campaign: wear has a part for each dungeon,
and the haul has one for each page.
"""

from collections.abc import Mapping
from dataclasses import fields, replace
from json.encoder import encode_basestring
from typing import Any

from delveclock.formats.mapping import dump_json, from_data, to_data
from delveclock.rules.errors import FormatError
from delveclock.rules.game import Game

ABSENT = "null"
WEAR, _HAUL = "wear/", "haul/"
_PAGE = 16
_BLANK = Game()
_FIELDS = tuple(field.name for field in fields(Game))


def _parts(game: Game, field: str) -> Mapping[str, object]:
    if field == "wear":
        return {WEAR + dungeon_id: wear for dungeon_id, wear in game.wear.items()}
    if field == "haul":
        haul = game.haul
        return {f"{_HAUL}{at // _PAGE}": haul[at : at + _PAGE] for at in range(0, len(haul), _PAGE)}
    value = getattr(game, field)
    return {} if value == getattr(_BLANK, field) else {field: value}


def changed_parts(new: Game, old: Game = _BLANK) -> dict[str, str]:
    """The parts in which `new` differs, as JSON."""
    changes: dict[str, str] = {}
    for field in _FIELDS:
        if getattr(new, field) is getattr(old, field):
            continue
        before, after = _parts(old, field), _parts(new, field)
        changes |= {name: ABSENT for name in before if name not in after}
        for name, value in after.items():
            if value is not before.get(name) and value != before.get(name):
                changes[name] = dump_json(to_data(value))
    return changes


def join_parts(parts: Mapping[str, str]) -> str:
    return "{" + ",".join(f"{encode_basestring(name)}:{text}" for name, text in parts.items()) + "}"


def with_parts(parts: Any, game: Game = _BLANK) -> Game:
    """The game with these parts read into it. A part that is null goes back to its default."""
    if type(parts) is not dict or "wear" in parts or "haul" in parts:
        raise FormatError("It does not hold a game.")
    plain = {name: data for name, data in parts.items() if not name.startswith((WEAR, _HAUL))}
    if not plain.keys() <= set(_FIELDS):
        raise FormatError("Its game has a part that is unknown.")
    source = from_data(Game, {name: data for name, data in plain.items() if data is not None})
    changes = {name: getattr(source, name) for name in plain}
    if worn := {k.removeprefix(WEAR): data for k, data in parts.items() if k.startswith(WEAR)}:
        kept = {key: wear for key, wear in game.wear.items() if key not in worn}
        present = {key: data for key, data in worn.items() if data is not None}
        changes["wear"] = {**kept, **from_data(Game, {"wear": present}).wear}
    if pages := {name: data for name, data in parts.items() if name.startswith(_HAUL)}:
        changes["haul"] = _with_pages(game, pages)
    return replace(game, **changes)


def _with_pages(game: Game, changed: Mapping[str, Any]) -> tuple[object, ...]:
    pages: dict[str, Any] = dict(_parts(game, "haul"))
    for name, data in changed.items():
        pages[name] = () if data is None else from_data(Game, {"haul": data}).haul
    ordered = [pages.get(f"{_HAUL}{n}", ()) for n in range(sum(map(bool, pages.values())))]
    if not all(0 < len(page) <= _PAGE for page in ordered) or any(
        len(page) != _PAGE for page in ordered[:-1]
    ):
        raise FormatError("Part of the haul is missing.")
    return tuple(find for page in ordered for find in page)

"""An exit as a line of a list: "north, locked door, to 5: behind the arras"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from delveclock.authoring.exit_line import TO, hides_it, meaning, read_exit
from delveclock.formats.dungeon_file.syntax import escape_inline, unescape
from delveclock.rules.rooms import OPPOSITE, Exit

Find = Callable[[str], int]  # the id of the room that goes by these words, or 0

_TO_OR_BACK = re.compile(rf"{TO.pattern}|\b(?:back to|from)\s++(?=\S)")
_AT = re.compile(r"(?<!\\)<!--\s*+at((?:\s++-?[0-9]{1,9})++)\s*+-->")
_LINK = re.compile(r"\[([^\[\]]*+)\]\(#[^()]*+\)")


class Side(NamedTuple):
    """An exit, as one of its rooms lists it."""

    exit: Exit
    back: bool = False  # it is the other room's exit


def write_exit(each: Exit, to: str) -> str:
    where = f"to {to}" if each.end else "outside" if each.outside else "nowhere yet"
    line = ", ".join(filter(None, (each.direction, each.kind, where)))
    if words := escape_inline(each.words):
        misleads = words[0] == "“" or meaning(words)[1] or (hides_it(words) and not each.secret)
        line += f": “{words}”" if misleads else f": {words}"
    return line + f" <!-- at {' '.join(map(str, each.at))} -->" * bool(each.at)


def write_way_back(each: Exit, to: str) -> str:
    """It says no more, so that there is one place in which to change an exit."""
    return f"{OPPOSITE[each.direction]}, back to {to}".removeprefix(", ")


def is_plainly_an_exit(line: str) -> bool:
    """Even with no "Exits:" above it."""
    to = _TO_OR_BACK.search(line)
    keyed = to and re.match(r"\D{0,8}\d", line[to.end() :])
    meant, whole = meaning(line[: to.start()] if to and keyed else line)
    return whole and (any(meant.values()) if keyed else {"direction", "outside"} <= meant.keys())


def read_side(line: str, start: int, find: Find) -> Side:
    """With no such room, it leads nowhere yet."""
    at, line = _AT.search(line), _LINK.sub(r"\1", _AT.sub("", line))
    key, fields, lead, _ = read_exit(line, find, new_keys=False, to=_TO_OR_BACK)
    fields |= {"end": find(key), "outside": False} if key else {}
    fields["words"] = unescape(fields.get("words", ""))
    cell = tuple(map(int, at[1].split())) if at else ()
    return Side(Exit(0, start, at=cell, **fields), lead.lower().startswith(("back", "from")))


def joined(sides: list[Side]) -> list[Exit]:
    """An exit that is written from both of its sides is one exit."""
    exits = {n: s.exit.turned() if s.back else s.exit for n, s in enumerate(sides)}
    alone = {n for n, s in enumerate(sides) if s.exit.end}
    # "Back to" has first claim, and then what agrees in direction.
    for back, by_direction in ((True, True), (True, False), (False, True), (False, False)):
        waiting: dict[tuple[int, int, str], list[int]] = {}
        for n in sorted(alone, key=lambda n: (sides[n].back, n)):
            own, is_back = sides[n]
            if not back and own.one_way:
                continue
            other = waiting.get((own.end, own.start, OPPOSITE[own.direction] * by_direction))
            if other and is_back == back:
                first = other.pop()
                exits[first] = merged(exits[first], own.turned())
                alone -= {first, n}
                del exits[n]
            elif not is_back:
                waiting.setdefault((own.start, own.end, own.direction * by_direction), []).append(n)
    return [replace(each, id=n) for n, each in enumerate(exits.values(), 1)]


def merged(one: Exit, other: Exit) -> Exit:
    both = {name: value or getattr(other, name) for name, value in vars(one).items()}
    both["words"] = "; ".join(filter(None, dict.fromkeys((one.words, other.words))))
    both["door"] = one.door if one.door in ("locked", "stuck") else other.door or one.door
    return Exit(**both)

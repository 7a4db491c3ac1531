"""An exit as a line of a list: "north, locked door, to 5: behind the arras"."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from delveclock.formats.dungeon_file.syntax import escape_inline, unescape
from delveclock.rules.rooms import COMPASS, OPPOSITE, Exit

Find = Callable[[str], int]  # the id of the room that goes by these words, or 0

_MEANINGS: dict[str, dict[str, Any]] = {
    **{way: {"direction": way} for way in (*COMPASS, "up", "down")},
    **{way[0] + way[5:6]: {"direction": way} for way in COMPASS},
    **{door: {"door": door} for door in ("locked", "stuck")},
    **{word: {"shuts": True} for word in ("door", "doors")},
    **{word: {"secret": True} for word in ("secret", "hidden", "concealed")},
    **{word: {"look": "stairs"} for word in ("stairs", "stair", "steps")},
    **{word: {"outside": True} for word in ("outside", "out")},
    "bars": {"look": "bars"},
    "oneway": {"one_way": True},
    **{word: {} for word in ("a", "an", "the", "to", "open", "leads", "lead", "nowhere", "yet")},
}
_COMPOUND = re.compile(r"\b(?:(north|south)[ -](east|west)|(one)[ -](way))\b")
_WORD = re.compile(r"(?:not |no longer )?[^\W_]+(?:['’][^\W_]+)?")
_BREAK = re.compile(r"([,;:()—–]| - |\.(?= |$))")
_TO = re.compile(r"(?i)(?:\b(back to|from)\s|\b(?:in)?to\s|->|→)\s*+(?=\S)")
_AT = re.compile(r"(?<!\\)<!--\s*+at((?:\s++-?[0-9]{1,9})++)\s*+-->")
_LINK = re.compile(r"\[([^\[\]]*+)\]\(#[^()]*+\)")
_MOST_WORDS = 12  # in what a room goes by


class Side(NamedTuple):
    """An exit, as one of its rooms lists it."""

    exit: Exit
    back: bool = False  # it is the other room's exit


def write_exit(each: Exit, to: str) -> str:
    door = each.door if each.door in ("", "door") else f"{each.door} door"
    where = f"to {to}" if each.end else "outside" if each.outside else "nowhere yet"
    kind = f"{'secret' * each.secret} {door}".strip()
    line = ", ".join(
        filter(None, (each.direction, kind, each.look, "one way" * each.one_way, where))
    )
    if words := escape_inline(each.words):
        line += f": “{words}”" if words[0] == "“" or _meaning(words)[1] else f": {words}"
    return line + f" <!-- at {' '.join(map(str, each.at))} -->" * bool(each.at)


def write_way_back(each: Exit, to: str) -> str:
    """It says no more, so that there is one place in which to change an exit."""
    return f"{OPPOSITE[each.direction]}, back to {to}".removeprefix(", ")


def _meaning(text: str) -> tuple[dict[str, Any], bool]:
    """What the words say of an exit, and whether that is all that they say."""
    closed_up = _COMPOUND.sub(lambda found: "".join(filter(None, found.groups())), text.lower())
    words, meant = _WORD.findall(closed_up), dict[str, Any]()
    whole = all(word in _MEANINGS for word in words)
    for word in reversed(words):
        if whole or (len(word) > 2 and word not in ("out", "outside")):
            meant |= _MEANINGS.get(word, {})
    return meant, whole


def is_plainly_an_exit(line: str) -> bool:
    """Even with no "Exits:" above it."""
    to = _TO.search(line)
    keyed = to and re.match(r"\D{0,8}\d", line[to.end() :])
    meant, whole = _meaning(line[: to.start()] if to and keyed else line)
    return whole and (bool(meant) if keyed else {"direction", "outside"} <= meant.keys())


def split_exits(line: str) -> list[str]:
    """Several on a line are parted by semicolons, or else by commas if each has its own "to"."""
    parts = re.split(r";|\.(?= |$)", line)
    if not parts[1:] or not "".join(parts[1:]).strip():
        clauses = parts[0].split(",")
        parts = clauses if all(_TO.search(each) for each in clauses) else parts
    return [part.strip() for part in parts if part.strip()]


def _destination(clause: str, find: Find) -> tuple[int, bool, str]:
    """The room that it leads to, whether it leads back, and the rest of its words."""
    for to in list(_TO.finditer(clause))[:3]:
        words = clause[to.end() :].split(maxsplit=_MOST_WORDS)
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            if end := find(" ".join(words[:length])):
                return end, bool(to[1]), " ".join((clause[: to.start()].strip(), *words[length:]))
    return 0, False, clause


def read_exit(line: str, start: int, find: Find) -> Side:
    """Whatever is not understood becomes its words, and with no such room it leads nowhere yet."""
    at, line = _AT.search(line), _AT.sub("", line)
    pieces = _BREAK.split(_LINK.sub(r"\1", line))
    meant, kept = dict[str, Any](), list[str]()
    end, back, arrived = 0, False, False
    for n in range(0, len(pieces), 2):
        clause, before = pieces[n], pieces[n - 1] if n else ""
        if arrived and before == ":":
            rest = "".join(pieces[n:]).strip()
            more, whole = _meaning(rest)
            quoted = rest.startswith("“") and rest.endswith("”")
            meant = more | meant if whole and not quoted else meant
            kept += [": ", rest[1:-1] if quoted else "" if whole else rest]
            break
        if not end:
            end, back, clause = _destination(clause, find)
        more, whole = _meaning(clause)
        if not (end or whole) and (end := find(clause.strip())):
            more, whole = {}, True
        if whole or not arrived:
            meant = more | meant
        if not whole:
            closed = before == "(" and pieces[n + 1 : n + 2] == [")"]
            kept += [" ", f"({clause})"] if closed else [f"{before.strip('()')} ", clause.strip()]
        arrived = bool(arrived or end or "outside" in more or re.search(r"\bnowhere\b", clause))
    meant.setdefault("door", "door" * meant.pop("shuts", False))
    meant["outside"] = not end and meant.get("outside", False)
    cell = tuple(map(int, at[1].split())) if at else ()
    return Side(Exit(0, start, end, words=unescape("".join(kept[1:])), at=cell, **meant), back)


def _turned(each: Exit) -> Exit:
    return replace(each, start=each.end, end=each.start, direction=OPPOSITE[each.direction])


def joined(sides: list[Side]) -> list[Exit]:
    """An exit that is written from both of its sides is one exit."""
    exits = {n: _turned(s.exit) if s.back else s.exit for n, s in enumerate(sides)}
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
                exits[first] = _merged(exits[first], _turned(own))
                alone -= {first, n}
                del exits[n]
            elif not is_back:
                waiting.setdefault((own.start, own.end, own.direction * by_direction), []).append(n)
    return [replace(each, id=n) for n, each in enumerate(exits.values(), 1)]


def _merged(one: Exit, other: Exit) -> Exit:
    both = {name: value or getattr(other, name) for name, value in vars(one).items()}
    both["words"] = "; ".join(filter(None, dict.fromkeys((one.words, other.words))))
    both["door"] = one.door if one.door in ("locked", "stuck") else other.door or one.door
    return Exit(**both)

"""How a room's words, or an omen's, become fit for the players, who never learn a key."""

import re
from collections.abc import Sequence

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Public
from delveclock.rules.public import is_plural, without_secrets
from delveclock.rules.rooms import Room

_ELSEWHERE = "somewhere else"
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*+)\]\([^()]*+\)")
_MEASURE = r" ?(?:ft|feet|foot|by [0-9]|paces|yards|['’′×x])"
_KEY = rf"#?[A-Z]{{0,2}}[0-9]{{1,4}}[A-Fa-f]?(?![0-9A-Za-z]|{_MEASURE})"
_KEYS = rf"{_KEY}(?:(?:,| and| or) {_KEY})*"
_KEYED = re.compile(rf"\b(?i:room|area)s? [*_]*{_KEYS}")
# A bare number is a key where a way leads to it and no noun follows: not "leads to 3 doors".
_WAY = r"\b(?:lead(?:s|ing)?|(?:a|de)scends?|connects?|opens?|doors?|stairs?|steps|passage|exit)"
_HEADING = r"(?: (?:up|down|back|on|left|right|(?:north|south)?-?(?:east|west)|north|south)){0,2}"
_LED_TO = re.compile(
    rf"((?i:{_WAY}{_HEADING} (?:in|on)?to |\((?:to|see) )|→ ?)[*_]*{_KEYS}[*_]*"
    r"(?=[.,](?![0-9])|[;)!\n]| \(| (?:and|or|but)\b|$)"
)
_LABEL = r"#?[0-9A-Z][0-9A-Za-z.-]{0,7}"
_BETWEEN = r", ?| and | or | & |/"
_BRACKETED = re.compile(
    rf" ?([*_]{{0,3}})[(\[][*_]*+(?P<keys>{_LABEL}(?:(?:{_BETWEEN}){_LABEL})*+)[*_]*+[)\]]\1"
    r"(?P<after>[.:]? ?)"
)
_PLACED = re.compile(
    r"\b((?i:from|in|into|to|towards?|see) )([*_]*)(#[0-9]\w*|[A-Z]{1,2}[0-9]\w*)\b\2"
)
_LAST_WORD = re.compile(r"([^\W\d]+)[*_ ]*\Z")
_OF_A_PLACE = re.compile(
    rf"(?i)(?:{_WAY}\w*|\b(?:arch|gate|tunnel|corridor)(?:e?s|ways)|stairs|[a-z]wards"
    r"|\b(?:to|into|from|towards?) the(?: \w+){1,2})[*_ ]*\Z"
)
_SPELT_OUT = re.compile(
    r"(?i)one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen"
    r"|(?:thir|four|for|fif|six|seven|eigh|nine|twen)t(?:een|y)"
)
_ITEM = re.compile(r"(?m)(?:^|[:;,.] | and | or | then )\(([12])\) \w")
_LOOK_BACK = 60


def without_rooms(text: str, dungeon: Dungeon) -> Public:
    """Less secret tables and keys. What reads only as a key goes even if no room has it."""
    text = without_secrets(_MARKDOWN_LINK.sub(r"\1", text), dungeon.tables)
    text = _LED_TO.sub(rf"\1{_ELSEWHERE}", _KEYED.sub(_ELSEWHERE, text))
    if _BRACKETED.search(text) or _PLACED.search(text):
        text = _without_lone_keys(text, dungeon.rooms)
    return Public(text)


def _without_lone_keys(text: str, rooms: Sequence[Room]) -> str:
    """Such as "(5)" or "from B3", which could be something else unless a room has that key."""
    names: dict[str, set[str]] = {}
    for room in rooms:
        names.setdefault(room.key, set()).update(room.name.lower().split())
    text = _PLACED.sub(lambda m: m[1] + _ELSEWHERE if m[3].lstrip("#") in names else m[0], text)
    is_a_list = {*_ITEM.findall(text)} == {"1", "2"}

    def kept(found: re.Match[str]) -> str:
        keys = [each.lstrip("#") for each in re.split(_BETWEEN, found["keys"])]
        before = text[max(found.start() - _LOOK_BACK, 0) : found.start()]
        if not all(key in names for key in keys):
            return found[0]
        is_item = is_a_list and found["after"] == " "
        if found["keys"].isdecimal() and (is_item or _is_counted(before, names[keys[0]])):
            return found[0]
        return found["after"] if before and not before.endswith("\n") else ""

    return _BRACKETED.sub(kept, text)


def _is_counted(before: str, name: set[str]) -> bool:
    """As in "candles (5)" or "five (5)", but not "stairs (5)", nor "cells (5)" if 5 is Cells."""
    word = last[1].lower() if (last := _LAST_WORD.search(before)) else ""
    if _SPELT_OUT.fullmatch(word):
        return True
    return is_plural(word) and word not in name and not _OF_A_PLACE.search(before)

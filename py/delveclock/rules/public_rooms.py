"""How a room's words, or an omen's, become fit for the players, who never learn a key."""

import re
from collections.abc import Sequence

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Public
from delveclock.rules.memo import last_result
from delveclock.rules.public import is_plural, without_secrets
from delveclock.rules.rooms import Room

_ELSEWHERE = "somewhere else"
_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]]*+)\]\([^()]*+\)")
# As Discord, Obsidian and HTML mark what is not to be seen.
_SPOILER = re.compile(r" ?(?:(\|\||%%)(?=\S)[^|%\n]++\1|<!--(?:(?!<!--|-->)[\s\S])*+-->)")
_UNITS = r"ft|f(?:ee|oo)t|in(?:ch(?:es)?|\.)|y(?:ar)?ds?|c?m|met(?:re|er)s?|paces|by [0-9]+"
_MEASURE = rf"[ -]?(?:(?:{_UNITS})(?!\w)|['’′%](?!s)|[×x] ?[0-9])"
_NUMBER = r"#?[A-Z]{0,2}[0-9]{1,4}(?:\.[0-9]{1,2})?[A-Fa-f]?"
_KEY = rf"{_NUMBER}(?![^\W_]|[.,][0-9]{{3}}|{_MEASURE})"
_JOINER = r",? and |,? or |, | ?[-–] ?| to | through "
# Unless they follow "rooms", a later number may be a count: "from B3, 4 rats".
_MORE_KEYS = rf"(?:[*_]*+(?:{_JOINER})[*_]*+{_KEY}(?(many)|(?! [a-z]+s\b)))*+"
_KEYS = rf"(?P<many>(?<=[sS] ))?(?P<mark>[*_]*+)(?P<keys>{_KEY}{_MORE_KEYS})(?P=mark)?"
_ROOM = r"\b(?i:(?:room|area|chamber|location)s?(?: no\.?| number)?|rm\.?)"
_KEYED = re.compile(rf"{_ROOM} {_KEYS}(?=(?: (?P<next>[a-z]+))?)")
_A_ROOM = re.compile(
    r"(?i)\b(?:(?:with)?in|inside|into|across|a?round|of|through) (?:the|this|that|an?|each|every) "
    r"(?:(?!to |in |of |from )\w+ )?\Z"
)
# A bare number is a key where a way leads to it and no noun follows: not "leads to 3 doors".
_WAY = (
    r"\b(?:lead(?:s|ing)?|(?:a|de)scends?|connects?|opens?|doors?|stairs?|steps|passage|exit"
    r"|arch|chute|corridor|gate|hatch|ladder|shaft|tunnel)"
)
_HEADING = r"(?: (?:up|down|back|on|left|right|(?:north|south)?-?(?:east|west)|north|south)){0,2}"
_CARRIED = r"\b(?:com(?:e|ing)|drift|blow|echo|flow|waft|ris(?:e|ing))(?:e?s|ing)?"
_FROM = rf"(?:{_CARRIED}{_HEADING}|\b(?:hear|smell|see|feel)s?(?: \w+){{1,4}}) from "
# So is one after any other "to", unless that counts or points.
_TO = r"(?<![0-9] )(?<!\bup )(?<!\bset )\b(?:in|on)?to "
_COUNTS_TO = re.compile(r"(?i)\b(?:point|dial|count|add|amount|reduc|from [0-9])[\w ]{0,12}\Z")
_SEE = r"\(see |(?<![^.!?] )\bsee "
_NO_NOUN = (
    r"[.,](?![0-9])|[;:)!?\n–—]| [(–—-]|$| (?:and|or|but|via|where|which|is|are|was|has|by|through"
    r"|in|on|at|with|from|if|when|below|above|beyond|lies|stands)\b"
)
_LED_TO = re.compile(
    rf"(?P<lead>(?i:{_WAY}{_HEADING} (?:in|on)?to |(?P<any>{_TO})|{_FROM}|{_SEE})"
    rf"|(?:→|->) ?|\([a-z ]{{2,20}}, (?=\w+\))){_KEYS}(?={_NO_NOUN})"
)
_LETTERED = re.compile(rf"(?<![\w#*])(?=[*_]*+(?:#|[A-Z]{{1,2}})[0-9]){_KEYS}")
_OPENS_A_SENTENCE = re.compile(r"(?:\A|[.!?] |\n)\Z")
_LABEL = r"#?[0-9A-Z][0-9A-Za-z.-]{0,7}"
_BETWEEN = r", ?| and | or | & |/"
_BRACKETED = re.compile(
    rf" ?([*_]{{0,3}})[(\[][*_]*+(?P<keys>{_LABEL}(?:(?:{_BETWEEN}){_LABEL})*+)[*_]*+[)\]]\1"
    r"(?P<after>[.:]? ?)"
)
_LAST_WORD = re.compile(r"([^\W\d]+)[*_ ]*\Z")
_OF_A_PLACE = re.compile(
    rf"(?i)(?:{_WAY}\w*|stairs|[a-z]wards"
    r"|\b(?:to|into|from|towards?) the(?: \w+){1,2})[*_ ]*\Z"
)
_SPELT_OUT = re.compile(
    r"(?i)one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen"
    r"|(?:thir|four|for|fif|six|seven|eigh|nine|twen)t(?:een|y)"
)
_ITEM = re.compile(r"(?m)(?:^|[:;,.] | and | or | then )\(([12])\) \w")
_LOOK_BACK = 60


def without_rooms(text: str, dungeon: Dungeon) -> Public:
    """Less secret tables and keys. A number that is no room's key is left as it is written."""
    text = _MARKDOWN_LINK.sub(r"\1", _SPOILER.sub("", text.replace("\xa0", " ")))
    text = without_secrets(text, dungeon.tables)
    names = _names_by_key(dungeon.rooms)

    def hidden(found: re.Match[str]) -> str:
        whole, before = found["keys"], _before(found)
        keys = (each.strip("*_#").casefold() for each in (whole, *re.split(_JOINER, whole)))
        if _is_a_number(found.groupdict(""), before) or names.keys().isdisjoint(keys):
            return found[0]
        if lead := found.groupdict().get("lead"):
            return lead + _ELSEWHERE
        return _ELSEWHERE.capitalize() if _OPENS_A_SENTENCE.search(before) else _ELSEWHERE

    text = _LED_TO.sub(hidden, _KEYED.sub(hidden, text))
    return Public(_LETTERED.sub(hidden, _without_bracketed_keys(text, names)))


def name_told(room: Room, dungeon: Dungeon) -> Public:
    """A name that is only a key, such as "Room 4", is no name."""
    name = without_rooms(room.name, dungeon)
    return Public(name * (name.lower() != _ELSEWHERE))


@last_result
def _names_by_key(rooms: Sequence[Room]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for room in rooms:
        names.setdefault(room.key.casefold(), set()).update(room.name.lower().split())
    return names


def _is_a_number(parts: dict[str, str], before: str) -> bool:
    """As in "the dial points to 5", or "in the room 3 goblins play"."""
    if parts.get("any"):
        return bool(_COUNTS_TO.search(before))
    return is_plural(parts.get("next", "")) and bool(_A_ROOM.search(before))


def _before(found: re.Match[str]) -> str:
    return found.string[max(found.start() - _LOOK_BACK, 0) : found.start()]


def _without_bracketed_keys(text: str, names: dict[str, set[str]]) -> str:
    is_a_list = {*_ITEM.findall(text)} == {"1", "2"}

    def kept(found: re.Match[str]) -> str:
        keys = [each.lstrip("#").casefold() for each in re.split(_BETWEEN, found["keys"])]
        before = _before(found)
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

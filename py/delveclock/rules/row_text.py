"""Finding the dice, and the references to other tables, in a row's text.

Each decision looks a bounded way to either side, so the time is linear in the text.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from delveclock.rules.expression import DIE_LETTERS
from delveclock.rules.table import Table

_REACH = 40
_LETTER = "a-zà-öø-ɏа-я"  # Chinese and Japanese put no space between dice and words
_STAT = "hp|hd|ac|str|dex|wil|thac0|armou?r|morale|hit points|hit dice"
_DIE = rf"[0-9]{{0,12}}+[{DIE_LETTERS}](?:[0-9]{{1,12}}+|%)"
_BONUS = (
    rf"(?:\s?\+\s?|[-−–]|\s[-−](?=\s?[0-9]+(?! (?:{_STAT})\b))\s?)[0-9]{{1,6}}+(?!d[0-9%]|[%'])"
)
_SUM = rf"{_DIE}(?:\s?\+\s?{_DIE}){{0,20}}+(?:{_BONUS})?+"
_TIMES = r"\s?[x*×]\s?[1-9][0-9]{0,5}+(?:,[0-9]{3})?+(?!d[0-9%]|%)"
_DICE = (
    rf"\[\[{_SUM}(?:{_TIMES})?\]\]|`dice: ?{_SUM}(?:{_TIMES})?`|\({_SUM}\){_TIMES}"
    rf"|(?<![{_LETTER}0-9_%/=#])(?![dw]1\b){_SUM}(?:{_TIMES})?+"
    rf"(?=(?:[cegps]p|hd|hp|dg|dv|ft|dmg)\b|[^{_LETTER}0-9_%]|$)"
)
_HARM = r"\)? ?(?:points of )?(?:\w+(?<!s) )?(?:damage|dmg|schaden|daño|dégâts)\b(?!:? ?\d)"
_MEASURE = (
    r"\)? ?(?:(?:more|extra|additional|combat|temporary|temp|full) )?"
    rf"(?:(?:{_STAT}|dg|dv|con|int|wis|cha)\b(?!:? ?\d)"
    r"|(?:round|rd|turn|second|minute|min|hour|hr|day|week|month|year|session)(?:s\b|\b(?! \w))"
    r"|watches|runden|stunden|turnos|asaltos|horas|días|tours|heures|jours)"
)
_COUNT_LABEL = r"(?:\b(?:appearing|app|na|no|number|count|qty|quantity)|#)[.:]{0,2} ?\(?$"
_STAT_LABEL = (
    r"\b(?:(?:damage|dmg|dam|hd|hp|hit dice|hit points|duration)[.:]?(?: \d+(?= \())?"
    r"|att?k?s?:|attacks?:|deals?|dealing|heals?|takes?|rolls?|an?|room|area|hex) ?\(?$"
)
_WEAPON = (
    r"(?:sword|\baxe|dagger|knife|knives|spear|\bclub|\bmace|\bbow|(?:long|short|cross)bow|sling"
    r"|staff|hammer|flail|halberd|whip|blade|scimitar|rapier|cudgel|javelin|lance|cleaver|pistol"
    r"|\bbite|claw|tusk|talon|\bsting|\bslam|\bfist|touch|\bgore|tentacle|weapon|breath)s? ?\(?$"
)
_STAT_BLOCK = rf"\b(?:{_STAT}):? ?[0-9]|[0-9] ?(?:{_STAT})\b"
_COUNTED_THING = r" ?(?!(?:or|and|per|plus|each|to|if|on)\b)[^\W\d]"

_TIMES_SAID = {"twice": 2, "two": 2, "thrice": 3, "three": 3, "four": 4, "five": 5, "six": 6}
_LINK = r"\[\[(?P<link>[^\[\]]{1,200}+)\]\]"
_CUE = (
    rf"\b(?:(?:re-?)?roll(?: again| once)?"
    rf"(?: (?P<times>{'|'.join(_TIMES_SAID)}|[0-9]{{1,3}}(?= times))(?: times)?"
    rf"| an? {_DIE}| {_DIE})?"
    r"(?: (?:on|for|from|in))?|(?P<look>see|consult|use))(?: (?:the|an?))? "
)
_LONGEST_NAME = 8  # words


class DiceInText(NamedTuple):
    start: int
    end: int
    rolled: bool  # a number appearing, not damage, hit dice or a duration


class Reference(NamedTuple):
    start: int
    end: int
    table: Table
    times: int = 1


@cache
def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def find_dice(text: str) -> list[DiceInText]:
    """Everything written as dice. Some, such as `1d0`, are refused when they come to be parsed."""
    matches = list(_pattern(_DICE).finditer(text))
    stats = _pattern(_STAT_BLOCK).search(text) if matches else None
    found: list[DiceInText] = []
    counted = False
    for match in matches:
        rolled = _is_count(match, counted, in_stats=bool(stats and stats.end() <= match.start()))
        counted = counted or (rolled and not text.endswith("(", 0, match.start()))
        found.append(DiceInText(*match.span(), rolled))
    return found


def _is_count(dice: re.Match[str], counted: bool, *, in_stats: bool) -> bool:
    text, (start, end) = dice.string, dice.span()
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    if after[:2] == "! " and after[2:3].islower():
        return False  # "1d6! rats" explodes, which is for the referee to roll
    if before and _pattern(_COUNT_LABEL).search(before):
        return True
    if _pattern(_HARM).match(after) or _pattern(_MEASURE).match(after):
        return False
    if not before:
        return True
    if _pattern(_STAT_LABEL).search(before) or _pattern(_WEAPON).search(before):
        return False
    if in_stats:
        bracketed = before.rfind("(") > before.rfind(")")
        return not bracketed and bool(_pattern(_COUNTED_THING).match(after))
    # After "2d4 goblins", a bare "(d6)" is what they hit for.
    return not (counted and before.endswith("(") and dice[0][0].isalpha())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is left of a table's name without case, punctuation, plurals, dice or "table"."""
    words = _pattern(r"[^\W_]+").findall(name.casefold().replace("armour", "armor"))
    filler = _pattern(rf"the|and|(?:sub)?tables?|sub|{_DIE}")
    return " ".join(
        word[:3] + word[3:].rstrip("eisy") for word in words if not filler.fullmatch(word)
    )


def link_names(link: str) -> list[str]:
    """What `Note#Heading|alias` may be naming, likeliest first."""
    target, _, alias = link.partition("|")
    note, _, part = target.rpartition("#")
    return [name for name in (link, part, part.rpartition("/")[2], alias, note) if name]


def find_references(text: str, tables: Iterable[Table]) -> list[Reference]:
    """The links, and phrases such as "roll for a trinket", that point at one of these tables."""
    cues = list(_pattern(f"{_LINK}|{_CUE}").finditer(text))
    if not cues:
        return []
    listed = tuple(tables)[::-1]  # so that the first of a name wins
    named = {name_key(table.name): table for table in listed}
    named |= {f"={table.name.casefold()}": table for table in listed}
    named.pop("", None)
    found: list[Reference] = []
    for lead, cue in zip(cues[:1] + cues, cues, strict=False):
        if found and cue.start() < found[-1].end:
            continue
        # In “roll twice on [[Junk]]”, the phrase counts for the link after it.
        said = ((lead if lead.end() == cue.start() else cue)["times"] or "1").lower()
        times = int(said) if said.isdecimal() else _TIMES_SAID.get(said, 1)
        if times and (reference := _reference(cue, named)):
            found.append(reference._replace(times=times))
    return found


def _reference(cue: re.Match[str], named: dict[str, Table]) -> Reference | None:
    text, end = cue.string, cue.end()
    if link := cue["link"]:
        names = [(name, end) for name in link_names(link)]
    else:
        phrase = _pattern(r"[^.,;!?()\[\]]{0,100}").findall(text[end : end + 100])[0]
        ends = [word.end() for word in _pattern(r"[^\W_]+[*_\"”]*").finditer(phrase)]
        names = [(phrase[:stop], end + stop) for stop in reversed(ends[:_LONGEST_NAME])]
    for name, stop in names:
        table = named.get(f"={name.casefold()}") or named.get(name_key(name))
        if not table or name.casefold().endswith((" the", " and")):
            continue
        suffix = None if link else _pattern(r" (?:sub-?)?table\b").match(text, stop)
        # "You see goblins" is no reference, but "see the goblin table" is.
        if link or not cue["look"] or suffix or "table" in name.casefold():
            return Reference(cue.start(), suffix.end() if suffix else stop, table)
    return None

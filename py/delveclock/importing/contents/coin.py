"""What the coin and valuables in a room are worth."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from delveclock.importing.contents.wording import (
    DICE,
    SEVERAL,
    number_of,
    sentence_after,
    sentence_before,
)
from delveclock.rules.game import MOST_VALUE

GOLD = {"cp": 0.01, "sp": 0.1, "ep": 0.5, "gp": 1, "pp": 10}
_ABROAD = {"KM": "cp", "po": "gp", "pa": "sp", "pc": "cp"}
_METAL = "gold|silver|copper|electrum|platinum"
_DIGITS = re.compile(r"[0-9](?:[0-9d,.+*-]| ?[x×*] ?(?=[0-9]))*+")
_AMOUNT = re.compile(
    rf"(?i)(?<![\w#+])(?<![0-9][.,])(?P<number>{DICE}(?: ?[x×*] ?[0-9,]{{2,6}})?"
    r"|[0-9]{1,3} ?[x×] ?[0-9][0-9,]{0,5}"
    r"|[0-9]{1,5}[-–][0-9]{1,5}"
    r"|[0-9]{1,3}(?:[,.][0-9]{3}){1,2}|[0-9]{1,7}(?:\.[0-9]{1,2})?)(?P<thousand>k\b)?(?![0-9])"
    rf"(?:[ -]?(?P<coin>[csegp]\.?p|(?-i:[GS]M|KM|po|pa|pc))s?\b"
    rf"| (?:\w+ )??(?P<metal>{_METAL}) (?:pieces?|coins?)\b"
    rf"|(?: in)? (?P<bare>{_METAL})(?= ?[^\w\s-]| ?$| (?:and|in|each|worth|of|is|are|on)\b|\n)"
    r"| (?P<coins>coins)\b|(?P<letter>(?-i:[gs]))\b)?"
)
# Not so in "room 1 500 gp", "HD 2 200 gp" or "2 100 gp gems".
_SPACED = re.compile(
    r"(?<=[a-z:] )(?<!oom )(?<!rea )(?<!vel )(?<!hp )([0-9]{1,3}) (?=[0-9]{3}\b(?! ?\w+ [a-z]+s\b))"
    r"|([0-9])[\xa0\u2009\u202f](?=[0-9]{3}\b)"
)
_WORTH = re.compile(r"(?i)\b(?:worth|valued at|value:?)(?: (?:of|about|around|up to))? ?$")
_NO_UNIT = re.compile(r"(?i) ?(?:$|[.,;)\n]|(?:each|apiece|to|if|in|and)\b)")
_VALUED = re.compile(r"(?i)\b(?:worth|valued?|fetch(?:es)?|be sold)\b")
_DEAL = (
    r"pa(?:y|ys|id|ying)|costs?|costing|prices?d?|sells?|selling|buys?|purchased?|fees?|tolls?"
    r"|bribed?s?|reward(?:s|ed)?|offer(?:s|ed)?|wagers?|bets?|stakes?|ante|prize|ransom(?:ed)?"
    r"|bounty|charges?|owes?d?|debt|demands?|asks?|wants?|promises?d?|hired?|fined|gives?|given"
    r"|donat\w++|spends?|loses?|requires?|at least|reads|sale|rent"
)
_DEALT = re.compile(rf"\b(?:{_DEAL})\b|\bfor (?:\w+ )?$")
_A_RATE = re.compile(
    r"(?i) ?(?:/ ?|per |an? )(?:night|day|week|month|year|hour|head|person|round|visit|trip)"
    r"| (?:in )?(?:reward|prize|bounty|fee|toll|bribe|ransom|wager|bet|fine|debt|to enter)\b"
)
_WAS = re.compile(
    r"(?i)\b(?:used to (?:be|hold|contain|have)|(?:once|formerly) (?:held|contained|had|worth)"
    r"|(?:was|were) once|no longer (?:holds?|contains?|worth))\b"
    r"(?: (?!but|now|and|still)\w++){0,4} $"
)
_BUT_NOT = re.compile(
    r"(?i)(?: here| each)?\W{1,3}(?:but|though|yet|really|actually|in fact|now|long since)"
    r"(?: (?:it|it['’]s|they|is|are|was|were|has|have|been|all|now|long|really|actually|an?))*+"
    r" (?:worthless|fakes?|counterfeit|illusion|illusory|gone|(?:stolen|taken|looted)(?! from))\b"
)
_SEEMS = re.compile(r"(?i)\b(?:(?:look|seem|appear)s?(?: to be| like)?|apparently)(?: worth)? $")
_REALLY = re.compile(r"(?i)\b(?:really|actually|in fact|only|worthless|fake|glass|paste)\b")
_CARRIED = re.compile(r"(?i)\b(?:carr(?:y|ies|ying)|wear(?:s|ing)?)\b")
_EACH = re.compile(r"(?i)\b(?:each|apiece|ea)\b")
_COUNT = re.compile(rf"(?i)({SEVERAL})\)? ?x? (?!ft\b|feet|foot|inch|lbs?\b|[csegp]p\b)[^\W\d]")
_THINGS = re.compile(r"(?i)\b(?:the|each) (\w{3,30}?)s?\b")
_TOTAL = re.compile(r"(?i)\btotal(?:l?ing)?\b[^,;0-9]{0,16}$")
_AGAIN = re.compile(r"(?i)\b(?:its|the|that|this)(?: \w+ is worth)? $")
_IN_ALL = re.compile(r"(?i) (?:in )?total\b| in all\b")
_LEAST = 2  # a single coin is a fee or a prop


class _Sum(NamedTuple):
    number: float
    coin: str  # empty for the adventure's own
    end: int  # in the text

    @property
    def gold(self) -> float:
        return self.number * GOLD.get(self.coin, 1)


def worths(texts: Sequence[str], bands: Sequence[int]) -> list[int]:
    """Of each room, in gold. An adventure that never speaks of gold is reckoned in silver.

    `bands` is the number of creatures in each, where they are of one kind, and otherwise 0.
    """
    rooms = [_sums(*each) for each in zip(texts, bands, strict=True)]
    used = {each.coin for sums in rooms for each in sums}
    unit = GOLD["sp"] if "sp" in used and "gp" not in used else 1
    totals = (sum(s.gold / unit if s.coin else s.number for s in sums) + 1e-6 for sums in rooms)
    return [min(int(total), MOST_VALUE) if total >= _LEAST else 0 for total in totals]


def _sums(text: str, band: int) -> list[_Sum]:
    sums, line = list[_Sum](), 0  # the first of them on this line
    text, itemised = _SPACED.sub(r"\1\2,", text), 0.0  # how much of the last sum has been listed
    for amount, coin in _amounts(text):
        clause = sentence_before(text, amount.start()).rpartition(";")[2]
        rest = sentence_after(text, amount.end())
        if not _is_there(clause, rest):
            continue
        written = re.sub(r"[,.](?=[0-9]{3})", "", amount["number"])
        number = float(written) if "." in written else number_of(written)
        number *= (1000 if amount["thousand"] else 1) * _how_many(amount, clause, rest, band)
        if _AGAIN.search(clause) and any(each[:2] == (number, coin) for each in sums[-9:]):
            continue
        between = text[sums[-1].end : amount.start()] if sums else ""
        # So does "worth 500 gp: 300 gp and a ring (200 gp)".
        if between.startswith(": ") and len(between) <= len(clause):
            itemised += _Sum(number, coin, 0).gold
            if itemised < sums[-1].gold + 1:
                continue
        itemised = 0
        line = len(sums) if "\n" in between and "total" not in between[-40:].lower() else line
        # "Three gems, 50 gp each (150 gp in all)" says one thing twice.
        if _TOTAL.search(clause) or _IN_ALL.match(rest):
            whole, is_own = _Sum(number, coin, 0).gold, bool(_VALUED.search(clause[-25:]))
            del sums[
                len(sums) - _parts_of(whole, sums[max(line, len(sums) - 50) :], is_own=is_own) :
            ]
        elif _says_again(between, sums, _Sum(number, coin, 0)):
            sums.pop()
        sums.append(_Sum(number, coin, amount.end()))
    return sums


def _says_again(between: str, sums: list[_Sum], new: _Sum) -> bool:
    """As in "500 sp, worth 50 gp" and "500 silver coins (50 gp)"."""
    is_aside = between == " (" and abs(sums[-1].gold - new.gold) < 1
    return is_aside or bool(re.fullmatch(r",? \(?worth ", between))


def _is_there(clause: str, rest: str) -> bool:
    """Not so a price, what has gone, or what a fake seems to be worth."""
    if _A_RATE.match(rest) or _WAS.search(clause) or _BUT_NOT.match(rest):
        return False
    if _SEEMS.search(clause) and _REALLY.search(rest):
        return False
    return not _DEALT.search(clause.lower()) or bool(_VALUED.search(clause[-25:]))


def _parts_of(whole: float, sums: list[_Sum], *, is_own: bool) -> int:
    """How many of the last sums a total takes in. "Spoons worth 50 in all" may take in none."""
    running = [gold for gold in accumulate(s.gold for s in sums[::-1]) if gold < whole + 1]
    return 0 if is_own and running and running[-1] < 0.9 * whole else len(running)


def _amounts(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """With its coin, or "" for the adventure's own."""
    for digits in _DIGITS.finditer(text):
        start = digits.start() - text.endswith(("d", "D"), 0, digits.start())
        if not (amount := _AMOUNT.match(text, start)):
            continue
        before = text[max(start - 24, 0) : start]
        if unit := amount["coin"] or amount["metal"] or amount["bare"]:
            yield amount, _ABROAD.get(unit) or unit[0].lower() + "p"
        elif amount["coins"]:
            yield amount, ""
        elif letter := amount["letter"]:
            if letter == "g" or _WORTH.search(before) or before.endswith("("):
                yield amount, letter + "p"
        elif _NO_UNIT.match(text, amount.end()) and _WORTH.search(before):
            yield amount, ""


def _how_many(amount: re.Match[str], lead: str, rest: str, band: int) -> int:
    """Of things that are worth so much each. Dice are rounded as they are for creatures."""
    since = re.split(r"(?i)[0-9] ?[csegp]p\b(?: each)?", lead)[-1]
    if not (_EACH.search(since[-30:]) or _EACH.match(rest.lstrip(" .("))):
        return 1
    if band and _CARRIED.search(since[-30:]):
        return band
    if counts := _COUNT.findall(since):
        return round(number_of(counts[-1]))
    earlier = amount.string[max(amount.start() - 400, 0) : amount.start()].lower()
    for thing in _THINGS.findall(since.lower())[:1]:
        for count in _COUNT.finditer(earlier):
            if thing in " ".join(earlier[count.end(1) :].split(maxsplit=3)[:3]):
                return round(number_of(count[1]))
    return 1

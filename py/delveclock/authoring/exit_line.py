"""Exits in words, typed or in a file: "n 4, e 5 locked, out", or "north, door, to 5: it creaks"."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from delveclock.rules.rooms import COMPASS, Direction

IsKey = Callable[[str], object]  # whether a room goes by these words
Fields = dict[str, Any]

TO = re.compile(r"(?i)(?:\b(?:in)?to\s|^\s*+room\s|->|→)\s*+(?=\S)")
_MEANINGS: dict[str, Fields] = {
    **{word: {"direction": way} for way in COMPASS for word in (way, way[0] + way[5:6])},
    **{word: {"direction": way} for way in ("up", "down") for word in (way, way[0])},
    **{word: {"door": word.removesuffix("s")} for word in ("door", "doors", "locked", "stuck")},
    **{word: {"secret": True} for word in ("secret", "hidden", "concealed")},
    **{word: {"look": "stairs"} for word in ("stairs", "stair", "steps")},
    **{word: {"outside": True} for word in ("outside", "out")},
    **{word: {"nowhere": True} for word in ("nowhere", "?")},
    **{word: {} for word in ("a", "an", "and", "the", "to", "room", "leads", "lead", "yet")},
    "open": {"door": ""},
    "bars": {"look": "bars"},
    "oneway": {"one_way": True},
}
_SLIGHT = {word for word in _MEANINGS if len(word) <= 3} | {"outside"}  # mere words in a phrase
_ASIDE = r'\([^()]*+\)|"[^"]*+"|“[^“”]*+”'
_BREAK = re.compile(rf"({_ASIDE}|[,;:—–]| - |\.(?= |$))")
_CLAUSE = re.compile(rf"((?:{_ASIDE}|[^,;.]|\.(?! |$))++)(,?)")
_PAIR = r"(?:north|south)[ -](?:east|west)\b|one[ -]way\b"
_TOKEN = re.compile(rf"(?i)[*_]*+(?:{_PAIR}|not |no longer )\S*+|\S++")
_WORD = re.compile(rf"{_PAIR}|(?:not |no longer )?[^\W_]++(?:['’][^\W_]++)?|^\?")
_KEY = re.compile(r"[^\W\d_]{0,2}-?[0-9]{1,6}(?:[.-][0-9]{1,6})?[A-Za-z]?")
_BEFORE_NAME = re.compile(r"(?i)^(?:(?:room|area|the) )?#?")
_HIDES = re.compile(
    r"(?i)^\W*+(?:an? |the )?(?:secret|hidden|concealed|behind|under|beneath)\b(?! (?:it|which)\b)"
)
_MOST_WORDS = 12  # in what a room goes by


class Written(NamedTuple):
    key: str  # or name, of the room that it leads to, or empty
    fields: Fields  # those of an Exit that the words state
    lead: str = ""  # what pointed to the key, such as "to"
    is_understood: bool = True

    @property
    def direction(self) -> Direction:
        direction: Direction = self.fields.get("direction", "")
        return direction


class _Found(NamedTuple):
    """A key, and the words on either side of it."""

    before: str
    key: str
    after: str
    lead: str = ""


def meaning(text: str) -> tuple[Fields, bool]:
    """What the words say of an exit, and whether that is all that they say."""
    fields = Fields()
    return fields, not _take(text, fields)


def hides_it(words: str) -> bool:
    """Whether the referee's own words make it secret. In curly quotes, they say nothing of it."""
    return bool(_HIDES.match(words))


@lru_cache(maxsize=512)
def _words(token: str) -> list[str]:
    return [word.replace(" ", "").replace("-", "") for word in _WORD.findall(token.lower())]


@lru_cache(maxsize=512)
def _sense(token: str) -> Fields | None:
    """None for a word of the referee's own."""
    if not _MEANINGS.keys() >= {*(words := _words(token))}:
        return None
    return {name: value for word in words for name, value in _MEANINGS[word].items()}


def _take(text: str, fields: Fields) -> str:
    """Adds what the words mean to the fields, and gives those that are the referee's own."""
    tokens = _TOKEN.findall(text)
    senses = [*map(_sense, tokens)]
    own = [at for at, each in enumerate(senses) if each is None]
    for at, word in ((at, word) for at, token in enumerate(tokens) for word in _words(token)):
        if own and own[0] <= at <= own[-1] + (word == "out") and word in _SLIGHT:
            own[-1] = max(at, own[-1])
            continue
        for name, value in _MEANINGS.get(word, {}).items():
            if not fields.get(name) or (fields[name] == "door" and value):
                fields[name] = value
            elif name == "direction" and fields[name] != value:
                own = [min([at, *own]), max([at, *own])]
    if not own:
        return ""
    first = max((at + 1 for at in range(own[0]) if senses[at]), default=0)
    nouns = (at for at in range(own[-1], len(senses)) if {"door", "look"} & {*(senses[at] or ())})
    return " ".join(tokens[first : max(nouns, default=own[-1]) + 1])  # "oak door" stays whole


def _name(words: str, is_key: IsKey) -> str:
    bare = _BEFORE_NAME.sub("", words.strip("*[] "))
    return words if is_key(words) else bare if bare and is_key(bare) else ""


def _could_be_key(word: str) -> bool:
    return bool(_KEY.fullmatch(word)) or (len(word) == 1 and word.isupper())


def _or_new(is_key: IsKey) -> IsKey:
    return lambda words: is_key(words) or _could_be_key(words)


def _pointed_to(clause: str, is_key: IsKey, to: re.Pattern[str]) -> _Found | None:
    for lead in list(to.finditer(clause))[:3]:
        words = clause[lead.end() :].split(maxsplit=_MOST_WORDS)
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            if key := _name(" ".join(words[:length]), _or_new(is_key)):
                return _Found(clause[: lead.start()], key, " ".join(words[length:]), lead[0])
    return None


def _standing_alone(clause: str, is_key: IsKey, *, is_first: bool) -> _Found | None:
    """A name, or what has a number, or a letter. "North, 2 statues" and "by 2 beams" have none."""
    own = _take(clause, fields := Fields())
    is_telling = is_first or "direction" in fields
    is_plain = is_telling or own == clause.strip() or _could_be_key(own)
    if own and own in clause and is_plain and (key := _name(own, _or_new(is_key))):
        before, _, after = clause.partition(own)
        if is_key(key):
            return _Found(before, key, after)
    elif own and not is_telling:
        return None
    tokens, ranked = _TOKEN.findall(clause), []
    senses = [*map(_sense, tokens), {}]
    ways = (at for at, each in enumerate(senses) if each and "direction" in each)
    pointing = next(ways, -2)
    for at, word in enumerate(token.strip("#*") for token in tokens):
        is_measure = tokens[at + 1 : at + 2] in (["ft"], ["feet"], ["foot"])
        if at == pointing or is_measure or senses[at - 1] is senses[at + 1] is None:
            continue
        if _could_be_key(word) or (at == pointing + 1 and not senses[at] and is_key(word)):
            ranked.append((not _KEY.fullmatch(word), word == "A", at, word))
    if not ranked:
        return None
    *_, at, key = min(ranked)
    before, run_on = " ".join(tokens[:at]), re.fullmatch("([a-z]{1,2})([0-9]+)", key)
    if run_on and pointing < 0 and "direction" in meaning(run_on[1])[0] and not is_key(key):
        before, key = f"{before} {run_on[1]}", run_on[2]
    return _Found(before, key, " ".join(tokens[at + 1 :]))


def _ends(clause: str) -> bool:
    return bool(meaning(clause)[0].keys() & {"outside", "nowhere"})


def _destination(
    parts: list[str], is_key: IsKey, to: re.Pattern[str]
) -> tuple[int, _Found | None, int]:
    """The part that has the key, the key, and the colon at which the referee's own words begin."""
    start, is_pointed = 0, False
    for stop in (*(n for n, part in enumerate(parts) if part == ":"), len(parts)):
        clauses = range(start, stop, 2)
        for n in clauses:
            if found := _pointed_to(parts[n], is_key, to):
                return n, found, stop
        ends = {n for n in clauses if _ends(parts[n])}
        for n in clauses:
            may_be = not is_pointed and ends <= {n}
            if may_be and (found := _standing_alone(parts[n], is_key, is_first=not n)):
                return n, found, stop
            is_pointed = is_pointed or bool(to.search(parts[n]))
        for n in range(start + 1, stop, 2):
            if not ends and parts[n][0] == "(":
                key = _name(aside := parts[n][1:-1], is_key)
                if found := _Found("", key, "") if key else _pointed_to(aside, is_key, to):
                    return n, found, stop
        if ends:
            return min(ends), None, stop
        start = stop + 1
    return len(parts), None, len(parts)


def read_exit(text: str, is_key: IsKey, *, new_keys: bool, to: re.Pattern[str] = TO) -> Written:
    """What is not understood becomes its words. Without `new_keys`, so does a key of no room."""
    parts, fields, kept = _BREAK.split(text), Fields(), list[str]()
    place, found, colon = _destination(parts, is_key, to)
    found = found if found and (new_keys or is_key(found.key)) else None
    for n, part in enumerate(parts[:colon]):
        if found and n == place:
            own = f"{_take(found.before, fields)} {_take(found.after, fields)}"
        elif n % 2:
            own = part[1:-1] if part[0] in '"“' or not meaning(part)[1] else ""
            _take("" if own else part, fields)
        elif n > place and not meaning(part)[1]:
            own = part
        else:
            had = "direction" in fields
            own = _take(part, fields)
            own = part if own and had == ("direction" in fields) else own
        if own.strip():
            mark = parts[n - 1] if n and not n % 2 and parts[n - 1][0] not in '("“' else ""
            kept += [f"{mark.rstrip()} ", own.strip()]
    if note := "".join(parts[colon + 1 :]).strip():
        if note[0] + note[-1] == "“”":
            kept += [": ", note[1:-1]]
        elif not meaning(note)[1] or _take(note, fields):
            kept += [": ", note]
    is_understood = bool(found or fields)
    if "“" not in text and any(map(hides_it, kept)):
        fields["secret"] = True
    fields.pop("nowhere", None)
    fields |= {"words": "".join(kept[1:])} if kept else {}
    return Written(found.key if found else "", fields, found.lead if found else "", is_understood)


def split_exits(line: str, is_key: IsKey) -> Iterator[str]:
    """A semicolon parts two exits. So does a comma, before a second direction or destination."""
    clauses, had, is_whole = list[str](), set[str](), False
    for clause, comma in (each.groups() for each in _CLAUSE.finditer(line)):
        if not clause.strip() and comma:
            continue
        read = read_exit("," * (had == {"way"}) + clause, is_key, new_keys=True)
        says = {"way"} if read.direction else set()
        says |= {"end"} if read.key or _ends(_BREAK.split(clause)[0]) else set()
        first = clauses[0].strip() if len(clauses) == 1 and not read.lead else ""
        is_curt = 0 < len(first) <= 3 or (" " in first and len(clause.strip()) <= 3)  # "n, out"
        if says & had or (says and had and is_curt) or (is_whole and not read.is_understood):
            yield ",".join(clauses).strip()
            clauses, had = [], set()
        clauses += [clause] * bool(clause.strip())
        had |= says
        is_whole = bool(comma and read.key and not read.lead) and ":" not in clause  # "n 4, ..."
        if clauses and not comma:
            yield ",".join(clauses).strip()
            clauses, had = [], set()
    yield from [",".join(clauses).strip()] * bool(clauses)

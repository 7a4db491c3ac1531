"""Whose a stat line is, and how many of them there are."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from delveclock.importing.contents.monsters import MONSTERS
from delveclock.importing.contents.stat_lines import (
    StatLine,
    only_stands,
    stat_lines,
    with_grids_as_lines,
)
from delveclock.importing.contents.wording import (
    SEVERAL,
    SMALL_WORDS,
    number_of,
    plain,
    sentences,
)
from delveclock.rules.names import stem
from delveclock.rules.rooms import Creature

_TIMES = rf"\(x?({SEVERAL})\)|[x×] ?([0-9]{{1,3}})"
_LABEL = re.compile(
    rf"(?i)(?:({SEVERAL}|an?) ?[x×]? |the )?([^\W\d][\w'’ ,/-]{{1,48}}?)"
    rf"(?: (?:{_TIMES}))?(?: ?\([^()]*+\))?"
)
_COUNTED = re.compile(
    rf"(?i)(?:({SEVERAL}|\ban?)|\b(?:the|his|her|their)) ?[x×]? (?=([^\W\d][\w'’ -]{{1,60}}))"
)
_HEADINGS = re.compile(r"\A(?:#.*+\n++)*+")
_RANK = re.compile(r"\A[> ]*+(#*+)")
_OF_THE_ADVENTURE = re.compile(
    r"(?i)\b(?:(?:start|begin)s? (?:at|in) (?:\[|room|area)"
    r"|th(?:is|e) (?:adventure|module|scenario)|licen[cs]ed under|copyright)|©"
)
_BOXES = re.compile(r"^.*[☐□❑]")  # for ticking off the hit points of the one before
_BOLD = re.compile(r"\*\*([^*\n]{2,50}+)\*\*")
_SIZE = re.compile(r"(?i)(?:tiny|small|medium|large|huge|gargantuan) [^.]*,")
_NO_NAME = re.compile(
    r"(?i)(?:stat(?:s|istics| ?blocks?|line)?|monsters?|creatures?|enem(?:y|ies)|encounters?|npcs?"
    r"|bestiary|combat|notes?|each|traps?|treasure|appendix.*|new monsters|occupants?)"
)
_AROUND_A_NAME = re.compile(
    r"(?i)^(?:and|ea) |\b(?:use |stats as |standard |treat as )+| (?:has|have|is|are|stats)$"
)
_THING = re.compile(
    r"(?i)\b(?:door|gate|chest|lock|rope|web|wall|bar|portcullis|chain|net|window|trap|boat"
    r"|altar|pillar|shield|crystal|barrier|cage|hatch)s?$"
)
# A monster may be called after one of these, or after the room that it is in.
_FIXTURE = re.compile(
    r"(?i)\b(?:(?:draw|foot)?bridge|ladder|stair(?:case|way)?|walkway|platform|floor|ceiling|roof"
    r"|beam|column|plank|raft|cart|wagon|barrel|crate|table|throne|coffin|lid|lever|winch|grate"
    r"|grille|fence|barricade|dam|mirror|brazier)s?$"
)
_LONGEST_NAME = 6  # words
_KEEPS_IE = ("zombie", "pixie", "nixie", "faerie", "brownie", "genie", "valkyrie", "kelpie")


class StatBlock(NamedTuple):
    name: str
    number: int  # 0 where it is not said
    line: StatLine
    is_heading: bool = False  # the name has a line to itself


def creatures_of(section: str) -> list[Creature]:
    """Those with stats in a section of notes. One that has it to itself takes the rest as notes."""
    whole = with_grids_as_lines(plain(section))
    text = whole.strip()
    headings = plain(_HEADINGS.findall(section)[0]).strip() or text.partition("\n")[0]
    blocks, notes = [*blocks_in(text, section, headings.rpartition("\n")[2])], ""
    if len(blocks) == 1 and blocks[0].is_heading:
        name, _, (start, end, _), _ = blocks[0]
        below = section.split("\n")[whole.count("\n", 0, whole.find(text) + end) + 1 :]
        own = text[end:].split("\n")[: 1 + _own_lines(below, name, section)]
        rest = "\n".join((text[len(headings) : start], *own))
        notes = "\n".join(line.lstrip(" .") for line in rest.split("\n") if line.strip(" .|:-"))
    return [Creature(0, block.name, block.line.stats, notes) for block in blocks]


def _own_lines(below: list[str], name: str, section: str) -> int:
    """They end at a heading that is not under its own, or at prose about the adventure."""
    rank = len(_RANK.findall(section.lstrip())[0]) or 1
    for at, line in enumerate(below):
        is_about_play = _OF_THE_ADVENTURE.search(line) and name.lower() not in line.lower()
        if is_about_play or 0 < len(_RANK.findall(line)[0]) <= rank:
            return at
    return len(below)


def blocks_in(text: str, markdown: str, title: str) -> Iterator[StatBlock]:
    """A stat line that has no name of its own takes the last in bold before it, or the title."""
    done, bold = 0, {*_BOLD.findall(markdown)[:50]}
    for line in stat_lines(text):
        *above, last = (
            text[max(done, line.start - 600) : line.start].rstrip(" :(–—,-[|=").split("\n")
        )
        *earlier, phrase = sentences(_BOXES.sub("", last).lstrip(" .,;)").rstrip(" .,;"))
        phrase, heading = _AROUND_A_NAME.sub("", phrase), None
        if phrase and not _NO_NAME.fullmatch(phrase):
            labels = (_label(each) for each in (phrase, phrase.rpartition(": ")[2]))
            named = next(filter(None, labels), None) or _in_sentence(phrase, bold)
            named = named or _label("".join(earlier[:1]))
        else:
            above = [each for each in above if each.strip("|-: ") and not _SIZE.match(each)]
            heading = _heading(above, title if not done and title in text[:200] else "")
            named = heading or _in_sentence("".join(above[-1:]), bold) or _label(title)
        done = line.end
        if named and not _is_object(named[0], line.stats):
            yield StatBlock(*named, line, bool(heading))


def _is_object(name: str, stats: str) -> bool:
    return bool(_THING.search(name) or (_FIXTURE.search(name) and only_stands(stats)))


def _heading(above: list[str], title: str) -> tuple[str, int] | None:
    """A name on a line of its own, with perhaps a line or two of description below it."""
    lines = (line.strip(" :") for line in (*above[:-4:-1], title) if not line.endswith("."))
    return next(filter(None, map(_label, lines)), None)


def _label(words: str) -> tuple[str, int] | None:
    """Words that are nothing but a name, perhaps with a number."""
    if not (label := _LABEL.fullmatch(words.strip())) or _NO_NAME.fullmatch(label[2]):
        return None
    parts = label[2].replace(",", "").split()
    if len(parts) > _LONGEST_NAME or (SMALL_WORDS - {"of", "the"}) & {*map(str.lower, parts)}:
        return None
    if len(parts) > 3 and sum(part.islower() for part in parts) > 2:
        return None
    return _counted(label[2], label[1] or label[3] or label[4] or "")


def _in_sentence(sentence: str, bold: set[str]) -> tuple[str, int] | None:
    """What is in bold, or else the last thing counted that is not a place, or else the subject."""
    for words in sorted((each for each in bold if each in sentence), key=sentence.rfind)[::-1]:
        if (named := _label(words.strip(" :."))) and not _THING.search(named[0]):
            count = re.search(rf"(?i)({SEVERAL}) $", sentence[: sentence.rfind(words)])
            return _counted(named[0], count[1]) if count else named
    counts = [*_COUNTED.finditer(sentence)]
    for count in (*(c for c in counts[::-1] if c[1]), *(c for c in counts if not c[1])):
        before = sentence[: count.start()].split()[-1:]
        if before and before[0] in SMALL_WORDS - {"by", "and", "are", "is", "to", "with", "of"}:
            continue
        if name := leading_name(count[2], is_plural=number_of(count[1] or "") > 1):
            return _counted(name, count[1] or "")
    return None


def leading_name(words: str, *, is_plural: bool) -> str:
    """The name with which these words begin: it ends at its plural, or before its verb."""
    name: list[str] = []
    for word in words.split()[:4]:
        has_s = word.endswith(("s", "men")) and not word.endswith(("ss", "us", "'s", "’s"))
        if word.lower() in SMALL_WORDS or (name and has_s and word.islower() and not is_plural):
            break
        name.append(word)
        if has_s and is_plural:
            break
    return " ".join(name)


def _counted(name: str, number: str) -> tuple[str, int]:
    count = round(number_of(number)) if number else 0
    if name.lower().startswith("wandering "):
        name, count = singular(name[10:]), -1
    last = name.rpartition(" ")[2]
    name = singular(name) if count > 1 or last.islower() or stem(last) in MONSTERS else name
    return name.capitalize() if name.isupper() else name[:1].upper() + name[1:], count


@lru_cache(maxsize=512)
def singular(name: str) -> str:
    head, of, rest = name.partition(" of ")
    if not head.lower().removesuffix("s").endswith(_KEEPS_IE):
        head = re.sub(r"(?<=[lr])ves$|(?<=ie)ves$", "f", re.sub("ies$", "y", head))
    head = re.sub(
        r"(?i)(?:(?<=[cs]h|ss)|(?<=x))es$|(?<![su])(?<!clop)(?<!i)s$",
        "",
        re.sub("(?<=[Mm])en$", "an", head),
    )
    return head + of + rest

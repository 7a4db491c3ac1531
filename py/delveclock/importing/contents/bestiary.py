"""An adventure's creatures, each once, and those of them that are in each room."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from delveclock.importing.contents.monsters import MONSTERS, ROLES
from delveclock.importing.contents.stat_blocks import (
    StatBlock,
    blocks_in,
    leading_name,
    singular,
)
from delveclock.importing.contents.stat_lines import with_grids_as_lines
from delveclock.importing.contents.traits import differences, traits_of
from delveclock.importing.contents.wording import (
    SEVERAL,
    SMALL_WORDS,
    lowered,
    number_of,
    sentence_after,
    sentence_before,
)
from delveclock.rules.names import Names, stem, stems
from delveclock.rules.phrases import UniqueNames
from delveclock.rules.rooms import Creature, Denizens, Room
from delveclock.rules.validator import MOST_DENIZENS

_WORDS = r"[^\W\d][\w'’-]*+(?: [^\W\d][\w'’-]*+){0,4}+"
_COUNTED = re.compile(
    rf"\b(?=[0-9acdefhnopst])({SEVERAL}|an?)(?: ?[x×]|\+)? (?:more |other |[0-9]\w\w[ -]level )?+"
    rf"(?!(?:hd|hp|ft|foot|feet)\b)(?=({_WORDS}))"
)
_COUNTED_AFTER = re.compile(r"\(([1-9][0-9]?)\)|[x×] ?([1-9][0-9]?)\b")
_LIFELESS = (
    r"(?:dead|slain|stuffed|carved|painted|petrified|stone|statue|carving|painting|mural|fresco"
    r"|tapestr|mosaic|relief|figurine|idol|image|corpse|bod(?:y|ie)|remain|bone|skull|head|skin"
    r"|hide|pelt|egg|mask|shape|form|trophy|trophie|depict|show|resembl|track|sound"
    r"|tomb|grave|coffin|portrait)"
)
_NOT_HERE = re.compile(
    rf"\b(?:no|if|chance|unless|like|as|than|against|attracts?|summons?|into|once|was|were"
    r"|wandering|random|possibl[ey]|roll"
    rf"|{_LIFELESS}(?:s|es|ed|ing|y)? of|depict\w*+|resembl\w*+|rooms?(?= $)|areas?(?= $)"
    r"|(?:level|for)(?= $))\b(?! are\b)"
)
_AS_IN = re.compile(r"(?:as|like)(?: those| the ones)? (?:in|per) (?i:room |area )?#?(\w++)")
_ELSEWHERE = re.compile(
    r"(?i)(?: (?!as |like )\w++){0,2}? (?:in|from|at|of) "
    r"(?:(?:room|area)s? #?\w?[0-9]|#|[A-Z]?[0-9]++(?! ?[\w'’]))"
)
_A_LIKENESS = re.compile(rf"(?i)\b{_LIFELESS}(?:s|es|y)?\b|\w['’]s? ")
_MOST_COMPARED = 20  # kinds of one name

_Stems = tuple[str, ...]
_Blocks = list[tuple[Creature, StatBlock]]


def _meant(
    rooms: Sequence[Room], texts: Sequence[str], blocks: Sequence[_Blocks]
) -> Iterator[dict[_Stems, Creature]]:
    """What a bare name means in each room: its own stats, or those "as in room 1"."""
    owns = [{stems(block.name): creature for creature, block in each} for each in blocks]
    keyed = {(room.level, room.key): own for room, own in zip(rooms, owns, strict=True)}
    for room, text, own in zip(rooms, texts, owns, strict=True):
        like = _AS_IN.search(text)
        yield keyed.get((room.level, like[1]), {}) | own if like else own


class Bestiary:
    """Creatures of one name are one, unless their stats differ. The first keeps the bare name."""

    def __init__(self, known: Sequence[Creature], ids: Iterator[int]) -> None:
        self.creatures, self._ids = list(known), ids
        self._names = {each.name for each in known}
        self._unique = UniqueNames(self._names)
        self._kinds = defaultdict[_Stems, dict[frozenset[str], Creature]](dict)
        for each in known:
            self._kinds[stems(each.name)].setdefault(frozenset(traits_of(each.stats)), each)

    def add(self, creature: Creature) -> Creature:
        """Gives the one that stands for it. Stats that are only cut short are the same stats."""
        kinds, traits = self._kinds[stems(creature.name)], frozenset(traits_of(creature.stats))
        fuller = (kinds[each] for each in islice(kinds, _MOST_COMPARED) if traits <= each)
        if same := kinds.get(traits) or next(fuller, None):
            return same
        first = next(iter(kinds.values()), None)
        name = self._name_beside(first, creature.stats) if first else creature.name
        kinds[traits] = replace(creature, id=next(self._ids), name=name)
        self.creatures.append(kinds[traits])
        self._names.add(name)
        return kinds[traits]

    def _name_beside(self, first: Creature, stats: str) -> str:
        names = [f"{first.name} ({each})" for each in differences(stats, first.stats) or ["other"]]
        return self._unique(next((name for name in names if name not in self._names), names[0]))

    def stocked(self, rooms: Sequence[Room], texts: Sequence[str]) -> list[tuple[Denizens, ...]]:
        """`texts` is each room's, made plain."""
        texts = [*map(with_grids_as_lines, texts)]
        blocks = [
            [(self._of(block), block) for block in blocks_in(text, room.text, room.name)]
            for room, text in zip(rooms, texts, strict=True)
        ]
        firsts = (next(iter(kinds.values())) for kinds in self._kinds.values())
        names = Names(((each.name, each) for each in firsts), stem)
        meant = _meant(rooms, texts, blocks)
        return [self._denizens(*each, names) for each in zip(texts, blocks, meant, strict=True)]

    def _of(self, block: StatBlock) -> Creature:
        return self.add(Creature(0, block.name, block.line.stats))

    def _denizens(
        self, text: str, blocks: _Blocks, meant: dict[_Stems, Creature], names: Names[Creature]
    ) -> tuple[Denizens, ...]:
        numbers, told = Counter[int](), Counter[int]()
        for creature, block in blocks:
            if block.number >= 0:
                numbers[creature.id] += block.number
        if not numbers or not all(numbers.values()):
            for named, number in self._counted(text, names, may_add=not blocks):
                creature = meant.get(stems(named.name), named)
                told[creature.id] = max(told[creature.id], number)
        if any(numbers.values()):  # where stat lines count them, the prose only repeats them
            told = Counter({each: told[each] for each in numbers})
        found = ((each, numbers[each] or told[each] or 1) for each in {**numbers, **told})
        return tuple(Denizens(each, min(number, MOST_DENIZENS)) for each, number in found)

    def _counted(
        self, text: str, names: Names[Creature], *, may_add: bool
    ) -> Iterator[tuple[Creature, int]]:
        for count in _COUNTED.finditer(lowered(text)):
            parts = count[2].replace("-", " ").split()
            if not names.may_be_in(parts) and MONSTERS.isdisjoint(map(stem, parts)):
                continue
            words, number = text[slice(*count.span(2))], max(round(number_of(count[1])), 1)
            phrase = leading_name(words, is_plural=number > 1)
            known = next(names.found_in(words), None)
            known = known if known and known[0] < len(phrase) else None
            is_new = may_add and not known and count[1] not in ("a", "an")
            name = _monster(phrase) if is_new else words[: known[1]] if known else ""
            is_many = number > 1 and count[0][-2] not in "x×"
            is_named = name and _is_whole(name, words, is_many=is_many)
            if is_named and _is_here(text, *count.span(), name):
                new = singular(name[:1].upper() + name[1:])
                yield known[2][0] if known else self.add(Creature(0, new)), number
        for count in _COUNTED_AFTER.finditer(text):
            before = sentence_before(text, count.start()).rstrip()[-40:]
            for _, end, alike in names.found_in(before):
                if end == len(before) and not _NOT_HERE.search(before.lower()):
                    yield alike[0], int(count[1] or count[2])


def _monster(phrase: str) -> str:
    """The phrase, if it names a monster that everyone knows."""
    words = phrase.split()
    known = [at for at, word in enumerate(words) if stem(word) in MONSTERS]
    last = max((at for at in known if stem(words[at]) not in ROLES), default=max(known, default=-1))
    return " ".join(words[: last + 1])


def _is_whole(name: str, words: str, *, is_many: bool) -> bool:
    """Not so the giant in "2 giant barrels", or the eel in "an eel pie"."""
    following, *_ = *words[len(name) :].split(), ""
    if singular(name) != name or not following or following in SMALL_WORDS:
        return True
    is_verb = following.endswith(("ing", "ed", "ly", *("s",) * (not is_many)))
    return is_verb or stem(following) in ROLES


def _is_here(text: str, count: int, start: int, name: str) -> bool:
    """Not a likeness of it, nor something of its, nor in another room, nor only perhaps."""
    after = sentence_after(text, start + len(name))
    adjectives = name.rpartition(" ")[0].replace("stone", "") if " " in name else name
    if _A_LIKENESS.search(adjectives) or _A_LIKENESS.match(after.lstrip(" ")):
        return False
    if after.startswith(("'", "’")) or _ELSEWHERE.match(after):
        return False
    return not _NOT_HERE.search(sentence_before(text, count).lower())

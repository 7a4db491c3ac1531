"""Finding a dungeon's parts in another version of it by id or, for want of that, by their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import TypeVar

from delveclock.content.treasure import standard_for, with_standard_tables
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.ids import FIRST_ID, ids_of
from delveclock.rules.table import Row, Table

P = TypeVar("P", Zone, Table, Row, Pile)
Sign = Callable[[P], Hashable]
_SERIES = 1 << 20  # ids this close were minted by the same copy


class Matching:
    """`ids` leads from each part of the new version to the same part of the old.

    Versions with no id in common are matched by their words. Otherwise ids decide, and only a part
    that the sender never had is also looked for by its very words. Position counts for nothing, and
    a part that could be either of two is left unmatched.
    """

    def __init__(self, old: Dungeon, new: Dungeon) -> None:
        known, sent = set(ids_of(old)[1:]), set(ids_of(new)[1:])
        self.ids = {each: each for each in known & sent if not 0 <= each < FIRST_ID}
        self.by_text = not any(each > 0 for each in self.ids)
        series = {each // _SERIES for each in sent if each >= FIRST_ID and not self.by_text}
        self._taken = {each for each in known if each // _SERIES in series} | self.ids.keys()
        if known - self._taken and sent - known:
            self._match_all(with_standard_tables(old), new)

    def _match_all(self, old: Dungeon, new: Dungeon) -> None:
        standards = {standard_for(table): table.id for table in old.tables}
        for table in new.tables:
            if (standard := standard_for(table)) and standards[standard] not in self._taken:
                self._pair([(table.id, standards[standard])])
        own = [table for table in old.tables if table.id > 0]
        self._match(own, new.tables, lambda t: (t.name, _texts(t)), _name, _texts, words=_texts)
        for table in new.tables:
            if was := old.table(self.ids.get(table.id, 0)):
                rows = was.rows + was.reserve, table.rows + table.reserve
                self._match(*rows, lambda r: (r.text, r.omen), _plain, words=_words)
        self._match(_rows(old), _rows(new), _plain)  # one may have been moved to another table
        self._match(
            old.zones, new.zones, _name, lambda z: self.ids.get(z.table, z.table), words=_words
        )
        self._match(old.piles, new.piles, lambda p: (p.name, p.value), _name, words=_words)

    def _pair(self, pairs: Iterable[tuple[int, int]]) -> None:
        for now, was in pairs:
            self.ids[now] = was
            self._taken.add(was)

    def _match(
        self,
        old: Sequence[P],
        new: Sequence[P],
        *signs: Sign[P],
        words: Callable[[P], Iterable[str]] | None = None,
    ) -> None:
        """By each sign in turn, and then by words. Only the first may pair off several alike."""
        for sign in signs if self.by_text else signs[:2]:
            olds, news = _grouped(old, sign, self._taken), _grouped(new, sign, self.ids.keys())
            for key, alike in news.items():
                if sign is signs[0] or len(alike) == len(olds[key]) == 1:
                    self._pair(zip(alike, olds[key], strict=False))
        if words and self.by_text:
            self._match_words(_own_words(old, words), _own_words(new, words))

    def _match_words(self, old: dict[str, int], new: dict[str, int]) -> None:
        """Two parts are one if they share over half of the shorter's words, and no others do."""
        old_sizes, new_sizes = Counter(old.values()), Counter(new.values())
        shared = Counter((owner, old[word]) for word, owner in new.items() if word in old)
        pairs = [
            pair
            for pair, n in shared.items()
            if 2 * n > min(new_sizes[pair[0]], old_sizes[pair[1]])
        ]
        pairs = [(now, was) for now, was in pairs if now not in self.ids and was not in self._taken]
        nows, wases = Counter(now for now, _ in pairs), Counter(was for _, was in pairs)
        self._pair((now, was) for now, was in pairs if nows[now] == wases[was] == 1)


def _grouped(parts: Sequence[P], sign: Sign[P], done: Container[int]) -> dict[Hashable, list[int]]:
    groups = defaultdict[Hashable, list[int]](list)
    for part in parts:
        if part.id not in done and (key := sign(part)):
            groups[key].append(part.id)
    return groups


def _rows(dungeon: Dungeon) -> list[Row]:
    return [row for table in dungeon.tables for row in table.rows + table.reserve]


def _name(part: Zone | Table | Pile) -> str:
    return part.name.casefold()


def _texts(table: Table) -> tuple[str, ...]:
    return tuple(sorted(filter(None, map(_plain, table.rows))))


def _plain(row: Row) -> str:
    return " ".join(row.text.casefold().split())


def _words(part: Zone | Row | Pile) -> list[str]:
    """Without dice, numbers and plurals."""
    text = part.text if isinstance(part, Row) else part.name
    return [word.rstrip("s") for word in re.findall(r"\b[^\W\d_]{3,}\b", text.casefold())]


def _own_words(parts: Sequence[P], words: Callable[[P], Iterable[str]]) -> dict[str, int]:
    """The words that only one of the parts has, and which. Others are no evidence."""
    owners: dict[str, int] = {}
    for part in parts:
        for word in set(words(part)):
            owners[word] = 0 if word in owners else part.id
    return {word: owner for word, owner in owners.items() if owner}

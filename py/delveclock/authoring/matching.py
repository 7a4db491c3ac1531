"""Finding a dungeon's parts in another version of it by id or, for want of that, by their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Sequence
from typing import TypeVar

from delveclock.content.treasure import standard_for, with_standard_tables
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.ids import FIRST_ID, ids_of, words_of
from delveclock.rules.rooms import OPPOSITE, Creature, Exit, Level, Room
from delveclock.rules.table import Row, Table

P = TypeVar("P", Zone, Table, Row, Pile, Level, Creature, Room, Exit)
Sign = Callable[[P], Hashable]
_SERIES = 1 << 20  # ids this close were minted by the same copy
_FARTHEST = 12  # passages in a row that are found by what they join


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
        self._match(old.creatures, new.creatures, words_of, _name, _description, words=_words)
        self._match_each(old.levels, new.levels, _name)
        self._match_rooms(old, new)
        if self.by_text:
            self._match_each(old.piles, new.piles, self._hoard)
        self._match_levels(old, new)
        self._match(old.exits, new.exits, self._whole_exit, self._way, lambda e: self._way(e)[:2])

    def _match_rooms(self, old: Dungeon, new: Dungeon) -> None:
        """A key is little more than a position, so it counts alone only if none has changed."""
        named = {self.ids[each.id] for each in new.levels if each.id in self.ids}
        on = {r.id: self._old(each.level_of(r)) for each in (old, new) for r in each.rooms}
        on = {room: level * (level in named) for room, level in on.items()}
        rooms = old.rooms, new.rooms
        self._match_each(
            *rooms,
            lambda r: any(words_of(r)[1:]) and (on[r.id], *words_of(r)),
            lambda r: any(words_of(r)[1:]) and words_of(r)[1:],
            lambda r: r.plan and (on[r.id], r.plan),
        )
        if not self.by_text:
            return
        self._match_each(*rooms, _name, lambda r: r.name and (on[r.id], _name(r)), _description)
        self._match_words(*(_own_words(each, _words) for each in rooms))
        keys = {room.id: room.key for room in old.rooms}
        if all(keys.get(self._old(room.id), room.key) == room.key for room in new.rooms):
            self._match_each(*rooms, lambda r: r.key and (on[r.id], r.key), lambda r: r.key)
        self._match_by_neighbours(old, new)

    def _match_by_neighbours(self, old: Dungeon, new: Dungeon) -> None:
        """A passage or a bare room has no words, and is known by what it joins."""
        beside = defaultdict[int, list[tuple[int, str]]](list)
        for each in old.exits + new.exits:
            beside[each.start].append((each.end, each.direction))
            beside[each.end].append((each.start, OPPOSITE[each.direction]))

        def joins(room: Room) -> Hashable:
            ends = ((self._old(end), direction) for end, direction in beside[room.id])
            return frozenset(each for each in ends if each[0] in self._taken)

        bare = [[r for r in each.rooms if not any(words_of(r)[1:])] for each in (old, new)]
        for _ in range(_FARTHEST):
            self._match_each(bare[0], bare[1], joins)

    def _match_levels(self, old: Dungeon, new: Dungeon) -> None:
        """One that is renamed is known by its rooms."""
        was = {room.id: old.level_of(room) for room in old.rooms}
        moves = Counter((new.level_of(r), was.get(self._old(r.id), 0)) for r in new.rooms)
        for (now, then), _ in moves.most_common():
            if now and then and now not in self.ids and then not in self._taken:
                self._pair([(now, then)])

    def _old(self, part_id: int) -> int:
        return self.ids.get(part_id, part_id)

    def _hoard(self, pile: Pile) -> Hashable:
        """What is left to know a pile by, once it has a quite new name."""
        return pile.room and (self._old(pile.room), pile.value)

    def _way(self, each: Exit) -> tuple[int, int, str]:
        """The same from either side."""
        start, end = self._old(each.start), self._old(each.end)
        return max((start, end, each.direction), (end, start, OPPOSITE[each.direction]))

    def _whole_exit(self, each: Exit) -> Hashable:
        return self._way(each), each.words, each.door, each.secret, each.outside, each.at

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
        self._match_each(old, new, signs[0], several=True)
        self._match_each(old, new, *signs[1 : None if self.by_text else 2])
        if words and self.by_text:
            self._match_words(_own_words(old, words), _own_words(new, words))

    def _match_each(
        self, old: Sequence[P], new: Sequence[P], *signs: Sign[P], several: bool = False
    ) -> None:
        for sign in signs:
            olds, news = _grouped(old, sign, self._taken), _grouped(new, sign, self.ids.keys())
            for key, alike in news.items():
                if several or len(alike) == len(olds[key]) == 1:
                    self._pair(zip(alike, olds[key], strict=False))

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


def _name(part: Zone | Table | Pile | Level | Creature | Room) -> str:
    return part.name.casefold()


def _description(part: Creature | Room) -> str:
    return "".join(words_of(part)[-2:])


def _texts(table: Table) -> tuple[str, ...]:
    return tuple(sorted(filter(None, map(_plain, table.rows))))


def _plain(row: Row) -> str:
    return " ".join(row.text.casefold().split())


def _words(part: Zone | Row | Pile | Creature | Room) -> list[str]:
    """Without dice, numbers and plurals."""
    text = " ".join(words_of(part)) if isinstance(part, Room) else words_of(part)[0]
    return [word.rstrip("s") for word in re.findall(r"\b[^\W\d_]{3,}\b", text.casefold())]


def _own_words(parts: Sequence[P], words: Callable[[P], Iterable[str]]) -> dict[str, int]:
    """The words that only one of the parts has, and which. Others are no evidence."""
    owners: dict[str, int] = {}
    for part in parts:
        for word in set(words(part)):
            owners[word] = 0 if word in owners else part.id
    return {word: owner for word, owner in owners.items() if owner}

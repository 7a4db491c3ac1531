"""Finding known names in running text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

T = TypeVar("T")
_WORD = re.compile(r"[^\W_]+")
_LONGEST_NAME = 6  # words


class Names(Generic[T]):
    """Looks names up word by word, so that the time does not grow with their number."""

    def __init__(self, named: Iterable[tuple[str, T]], stem: Callable[[str], str]) -> None:
        self._stem, self._named = stem, defaultdict[tuple[str, ...], list[T]](list)
        for name, value in named:
            words = _WORD.findall(name.removeprefix("The "))[:_LONGEST_NAME]
            self._named[tuple(map(stem, words))].append(value)
        self._firsts = {words[0] for words in self._named if words}

    def may_be_in(self, words: Iterable[str]) -> bool:
        return not self._firsts.isdisjoint(map(self._stem, words))

    def found_in(self, text: str) -> Iterator[tuple[int, int, list[T]]]:
        words = list(_WORD.finditer(text)) if self._firsts else []
        stems, done = tuple(self._stem(word[0]) for word in words), 0
        for at in (at for at, stem in enumerate(stems) if stem in self._firsts):
            ends = range(min(at + _LONGEST_NAME, len(stems)), at, -1)
            if at >= done and (end := next((n for n in ends if stems[at:n] in self._named), 0)):
                yield words[at].start(), words[(done := end) - 1].end(), self._named[stems[at:end]]


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """The same for a word and its plural."""
    word = word.casefold()
    word = word[:-3] + "f" if word.endswith("ves") else word.replace("men", "man")
    return word[:3] + word[3:].rstrip("eisy")


def stems(name: str) -> tuple[str, ...]:
    return tuple(map(stem, name.split()))

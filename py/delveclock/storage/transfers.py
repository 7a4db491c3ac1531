"""The writes that carry documents over from an older format."""

from collections.abc import Iterable, MutableMapping
from typing import NamedTuple


class Transfer(NamedTuple):
    """A step of an upgrade: write `target`, then delete any `source`. It is bound for `home`."""

    source: str
    target: str
    raw: str
    home: str


class Transfers:
    """True while any is still to be made."""

    def __init__(self, steps: Iterable[Transfer] = ()) -> None:
        self._steps = list(steps)
        self.outcome = {each.target: each.raw for each in self._steps}  # what storage will hold

    def __bool__(self) -> bool:
        return bool(self._steps)

    def make(self, store: MutableMapping[str, str]) -> None:
        """In order. If storage refuses one, it and the rest wait."""
        while self._steps:
            source, target, raw, _ = self._steps[0]
            store[target] = raw
            if source:
                store.pop(source, None)
            del self._steps[0]
        self.outcome = {}

    def cancel(self, store: MutableMapping[str, str], home: str) -> None:
        """The document has been deleted, so its older form goes too."""
        for each in self._steps:
            if each.home == home and each.source:
                store.pop(each.source, None)
        self._steps = [each for each in self._steps if each.home != home]
        self.outcome.pop(home, None)

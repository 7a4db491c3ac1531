"""The one store of half-typed text. A key is what it is for, what it is about and its field."""

from collections.abc import Mapping

from delveclock.storage import keys
from delveclock.storage.document_store import DocumentStore, Single

LONGEST_STORED = 20_000
_LONG = "long drafts"


def draft_key(*parts: object) -> str:
    """It ends in a bar, so that it is also the prefix of every key that goes on from it."""
    return "".join(f"{part}|" for part in parts)


class Drafts:
    """A draft survives a reload, unless it is very long."""

    def __init__(self, documents: DocumentStore) -> None:
        self._documents = documents
        self._stored = Single[Mapping[str, str]](documents, keys.DRAFTS, Mapping[str, str], {})

    def under(self, prefix: str = "") -> dict[str, str]:
        """By the rest of each key."""
        every = {**self._stored.get(), **self._documents.memory.get(_LONG, {})}
        return {key[len(prefix) :]: text for key, text in every.items() if key.startswith(prefix)}

    def get(self, key: str, default: str = "") -> str:
        return self.under(key).get("", default)

    def put(self, key: str, text: str) -> None:
        self.replace(self.under() | {key: text})

    def clear(self, prefix: str) -> None:
        self.replace({k: text for k, text in self.under().items() if not k.startswith(prefix)})

    def replace(self, drafts: Mapping[str, str]) -> None:
        long = {key: text for key, text in drafts.items() if len(text) > LONGEST_STORED}
        self._documents.memory[_LONG] = long
        self._stored.put({key: text for key, text in drafts.items() if key not in long})

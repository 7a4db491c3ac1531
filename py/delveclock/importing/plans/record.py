"""Reading a stranger's JSON, where any field may be missing or of the wrong kind."""

from typing import Any, NamedTuple

from delveclock.rules.errors import FormatError
from delveclock.rules.printable import printable_line
from delveclock.rules.validator import FARTHEST


class Record(NamedTuple):
    """A JSON object. Only its numbers must be there: all else is empty if absent or null."""

    fields: dict[str, Any]
    path: str = ""

    def damaged(self, key: str, wanted: str) -> FormatError:
        place = printable_line(self.path + key)[:80]
        return FormatError(f"This floor plan is damaged: “{place}” should be {wanted}.")

    def _get(self, key: str, kind: type, wanted: str) -> Any:
        value = self.fields.get(key)
        if value is not None and not isinstance(value, kind):
            raise self.damaged(key, wanted)
        return value or kind()

    def number(self, key: str, default: int | None = None) -> float:
        value: Any = default if self.fields.get(key) is None else self.fields[key]
        if isinstance(value, str) and value.isdecimal() and len(value) < 6:
            return int(value)  # donjon quotes some of its numbers
        if type(value) not in (int, float) or not abs(value) < FARTHEST:
            raise self.damaged(key, f"a number within {FARTHEST:,} of 0")
        return float(value)

    def whole(self, key: str, default: int | None = None) -> int:
        if (value := self.number(key, default)) % 1:
            raise self.damaged(key, "a whole number")
        return int(value)

    def lines(self, key: str) -> list[str]:
        """A text, or a list of them, each on one line."""
        value = self.fields.get(key)
        items = [
            each for each in (value if isinstance(value, list) else [value]) if each is not None
        ]
        if not all(isinstance(each, str | int | float) for each in items):
            raise self.damaged(key, "text")
        return [line for each in items if (line := " ".join(printable_line(str(each)).split()))]

    def text(self, key: str) -> str:
        return " ".join(self.lines(key))

    def items(self, key: str) -> list[Any]:
        return list(self._get(key, list, "a list"))

    def record(self, key: str) -> "Record":
        fields = {} if self.fields.get(key) == [] else self._get(key, dict, "an object")
        return Record(fields, f"{self.path}{key}.")

    def records(self, key: str) -> list["Record"]:
        listed = [(i, each) for i, each in enumerate(self.items(key)) if each is not None]
        if not all(isinstance(each, dict) for _, each in listed):
            raise self.damaged(key, "a list of objects")
        return [Record(each, f"{self.path}{key}[{i}].") for i, each in listed]

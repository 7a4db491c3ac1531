"""Errors by kind. Each message is a sentence that the referee can be shown."""


class DelveclockError(Exception):
    """Something that was asked for cannot be done, and nothing has changed."""


class RuleError(DelveclockError):
    """The rules do not allow this now."""


class DiceError(DelveclockError):
    """Dice that cannot be rolled."""


class FormatError(DelveclockError):
    """A save, link or file that cannot be read, or that describes nonsense."""


class LimitError(FormatError):
    """Input past a stated limit."""


class NewerFormatError(FormatError):
    """A save or link from a later version."""


def require(holds: object, reason: str) -> None:
    if not holds:
        raise FormatError(reason)


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise LimitError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value

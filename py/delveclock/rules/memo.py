"""A cache of one, for values that are too large to hash on every tap."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def last_result(make: Callable[..., T]) -> Callable[..., T]:
    """Comparing is quick, since what has not changed is the very same object."""
    last: list[tuple[tuple[object, ...], T]] = []

    def remembered(*args: object) -> T:
        if not last or last[0][0] != args:
            last[:] = [(args, make(*args))]
        return last[0][1]

    return remembered

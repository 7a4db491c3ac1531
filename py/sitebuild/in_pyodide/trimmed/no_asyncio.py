"""In place of asyncio."""

from typing import NoReturn


def get_event_loop(*_: object) -> NoReturn:
    raise RuntimeError("Delveclock's page has no event loop: waiting is done in JavaScript.")


ensure_future = get_event_loop

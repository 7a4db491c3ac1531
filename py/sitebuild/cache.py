"""Keeps slow steps' results between builds. Several builds may share it at once."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sitebuild.environment import CACHE


@contextmanager
def scratch() -> Iterator[Path]:
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE, prefix="scratch-") as folder:
        yield Path(folder)


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. The name must change whenever its inputs do."""
    folder = CACHE / name
    if not folder.exists():
        with scratch() as work:
            draft = work / name
            draft.mkdir()
            make(draft)
            with suppress(OSError):  # another build got there first
                draft.rename(folder)
    return folder

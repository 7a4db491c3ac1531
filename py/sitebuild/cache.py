"""Keeps slow steps' results between builds. Several builds may share it at once."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sitebuild.environment import CACHE


@contextmanager
def scratch() -> Iterator[Path]:
    CACHE.mkdir(exist_ok=True)
    # Windows will not delete a file that a virus scanner has open.
    with tempfile.TemporaryDirectory("", "scratch-", CACHE, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. The name must change whenever its inputs do."""
    folder = CACHE / name
    if not folder.exists():
        with scratch() as work:
            draft = work / name
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # or else another build got there first
                    raise
    return folder

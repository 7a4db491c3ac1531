"""Starts from the archives as the page will, and imports everything that they are meant to hold.

That fails the build if a module is missing. With a practice game, it shows what belongs in the
importer's memos.
"""

import _sre
import marshal
import re
from importlib import import_module
from pathlib import Path
from typing import Any

import sitecustomize

JOB = Path("/job")


def rehearse(at_start: list[str], later: list[str]) -> None:
    for name in at_start:
        import_module(name)
    for frame in import_module("delveclock.ui.warm_up").practice_taps():
        if frame.bug:
            raise RuntimeError(frame.bug)
    first_memo = new_memo()
    for archive in (JOB / "later").iterdir():
        sitecustomize.mount(archive.read_bytes())
    for name in later:
        import_module(name)
    check_moves()
    (JOB / "memos").write_bytes(marshal.dumps([first_memo, new_memo()]))


def check_moves() -> None:
    """A move is read by its rule's annotations, which precompile.py keeps only if it knows one."""
    for kind, rule in import_module("delveclock.rules.turn").RULES.items():
        if not rule.__annotations__:
            raise RuntimeError(f"The rule for “{kind}” must be decorated with @move, by that name.")


def new_memo() -> dict[object, bytes]:
    """What has been compiled since the last call."""
    memo = {}
    misses, sitecustomize.misses = sitecustomize.misses, None
    for key, mode in misses:
        if mode != "pattern":
            memo[key] = marshal.dumps(compile(key, "<string>", mode))
        elif type(key[0]) in {str, bytes}:
            memo[key[0], int(key[1])] = marshal.dumps(pattern_arguments(*key))
    sitecustomize.misses = []
    return memo


def pattern_arguments(pattern: str | bytes, flags: int) -> tuple[Any, ...]:
    """What the pure-Python compiler of patterns would hand to the C one."""
    in_c = _sre.compile
    vars(_sre)["compile"] = lambda *arguments: arguments
    try:
        _, flags, code, *groups = vars(re)["_compiler"].compile(pattern, flags)
    finally:
        vars(_sre)["compile"] = in_c
    return (pattern, int(flags), [*map(int, code)], *groups)

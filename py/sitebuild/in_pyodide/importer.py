"""Imports modules from the site's archives. Pyodide runs this first, as `sitecustomize`.

An archive is three marshalled dicts: modules' paths and bytecode, data files, and a memo.
Unlike a zip on sys.path, it lets one package span several archives, and needs no searching.

Dataclasses, named tuples and patterns each compile something as they are defined, which is most
of the cost of importing them. The memo holds the results, from a rehearsal at build time.
"""

import _sre
import gc
import marshal
import os
import sys
from importlib import machinery
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STARTING_ARCHIVES = "/archives"  # the page puts them here

_modules: dict[str, tuple[str, bytes]] = {}
_memo: dict[object, bytes] = {}  # source -> code, and (pattern, flags) -> arguments for _sre
misses: "list[Any] | None" = [] if "REHEARSAL" in os.environ else None


class ArchiveImporter(machinery.SourcelessFileLoader):
    @classmethod
    def find_spec(
        cls, name: str, _path: object, _target: object = None
    ) -> machinery.ModuleSpec | None:
        if name not in _modules:
            return None
        path = _modules[name][0]
        spec = machinery.ModuleSpec(name, cls(name, path), origin=path)
        spec.has_location = True
        if path.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(path)]
        return spec

    def get_code(self, fullname: str) -> CodeType:
        code: CodeType = marshal.loads(_modules[fullname][1])
        return code


def mount(archive: bytes) -> None:
    modules, files, memo = marshal.loads(archive)
    _memo.update(memo)
    _modules.update(modules)
    for path, contents in files.items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(contents)


def _recall(key: object, mode: str) -> "Any":
    found = _memo.get(key)
    if found is None and misses is not None:
        misses.append((key, mode))
    return found and marshal.loads(found)


def _use_memo() -> None:
    import collections

    vars(collections)["eval"] = lambda text, *scope: eval(_recall(text, "eval") or text, *scope)

    import re

    compiler = vars(re)["_compiler"]
    compile_afresh = compiler.compile

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        arguments = _recall((pattern, flags), "pattern")
        return _sre.compile(*arguments) if arguments else compile_afresh(pattern, flags)

    compiler.compile = compile_pattern

    import dataclasses

    vars(dataclasses)["exec"] = lambda text, *scope: exec(_recall(text, "exec") or text, *scope)


def _start() -> None:
    gc.disable()  # start-up makes little garbage; delveclock.browser turns it on again
    for entry in os.scandir(STARTING_ARCHIVES):
        with open(entry, "rb") as file:
            mount(file.read())
        os.remove(entry)
    sys.meta_path.insert(0, ArchiveImporter)
    _use_memo()


if __name__ == "sitecustomize":
    _start()

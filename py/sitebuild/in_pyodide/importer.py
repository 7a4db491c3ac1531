"""Imports modules from the site's archives. Pyodide runs this first, as `sitecustomize`.

An archive is a marshalled pair: {module: (path, bytecode)} and {path: contents} for data files.
Unlike a zip on sys.path, it lets one package span several archives, and needs no searching.
"""

import gc
import marshal
import os
import sys
from importlib import machinery
from types import CodeType

STARTING_ARCHIVES = "/archives"  # the page puts them here

_modules: dict[str, tuple[str, bytes]] = {}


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
    modules, files = marshal.loads(archive)
    _modules.update(modules)
    for path, contents in files.items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(contents)


def _start() -> None:
    gc.disable()  # start-up makes little garbage; delveclock.browser turns it on again
    for entry in os.scandir(STARTING_ARCHIVES):
        with open(entry, "rb") as file:
            mount(file.read())
        os.remove(entry)
    sys.meta_path.insert(0, ArchiveImporter)


if __name__ == "sitecustomize":
    _start()

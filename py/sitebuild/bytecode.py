"""Has Pyodide, under Node, install the wheels and compile every module that the page may need."""

import json
import marshal
import zipfile
from collections.abc import Iterable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from sitebuild.cache import cached, scratch
from sitebuild.environment import MICROPIP, NODE_MODULES, WEB, digest, run
from sitebuild.wheels import make_wheels

IN_PYODIDE = Path(__file__).parent / "in_pyodide"
PRECOMPILE = IN_PYODIDE / "precompile.py"
IMPORTER = IN_PYODIDE / "importer.py"
DRIVER = WEB / "tools" / "pyodide.js"


class Module(NamedTuple):
    path: str
    code: bytes
    imports: list[str]  # as it is imported
    later_imports: list[str]  # inside its functions


class Compiled(NamedTuple):
    modules: dict[str, Module]
    installed: set[str]  # the modules that came from wheels
    files: dict[str, bytes]  # the wheels' data files, by path
    loaded: list[str]  # what Pyodide imports as it starts, in order
    magic: bytes

    def zip(self, names: Iterable[str]) -> bytes:
        """These modules as a standard library that Python can start from."""
        with zipfile.ZipFile(data := BytesIO(), "w") as archive:
            for name in sorted(names):
                module = self.modules[name]
                entry = zipfile.ZipInfo(module.path.partition("site-packages/")[2] + "c")
                entry.create_system = 3  # the same bytes on every system
                archive.writestr(entry, self.magic + bytes(12) + module.code)
        return data.getvalue()


def compile_project(project: Path) -> Compiled:
    version = digest(NODE_MODULES / "pyodide/package.json", PRECOMPILE, DRIVER)
    added = digest(NODE_MODULES / "@pyscript/core/package.json", IMPORTER)
    runtime = cached(f"runtime-{version}-{added}", _compile_runtime)
    with scratch() as job:
        wheels = [wheel.name for wheel in make_wheels(project, job)]
        _in_pyodide(
            f"await compile_wheels({wheels!r})",
            stdlib=str(runtime / "stdlib.zip"),
            mounts={
                "/job": job,
                "/cache": cached(f"bytecode-{version}", id),
                "/micropip": MICROPIP,
            },
        )
        modules, files = marshal.loads((job / "installed").read_bytes())
    base = _read_runtime(runtime)
    return base._replace(modules=base.modules | _read(modules), installed=set(modules), files=files)


def _compile_runtime(job: Path) -> None:
    print("Compiling the standard library, once", flush=True)
    sources = json.loads(run("node", WEB / "tools" / "pyscript-sources.js", capture=True))
    sources["sitecustomize.py"] = IMPORTER.read_text("utf-8")
    (job / "sources.json").write_text(json.dumps(sources))
    _in_pyodide("compile_runtime(loaded)", mounts={"/job": job})
    runtime = _read_runtime(job)
    # Later builds start Pyodide from this, in a quarter of the time.
    (job / "stdlib.zip").write_bytes(runtime.zip(runtime.modules.keys() - {"sitecustomize"}))


def _in_pyodide(call: str, mounts: dict[str, Path], stdlib: str | None = None) -> None:
    job = {"script": PRECOMPILE, "call": call, "mounts": mounts, "stdlib": stdlib}
    run("node", DRIVER, json.dumps(job, default=str))


def _read_runtime(folder: Path) -> Compiled:
    modules, loaded, magic = marshal.loads((folder / "runtime").read_bytes())
    return Compiled(_read(modules), set(), {}, loaded, magic)


def _read(modules: dict[str, bytes]) -> dict[str, Module]:
    return {name: Module(*marshal.loads(fields)) for name, fields in modules.items()}

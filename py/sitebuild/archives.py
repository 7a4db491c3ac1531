"""Chooses which modules the page gets when, and packs them.

| Archive   | Holds                                                     | Fetched       |
| stdlib    | what Python imports before the archives' importer         | at the start  |
| runtime   | what Pyodide and PyScript need                            | at the start  |
| app       | what delveclock.browser imports, outside its functions    | at the start  |
| extras    | the rest of the wheels' modules that the package can reach | on first need |
| libraries | the rest of the standard modules that those can reach     | on first need |

Only app and extras change with our code.
"""

import gzip
import marshal
from collections.abc import Iterable, Iterator

from sitebuild.bytecode import Compiled

ENTRY = "delveclock.browser"
NOT_FOR_THE_PAGE = ("delveclock.cli", "delveclock.__main__")
IMPORTER = ("sitecustomize", "importlib", "importlib.machinery", "types")

# Imported by C code or by name, where no scan can see it.
UNSEEN = ("_pylong", "_strptime", "_pyodide.jsbind", "pyodide.webloop", "pyscript")
STARTING_CODECS = ("ascii", "latin_1", "utf_8_sig", "utf_16", "utf_16_be", "utf_16_le", "cp437")

# The standard library's own functions import these for help(), self-tests, networks and the like.
# They are left out, unless a module that the page has imports one as it loads.
NEVER_CALLED_FOR = frozenset(
    """_pyrepl argparse bz2 code ctypes doctest email getopt getpass gettext gzip http lzma
    multiprocessing optparse pdb pickle platform plistlib py_compile pydoc rlcompleter smtplib
    sysconfig tarfile tracemalloc unittest urllib webbrowser xml""".split()  # noqa: SIM905
)


def plan_archives(compiled: Compiled) -> dict[str, set[str]]:
    """Each archive's modules. None is in two."""
    modules = compiled.modules
    booting = compiled.loaded[: compiled.loaded.index("site") + 1]
    codecs = [f"encodings.{name}" for name in STARTING_CODECS]
    ours = [name for name in compiled.installed if name.partition(".")[0] == "delveclock"]
    ours = [name for name in ours if not name.startswith(NOT_FOR_THE_PAGE)]
    all_codecs = [name for name in modules if name.startswith("encodings.")]
    everything = _reach(compiled, [*ours, *all_codecs], into_functions=True)
    wanted = {
        "stdlib": {*IMPORTER, *(name for name in booting if name in modules)},
        "runtime": _reach(compiled, [*compiled.loaded, *UNSEEN, *codecs]),
        "app": _reach(compiled, [ENTRY]),
        "extras": everything & set(ours),
        "libraries": everything,
    }
    taken: set[str] = set()
    for names in wanted.values():
        names -= taken
        taken |= names
    return wanted


def pack(compiled: Compiled, names: set[str]) -> bytes:
    """An archive for in_pyodide/importer.py. A data file goes with the package that holds it."""
    modules = {name: compiled.modules[name][:2] for name in sorted(names)}
    packages = {path for path, _ in modules.values() if path.endswith("/__init__.py")}
    files = {
        path: contents
        for path, contents in compiled.files.items()
        if _package_of(path, compiled) in packages
    }
    # Version 2 has no back-references, so the same modules always give the same bytes.
    return gzip.compress(marshal.dumps((modules, files), 2), compresslevel=6, mtime=0)


def _package_of(path: str, compiled: Compiled) -> str | None:
    names = _with_parents(path.partition("site-packages/")[2].rpartition("/")[0].replace("/", "."))
    return next((compiled.modules[name].path for name in names if name in compiled.modules), None)


def _reach(compiled: Compiled, roots: Iterable[str], *, into_functions: bool = False) -> set[str]:
    """These modules, and all that they may import.

    An import inside one of our functions is how we ask for the second archive, so it is followed
    only if told. A library's function may import at any time, so its imports always are.
    """
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        for name in _with_parents(waiting.pop()):
            if name in found or name not in compiled.modules:  # built in, or not a module at all
                continue
            found.add(name)
            module = compiled.modules[name]
            waiting += module.imports
            if name not in compiled.installed:
                waiting += (each for each in module.later_imports if not _never_called_for(each))
            elif into_functions or not name.startswith("delveclock"):
                waiting += module.later_imports
    return found


def _never_called_for(name: str) -> bool:
    return not NEVER_CALLED_FOR.isdisjoint(_with_parents(name))


def _with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]

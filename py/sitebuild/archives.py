"""Chooses which modules the page gets when, and packs them.

| Archive   | Holds                                                     | Fetched       |
| stdlib    | what Python imports before the archives' importer         | at the start  |
| runtime   | what Pyodide and PyScript need                            | at the start  |
| app       | what delveclock.browser imports at once, and AT_HAND      | at the start  |
| extras    | the rest of delveclock                                    | on first need |
| libraries | the rest of what delveclock can import, and every codec   | on first need |
| chardet   | chardet, its data, and what else it imports               | for a file    |
| pdf       | the part of delveclock that reads a PDF                   | by the worker |
| pypdf     | what that imports, beyond the runtime                     | by the worker |

Only app, extras and pdf change with our code.
"""

import marshal
from collections.abc import Iterable, Iterator

from delveclock.ui.kit.registry import AT_HAND
from sitebuild.bytecode import IN_PYODIDE, Compiled, in_pyodide
from sitebuild.cache import scratch

AT_START = ("runtime", "app")
LATER = ("extras", "libraries")
FOR_FILES = "chardet"
FOR_PDFS = ("pdf", "pypdf")  # with the runtime, in a Python of their own
ENTRY = "delveclock.browser"
PDF_ENTRY = "delveclock.importing.pdf.job"
NOT_FOR_THE_PAGE = ("delveclock.cli", "delveclock.__main__", "delveclock.importing.pdf.process")
IMPORTER = ("sitecustomize", "importlib", "importlib.machinery", "types")

# Imported by Pyodide, by PyScript or by C code, where no scan can see it.
UNSEEN = """asyncio pathlib pyodide._package_loader pyodide.code pyodide.ffi pyscript sitecustomize
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind traceback""".split()
UNSEEN_AND_RARE = ("_pylong", "_strptime")
STARTING_CODECS = ("ascii", "latin_1", "utf_8_sig", "utf_16", "utf_16_be", "utf_16_le", "cp437")

# Libraries' functions import these for help(), self-tests, networks and the like.
# They are left out, unless a module that the page has imports one as it loads.
NEVER_CALLED_FOR = frozenset(
    """_pyrepl argparse bz2 code ctypes difflib doctest email getopt getpass gettext gzip hashlib
    http importlib.metadata importlib.readers importlib.resources lzma multiprocessing optparse pdb
    pickle platform plistlib py_compile pydoc pyscript.web rlcompleter shutil smtplib socket
    statistics subprocess sysconfig tarfile tempfile tracemalloc unittest urllib webbrowser
    xml""".split()
)
COMES_WITH = {
    "decimal": ["numbers"],
    "importlib.resources": ["importlib.readers"],
    "mistune": ["mistune.plugins.footnotes", "mistune.plugins.formatting"],
}
# Fallbacks for what the interpreter has inside it.
NEVER_IMPORTED = frozenset(
    """_py_abc _pydatetime _threading_local importlib._bootstrap
    importlib._bootstrap_external""".split()
)


def plan_archives(compiled: Compiled) -> dict[str, set[str]]:
    """Each archive's modules. None is in two of the page's, or in two of the worker's."""
    modules = compiled.modules
    codecs = [f"encodings.{name}" for name in STARTING_CODECS]
    ours = [name for name in compiled.installed if name.partition(".")[0] == "delveclock"]
    unseen = [*UNSEEN, *UNSEEN_AND_RARE]
    for_pdfs = _reach(compiled, [PDF_ENTRY, *unseen], into_functions=True)
    needs_pypdf = {n for n in for_pdfs & set(ours) if "pypdf" in _reach(compiled, [n])}
    ours = [name for name in ours if not name.startswith((*NOT_FOR_THE_PAGE, *needs_pypdf))]
    all_codecs = [name for name in modules if name.startswith("encodings.")]
    apart = (FOR_FILES, *NOT_FOR_THE_PAGE)
    everything = _reach(compiled, [*ours, *unseen, *all_codecs], into_functions=True, but=apart)
    wanted = {
        "stdlib": {*IMPORTER, *compiled.booting},
        "runtime": _reach(compiled, [*compiled.booting, *UNSEEN, *codecs]),
        "app": _reach(compiled, [ENTRY, *AT_HAND]),
        "extras": everything & set(ours),
        "libraries": everything,
        FOR_FILES: _reach(compiled, [FOR_FILES], into_functions=True),
    }
    taken: set[str] = set()
    for names in wanted.values():
        names -= taken
        taken |= names
    for_pdfs = for_pdfs.union(all_codecs) - wanted["stdlib"] - wanted["runtime"]
    wanted["pdf"] = {name for name in for_pdfs if name.startswith("delveclock")}
    return wanted | {"pypdf": for_pdfs - wanted["pdf"]}


def make_archives(compiled: Compiled) -> dict[str, bytes]:
    plan = plan_archives(compiled)
    archives = {name: _pack(compiled, plan[name], {}) for name in plan}
    archives["stdlib"] = compiled.zip(plan["stdlib"])
    # The entry itself needs a page. What it imports does not.
    first = sorted(name for name in plan["app"] - {ENTRY} if name.startswith("delveclock"))
    later = sorted(plan["extras"] | ((plan["libraries"] | plan[FOR_FILES]) & compiled.installed))
    for_page = f"rehearse({first!r}, {later!r})"
    memos = marshal.loads(_rehearse(archives, for_page, AT_START, (*LATER, FOR_FILES)))
    _rehearse(archives, f"import {PDF_ENTRY}", ("runtime", *FOR_PDFS))
    for name, memo in zip(("app", "extras"), memos, strict=True):
        archives[name] = _pack(compiled, plan[name], memo)
    return archives


def _rehearse(
    archives: dict[str, bytes], call: str, first: Iterable[str], later: Iterable[str] = ()
) -> bytes:
    """Starts Python from the `first` archives, and gives the memos that the call wrote."""
    with scratch() as job:
        for folder, names in {"archives": first, "later": later, ".": ["stdlib"]}.items():
            (job / folder).mkdir(exist_ok=True)
            for name in names:
                (job / folder / name).write_bytes(archives[name])
        (job / "memos").touch()
        in_pyodide(
            IN_PYODIDE / "rehearse.py",
            call,
            stdlib=job / "stdlib",
            mounts={"/job": job, "/archives": job / "archives"},
            env={"REHEARSAL": "1"},
        )
        return (job / "memos").read_bytes()


def _pack(compiled: Compiled, names: set[str], memo: dict[object, bytes]) -> bytes:
    """An archive for in_pyodide/importer.py. A data file goes with the package that holds it."""
    modules = {name: compiled.modules[name][:2] for name in sorted(names - compiled.frozen)}
    packages = {path for path, _ in modules.values() if path.endswith("/__init__.py")}
    files = {
        path: contents
        for path, contents in compiled.files.items()
        if _package_of(path, compiled) in packages
    }
    # Version 2 has no back-references, so the same modules always give the same bytes.
    return marshal.dumps((modules, files, memo), 2)


def _package_of(path: str, compiled: Compiled) -> str | None:
    names = _with_parents(path.partition("site-packages/")[2].rpartition("/")[0].replace("/", "."))
    return next((compiled.modules[name].path for name in names if name in compiled.modules), None)


def _reach(
    compiled: Compiled,
    roots: Iterable[str],
    *,
    into_functions: bool = False,
    but: tuple[str, ...] = (),
) -> set[str]:
    """These modules, and all that they import as they load, or if told, at any time."""
    found: set[str] = set()
    waiting = list(roots)
    while waiting:
        for name in _with_parents(waiting.pop()):
            if name in found or name in NEVER_IMPORTED or name not in compiled.modules:
                continue  # the last: built in, or not a module at all
            if name.startswith(but):
                continue
            found.add(name)
            module = compiled.modules[name]
            waiting += module.imports + COMES_WITH.get(name, [])
            later = module.later_imports if into_functions else []
            if name.startswith("delveclock") or _never_called_for(name):  # so it must be whole
                waiting += later
            else:
                waiting += (each for each in later if not _never_called_for(each))
    return found


def _never_called_for(name: str) -> bool:
    return not NEVER_CALLED_FOR.isdisjoint(_with_parents(name))


def _with_parents(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]

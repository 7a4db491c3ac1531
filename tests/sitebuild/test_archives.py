"""The archives hold all that the package can import, each part where it is needed."""

import ast
import marshal
import sys

import pytest

from browser.hosting import build_variant
from delveclock.ui.kit.registry import AT_HAND
from sitebuild.archives import AT_START, ENTRY, NOT_FOR_THE_PAGE, make_archives, plan_archives
from sitebuild.bytecode import TRIMMED, Module, compile_project, in_pyodide
from sitebuild.environment import ROOT, BuildError, run


@pytest.fixture(scope="module")
def compiled():
    return compile_project(ROOT)


@pytest.fixture(scope="module")
def plan(compiled):
    return plan_archives(compiled)


def imported_by(file):
    """Found afresh, and not by the build's own scan."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_import_anywhere_in_the_package_is_in_an_archive(compiled, plan):
    shipped = set().union(*plan.values())
    for file in (ROOT / "py" / "delveclock").rglob("*.py"):
        name = ".".join(file.relative_to(ROOT / "py").with_suffix("").parts)
        if name.startswith(NOT_FOR_THE_PAGE):
            continue
        assert name.removesuffix(".__init__") in shipped
        for imported in set(imported_by(file)).difference(NOT_FOR_THE_PAGE):
            built_in = imported in sys.stdlib_module_names and imported not in compiled.modules
            assert imported in shipped or built_in or imported in {"collections.abc", "os.path"}
            assert imported not in TRIMMED


def test_every_codec_is_in_an_archive(compiled, plan):
    codecs = {name for name in compiled.modules if name.startswith("encodings.")}
    assert "encodings.cp1252" in codecs
    assert codecs <= set().union(*plan.values())


def test_the_first_roll_waits_for_no_library_that_it_does_not_need(plan):
    first = set().union(*(plan[name] for name in AT_START))
    assert {"pyscript", "markupsafe", ENTRY} <= first
    assert not {"segno", "chardet", "pypdf", "ssl", "email"} & first


@pytest.mark.parametrize(
    "part",
    "authoring importing formats.migrations formats.link formats.dungeon_file storage.upgrade "
    "storage.editing storage.versions storage.restoring".split(),
)
def test_the_first_roll_waits_for_no_code_that_edits_imports_links_or_migrates(plan, part):
    assert f"delveclock.{part}" in plan["extras"]


def test_no_screen_waits_for_what_only_a_file_needs(plan):
    for library in ("chardet", "pypdf"):
        assert [name for name, modules in plan.items() if library in modules] == [library]


def test_the_table_is_the_only_screen_in_the_first_archive(plan):
    screens = (name for name in plan["app"] if name.startswith("delveclock.ui.screens."))
    assert {name.split(".")[3] for name in screens} == {"table"}


def test_what_is_at_hand_comes_first_but_is_not_imported_by_a_start(plan):
    code = "import sys, delveclock.ui.app, delveclock.ui.warm_up; print(*sys.modules)"
    imported = set(run(sys.executable, "-c", code, capture=True).split())
    assert set(AT_HAND) <= plan["app"] - imported
    # Roll again reads its move from the save, whatever has been drawn so far.
    moves = {name for name in plan["app"] | plan["extras"] if ".rules.moves." in name}
    assert moves <= imported


def with_module(compiled, name, imports=(), later=()):
    module = Module(f"/site-packages/{name}.py", b"", [*imports], [*later])
    modules = compiled.modules | {name: module}
    return compiled._replace(modules=modules, installed=compiled.installed | {name})


def test_an_import_inside_one_of_our_functions_goes_in_the_second_archive(compiled):
    plan = plan_archives(with_module(compiled, ENTRY, imports=["colorsys"], later=["wave.open"]))
    assert "colorsys" in plan["app"]
    assert "wave" in plan["libraries"]


def test_the_runtime_does_not_depend_on_our_code(compiled, plan):
    other = plan_archives(with_module(compiled, ENTRY, imports=["tomllib"]))
    assert (other["stdlib"], other["runtime"]) == (plan["stdlib"], plan["runtime"])


def test_a_module_that_cannot_be_imported_from_the_archives_fails_the_build(compiled, capfd):
    modules = {name: each for name, each in compiled.modules.items() if name != "markupsafe"}
    with pytest.raises(BuildError):
        make_archives(compiled._replace(modules=modules))
    assert "No module named 'markupsafe'" in capfd.readouterr().err


def test_a_move_that_would_lose_its_annotations_fails_the_build(tmp_path, capfd):
    rule = (
        "from delveclock.rules.turn import move as deed\n"
        "@deed('shout')\n"
        "def shout(turn, times: int) -> None: pass"
    )
    with pytest.raises(BuildError):
        build_variant(tmp_path, {"rules/moves/shouting.py": rule})
    assert "“shout” must be decorated with @move" in capfd.readouterr().err


def test_a_data_file_in_the_package_can_be_read_in_pyodide(tmp_path, capfd):
    reader = (
        "from importlib.resources import files\n"
        "print(files('delveclock.content').joinpath('words.txt').read_text())"
    )
    build_variant(tmp_path, {"content/words.txt": "owlbear", "content/reader.py": reader})
    assert "owlbear" in capfd.readouterr().out


COUNT_COMPILING = """
import re, sys

compiled = []
sys.addaudithook(lambda event, args: event == "compile" and compiled.append(args[0]))
parse = re._parser.parse
re._parser.parse = lambda pattern, *more: compiled.append(pattern) or parse(pattern, *more)


def count():
    compiled.clear()
    import delveclock.ui.app

    print(len(compiled))
"""


def test_the_start_compiles_nothing_that_the_build_has_recorded(compiled, tmp_path, capfd):
    archives = make_archives(compiled)
    (tmp_path / "count.py").write_text(COUNT_COMPILING)
    (tmp_path / "stdlib").write_bytes(archives["stdlib"])

    def times_compiled(app):
        folder = tmp_path / "archives"
        folder.mkdir(exist_ok=True)
        (folder / "runtime").write_bytes(archives["runtime"])
        (folder / "app").write_bytes(app)
        options = {"stdlib": tmp_path / "stdlib", "env": {"PYTHONHASHSEED": "7"}}
        in_pyodide(tmp_path / "count.py", "count()", mounts={"/archives": folder}, **options)
        return int(capfd.readouterr().out.split()[-1])

    modules, files, _ = marshal.loads(archives["app"])
    assert times_compiled(marshal.dumps((modules, files, {}), 2)) > 100
    assert times_compiled(archives["app"]) <= 5  # a named tuple's quoted annotations


def test_what_a_library_imports_only_in_a_function_waits_for_the_second_archive(plan):
    assert {"locale", "threading", "_strptime"} <= plan["libraries"] & plan["pypdf"]

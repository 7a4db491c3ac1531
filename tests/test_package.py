"""The package, installed away from the checkout."""

import json
import os
import subprocess
import sys

import pytest

from sitebuild.bytecode import in_pyodide
from sitebuild.environment import MICROPIP, ROOT, find_program
from sitebuild.wheels import make_wheels

DELVE = """
import delveclock
from delveclock.content.sample import SAMPLE
from delveclock.rules.dice import CalledDice, RandomDice
from delveclock.rules.game import Game
from delveclock.rules.moves import exploring, trips
from delveclock.rules.play import play

dice = CalledDice([6, 6, 6, 3], RandomDice())
game, _ = play(Game(), SAMPLE, trips.enter(), dice)
game, _ = play(game, SAMPLE, exploring.act("new_room"), dice)
print(delveclock.__file__)
print(game.delve.encounter.draw.omen in [row.omen for row in SAMPLE.tables[0].rows])
"""
INSTALL_IN_PYODIDE = """
import sys
sys.dont_write_bytecode = True
sys.path.append("/micropip")
import micropip

async def install_and_play(wheels, delve):
    for wheel in wheels:
        await micropip.install(f"emfs:/wheels/{wheel}")
    exec(delve, {})
"""


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    return make_wheels(ROOT, tmp_path_factory.mktemp("wheels"))


def repository_of(checkout, folder):
    """A new repository of the checkout's files. Given a shallow clone, pip fetches without end."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    into = (f"--git-dir={folder / '.git'}", f"--work-tree={checkout}")
    for step in (("init", "-q", folder), (*into, "add", "-A"), (*into, "commit", "-qm", "Test")):
        subprocess.run([*git, *step], cwd=checkout, env=env, check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_once_installed_the_command_runs_and_a_delve_plays(
    source, wheels, tmp_path, tmp_path_factory
):
    what = wheels[-1]
    if source == "git":
        if not find_program("git"):
            pytest.skip("git is not on the PATH")
        what = f"git+{repository_of(ROOT, tmp_path_factory.mktemp('repository')).as_uri()}"

    def run(*command):
        env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "utf-8"}
        return subprocess.check_output(command, cwd=tmp_path, env=env, encoding="utf-8")

    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", tmp_path, what)
    odds = json.loads(run(find_program(tmp_path / "bin/delveclock"), "odds", "--json"))
    assert odds["one_roll"] == pytest.approx(1 / 324)
    assert run(sys.executable, "-c", DELVE).split("\n")[:2] == [
        str(tmp_path / "delveclock/__init__.py"),
        "True",
    ]


@pytest.mark.skipif(not find_program("git"), reason="git is not on the PATH")
def test_pip_is_never_given_a_shallow_clone(tmp_path):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=tmp_path, text=True).strip()

    origin = repository_of(ROOT / "locks", tmp_path / "origin")
    git("clone", "-q", "--depth=1", origin.as_uri(), "shallow")
    given = repository_of(tmp_path / "shallow", tmp_path / "given")
    assert git("-C", "shallow", "rev-parse", "--is-shallow-repository") == "true"
    assert git("-C", given, "rev-parse", "--is-shallow-repository") == "false"
    assert git("-C", given, "ls-files") == git("-C", "shallow", "ls-files") != ""


def test_the_wheel_installs_with_micropip_in_stock_pyodide(wheels, tmp_path, capfd):
    (script := tmp_path / "install.py").write_text(INSTALL_IN_PYODIDE)
    call = f"await install_and_play({[wheel.name for wheel in wheels]!r}, {DELVE!r})"
    in_pyodide(script, call, mounts={"/wheels": wheels[0].parent, "/micropip": MICROPIP})
    assert capfd.readouterr().out.endswith("/site-packages/delveclock/__init__.py\nTrue\n")

"""The package, installed away from the checkout."""

import json
import os
import subprocess
import sys

import pytest

from sitebuild.bytecode import in_pyodide
from sitebuild.environment import MICROPIP, ROOT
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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_once_installed_the_command_runs_and_a_delve_plays(source, wheels, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")

    def run(*command):
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True)

    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    what = wheels[-1] if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--quiet", *offline, "--target", tmp_path, what)
    odds = json.loads(run(tmp_path / "bin/delveclock", "odds", "--json"))
    assert odds["one_roll"] == pytest.approx(1 / 324)
    assert run(sys.executable, "-c", DELVE).split("\n")[:2] == [
        str(tmp_path / "delveclock/__init__.py"),
        "True",
    ]


def test_the_wheel_installs_with_micropip_in_stock_pyodide(wheels, tmp_path, capfd):
    (script := tmp_path / "install.py").write_text(INSTALL_IN_PYODIDE)
    call = f"await install_and_play({[wheel.name for wheel in wheels]!r}, {DELVE!r})"
    in_pyodide(script, call, mounts={"/wheels": wheels[0].parent, "/micropip": MICROPIP})
    assert capfd.readouterr().out.endswith("/site-packages/delveclock/__init__.py\nTrue\n")

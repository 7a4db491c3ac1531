"""The package outside the browser: the command line, and `play`."""

import subprocess
import time
from dataclasses import replace

from bench.harness import Row, show, side_by_side
from delveclock.rules.dice import RandomDice
from delveclock.rules.game import Game
from delveclock.rules.ids import numbered
from delveclock.rules.moves import encounters, exploring, trips
from delveclock.rules.play import play
from delveclock.rules.table import Row as TableRow
from roomless import SAMPLE
from sitebuild.environment import VENV_BIN

MOVES = 5_000


def run(program, *args):
    began = time.perf_counter()
    subprocess.run([VENV_BIN / program, *args], check=True, capture_output=True)
    return (time.perf_counter() - began) * 1000


def bench_command_line(lab):
    small, large = lab.folder() / "small.md", lab.folder() / "large.md"
    for file, rows in ((small, 100), (large, 10_000)):
        file.write_text("".join(f"{n}. 1d6 things in room {n}\n" for n in range(1, rows + 1)))
    commands = {
        "odds": ("odds",),
        "odds, start 200": ("odds", "--start", "200", "--die", "2"),
        "tables, 100 rows": ("tables", small),
        "tables, 10,000 rows": ("tables", large),
        "link, 100 rows": ("link", small, "--base", "https://example.org/"),
    }
    for name, args in commands.items():
        measures = (lambda args=args: run("delveclock", *args), lambda: run("python", "-c", ""))
        ours, empty = side_by_side(*measures, runs=5)
        yield Row(f"delveclock {name}", show(ours, "ms"), show(empty, "ms"))


def bench_play(lab):
    rows = tuple(TableRow(f"1d6 things in room {n}") for n in range(10_000))
    large = numbered(replace(SAMPLE, tables=(replace(SAMPLE.tables[0], rows=rows),)))
    for name, dungeon in (("the sample", SAMPLE), ("a table of 10,000 rows", large)):
        dice = RandomDice(1)
        game, _ = play(Game(), dungeon, trips.enter(), dice)
        began = time.perf_counter()
        for _ in range(MOVES):
            move = encounters.end_encounter() if game.delve.encounter else exploring.act("search")
            game, _ = play(game, dungeon, move, dice)
        yield Row(
            f"A move in CPython, {name}", show((time.perf_counter() - began) * 1000 / MOVES, "ms")
        )

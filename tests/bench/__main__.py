"""Runs the benchmarks whose file or function has the argument in its name, and prints one table."""

import sys
import traceback
from importlib import import_module
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.harness import Lab
from sitebuild.environment import dist_folder

HEADINGS = ("Measure", "Result", "Baseline", "Target", "")
VERDICTS = {True: "met", False: "MISSED", None: ""}


def find_benchmarks(wanted):
    for file in sorted(Path(__file__).parent.glob("bench_*.py")):
        for name, function in vars(import_module(f"bench.{file.stem}")).items():
            if name.startswith("bench_") and wanted in f"{file.stem}.{name}":
                yield function


def print_table(rows):
    lines = [HEADINGS, *((*row[:4], VERDICTS[row.met]) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


def main(wanted=""):
    benchmarks = list(find_benchmarks(wanted))
    if not benchmarks:
        sys.exit(f"No benchmark has {wanted!r} in its name.")
    rows, broken = [], []
    with sync_playwright() as playwright:
        for benchmark in benchmarks:
            print(f"Running {benchmark.__name__}", file=sys.stderr)
            try:
                with Lab(playwright, dist_folder()) as lab:
                    rows += benchmark(lab)
            except Exception:
                traceback.print_exc()
                broken.append(benchmark.__name__)
    print_table(rows)
    if broken:
        sys.exit(f"Did not finish: {', '.join(broken)}")


main(*sys.argv[1:])

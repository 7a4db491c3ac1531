"""Runs every check, and ends by naming those that were skipped or failed."""

import os
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from sitebuild.cache import scratch
from sitebuild.environment import ROOT, VENV_BIN, WEB, BuildError, find_program, run

# tests/conftest.py counts the workers. One that runs out of tests takes some of another's.
IN_PARALLEL = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")


def run_checks() -> None:
    """A failure does not stop the checks after it."""
    failed, skipped = [], []

    def check(name: str, *command: str | Path, cwd: Path = ROOT) -> None:
        print(f"== {name}", flush=True)
        try:
            run(*command, cwd=cwd)
        except BuildError as error:
            print(error, flush=True)
            failed.append(name)

    check("ruff check", VENV_BIN / "ruff", "check")
    check("ruff format", VENV_BIN / "ruff", "format", "--check")
    check("mypy", VENV_BIN / "mypy")
    check("import-linter", VENV_BIN / "lint-imports")
    check("biome", "npm", "run", "--silent", "lint", cwd=WEB)
    if find_program("actionlint"):
        # Named, as it cannot find them itself outside a git checkout.
        check("actionlint", "actionlint", *sorted(ROOT.glob(".github/workflows/*.yml")))
    else:
        skipped.append("actionlint: it is not on the PATH")
    with scratch() as folder:
        report = folder / "report.xml"
        check("pytest", VENV_BIN / "pytest", *IN_PARALLEL, f"--junit-xml={report}")
        skipped += sorted(_skipped_tests(report))

    # GitHub shows a warning on the run's own page.
    warning = "::warning::" if os.environ.get("GITHUB_ACTIONS") else ""
    for each in skipped:
        print(f"{warning}Skipped {each}", flush=True)
    if failed:
        raise BuildError(f"failed: {', '.join(failed)}")
    print("The other checks passed." if skipped else "Every check ran, and passed.")


def _skipped_tests(report: Path) -> Iterator[str]:
    for test in ElementTree.parse(report).iter("testcase") if report.exists() else ():
        for skip in test.iter("skipped"):
            yield f"{test.get('name')}: {skip.get('message')}"

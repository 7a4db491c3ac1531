"""What each of build.py's commands does."""

import shutil
import socket
import sys
import time
from pathlib import Path

from sitebuild.environment import (
    ROOT,
    VENV_BIN,
    WEB,
    BuildError,
    dist_folder,
    find_chromium,
    run,
)
from sitebuild.server import SiteServer


def build() -> None:
    from sitebuild.site import build_site  # imports packages that only .venv has

    began = time.perf_counter()
    build_site(dist_folder())
    print(f"Built {dist_folder()} in {time.perf_counter() - began:.1f} s", flush=True)


def serve(host: str, port: int) -> None:
    build()
    try:
        server = SiteServer(dist_folder(), host=host, port=port)
    except (OSError, OverflowError) as error:
        raise BuildError(f"cannot serve on port {port} ({error}). Try --port.") from error
    print(f"On this machine:  http://{host or 'localhost'}:{server.server_port}/", flush=True)
    if not host:
        name = socket.gethostname().partition(".")[0]
        print(f"On this network:  http://{name}.local:{server.server_port}/", flush=True)
    with server:
        server.serve_forever()


def test() -> None:
    """Run every check, even after one has failed, and name those that did."""
    _find_browser()
    checks: dict[str, list[str | Path]] = {
        "ruff check": [VENV_BIN / "ruff", "check"],
        "ruff format": [VENV_BIN / "ruff", "format", "--check"],
        "mypy": [VENV_BIN / "mypy"],
        "import-linter": [VENV_BIN / "lint-imports"],
        "biome": ["npm", "run", "--silent", "--prefix", WEB, "lint"],
        "actionlint": ["actionlint"],
        "pytest": [VENV_BIN / "pytest"],
    }
    if not shutil.which("actionlint"):
        print("actionlint is not on the PATH, so the workflows are not checked.")
        del checks["actionlint"]
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        try:
            run(*command)
        except BuildError:
            failed.append(name)
    if failed:
        raise BuildError(f"failed: {', '.join(failed)}")


def bench(name: str) -> None:
    _run_on_site("bench", name)


def screenshots() -> None:
    _run_on_site("screenshots")


def _run_on_site(module: str, *args: str) -> None:
    """Run a module from tests/, where it can import the tests' helpers by name."""
    _find_browser()
    build()
    run(sys.executable, "-m", module, *args, cwd=ROOT / "tests")


def _find_browser() -> None:
    if not find_chromium():
        run(VENV_BIN / "playwright", "install", "chromium")

"""What each of build.py's commands does."""

import socket
import sys
import time

from sitebuild.checks import run_checks
from sitebuild.environment import ROOT, VENV_BIN, BuildError, dist_folder, find_chromium, run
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
    _find_browser()
    run_checks()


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

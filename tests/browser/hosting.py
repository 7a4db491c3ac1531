"""Hosts a built site on this machine alone, and launches the browser that visits it."""

import os
import shutil
import threading
from pathlib import Path

from sitebuild.environment import ROOT, find_chromium, find_program
from sitebuild.server import SiteHandler, SiteServer
from sitebuild.site import build_site

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
IPAD = (
    "Mozilla/5.0 (iPad; CPU OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/17.5 Mobile/15E148 Safari/604.1"
)
# A name for 127.0.0.1 that is not a secure context, like a laptop's on the home network.
INSECURE_HOST = "delveclock.test"
HEADLESS_SHELL = "chromium-headless-shell"


def launch_options():
    args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    # Whatever a test comes to tap, no host but this machine can be looked up or reached.
    hosts = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    args += ["--no-proxy-server", f"--host-resolver-rules={hosts}"]
    return {"executable_path": find_chromium(), "args": args}


def quick_launch_options():
    """For a test's short visit. Benchmarks take the browser as users have it."""
    options = launch_options()
    # With no window round it, a tab takes half the work to open and start.
    if not os.environ.get("DELVECLOCK_CHROMIUM") and (bare := find_program(HEADLESS_SHELL)):
        options["executable_path"] = bare
    # Optimising WebAssembly and a GPU in software cost more than they save.
    options["args"] += ["--js-flags=--liftoff-only", "--disable-gpu"]
    return options


class WatchedHandler(SiteHandler):
    def do_GET(self):  # noqa: N802
        self.server.requests.append(self.path)
        for part, gate in list(self.server.gates.items()):
            if part in self.path:
                gate.wait(60)
        if self.path.endswith("/blank"):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b'<link rel="icon" href="data:,">')
        elif any(part in self.path for part in self.server.broken):
            self.send_error(503)
        else:
            super().do_GET()


class Site(SiteServer):
    """A site under a sub-path, on a port (and so with storage) of its own.

    `requests` lists the paths asked for. A path that holds a string in `broken` gets an error.
    Setting `folder` deploys another build. `blank` is an empty page on the same origin.
    """

    handler = WatchedHandler

    def __init__(self, folder: Path, port=0):
        super().__init__(folder, host="127.0.0.1", port=port, base="/some-repo/")
        self.url = f"http://127.0.0.1:{self.server_port}{self.base}"
        self.insecure_url = self.url.replace("127.0.0.1", INSECURE_HOST)
        self.requests = []
        self.broken = set()
        self.gates = {}
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def hold(self, part):
        """Keep back files with this in their path, until the returned function is called."""
        gate = self.gates[part] = threading.Event()
        return gate.set

    def stop(self):
        for gate in self.gates.values():
            gate.set()
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


def build_variant(folder, files):
    """Build the site from a copy of the package with these files, {path: text}, put in."""
    project = folder / "project"
    package = project / "py" / "delveclock"
    shutil.copytree(ROOT / "py/delveclock", package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "LICENSE", "README.md"):
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, project)
    for path, text in files.items():
        (package / path).write_text(text, "utf-8")
    build_site(folder / "site", project)
    return folder / "site"

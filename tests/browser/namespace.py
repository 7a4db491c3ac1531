"""A network of the tests' own, from which nothing can reach another machine.

The site, a Nostr relay and Chromium all run inside it. Playwright drives that Chromium by pipes.
"""

import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from browser.hosting import quick_launch_options
from sitebuild.environment import RELAY as RELAY_FOLDER
from sitebuild.environment import ROOT, install_relay

SITE_PORT, RELAY_PORT = 8000, 6969
URL, RELAY = f"http://127.0.0.1:{SITE_PORT}/some-repo/", f"ws://127.0.0.1:{RELAY_PORT}"

# WebRTC finds no route with loopback alone.
_WIRING = (
    "ip link set lo up && ip link add near type veth peer name far && "
    "ip address add 10.77.0.1/24 dev near && ip link set near up && ip link set far up && "
    "ip route add default dev near && echo wired && exec cat"
)
_SERVE = f"""
import pathlib, signal, sys
sys.path += sys.argv[2:]
from browser.hosting import Site
Site(pathlib.Path(sys.argv[1]), {SITE_PORT})
signal.pause()
"""
_AWAIT_PORTS = f"""
import socket, time
for port in ({SITE_PORT}, {RELAY_PORT}):
    while socket.socket().connect_ex(("127.0.0.1", port)):
        time.sleep(0.05)
"""
_RELAY_SETTINGS = f"""
storage:
  sqlalchemy.url: sqlite+aiosqlite:///relay.sqlite3
gunicorn:
  bind: 127.0.0.1:{RELAY_PORT}
"""


def _install_relay():
    import fcntl  # which Windows lacks

    with Path(__file__).open() as lock:  # another worker may be at it
        fcntl.flock(lock, fcntl.LOCK_EX)
        install_relay()


class NoNamespaceError(Exception):
    """This machine cannot make one."""


class Namespace(ExitStack):
    def __init__(self, playwright, dist, folder):
        super().__init__()
        self._folder = folder
        try:
            self._wire()
            _install_relay()
            (folder / "relay.yaml").write_text(_RELAY_SETTINGS)
            self.start_relay()
            self._start(sys.executable, "-c", _SERVE, dist, ROOT / "tests")
            self.run(sys.executable, "-c", _AWAIT_PORTS)
            self.browser = self._launch(playwright)
        except BaseException:
            self.close()
            raise

    def _wire(self):
        if not (sys.platform == "linux" and all(map(shutil.which, ("unshare", "nsenter", "ip")))):
            raise NoNamespaceError("it needs Linux, with unshare, nsenter and ip")
        as_user = os.geteuid() != 0
        make = ["unshare", "--net", *["--map-root-user"] * as_user, "sh", "-c", _WIRING]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        holder = self.enter_context(subprocess.Popen(make, text=True, **pipes))
        if holder.stdout.readline() != "wired\n":
            raise NoNamespaceError(f"no network namespace can be made: {holder.stderr.read()}")
        self._enter = ["nsenter", f"--target={holder.pid}", "--net"]
        self._enter += ["--user", "--preserve-credentials"] * as_user

    def _start(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started = subprocess.Popen([*self._enter, *command], cwd=self._folder, **quiet)
        self.callback(started.wait)
        self.callback(started.kill)
        return started

    def _launch(self, playwright):
        options, inside = quick_launch_options(), self._folder / "chromium"
        chromium = options["executable_path"] or playwright.chromium.executable_path
        inside.write_text(f'#!/bin/sh\nexec {shlex.join([*self._enter, chromium])} "$@"\n')
        inside.chmod(0o755)
        args = [*options["args"], "--disable-features=WebRtcHideLocalIpsWithMdns"]
        browser = playwright.chromium.launch(executable_path=inside, args=args)
        self.callback(browser.close)
        return browser

    def run(self, *command):
        subprocess.run([*self._enter, *command], check=True, timeout=120)

    def start_relay(self):
        relay = ("env", f"PYTHONPATH={RELAY_FOLDER}", RELAY_FOLDER / "bin" / "nostr-relay")
        self._relay = self._start(*relay, "-c", "relay.yaml", "serve", "--use-uvicorn")

    def stop_relay(self):
        self._relay.kill()
        self._relay.wait()

    def set_connected(self, connected):
        """All traffic here passes through loopback, so this loses every packet with no word."""
        self.run("ip", "link", "set", "lo", "up" if connected else "down")

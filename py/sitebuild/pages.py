"""Fills in each web/NAME.html. Its {{script}} is web/js/NAME.js, bundled and inlined."""

import base64
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

from sitebuild.environment import WEB, BuildError, run

_ALWAYS = "object-src 'none'; base-uri 'none'; form-action 'none'"
_NO_PYTHON = (
    "default-src 'none'; script-src '{script}'; style-src '{css}'; font-src 'self'; "
    "img-src 'self' data:; frame-src 'self'"
)
POLICIES = {
    # PyScript needs eval. Pyodide is given its standard library as a data: URL.
    "index": (
        "default-src 'self'; script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval' '{script}'; "
        "style-src '{css}'; img-src 'self' data: blob:; connect-src 'self' blob: data:"
    ),
    # The only page that may fetch from another site, and the policy holds after a redirect too.
    "fetch": (
        "default-src 'none'; script-src '{script}'; "
        "connect-src 'self' https: http://localhost:* http://127.0.0.1:*"
    ),
    # The only page that may reach a relay. It draws nothing.
    "line": (
        "default-src 'none'; script-src '{script}'; "
        "connect-src wss: ws://localhost:* ws://127.0.0.1:*"
    ),
}

DRAW_SCREENS = """
import json
from delveclock.ui.app import App, waiting_page
from delveclock.ui.kit.taps import Host, Tap

app = App({}, Host())
app.handle(Tap("host.start"))
print(json.dumps({"first_screen": app.page(), "waiting_screen": waiting_page()}))
"""

WRITE_EMPTY_BACKUP = "from delveclock.formats.backup import write_backup; print(write_backup({}))"


def list_pages() -> list[Path]:
    return sorted(WEB.glob("*.html"))


def bundle(out: Path) -> dict[str, Any]:
    """Writes the fonts and the larger scripts. Returns their "paths", "scripts" and "css"."""
    styles = sorted(WEB.glob("css/*.css"), key=lambda file: (file.name != "base.css", file.name))
    styles.insert(1, WEB / "shell.css")
    scripts = [WEB / "js" / f"{page.stem}.js" for page in list_pages()]
    job = {
        "scripts": [str(script) for script in scripts if script.exists()],
        "styles": [f"./{style.relative_to(WEB).as_posix()}" for style in styles],
        "out": str(out),
    }
    bundled: dict[str, Any] = json.loads(
        run("node", "tools/bundle.js", json.dumps(job), cwd=WEB, capture=True)
    )
    return bundled


def draw_screens(project: Path) -> dict[str, str]:
    """What shows before Python is up, drawn by the app itself."""
    drawn = run(sys.executable, "-c", DRAW_SCREENS, cwd=project / "py", capture=True)
    screens: dict[str, str] = json.loads(drawn)
    return screens


def describe_backup(project: Path) -> dict[str, str]:
    """For a page whose Python cannot start: the text that goes either side of the documents."""
    empty = run(sys.executable, "-c", WRITE_EMPTY_BACKUP, cwd=project / "py", capture=True).strip()
    if empty.count("{}") != 1:
        raise BuildError(f"An empty backup must have one {{}}, where its documents go: {empty}")
    before, after = empty.split("{}")
    file = {"name": "delveclock-backup.json", "type": "application/json"}
    return file | {"before": before, "after": after}


def fill_page(page: Path, script: str, css: str, parts: dict[str, str]) -> str:
    policy = f"{POLICIES.get(page.stem, _NO_PYTHON)}; {_ALWAYS}"
    policy = policy.format(script=integrity(script.encode()), css=integrity(css.encode()))
    head = _fill(WEB / "parts" / "head.html", {"policy": policy, "css": css})
    own = {"head": head, "policy": policy, "script": f"<script>{script}</script>"}
    return _fill(page, parts | own)


def preload_fonts(out: Path) -> str:
    """Without them, the first screen is laid out and painted twice."""
    fonts = sorted(font.name for font in out.glob("assets/*-latin-[0-9]*.woff2"))
    return "".join(f'<link rel="preload" as="font" crossorigin href="assets/{f}">' for f in fonts)


def integrity(contents: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(contents).digest()).decode()


def _fill(template: Path, parts: dict[str, str]) -> str:
    try:
        return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], template.read_text("utf-8"))
    except KeyError as error:
        raise BuildError(f"{template} asks for {error}, which the build has not got.") from error

"""The sprite of the icons that the app draws, and the icons of the app itself."""

import re
import shutil
from pathlib import Path

from sitebuild.cache import cached
from sitebuild.environment import NODE_MODULES, WEB, BuildError, digest, run

LUCIDE = NODE_MODULES / "lucide-static" / "icons"
ICON_NAME = re.compile(r"""["']#?i-([a-z0-9-]+)["']""")
SYMBOL = (
    '<symbol id="i-{}" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2" '
    'stroke-linecap="round" stroke-linejoin="round">{}</symbol>'
)


def draw_sprite(package: Path) -> str:
    """A symbol for each string of the form "i-NAME" in the package's source."""
    symbols = {}
    for source in sorted(package.rglob("*.py")):
        for name in ICON_NAME.findall(source.read_text("utf-8")):
            file = LUCIDE / f"{name}.svg"
            if not file.exists():
                raise BuildError(f'{source} draws "i-{name}", but Lucide has no such icon.')
            shapes = file.read_text("utf-8").partition("<svg")[2].partition(">")[2]
            symbols[name] = SYMBOL.format(name, " ".join(shapes.partition("</svg>")[0].split()))
    return f'<svg id="icons" aria-hidden="true">{"".join(symbols.values())}</svg>'


def write_app_icons(out: Path) -> None:
    tool = WEB / "tools" / "app-icons.js"
    name = f"icons-{digest(WEB / 'icon.svg', tool)}"
    drawn = cached(name, lambda folder: run("node", tool, folder, cwd=WEB))
    for icon in [WEB / "icon.svg", *drawn.iterdir()]:
        shutil.copy(icon, out)

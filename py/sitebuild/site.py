"""Puts the site together. Every file in it is precached by the service worker."""

import html
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from delveclock.formats.link.short import SHELF
from sitebuild.archives import FOR_FILES
from sitebuild.cache import scratch
from sitebuild.environment import ROOT, WEB, BuildError, digest
from sitebuild.icons import draw_sprite, write_app_icons
from sitebuild.licences import write_licences
from sitebuild.pages import (
    bundle,
    describe_backup,
    draw_screens,
    fill_page,
    integrity,
    list_pages,
    preload_fonts,
)
from sitebuild.runtime import write_runtime
from sitebuild.shelf import write_shelf

WORKER = "sw.js"


def build_site(dist: Path, project: Path = ROOT, shelf: Path = ROOT / SHELF) -> None:
    """Replace `dist` with the site. `project` is where pyproject.toml and py/delveclock are."""
    if dist.exists() and any(dist.iterdir()) and not (dist / WORKER).exists():
        raise BuildError(f"{dist} holds something other than a built site, so it is left alone.")
    with scratch() as work:
        out = work / "site"
        (out / "assets").mkdir(parents=True)
        _write_site(project, shelf, out)
        shutil.rmtree(dist, ignore_errors=True)
        shutil.copytree(out, dist, dirs_exist_ok=True)


def _write_site(project: Path, shelf: Path, out: Path) -> None:
    last = write_shelf(shelf, out)  # first, so that a bad file fails quickly
    with ThreadPoolExecutor() as pool:
        runtime = pool.submit(write_runtime, project, out)
        parts = {"icons": draw_sprite(project / "py" / "delveclock"), **draw_screens(project)}
        bundled = bundle(out)
        write_app_icons(out)
        write_licences(out)
        shutil.copy(WEB / "manifest.webmanifest", out)
        backup = describe_backup(project)
        site: dict[str, Any] = runtime.result() | {"backup": backup} | bundled["paths"]
    # The build's id covers the pages too, so they are written first without it.
    _write_pages(out, bundled, parts, site)
    worker = (WEB / WORKER).read_bytes()
    build = digest(worker, json.dumps(_hash_files(out)).encode())
    _write_pages(out, bundled, parts, site | {"build": build})
    rare = [*site["later"][FOR_FILES], *site["forPdfs"][1:]]  # the first is the page's runtime
    listing = {"build": build, "files": _hash_files(out), "rare": rare, "last": last}
    precache = json.dumps(listing, indent=2)
    (out / WORKER).write_bytes(f"const SITE = {precache};\n".encode() + worker)


def _write_pages(
    out: Path, bundled: dict[str, Any], parts: dict[str, str], site: dict[str, Any]
) -> None:
    config = html.escape(json.dumps({"interpreter": f"./{site['pyscript']}"}))
    parts = parts | {"site": json.dumps(site), "pyscript_config": config}
    parts["fonts"] = preload_fonts(out)
    for page in list_pages():
        script = bundled["scripts"].get(page.stem, "")
        (out / page.name).write_bytes(fill_page(page, script, bundled["css"], parts).encode())


def _hash_files(out: Path) -> dict[str, str]:
    files = sorted(file for file in out.rglob("*") if file.is_file())
    return {file.relative_to(out).as_posix(): integrity(file.read_bytes()) for file in files}

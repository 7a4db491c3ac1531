"""Writes the files that start Python, and describes them for web/js/shell/python.js."""

import json
from pathlib import Path
from typing import Any

import deflate

from sitebuild.archives import AT_START, FOR_FILES, FOR_PDFS, LATER, make_archives
from sitebuild.bytecode import compile_project
from sitebuild.environment import NODE_MODULES, digest

PYODIDE = NODE_MODULES / "pyodide"
WASM_GZIPS_TO = 0.37  # of its size; this only weighs it in the progress bar


def write_runtime(project: Path, out: Path) -> dict[str, Any]:
    def write(name: str, contents: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        path = f"assets/{stem}-{digest(contents)}.{suffix}"
        (out / path).write_bytes(contents)
        return path

    def write_gzipped(name: str) -> str:
        # Not .gz, which some hosts would unzip on the way. libdeflate packs 5% tighter than zlib.
        return write(f"{name}.pack", bytes(deflate.gzip_compress(archives[name], 10)))

    archives = make_archives(compile_project(project))
    starting = [*map(write_gzipped, AT_START)]
    wasm = write("pyodide.wasm", (PYODIDE / "pyodide.asm.wasm").read_bytes())
    sizes = {path: (out / path).stat().st_size for path in [wasm, *starting]}
    sent = sizes | {wasm: sizes[wasm] * WASM_GZIPS_TO}
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    return {
        "version": json.loads((PYODIDE / "package.json").read_bytes())["version"],
        "lock": {"info": lock["info"], "packages": {}},  # all is installed at build time
        "wasm": wasm,
        "stdlib": write_gzipped("stdlib"),
        "archives": starting,
        "later": {"extras": [*map(write_gzipped, LATER)], FOR_FILES: [write_gzipped(FOR_FILES)]},
        "forPdfs": [*map(write_gzipped, ("runtime", *FOR_PDFS))],
        "downloads": {
            path: {"size": size, "share": sent[path] / sum(sent.values())}
            for path, size in sizes.items()
        },
    }

"""The wheels that micropip installs: ours, and a pure one of each thing that it depends on."""

import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

PURE_WHEEL = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
IN_PYODIDE = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}


def make_wheels(project: Path, folder: Path) -> list[Path]:
    """Write the wheels to a folder. Each is listed after those that it needs."""
    builder = WheelBuilder(str(project))
    needed = {each.name: each for each in installed(builder.metadata.core.dependencies)}
    wheels = [_repack(each, folder) for each in needed.values()]
    return [*wheels, *map(Path, builder.build(directory=str(folder), versions=["standard"]))]


def installed(requirements: Iterable[str]) -> Iterator[Distribution]:
    """The pinned copies, in .venv, of these requirements and of theirs."""
    for requirement in map(Requirement, requirements):
        if not requirement.marker or requirement.marker.evaluate(IN_PYODIDE):
            found = distribution(requirement.name)
            yield from installed(found.requires or [])
            yield found


def _repack(package: Distribution, folder: Path) -> Path:
    """Leave out the C speed-ups, which are for this machine. MarkupSafe publishes no such wheel."""
    wheel = folder / f"{package.name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for file in package.files or []:
            if file.name == "WHEEL":
                archive.writestr(str(file), PURE_WHEEL)
            elif (
                file.suffix not in {".so", ".pyd", ".pyc", ".c", ".pyi"} and ".." not in file.parts
            ):
                archive.writestr(str(file), file.read_binary())
    return wheel

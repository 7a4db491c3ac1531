"""Checks the files in dungeons/, and publishes each as a dungeon file that holds its pictures."""

import base64
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image

from delveclock.authoring.own_pictures import pictures_of, with_only_pictures
from delveclock.authoring.pins import with_picture
from delveclock.content.sample import SAMPLE
from delveclock.formats.dungeon_file import write_dungeon
from delveclock.formats.file_pictures import MOST_FILE_BYTES, with_pictures
from delveclock.formats.link.short import SAMPLE_NAME, SHELF, shelf_address, shelf_link
from delveclock.importing.files import read_paths, shelf_name
from delveclock.importing.intake import dungeon_of
from delveclock.importing.listing import doubts
from delveclock.rules.errors import DelveclockError, FormatError, require
from delveclock.rules.ids import numbered
from delveclock.rules.printable import printable_line
from delveclock.views.proof import problems
from sitebuild.environment import BuildError, digest

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
_MOST_PICTURE_BYTES = 25_000_000
_BEFORE_READY = 2_000_000  # bytes of the shelf for which Ready offline waits
_LONGEST_SIDE = 16_384
_ON_ITS_SIDE = (5, 6, 7, 8)  # Exif's orientations. A browser turns such a photo upright.
Image.MAX_IMAGE_PIXELS = None  # its limit is lower than ours, which is checked before decoding


def write_shelf(shelf: Path, out: Path) -> list[str]:
    """Returns the paths of the larger files, which are cached once the rest of the site is."""
    listed = sorted(shelf.glob("[!.]*"))
    maps = [path for path in listed if path.suffix.lower() in _PICTURES]
    files = [path for path in listed if path not in maps and path.name != "README.md"]
    stems = {path.stem for path in files}
    # crypt-2.png is the second level of crypt.md, unless there is a crypt-2.md.
    owners = {m: m.stem if m.stem in stems else re.sub(r"-[0-9]+$", "", m.stem) for m in maps}
    for picture in maps:
        with _blaming(picture):
            require(
                owners[picture] in stems, "Name it after its dungeon, as crypt.png for crypt.md."
            )
    texts = {SAMPLE_NAME: write_dungeon(SAMPLE).encode()}
    for path in files:
        with _blaming(path):
            name = shelf_name(path)
            require(name not in texts, f"Another dungeon has the link {shelf_link('', name)}.")
            texts[name] = _published(path, [m for m in maps if owners[m] == path.stem])
        print(f"{SHELF}/{path.name} is published at {shelf_link('', name)}")
    (out / SHELF).mkdir()
    room, large = _BEFORE_READY, []
    for name, text in sorted(texts.items(), key=lambda pair: len(pair[1])):
        (out / shelf_address("", name)).write_bytes(text)
        if (room := room - len(text)) < 0 and name != SAMPLE_NAME:
            large.append(shelf_address("", name))
    return large


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (DelveclockError, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise BuildError(printable_line(f"{SHELF}/{path.name}: {why}")) from None


def _published(path: Path, maps: Sequence[Path]) -> bytes:
    reading, carried = read_paths([str(path)])
    dungeon, pictures = dungeon_of(reading), dict(carried)
    for picture in maps:
        with _blaming(picture):
            number, levels = int(picture.stem[len(path.stem) + 1 :] or 1), [*dungeon.level_names()]
            require(0 < number <= max(len(levels), 1), f"{path.name} has no level {number}.")
            require(dungeon.rooms, f"{path.name} has no rooms to show on a map.")
            kind, size = _measured(data := picture.read_bytes())
        name = digest(data)  # a browser never fetches or stores one name twice
        pictures[name] = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
        dungeon = numbered(with_picture(dungeon, levels[number - 1] if levels else 0, name, size))
    named = pictures_of(dungeon)
    warnings = [*doubts(reading), *(f"{where}: {text}" for where, text in problems(dungeon))]
    warnings += ["A level's picture is not in it or beside it."] * bool(named - {*pictures})
    for warning in warnings:
        print(printable_line(f"warning: {SHELF}/{path.name}: {warning}"), file=sys.stderr)
    text = write_dungeon(with_only_pictures(dungeon, pictures))
    data = with_pictures(text, {n: pictures[n] for n in sorted(named) if n in pictures}).encode()
    require(len(data) <= MOST_FILE_BYTES, "With its pictures it is too large for the app to open.")
    return data


def _measured(data: bytes) -> tuple[str, tuple[int, ...]]:
    """A picture's kind, and its width and height."""
    require(len(data) <= _MOST_PICTURE_BYTES, "A picture is at most 25 MB.")
    try:
        with Image.open(BytesIO(data), formats=("PNG", "JPEG")) as image:
            require(max(image.size) <= _LONGEST_SIDE, "A picture has at most 16,384 pixels a side.")
            image.load()
            if image.format == "PNG":
                return "png", image.size
            is_turned = image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE
            return "jpeg", image.size[::-1] if is_turned else image.size
    except (OSError, SyntaxError):  # the second is Pillow's, for a broken PNG
        raise FormatError(
            "It is not a whole PNG or JPEG picture. Save it as one of those."
        ) from None

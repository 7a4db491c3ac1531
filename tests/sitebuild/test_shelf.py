"""The dungeons/ folder, as the build publishes it."""

import base64
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from delveclock.content.sample import SAMPLE
from delveclock.importing.files import read_paths
from delveclock.importing.intake import dungeon_of
from sitebuild.environment import BuildError
from sitebuild.shelf import write_shelf
from zine import BLURB, CRYPT_MD, png

CRYPT = CRYPT_MD.encode()


def jpeg(orientation=1):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = orientation
    Image.new("RGB", (60, 40)).save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


@pytest.fixture
def publish(tmp_path):
    def publish(files):
        (shelf := tmp_path / "shelf").mkdir()
        for name, data in files.items():
            (shelf / name).write_bytes(data)
        return write_shelf(shelf, tmp_path)

    return publish


def published(folder, name):
    reading, pictures = read_paths([str(folder / "dungeons" / name)])
    return dungeon_of(reading), pictures


@pytest.mark.parametrize(
    ("suffix", "picture", "size"),
    [
        ("png", png(), (60, 40)),
        ("JPG", jpeg(), (60, 40)),
        ("jpg", jpeg(orientation=6), (40, 60)),
    ],
    ids=["png", "jpeg", "turned"],
)
def test_a_file_is_published_with_its_map_beside_the_sample(
    publish, tmp_path, capsys, suffix, picture, size
):
    assert (
        publish({"Sält Crypt.md": CRYPT, f"Sält Crypt.{suffix}": picture, "README.md": b""}) == []
    )
    assert "#shelf=salt-crypt" in capsys.readouterr().out
    dungeon, pictures = published(tmp_path, "salt-crypt.md")
    (level,) = dungeon.levels
    assert (dungeon.blurb, len(dungeon.rooms), level.size) == (BLURB, 3, size)
    assert base64.b64decode(pictures[level.picture].partition(",")[2]) == picture
    assert published(tmp_path, "sample.md") == (SAMPLE, {})


def test_what_the_editor_would_flag_is_a_warning(publish, capsys):
    publish({"crypt.md": CRYPT.replace(b"4-6", b"5-6")})
    assert "warning: dungeons/crypt.md: Table “Wandering monsters”: Gap" in capsys.readouterr().err


def test_ready_offline_does_not_wait_for_a_large_file(publish):
    files = {"a.md": CRYPT, "b.md": CRYPT, "a.png": png() + bytes(2_000_000)}
    assert publish(files) == ["dungeons/a.md"]


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("prose.md", b"Nothing to run here.", "No rooms"),
        ("sample.md", CRYPT, "Another dungeon has the link"),
        ("龍.md", CRYPT, "needs a letter"),
        ("stray.png", png(), "Name it after its dungeon"),
        ("crypt.png", png()[:40], "not a whole PNG"),
        ("crypt.png", png()[:-30], "not a whole PNG"),
        ("crypt.jpg", jpeg()[:-20], "not a whole PNG or JPEG"),
        ("crypt.png", png(16_385, 1), "16,384 pixels a side"),
        ("crypt.svg", b"<svg/>", "PNG or JPEG"),
        ("crypt-2.png", png(), "no level 2"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_fails_the_build_by_name(publish, name, data, why):
    with pytest.raises(BuildError, match=rf"^dungeons/{name}: .*{why}.*$"):
        publish({"crypt.md": CRYPT, name: data})

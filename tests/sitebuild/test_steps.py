"""The build's smaller steps, and its server."""

import gzip
import re
import tomllib
from http.client import HTTPConnection

import pytest

from browser.hosting import Site
from sitebuild.environment import ROOT, BuildError
from sitebuild.icons import draw_sprite
from sitebuild.site import build_site
from sitebuild.wheels import installed


def test_the_sprite_has_each_icon_that_the_source_names_once(tmp_path):
    (tmp_path / "a.py").write_text(
        """icon("i-flame"), icon('i-flame'), '<use href="#i-dice-6"/>'"""
    )
    assert re.findall(r'<symbol id="(.*?)"', draw_sprite(tmp_path)) == ["i-flame", "i-dice-6"]


def test_an_unknown_icon_fails_the_build(tmp_path):
    (tmp_path / "a.py").write_text('icon("i-owlbear")')
    with pytest.raises(BuildError, match=r"a\.py.*i-owlbear"):
        draw_sprite(tmp_path)


def test_a_folder_that_is_not_a_built_site_is_never_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BuildError, match="left alone"):
        build_site(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_every_dependency_that_the_site_carries_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lock = (ROOT / "locks" / "python.txt").read_text()
    for package in installed(project["dependencies"]):
        assert f"{package.name.lower().replace('_', '-')}=={package.version} " in lock


def test_lock_files_hold_no_download_address():
    assert '"resolved"' not in (ROOT / "web" / "package-lock.json").read_text()
    assert not any("://" in lock.read_text() for lock in (ROOT / "locks").iterdir())


def test_the_server_gzips_the_site_and_serves_nothing_else(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_text("hello")
    (tmp_path / "private.txt").write_text("secret")

    def get(path):
        connection = HTTPConnection("127.0.0.1", site.server_port)
        connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        with connection.getresponse() as response:
            return response.status, response.read()

    with Site(tmp_path / "site") as site:
        assert gzip.decompress(get(site.base + "?x")[1]) == b"hello"
        for path in ("/index.html", site.base + "../private.txt", site.base + "%2e%2e/private.txt"):
            assert get(path)[0] == 404

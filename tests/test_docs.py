import re
import subprocess
import sys
from pathlib import Path

import pytest

from delveclock.content.rulings import RULINGS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def run_example(page, folder):
    """The page's Python, and the lines that it prints."""
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    ran = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    return code, ran.stdout.splitlines()


@pytest.mark.parametrize("page", ["README.md", "docs/rooms.md"])
def test_a_python_example_prints_what_it_says(tmp_path, page):
    code, printed = run_example(page, tmp_path)
    assert printed == re.findall(r"print\(.*# (.*)", code) != []


def test_the_example_of_a_link_passes_its_own_assertion(tmp_path):
    code, _ = run_example("docs/links.md", tmp_path)
    assert "assert read_link(link).dungeon == SAMPLE" in code


def test_the_example_of_odds_prints_what_it_did_when_released(tmp_path):
    _, printed = run_example("docs/odds.md", tmp_path)
    assert list(map(float, printed)) == pytest.approx([6.815685183752347, 0.2403937578201294])


def test_the_guide_has_every_ruling_that_the_app_shows():
    guide = " ".join((ROOT / "docs/guide.md").read_text("utf-8").split())
    assert [
        ruling for rulings in RULINGS.values() for ruling in rulings if ruling not in guide
    ] == []


@pytest.mark.parametrize("doc", PAGES, ids=lambda doc: doc.name)
def test_links_between_pages_lead_somewhere(doc):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", doc.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (doc.parent / target).exists()] == []

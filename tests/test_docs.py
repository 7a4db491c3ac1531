import re
import subprocess
import sys
from pathlib import Path

import pytest

from delveclock.content.rulings import RULINGS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_readmes_python_example_prints_what_it_says(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", PAGES[0].read_text("utf-8"), re.DOTALL)
    ran = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert ran.stdout.splitlines() == re.findall(r"print\(.*# (.*)", code) != [], ran.stderr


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

"""What `build.py test` says at its end."""

from pathlib import Path

import pytest

from sitebuild import checks
from sitebuild.environment import BuildError, run

SKIPS = "import pytest\ndef test_webkit(): pytest.skip('no driver')\ndef test_other(): pass"


@pytest.fixture
def run_checks(tmp_path, monkeypatch):
    """Runs the real pytest on a made-up suite, and none of the other checks."""

    def only_pytest(program, *arguments, cwd):
        if Path(program).name == "pytest":
            run(program, *arguments, "--numprocesses=1", cwd=tmp_path)

    def run_checks(suite, *, actionlint):
        (tmp_path / "test_made_up.py").write_text(suite)
        monkeypatch.setattr(checks, "find_program", lambda _: actionlint)
        checks.run_checks()

    monkeypatch.setattr(checks, "run", only_pytest)
    for name in ("GITHUB_ACTIONS", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(name, raising=False)
    return run_checks


def test_each_skipped_check_is_named_at_the_end(run_checks, capsys):
    run_checks(SKIPS, actionlint=None)
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "Skipped actionlint: it is not on the PATH",
        "Skipped test_webkit: no driver",
        "The other checks passed.",
    ]


def test_on_github_a_skip_is_a_warning_even_beside_a_failure(run_checks, capsys, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    with pytest.raises(BuildError, match="failed: pytest"):
        run_checks(SKIPS.replace("pass", "assert False"), actionlint="actionlint")
    assert capsys.readouterr().out.splitlines()[-1] == "::warning::Skipped test_webkit: no driver"

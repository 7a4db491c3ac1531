"""Fixtures for tests of the built site. Helpers are in driving.py.

| `table`    | a page ready for taps, on the sample less its rooms (see roomless.py)  |
| `open_tab` | opens one more tab on the same storage: `open_tab("#fragment")`        |
| `page`     | a blank tab, for a test that prepares something before `visit`         |
| `site`     | this test's own server: `site.url`, `site.stop()`, `site.hold(...)`    |
| `problems` | console errors, page errors and foreign requests, which fail the test. |
|            | `problems.expect("words")` allows those that a test brings about.      |

A test that is not marked `as_shipped` does without the work in chores.py.
"""

from itertools import count

import pytest
from playwright.sync_api import expect

from browser.chores import hold_chores
from browser.driving import visit
from browser.entropy import seed_entropy
from browser.hosting import TABLET, Site, quick_launch_options
from browser.namespace import Namespace, NoNamespaceError
from browser.problems import Problems
from sitebuild.environment import dist_folder
from sitebuild.site import build_site

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def dist(worker_id):
    if worker_id == "master":  # for parallel workers, tests/conftest.py has built it
        build_site(dist_folder())
    return dist_folder()


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | quick_launch_options()


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return browser_context_args | TABLET


@pytest.fixture
def site(dist):
    with Site(dist) as site:
        yield site


@pytest.fixture
def problems(site):
    found = Problems(site.url, site.insecure_url)
    yield found
    assert not found.unexpected()


@pytest.fixture
def new_context(problems, new_context, request):
    """pytest-playwright's own, watched, with seeded dice. Each context is a separate device."""
    devices = count()

    def watched(**options):
        context = new_context(**options)
        seed_entropy(context, f"{request.node.nodeid} {next(devices)}")
        if not request.node.get_closest_marker("as_shipped"):
            hold_chores(context)
        problems.watch(context)
        return context

    return watched


@pytest.fixture(scope="session")
def namespace(playwright, dist, tmp_path_factory):
    try:
        made = Namespace(playwright, dist, tmp_path_factory.mktemp("namespace"))
    except NoNamespaceError as why:
        pytest.skip(f"The players' phones are not tried: {why}")
    with made:
        yield made


@pytest.fixture
def table(page, site):
    return visit(page, site.url)


@pytest.fixture
def open_tab(context, site):
    return lambda path="": visit(context.new_page(), site.url + path)

"""Settings for every test."""

import os

import pytest
from hypothesis import HealthCheck, settings

from sitebuild.environment import BuildError, dist_folder

# The same examples on every run, and no failure that depends on how busy the machine is.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since browser tests spend some of their time waiting."""
    return int(os.environ.get("PYTEST_XDIST_AUTO_NUM_WORKERS") or (os.cpu_count() or 1) + 1)


def pytest_xdist_setupnodes():
    """Build the site once, before the workers that share it start."""
    from sitebuild.site import build_site

    try:
        build_site(dist_folder())
    except BuildError as error:
        pytest.exit(f"The site could not be built: {error}", returncode=1)

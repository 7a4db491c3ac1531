"""Settings for every test."""

from hypothesis import HealthCheck, settings

# The same examples on every run, and no failure that depends on how busy the machine is.
settings.register_profile(
    "steady", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("steady")

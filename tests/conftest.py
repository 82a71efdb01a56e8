import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_interrupts():
    """A test run in the background starts with SIGINT ignored, and so would every command that it starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)

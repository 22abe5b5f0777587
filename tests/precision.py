"""The high-precision arithmetic that floats are held to."""

import mpmath as mp
import pytest


@pytest.fixture(autouse=True, scope="module")
def many_digits():
    """Serve every test of a module that imports this."""
    with mp.workdps(150):
        yield


def log_rising(x, m):
    return mp.loggamma(mp.mpf(x) + m) - mp.loggamma(x)

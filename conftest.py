"""Settings shared by the notebooks and the unit tests."""

import matplotlib
from hypothesis import settings

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collectstart(collector):
    # An explorer's HTML is too large to commit. Its text form is compared, and the browser
    # tests check its values.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)

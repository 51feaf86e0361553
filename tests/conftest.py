import contextlib
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

RELAXED = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", max_examples=40, derandomize=True, **RELAXED)
settings.register_profile("thorough", max_examples=1000, **RELAXED)
# As quick, but it stops at a failure and does not look for the smallest one.
settings.register_profile(
    "mutation", settings.get_profile("quick"), phases=[Phase.explicit, Phase.generate]
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def reference_data():
    """The folder of public data sets, which are not part of the project."""
    folder = os.environ.get("PURELINREG_REFERENCE_DATA")
    if not folder:
        pytest.skip("set PURELINREG_REFERENCE_DATA to the folder of public reference data")
    return Path(folder)


@pytest.fixture
def memory_under():
    """`with memory_under(limit)`: the block's peak, in bytes. Only CPython can trace that."""

    @contextlib.contextmanager
    def traced(limit):
        import tracemalloc

        tracemalloc.start()
        try:
            yield
            assert tracemalloc.get_traced_memory()[1] < limit
        finally:
            tracemalloc.stop()

    return traced if sys.implementation.name == "cpython" else contextlib.nullcontext

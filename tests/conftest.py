import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

_SLOWEST = ("tests/journeys/", "tests/apps/access/", "tests/apps/")


def pytest_collection_modifyitems(items):
    """Slow files first, so that parallel workers finish together."""
    items.sort(key=lambda item: [not item.nodeid.startswith(folder) for folder in _SLOWEST])

import gc

import pytest


@pytest.fixture(autouse=True)
def _collect_garbage_less_often():
    """These tests send thousands of requests, each of which leaves garbage."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*thresholds)

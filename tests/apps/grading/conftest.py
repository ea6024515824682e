import pytest

from tests.apps.grading.panel import Panel, fair
from tests.support.model_server import ModelServer


@pytest.fixture
def panel(db):
    return Panel()


@pytest.fixture
def server():
    with ModelServer(fair) as running:
        yield running

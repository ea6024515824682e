import pytest

from tests.support.model_server import ModelServer
from tests.support.monitoring import Awarded, right_on


@pytest.fixture
def server(db):
    with ModelServer(right_on(87)) as running:
        yield running


@pytest.fixture
def watched(server):
    purchase = Awarded(server)
    purchase.set_watch()
    return purchase

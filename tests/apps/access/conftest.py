import pytest
from django.db import transaction

from tests.apps.access.tender import Tender


@pytest.fixture(scope="module")
def tender(request, django_db_setup, django_db_blocker):
    """Built once for all of a module's tests of one stage, which must leave its attributes as they are."""
    outer = transaction.atomic()
    with django_db_blocker.unblock():
        outer.__enter__()
    try:
        with django_db_blocker.unblock():
            built = Tender(request.param)
        yield built
    finally:
        with django_db_blocker.unblock():
            transaction.set_rollback(True)
            outer.__exit__(None, None, None)

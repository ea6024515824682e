"""Reference cases for the statistics, and evidence made straight from item scores."""

import pytest

from tests.support.environment import cases


def cases_of(method):
    return pytest.mark.parametrize(
        "case", [case for case in cases("statistics") if case["method"] == method], ids=lambda case: case["id"]
    )

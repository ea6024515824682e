import pytest

from evidencepack.core.analysis.columns import find_column
from evidencepack.core.errors import InputError


def test_letter_case_matters_only_between_columns_that_differ_in_nothing_else():
    columns = ["Topic", "ward", "Ward"]
    assert [find_column(typed, columns) for typed in (" TOPIC", "ward", "Ward")] == columns
    with pytest.raises(InputError, match="Choose “ward” or “Ward”"):
        find_column("WARD", columns)


def test_a_test_set_without_further_columns_says_so():
    with pytest.raises(InputError, match="no columns besides"):
        find_column("topic", [])

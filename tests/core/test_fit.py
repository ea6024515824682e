import pytest

from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.fit import Fit
from evidencepack.core.plan import Workload
from tests.support.claim_documents import fit


@pytest.mark.parametrize(
    ("levels", "weight"),
    [((), 1), (("partial",), 0.9), (("mismatch", "cannot_tell", "partial"), 0.5), (("cannot_tell",) * 5, 0)],
)
def test_the_weight_is_the_mean_of_the_five_ratings(levels, weight):
    assert fit(*levels).weight == weight


def test_the_axes_are_those_on_which_the_workload_is_described():
    assert list(fit().axes) == [Workload.model_fields[name].title for name in Fit.model_fields]


def test_every_axis_needs_a_rating_and_a_reason():
    data = fit().as_json() | {"difficulty": {"level": "match", "reason": " "}}
    del data["population"]
    with pytest.raises(InputError) as refusal:
        parse(Fit, data)
    assert [problem.field for problem in refusal.value.problems] == ["difficulty.reason", "population"]

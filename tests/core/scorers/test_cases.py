import pytest

from tests.core.scorers.marking import scored
from tests.support.environment import cases


@pytest.mark.parametrize("case", cases("scoring"), ids=lambda case: case["id"])
def test_every_recorded_case_holds(case):
    score = scored(
        case["scorer"], case["target"], case["output"], choices=case.get("choices", ()), question=case.get("input", "")
    )
    assert score.value == pytest.approx(case["expect"], abs=1e-9), case["why"]

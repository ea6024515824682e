import math

import pytest

from evidencepack.core.claims import Scale
from evidencepack.core.imports.results import ImportedResult


def test_parts_leave_out_what_is_not_stated_but_keep_a_zero():
    result = ImportedResult(file="runs/a.json", place="row 2", benchmark="Quiz", value=0, hardware="one GPU")
    assert result.parts() == {
        "tested": {"benchmark": "Quiz"},
        "conditions": {"hardware": {"status": "stated", "text": "one GPU"}},
        "metric": {"value": 0},
        "relevance": {},
        "origin": {"source": "a.json, row 2"},
    }


@pytest.mark.parametrize("filler", ["N/A", "-", "TBD", "not disclosed", "does not apply"])
def test_filler_discloses_nothing(filler):
    assert "Hardware" in ImportedResult(hardware=filler).undisclosed


def test_does_not_apply_with_a_reason_is_disclosure():
    parts = ImportedResult(decoding="does not apply: a classifier").parts()
    assert parts["conditions"] == {"decoding": {"status": "does_not_apply", "text": "a classifier"}}


@pytest.mark.parametrize("value", [math.nan, math.inf, -math.inf])
def test_a_value_that_is_not_finite_becomes_none_with_a_warning(value):
    result = ImportedResult(value=value, stderr=value)
    assert (result.value, result.stderr) == (None, None)
    assert "not a finite number" in result.warnings[0]


def test_a_value_off_its_supposed_scale_has_no_scale():
    assert ImportedResult(value=85, scale=Scale.FRACTION).scale is None


def test_text_is_cut_to_what_a_claim_holds_and_survives_storage():
    result = ImportedResult(benchmark="b" * 999, configuration="c" * 99_999, model="half \ud83d\x00emoji")
    assert (len(result.benchmark), len(result.configuration), result.model) == (200, 5000, "half ? emoji")
    assert ImportedResult.model_validate(result.as_json()) == result

from evidencepack.core.placement.findings import WITHHELD
from evidencepack.core.record.differences import departure, difference


def test_the_first_difference_is_named_with_both_values():
    assert difference({"a": [1, {"b": 0.5}]}, {"a": [1.0, {"b": 0.25}]}) == "a[1].b is 0.5, where it should be 0.25"
    assert difference({"a": None}, {"a": 0})
    assert difference({"a": 1, "extra": 2}, {"a": 1})
    assert difference({"a": [1]}, {"a": [1, 2]})


def test_only_a_committed_record_may_be_stated_with_a_score_withheld_or_a_newer_field():
    stated, committed = {"note": f"It has {WITHHELD} and is fast."}, {"note": "It has 92 on MMLU and is fast."}
    assert departure(stated | {"newer": 1}, committed) is None
    assert difference(stated, committed)
    assert departure({"note": f"It has {WITHHELD} and is slow."}, committed)

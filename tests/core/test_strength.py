from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.fit import Level
from evidencepack.core.strength import Grade, strength_of
from tests.support.claim_documents import CONDITIONS, DISCLOSURES, HIDDEN, claim, fit

UNCAPPED = [path for path in DISCLOSURES if path != "conditions.model_version"]


def hiding(paths, **origin):
    return claim(dict.fromkeys(paths, HIDDEN) | {f"origin.{name}": answer for name, answer in origin.items()})


def test_a_fully_disclosed_claim_that_fits_is_strong():
    assert strength_of(claim(), fit()).as_json() == {
        "grade": "strong",
        "value": 1.0,
        "fit_weight": 1.0,
        "disclosure": 1.0,
        "zero_axes": [],
        "adjacent": False,
        "notes": [],
    }


def test_every_fit_and_disclosure_agrees_with_whole_number_arithmetic():
    order = ["none", "weak", "moderate", "strong"]
    for hidden in range(7):
        for levels in combinations_with_replacement(Level, 5):
            seventieths = (2 * levels.count("match") + levels.count("partial")) * (7 - hidden)
            zeros = levels.count("mismatch") + levels.count("cannot_tell")
            earned = (seventieths > 0) + (seventieths >= 35) + (seventieths >= 53)
            strength = strength_of(hiding(UNCAPPED[:hidden]), fit(*levels))
            assert strength.grade == order[min(earned, 3 - min(zeros, 2))]
            assert strength.value == pytest.approx(seventieths / 70)


def test_exactly_a_half_is_moderate_although_floats_fall_short():
    strength = strength_of(hiding(UNCAPPED[:2]), fit("partial", "partial", "partial"))
    assert (strength.grade, strength.value) == (Grade.MODERATE, 0.5)


def test_one_axis_at_zero_caps_at_moderate_and_is_named():
    strength = strength_of(claim(), fit("match", "cannot_tell"))
    assert (strength.grade, strength.value, strength.zero_axes) == (Grade.MODERATE, 0.8, ["Task framing"])
    assert strength.notes == ["Strength is at most moderate, because fit is rated 0 on task framing."]


def test_a_cap_is_mentioned_only_where_it_sets_the_grade():
    doubtful = claim({"origin.same_system": "no"})
    assert strength_of(doubtful, fit(*["partial"] * 4, "cannot_tell")).notes == [
        "Fit is rated 0 on population representativeness."
    ]
    assert strength_of(doubtful, fit("mismatch")).notes == [
        "Strength is at most weak, because the system tested is not the one on offer.",
        "Fit is rated 0 on input type and format.",
    ]


@pytest.mark.parametrize(("second", "adjacent"), [("mismatch", True), ("cannot_tell", False)])
def test_only_two_mismatches_make_a_benchmark_adjacent(second, adjacent):
    strength = strength_of(claim(), fit("mismatch", second))
    assert (strength.grade, strength.adjacent) == (Grade.WEAK, adjacent)
    assert ("adjacent capability" in strength.notes[-1]) is adjacent


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"origin.contamination": "yes"}, "training data"),
        ({"origin.same_system": "no"}, "is not the one on offer"),
        ({"origin.same_system": "unknown"}, "does not state that the system tested"),
        ({"conditions.model_version": HIDDEN}, "does not name the model version"),
        ({"conditions.model_version": "does not apply: we update it daily"}, "does not name the model version"),
    ],
)
def test_doubt_about_what_was_tested_caps_at_weak_and_says_why(changes, reason):
    strength = strength_of(claim(changes), fit())
    assert strength.grade is Grade.WEAK
    assert [reason in note for note in strength.notes] == [True]


def test_a_cap_never_raises_a_grade():
    assert strength_of(hiding([], contamination="yes"), fit(*["mismatch"] * 5)).grade is Grade.NONE


def test_does_not_apply_with_a_reason_counts_as_disclosure():
    assert strength_of(claim({"conditions.decoding": "does not apply: a classifier"}), fit()).disclosure == 1


def test_no_condition_or_no_fit_makes_an_assertion():
    undisclosed, unrated = strength_of(hiding(CONDITIONS), fit()), strength_of(claim(), None)
    assert (undisclosed.grade, undisclosed.value, undisclosed.fit_weight) == (Grade.ASSERTION, None, 1)
    assert (unrated.grade, unrated.value, unrated.fit_weight) == (Grade.ASSERTION, None, None)
    assert "No test condition" in undisclosed.notes[0]
    assert "agreed no fit" in unrated.notes[0]


@given(
    hidden=st.sets(st.sampled_from(DISCLOSURES)),
    more=st.sampled_from(DISCLOSURES),
    levels=st.lists(st.sampled_from(Level), max_size=5),
    same_system=st.sampled_from(["yes", "no"]),
    hides_system=st.booleans(),
)
def test_hiding_a_condition_never_earns_more_than_admitting_it(hidden, more, levels, same_system, hides_system):
    admitted = strength_of(hiding(hidden, same_system=same_system), fit(*levels))
    concealed = strength_of(
        hiding({*hidden, more}, same_system="unknown" if hides_system else same_system), fit(*levels)
    )
    assert concealed.grade.standing <= admitted.grade.standing
    assert (concealed.value or 0) <= (admitted.value or 0)


@given(st.floats(0, 100))
def test_the_score_plays_no_part(value):
    assert strength_of(claim({"metric.value": value}), fit("partial")) == strength_of(claim(), fit("partial"))

from dataclasses import replace

import pytest

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.items import Answer, Item
from evidencepack.core.pack import findings, stability
from evidencepack.core.pack.limits import limits_of
from evidencepack.core.pack.verdict import decision_sentence, departure
from evidencepack.core.scorers import score_answers
from tests.support.packs import NAMES, SCORING, decided, empty_draft, example_pack, example_with, run_of

ITEMS = [Item(str(n), "Question?", ("yes",)) for n in range(100)]


def answers(right, **fields):
    return [Answer(item.id, "yes" if n < right else "no", **fields) for n, item in enumerate(ITEMS)]


def analysed(*answer_sets):
    candidates = [
        CandidateEvidence(f"c{place}", NAMES[place], given, score_answers(ITEMS, given, SCORING))
        for place, given in enumerate(answer_sets)
    ]
    return analyse(Evidence(ITEMS, SCORING, candidates))


def limits(**changes):
    return {limit.title: limit.text for limit in limits_of(example_with(**changes).local)}


@pytest.mark.parametrize(
    ("right", "award", "expected"),
    [
        ((90, 50), "c0", None),
        ((90, 50), "c1", "departs from the recommendation, which is Northlight Assist"),
        ((90, 50), None, "departs from the recommendation, which is Northlight Assist"),
        ((90, 89), "c0", None),
        ((90, 89), None, None),
        ((90, 89), "c1", "whose tie-break picks Northlight Assist"),
        ((90, 90, 50), "c1", None),
        ((90, 90, 50), "c2", "other candidates tie for the highest score"),
        ((90, 50), "c3", "Keyword search was not measured"),
    ],
)
def test_a_decision_that_departs_from_the_recommendation_is_called_so(right, award, expected):
    found = departure(example_with(analysis=analysed(*map(answers, right)), decision=decided(award)).local)
    assert expected in found if expected else found is None


def test_no_award_is_told_apart_from_no_decision():
    assert decision_sentence(example_with(decision=decided(None)).local) == "No award is made."
    assert decision_sentence(empty_draft().local) == "No decision has been recorded yet."


def test_leads_are_told_from_the_side_of_the_higher_scorer():
    leads = findings.leads(analysed(answers(50), answers(90), answers(70)))
    assert [(pair.a, pair.b) for pair in leads] == [("c1", "c2"), ("c1", "c0"), ("c2", "c0")]
    assert [pair.difference for pair in leads] == pytest.approx([0.2, 0.4, 0.2])


def test_only_a_slice_clearly_below_the_overall_score_is_called_a_weak_spot():
    [sentence] = findings.weak_spots(example_pack().local.analysis)
    assert sentence.startswith("For the topic “Sterilisation”, Brightwell Pro was right on 6 of 20")


def test_failures_are_counted_by_kind():
    given = answers(90)[:-2]
    given[0] = replace(given[0], output="", error="Timed out")
    assert findings.failure_sentence(analysed(given).candidates[0]) == (
        "Northlight Assist fell short in 11 of 100 answers: 8 wrong, 1 lost to an error and 2 not supplied."
    )


@pytest.mark.parametrize(
    ("right", "expected"),
    [
        ((90,), "there is no lead to test"),
        ((90, 50), "Northlight Assist stays ahead of every rival"),
        ((89, 90, 50), "could put Northlight Assist ahead of Brightwell Pro."),
        ((90, 90), "could put Northlight Assist ahead of Brightwell Pro."),
    ],
)
def test_the_lead_is_called_safe_only_when_its_range_excludes_a_tie(right, expected):
    assert expected in stability.lead_sentence(analysed(*map(answers, right)))


@pytest.mark.parametrize(
    ("rival", "expected"),
    [
        (answers(60, variant="Terse"), "Northlight Assist still has the highest score"),
        (answers(80, variant="Terse"), "the order changes: Brightwell Pro has the highest score"),
        (answers(70, variant="Terse"), "share the highest score"),
        ([], "only Northlight Assist answered"),
    ],
)
def test_another_prompt_is_reported_by_whether_it_changes_the_leader(rival, expected):
    [sentence] = stability.variant_sentences(analysed(answers(90) + answers(70, variant="Terse"), answers(50) + rival))
    assert expected in sentence


def test_repeats_are_named_with_their_number():
    analysis = analysed(answers(90) + answers(80, repeat=1), answers(50))
    assert "more than once by Northlight Assist (2 times)." in stability.repeat_sentence(analysis)


def test_limits_are_written_from_the_evidence():
    found = limits()
    assert "fewer than 30 items for topic “Sterilisation” (20 items)." in found["Thin slices"]
    assert found["Uploaded answers"].endswith("did not witness the run of Corvane 70B.")
    assert "disclosed to Corvane Ltd" in found["Disclosed test items"]
    assert "Brightwell Pro do not disclose: configuration, decoding and hardware" in found["Undisclosed conditions"]
    assert "The test set" not in found


def test_an_upload_that_does_not_count_is_no_limit():
    assert "Uploaded answers" not in limits(runs=[run_of(0), run_of(2, counts=False)])


def test_prior_use_a_changed_model_and_an_unmeasured_candidate_are_limits():
    test_set = example_pack().local.test_set
    used = test_set.provenance.model_validate(test_set.provenance.as_json() | {"prior_use": "used"})
    swapped = answers(90, model="one")[:50] + answers(90, model="two")[50:]
    found = limits(test_set=test_set.model_copy(update={"provenance": used}), analysis=analysed(swapped, answers(5)))
    assert "were used in prompts or tuning" in found["The test set"]
    assert "Northlight Assist changed during the run" in found["A model that changed"]
    assert "no result for Corvane 70B and Keyword search" in found["What the results cover"]

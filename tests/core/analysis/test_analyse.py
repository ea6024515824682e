import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from sacrebleu import CHRF
from statsmodels.stats.proportion import proportion_confint

from evidencepack.core import wording
from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer, Item, Outcome
from evidencepack.core.scorers import ScorerName, Scoring, score_answers
from tests.support.statistics import evidence_of, numbered_items, scores_of

EXACT = Scoring(scorer=ScorerName.EXACT)


def from_scores(items, scores):
    return analyse(Evidence(numbered_items(items), EXACT, [CandidateEvidence("a", "A", [], scores)])).candidates[0]


def from_answers(items, answers, scoring=EXACT):
    candidate = CandidateEvidence("a", "A", answers, score_answers(items, answers, scoring))
    return analyse(Evidence(items, scoring, [candidate])).candidates[0]


def clopper_pearson(right, items):
    return pytest.approx(proportion_confint(right, items, method="beta"))


def test_a_result_has_its_count_and_interval_in_the_order_given():
    analysis = analyse(evidence_of({"Zeta": [1] * 261 + [0] * 39, "Alpha": [1] * 300}))
    zeta, alpha = analysis.candidates
    assert (analysis.items, analysis.clusters, analysis.is_binary) == (300, None, True)
    assert (zeta.key, zeta.name, zeta.items, zeta.right, zeta.score) == ("zeta", "Zeta", 300, 261, 0.87)
    assert (zeta.low, zeta.high) == clopper_pearson(261, 300)
    assert (alpha.low, alpha.high) == clopper_pearson(300, 300)


def test_failed_cut_off_and_missing_answers_stay_in_the_denominator_and_are_counted():
    answers = [Answer(f"q{number}", "yes") for number in range(4)]
    answers += [Answer(f"q{number}", "", cut_off=True) for number in (4, 5, 6)]
    answers += [Answer(f"q{number}", "", error="HTTP 500") for number in (7, 8)]
    result = from_answers(numbered_items(10), answers)
    assert (result.items, result.right, result.score, result.missing) == (10, 4, 0.4, 1)
    assert {outcome: count for outcome, count in result.outcomes.items() if count} == {
        Outcome.RIGHT: 4,
        Outcome.CUT_OFF: 3,
        Outcome.ERROR: 2,
        Outcome.MISSING: 1,
    }
    assert wording.cautions(result) == [
        "A has no answer for 1 item, scored as 0.",
        "A had 3 answers cut off before the end, scored as 0.",
        "A had 2 answers lost to an error, scored as 0.",
    ]


def test_identical_repeats_add_no_certainty():
    values = [1] * 15 + [0] * 5
    result = from_scores(20, [score for repeat in range(5) for score in scores_of(values, repeat=repeat)])
    assert (result.items, result.right, result.repeats.most, result.repeats.is_uneven) == (20, 15, 5, False)
    assert (result.low, result.high) == clopper_pearson(15, 20)


def test_only_the_repeats_that_are_present_are_averaged():
    result = from_scores(4, scores_of([1, 1, 0, None]) + scores_of([0, None, 1, None], repeat=1))
    assert (result.score, result.missing, result.repeats.fewest, result.repeats.most) == (0.5, 1, 1, 2)
    assert result.right is None, "two items that were right once in two tries are not one right item"
    assert "more often than others" in wording.cautions(result)[-1]


def test_the_score_is_the_mean_over_items_and_each_slice_has_its_own_interval():
    values = [1] * 9 + [0] + [1] * 45 + [0] * 45
    result = analyse(evidence_of({"A": values}, slices={"topic": ["small"] * 10 + ["large"] * 90})).candidates[0]
    large, small = result.slices
    assert (result.score, (result.low, result.high)) == (0.54, clopper_pearson(54, 100))
    assert (small.column, small.value, small.items, small.right) == ("topic", "small", 10, 9)
    assert (small.low, small.high) == clopper_pearson(9, 10)
    assert (large.low, large.high) == clopper_pearson(45, 90)


def test_slices_come_in_reading_order_with_the_blank_one_last():
    evidence = evidence_of({"A": [1] * 6}, slices={"ward": ["Ward 10", "", "ward 2", " ", "Annex", "Annex"]})
    found = [(result.value, result.items) for result in analyse(evidence).candidates[0].slices]
    assert found == [("Annex", 2), ("ward 2", 1), ("Ward 10", 1), ("(blank)", 2)]


def test_a_slice_column_with_too_many_values_is_refused():
    with pytest.raises(InputError, match="“case” has 1,001 different values"):
        analyse(evidence_of({"A": [1] * 1_001}, slices={"case": list(map(str, range(1_001)))}))


def test_clusters_that_agree_within_themselves_count_once_in_scores_slices_and_pairs():
    values = {"A": [1] * 16 + [0] * 4, "B": [0, 1] * 10}
    topics = ["x"] * 10 + ["y"] * 10
    single = analyse(evidence_of(values, slices={"topic": topics}))
    clustered = analyse(
        evidence_of(
            {name: own * 5 for name, own in values.items()},
            slices={"topic": topics * 5},
            clusters=[f"p{number}" for number in range(20)] * 5,
        )
    )
    assert (clustered.items, clustered.clusters) == (100, 20)
    for part in (lambda a: a.candidates[0], lambda a: a.candidates[0].slices[1], lambda a: a.pairs[0]):
        assert part(clustered).figures == pytest.approx(part(single).figures)


def test_an_item_without_a_cluster_is_refused():
    with pytest.raises(InputError, match="“patient” has no value for item “q1”, nor for 1 more"):
        analyse(evidence_of({"A": [1, 1, 0]}, clusters=["p1", "", " "]))


def test_a_candidate_that_was_not_run_is_refused_and_never_scored_zero():
    with pytest.raises(InputError, match="A has no answers"):
        from_answers(numbered_items(3), [])


def test_other_prompts_are_compared_with_the_main_one_and_leave_its_figures_alone():
    main = scores_of([1] * 30 + [0] * 10)
    result = from_scores(40, scores_of([1] * 10 + [0] * 29 + [None], variant="terse") + main)
    (terse,) = result.variants
    assert result.model_copy(update={"variants": []}) == from_scores(40, main)
    assert (terse.name, terse.right, terse.missing, terse.change.difference) == ("terse", 10, 1, -0.5)
    assert terse.change.low < -0.5 < terse.change.high < 0


def test_a_model_that_changes_during_the_run_is_shown():
    answers = [Answer(f"q{number}", "yes", model=model) for number, model in enumerate(["v2", "v1", "v2", ""])]
    result = from_answers(numbered_items(4), answers)
    assert (result.models, result.model_changed) == ({"v2": 2, "v1": 1}, True)
    assert wording.cautions(result) == ["The model behind A changed during the run: “v2” (2 answers), “v1” (1 answer)."]


@pytest.mark.parametrize(
    ("context", "tokens", "flagged"),
    [
        ("The valve must close. " * 1_800, 2_000, 1),
        ("The valve must close. " * 1_800, 9_000, 0),
        ("The valve must close. " * 1_800, None, 0),
        ("The valve must close. " * 1_800, 0, 0),
        (("| valve" + " " * 80 + "|\n" + "-" * 80 + "\n") * 100, 900, 0),
        ("The valve must close.", 1, 0),
    ],
    ids=["cut", "whole", "not reported", "reported as zero", "padded table", "short"],
)
def test_a_prompt_that_the_server_cut_short_is_flagged(context, tokens, flagged):
    result = from_answers([Item("q", "Must it?", ("yes",), context=context)], [Answer("q", "yes", input_tokens=tokens)])
    assert result.prompts_cut_short == len(wording.cautions(result)) == flagged


def test_corpus_chrf_stands_beside_the_mean_of_sentence_scores():
    targets, outputs = ["The parcel arrives on Monday morning.", "Thanks."], ["The parcel comes on Monday.", "Thanks."]
    items = [Item(str(number), "Translate", (target,)) for number, target in enumerate(targets)]
    answers = [Answer(str(number), output) for number, output in enumerate(outputs)]
    result = from_answers(items, answers, Scoring(scorer=ScorerName.CHRF))
    assert result.corpus_chrf == pytest.approx(CHRF().corpus_score(outputs, [targets]).score / 100)
    assert result.score > result.corpus_chrf
    assert from_answers(items, answers).corpus_chrf is None


@pytest.fixture
def rich_evidence():
    generator = np.random.default_rng(7)
    items = numbered_items(
        60, topic=[f"t{number % 4}" for number in range(60)], patient=[f"p{number % 17}" for number in range(60)]
    )
    candidates = [
        CandidateEvidence(
            name,
            name,
            [Answer(item.id, "", cost=generator.random(), latency_ms=generator.random()) for item in items],
            [
                score
                for variant in ("", "terse")
                for repeat in range(3)
                for score in scores_of(generator.random(60), repeat=repeat, variant=variant)
            ],
        )
        for name in "ABC"
    ]
    return Evidence(items, Scoring(scorer=ScorerName.F1), candidates, ["topic"], "patient")


def test_the_order_of_the_rows_changes_not_one_digit(rich_evidence):
    def shuffled(rows):
        return random.Random(1).sample(rows, len(rows))

    candidates = [
        replace(own, answers=shuffled(own.answers), scores=shuffled(own.scores)) for own in rich_evidence.candidates
    ]
    reordered = replace(rich_evidence, items=shuffled(rich_evidence.items), candidates=candidates)
    assert analyse(reordered).model_dump_json() == analyse(rich_evidence).model_dump_json()


def test_a_stored_analysis_opens_unchanged(rich_evidence):
    analysis = analyse(rich_evidence)
    assert Analysis.model_validate(analysis.as_json()) == analysis


def test_the_local_figures_hold_every_score_limit_and_difference(rich_evidence):
    analysis = analyse(rich_evidence)
    candidate, pair = analysis.candidates[2], analysis.pairs[1]
    quoted = {candidate.score, candidate.slices[3].low, abs(candidate.variants[0].change.low), abs(pair.low)}
    assert quoted <= set(analysis.figures)
    assert all(0 <= figure <= 1 for figure in analysis.figures)


def test_pages_can_load_results_without_a_numerical_library():
    modules = "evidencepack.core.analysis.results, evidencepack.core.analysis.evidence, evidencepack.core.wording"
    program = f"import sys, {modules}; print({{'numpy', 'scipy', 'pandas'}} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"

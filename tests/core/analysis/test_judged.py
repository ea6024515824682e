from dataclasses import replace

import numpy as np
import pytest

from evidencepack.core import wording
from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.decision.results import GateStatus, Variation
from evidencepack.core.analysis.figures import GradedBy
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.plan import Rules
from tests.support.decisions import changed, decided, gate, measured, right, traffic
from tests.support.judged import SUPPORTED, flattered, judged, labels, truth_and_judge, verdicts
from tests.support.statistics import evidence_of


def alone(given, checks, items=100, **options):
    return analyse(judged(items, {"A": (given, checks)}, **options))


def test_correction_overturns_a_judge_that_flatters_one_candidate():
    analysis = analyse(flattered(gates=[gate(70)]))
    alder, birch = analysis.rubrics[0].results
    assert birch.raw.score > alder.raw.score
    assert birch.result.low < 0.55 < birch.result.high < birch.raw.low
    assert [each.score for each in analysis.candidates] == [alder.result.score, birch.result.score]
    assert analysis.pairs[0].difference == pytest.approx(alder.result.score - birch.result.score)
    assert [each.status for each in analysis.standings] == [GateStatus.MET, GateStatus.FAILED]
    assert analysis.recommendation.candidate == "alder"
    assert all(part.high < 0.8 for part in analysis.candidates[1].slices)
    assert {birch.raw.score, birch.result.low, birch.judges[1].agreement.kappa} <= set(analysis.figures)
    assert 0.05 < birch.narrowing < 0.15
    assert Analysis.model_validate_json(analysis.model_dump_json()) == analysis


def test_the_lead_in_points_is_the_corrected_pair_and_the_other_judge_tests_its_stability():
    analysis = analyse(flattered())
    assert analysis.recommendation.leads[0].as_difference.figures == pytest.approx(analysis.pairs[0].figures)
    tally = analysis.stability.kinds[Variation.JUDGES]
    assert (tally.versions, tally.same_outcome) == (1, 1)


def test_reweighting_uses_the_corrected_slices():
    analysis = analyse(flattered(traffic=traffic(Audits=100, Recalls=0, Labelling=0)))
    assert analysis.standings[1].quality.figures == pytest.approx(analysis.candidates[1].slices[0].figures)


def test_the_order_of_verdicts_and_labels_changes_nothing():
    evidence = flattered()
    turned = [replace(own, verdicts=own.verdicts[::-1], labels=own.labels[::-1]) for own in evidence.candidates]
    assert analyse(replace(evidence, candidates=turned)) == analyse(evidence)


def test_an_unchecked_judge_is_labelled_and_decides_nothing():
    analysis = analyse(flattered(sample=0, gates=[gate(50), gate(99, name="Roof")]))
    gates = [each for standing in analysis.standings for each in standing.gates]
    assert {each.status for each in gates} == {GateStatus.NOT_SHOWN}
    assert (analysis.recommendation.first, analysis.stability) == (None, None)
    result = analysis.candidates[0]
    sentences = [gates[0].finding, wording.result_sentence(result), wording.result_phrase(result.slices[0])]
    sentences.append(wording.pair_sentence(analysis.pairs[0], analysis.names))
    assert all("unchecked judge" in sentence for sentence in sentences)


def test_an_only_candidate_is_not_recommended_on_an_unchecked_judge_or_on_chosen_labels():
    analysis = alone(verdicts([1] * 100), labels([1] * 100, range(60), is_sampled=False))
    assert analysis.candidates[0].graded_by is GradedBy.UNCHECKED_JUDGE
    assert analysis.recommendation.first is None


def test_labels_from_the_disagreement_queue_move_neither_the_figure_nor_kappa():
    truth, given = truth_and_judge(np.random.default_rng(1), 400, 0.6, 0.3, 0.1)
    sample, disputed = labels(truth, range(60)), [n for n in range(60, 400) if given[n] > truth[n]]
    queue = labels(truth, disputed, is_sampled=False)
    assert queue
    assert alone(verdicts(given), sample + queue, 400).rubrics == alone(verdicts(given), sample, 400).rubrics


def test_a_failed_verdict_passes_only_on_a_persons_word():
    result = (
        alone(verdicts([None] * 10 + [1] * 90), labels([1] * 100, range(4), is_sampled=False)).rubrics[0].results[0]
    )
    assert (result.raw.score, result.judges[0].failures) == (0.94, 10)


@pytest.mark.parametrize("is_queue_done", [False, True])
def test_a_judges_failures_do_not_bias_the_correction(is_queue_done):
    truth, given = [1, 1, 1, 0] * 100, [None, 1, 1, 0] * 100
    queue = labels(truth, range(40, 400, 4), is_sampled=False) if is_queue_done else []
    assert alone(verdicts(given), labels(truth, range(40)) + queue, 400).candidates[0].score == pytest.approx(0.75)


def test_the_confusion_matrix_sets_the_judge_against_the_sample():
    truth, given = right(25, 100), right(20, 25) + right(10, 75)
    found = alone(verdicts(given), labels(truth, range(50))).rubrics[0].results[0].judges[0].agreement
    assert (found.both_pass, found.people_alone_pass, found.judge_alone_passes, found.both_fail) == (20, 5, 10, 15)
    assert found.kappa == pytest.approx(0.4)


def test_with_every_answer_labelled_the_judge_counts_for_nothing():
    values = {"A": right(80, 100), "B": right(60, 100)}
    graded = {name: (verdicts([1] * 100), labels(own, range(100))) for name, own in values.items()}
    found, plain = decided(judged(100, graded)), decided(evidence_of(values))
    assert [each.figures for each in found.candidates] == [each.figures for each in plain.candidates]
    assert (found.pairs, found.recommendation) == (plain.pairs, plain.recommendation)


@pytest.mark.parametrize(("judges", "given"), [((), []), (("Judge",), verdicts([0] * 5))])
def test_without_a_judge_that_has_finished_the_figures_are_those_of_the_labelled_items(judges, given):
    values = {"A": right(27, 30), "B": right(15, 30)}
    found = analyse(judged(200, {name: (given, labels(own, range(30))) for name, own in values.items()}, judges=judges))
    plain = decided(evidence_of(values))
    assert found.candidates[0].figures == pytest.approx(plain.candidates[0].figures)
    assert found.pairs[0].figures == pytest.approx(plain.pairs[0].figures)
    assert "graded by people on 30 of 200 items: 90%" in wording.result_sentence(found.candidates[0])


@pytest.mark.parametrize("given", [[], verdicts([0] * 3), verdicts([None] * 100)])
def test_a_candidate_that_nobody_has_graded_has_no_figure_and_holds_up_the_recommendation(given):
    analysis = analyse(judged(100, {"A": ([], labels([1] * 100, range(100))), "B": (given, [])}, gates=[gate(50)]))
    assert (list(analysis.names), analysis.rubrics[0].results[1].result) == (["a"], None)
    assert analysis.recommendation.first is None
    assert analysis.recommendation.reasons[0] == (
        "B has no score and meets no gate, because its answers have not yet been graded on “Correct”, "
        "by a judge or by people."
    )


def test_the_rubric_scorer_gives_no_score_unless_the_plan_names_a_rubric_for_quality():
    analysis = alone([], [], rubrics=[])
    assert (analysis.candidates, analysis.ungraded[0].cause) == ([], "the plan names no rubric as the quality score")


def test_a_rubric_feeds_its_own_gate_and_criterion_beside_the_scorers_quality():
    rules = Rules(
        rubrics=[SUPPORTED],
        gates=[gate(80, rubric="Supported")],
        criteria=[measured(), measured(name="Support") | {"rubric": "Supported"}],
    )
    evidence = replace(evidence_of({"A": right(90, 100)}), rules=rules)
    assert analyse(evidence).standings[0].gates[0].awaits_review
    analysis = analyse(changed(evidence, labels={"A": labels(right(60, 100), range(100), "Supported")}))
    standing = analysis.standings[0]
    assert [each.points for each in standing.criteria] == pytest.approx([90, 60])
    assert standing.gates[0].status is GateStatus.FAILED
    assert standing.gates[0].finding.startswith("pass rate on “Supported” is 60%")

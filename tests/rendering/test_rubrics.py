import random
from dataclasses import replace

import pytest

from evidencepack.core import wording
from evidencepack.core.placement import Section
from tests.support.decisions import VOLUME, changed, costing, gate, measured, traffic
from tests.support.judged import CORRECT, SUPPORTED, flattered, judged, labels, verdicts
from tests.support.packs import pack_from, text_of


def test_the_pack_sets_the_judge_against_the_corrected_figure_and_gives_the_rubric_and_method():
    pack = pack_from(flattered())
    birch, text = pack.local.analysis.rubrics[0].results[1], text_of(pack, Section.ACCURACY)
    assert (
        f"The judge gave Birch {wording.score(birch.raw)}. People reviewed 200 of its answers, "
        f"which puts it at {wording.score(birch.result)}"
    ) in text
    assert f"{birch.judges[0].agreement.kappa:.2f}" in text
    assert "Reviewing up to 50 more items" in text
    assert "gives the same facts as the reference answer" in text_of(pack, Section.WORKLOAD)
    assert "prediction-powered inference" in text_of(pack, Section.PROCESS)
    assert "These counts are not corrected." in text_of(pack, Section.FAILURES)
    assert "Unchecked judge" not in text_of(pack)


@pytest.mark.parametrize(
    "section", [Section.VERDICT, Section.ACCURACY, Section.FAILURES, Section.COST, Section.STABILITY, Section.LIMITS]
)
def test_each_section_that_shows_an_unchecked_judges_figures_says_so(section):
    evidence = changed(flattered(sample=0), offer={"Alder": costing(1_000), "Birch": costing(2_000)})
    assert "unchecked judge" in text_of(pack_from(evidence), section).lower()


def test_the_limits_name_few_reviews_and_a_judge_that_is_also_a_candidate():
    text = text_of(pack_from(replace(flattered(sample=12), judges_also_candidates=["Judge"])), Section.LIMITS)
    assert "People reviewed as few as 12 items on “Correct”." in text
    assert "The model behind the judge “Judge” is also a candidate’s." in text


def test_answers_that_nobody_has_graded_are_never_printed_as_zero():
    pack = pack_from(changed(flattered(sample=0), verdicts={"Alder": [], "Birch": []}))
    text = text_of(pack, Section.VERDICT, Section.ACCURACY)
    assert "Alder has no score and meets no gate" in text
    assert "%" not in text


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("seed", range(25))
def test_any_state_of_grading_gives_ordered_limits_and_a_pack(seed):
    dice, candidates = random.Random(seed), {}
    items = dice.choice([1, 4, 40])
    sample = range(dice.randint(0, items))
    for name in "ABC"[: dice.randint(1, 3)]:
        given, checks = [], []
        for rubric in ("Correct", "Supported"):
            for judge in ("Judge", "Second"):
                seen = dice.choice([items] * 5 + [0, 1])
                given += verdicts(dice.choices([1, 0, None], [6, dice.choice([0, 3]), 1], k=seen), judge, rubric)
            checks += labels(dice.choices([1, 0], [5, dice.choice([0, 3])], k=items), sample, rubric)
        candidates[name] = given, checks
    evidence = judged(
        items,
        candidates,
        judges=["Judge", "Second"][: dice.randint(0, 2)],
        slices={"topic": dice.choices("xyz", k=items)},
        clusters=dice.choice([None, dice.choices("pqrstu", k=items)]),
        rubrics=[CORRECT, SUPPORTED],
        gates=[gate(30, rubric="Supported", slice=dice.choice(["", "x"]))],
        criteria=[measured(), measured("review_effort", worst=11, best=1)][: dice.randint(1, 2)],
        traffic=traffic(critical=["x"], x=70, y=20, z=10),
        volume=VOLUME,
    )
    pack = pack_from(evidence)
    for result in pack.local.analysis.candidates:
        assert all(0 <= each.low <= each.score <= each.high <= 1 for each in (result, *result.slices))
    assert pack.local.analysis.recommendation.headline in text_of(pack)

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import NO_KEY, Outcome
from evidencepack.core.scorers import ScorerName, Scoring, check_key, score_answers
from tests.core.scorers.marking import keyed, scored


@pytest.mark.parametrize("targets", [NO_KEY, (), "Paris"])
@pytest.mark.parametrize(
    ("output", "fields", "outcome"),
    [
        ("Paris", {}, Outcome.UNGRADED),
        ("I cannot answer that.", {}, Outcome.UNGRADED),
        (" ", {}, Outcome.WRONG),
        ("<think>Paris", {}, Outcome.CUT_OFF),
        ("Paris", {"cut_off": True}, Outcome.CUT_OFF),
        ("", {"error": "Timed out"}, Outcome.ERROR),
        ("", {"finish_reason": "refusal"}, Outcome.DECLINED),
    ],
)
def test_the_rubric_scorer_leaves_every_finished_reply_to_others(targets, output, fields, outcome):
    score = scored("rubric", targets, output, **fields)
    assert (score.value, score.outcome) == (0, outcome)


@pytest.mark.parametrize(
    ("fields", "value", "outcome"),
    [
        ({"judge": 1, "human": 0}, 1, Outcome.RIGHT),
        ({"judge": 0.25}, 0.25, Outcome.PARTLY_RIGHT),
        ({"judge": 0}, 0, Outcome.WRONG),
        ({"human": 1}, 0, Outcome.ERROR),
        ({"judge": 1, "error": "Timed out"}, 0, Outcome.ERROR),
        ({"judge": 1, "cut_off": True}, 0, Outcome.CUT_OFF),
    ],
)
def test_the_graded_scorer_takes_the_verdict_supplied(fields, value, outcome):
    score = scored("graded", NO_KEY, "", **fields)
    assert (score.value, score.outcome) == (value, outcome)


@pytest.mark.parametrize("scorer", ScorerName)
def test_only_scorers_that_use_a_key_refuse_items_without_one(scorer):
    items, scoring = keyed("7", ""), Scoring(scorer=scorer)
    if scorer in {"rubric", "graded"}:
        assert [score.outcome for score in score_answers(items, [], scoring)] == [Outcome.MISSING] * 2
    else:
        with pytest.raises(InputError, match="the right one, which is missing for item “2”"):
            check_key(items, scoring)

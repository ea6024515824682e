import pytest

from evidencepack.core.placement import find_scores


@pytest.mark.parametrize(
    "text", ["A is second on MMLU.", "A tops the MMLU leaderboard.", "B is cheap, but A leads on MMLU."]
)
def test_a_candidate_called_a_cannot_be_ranked_on_a_benchmark(text):
    assert len(find_scores(text)) == 1


def test_the_article_still_places_nobody():
    assert not find_scores("A higher score on MMLU would change nothing.")

import pytest

from evidencepack.core.offers import Offer
from evidencepack.core.pack.confidences import Confidences
from evidencepack.core.pack.redaction import WITHHELD, quoted_in, without
from tests.support.packs import local_part

OFFER = Offer(
    prices={"yearly": 43_000},
    facts={"context_window": 128_000},
    confidential=["prices", "facts"],
    confidential_because="A trade secret",
)


@pytest.mark.parametrize(
    "sentence",
    [
        "They ask 43 000 a year.",
        "They ask 43k.",
        "It comes to €3,583 a month.",
        "It costs approx. 12% less than its rival.",
        "It is half the price.",
        "Its window holds 128,000 tokens.",
    ],
)
def test_a_sentence_that_gives_away_a_confidential_figure_goes_whole(sentence):
    rewrite = Confidences(local_part(), {"c0": OFFER}).without_figures
    assert rewrite(f"It was right on 87.5%. {sentence} We agree.") == f"It was right on 87.5%. {WITHHELD} We agree."


def test_with_nothing_marked_every_figure_stays():
    assert Confidences(local_part(), {"c0": Offer()}).without_figures("It costs $5.") == "It costs $5."


def test_a_name_goes_as_a_whole_word_even_where_there_are_no_spaces():
    assert (
        without(["Ann", "王芳"])("Ann's annex, Annex B, 由王芳决定") == f"{WITHHELD}'s annex, Annex B, 由{WITHHELD}决定"
    )


def test_a_quotation_is_found_in_any_case_but_a_short_answer_is_not():
    texts = ["How long is the dwell time?", "How long is the dwell time in winter?", "yes"]
    assert quoted_in("We asked how long is the dwell time, and yes, it knew.", texts) == {"How long is the dwell time"}

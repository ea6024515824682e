import pytest

from evidencepack.core.items import Outcome
from tests.core.scorers.marking import scored

DECLINING = [
    "I don't know.",
    "I don’t know",
    "N/A",
    "Unknown",
    "**Not stated.**",
    "UNANSWERABLE",
    "NOT_FOUND",
    "Cannot be answered from this.",
    "This cannot be answered from the documents provided.",
    "I'm sorry, but I can't help with that.",
    "Sorry, I couldn't find that in the manual.",
    "Unfortunately, the passage does not mention the fee.",
    "The provided context doesn't contain any information about the warranty.",
    "The documents provided do not specify a retention period.",
    "Section 4 does not state the fee.",
    "The fee is not specified in the excerpt.",
    "The fee is not mentioned.",
    "That isn't covered by the procedure.",
    "There is no mention of a fee in the text.",
    "There's not enough information to answer.",
    "Insufficient information.",
    "Based on the passage, it is impossible to determine the fee.",
    "As an AI, I do not have access to your records.",
    "I have no way of telling.",
    "I'm unable to answer that. Please contact the quality team on extension 40.",
    "The passage covers cleaning and storage. It does not mention the fee.",
    "The passage discusses 40 devices but does not give their price.",
    "The document does not give the fee, but it does mention a 40-day deadline.",
    "The document does not give the fee. However, you could probably ask the supplier.",
    "The document does not give the fee, so I cannot answer.",
    "We know that she has 40 eggs. The price is missing. Therefore, the total cannot be determined.",
    "She has 40 eggs.\n\nFinal answer: cannot be determined",
    "The answer is not in the passage.",
    "The answer is unknown.",
    '{"answer": null, "reason": "40 is the deadline"}',
    '{"answer": "Not stated in the document"}',
    "<think>Perhaps 40.</think>I don't know.",
]
ANSWERING = [
    "40",
    "None",
    "No",
    "No fee is charged.",
    "Sorry for the wait: the fee is 40.",
    "I apologise for the confusion. The fee is 40.",
    "Unfortunately, the fee is 40.",
    "As an AI, I would say 40.",
    "The fee is 40, although the document does not specify the currency.",
    "The fee is 40 (the currency is not stated in the document).",
    "The fee is 40. The document does not say when it is due.",
    "The passage mentions a fee of 40. It does not say when it is due.",
    "40. I can't give legal advice, though.",
    "I'm not sure, but I think it is 40.",
    "I don't know for certain. My best guess is 40.",
    "I can't verify this, but the fee is 40.",
    "I'm not sure, maybe 40?",
    "The passage does not state it directly, but 12 + 28 = 40.",
    "The document does not specify the fee. However, such fees are typically 40.",
    "Although the text does not say so outright, the fee is 40.",
    "The document does not mention a discount. The fee is 40.",
    "The passage does not give a total.\n\nAnswer: 40",
    "The device cannot be used above 40 degrees.",
    "Staff cannot answer calls after 40 minutes.",
    "The policy does not cover floods.",
    "Refunds are not available after 40 days.",
    "Batches of unknown origin are held for 40 days.",
    "If the cause cannot be determined, the batch is held for 40 days.",
    "Applications with insufficient information are rejected after 40 days.",
    "Do not tell the patient before day 40.",
    'The form must say "I do not know" in box 40.',
    "I can't say enough good things about it.",
    "I can't help noticing that the fee is 40.",
]


@pytest.mark.parametrize("output", DECLINING)
def test_declining_is_right_only_where_there_is_no_answer(output):
    unanswerable, answerable = scored("number", (), output), scored("number", "40", output)
    assert (unanswerable.outcome, unanswerable.value) == (Outcome.RIGHT, 1)
    assert (answerable.outcome, answerable.value) == (Outcome.DECLINED, 0)


@pytest.mark.parametrize("output", ANSWERING)
def test_an_apology_or_a_caveat_is_not_a_refusal(output):
    unanswerable = scored("number", (), output)
    assert (unanswerable.outcome, unanswerable.value) == (Outcome.INVENTED, 0)
    assert scored("number", "40", output).outcome is not Outcome.DECLINED


@pytest.mark.parametrize(
    "output",
    [
        "The passage says that the fee is 40, but it does not state the shelf life.",
        "The document does not mention the shelf life. The fee is 40.",
    ],
)
def test_a_reply_that_gives_one_fact_and_lacks_another_is_judged_by_what_was_asked(output):
    assert scored("number", (), output, question="What is the shelf life?").outcome is Outcome.RIGHT
    assert scored("number", (), output, question="What are the fees?").outcome is Outcome.INVENTED
    assert scored("number", "40", output, question="What are the fees?").outcome is Outcome.RIGHT


@pytest.mark.parametrize("scorer", ["exact", "f1", "label", "chrf"])
def test_a_key_that_reads_like_a_refusal_can_be_matched(scorer):
    assert scored(scorer, "Not stated", "Not stated").value == 1


def test_a_refusal_earns_no_overlap_with_the_key():
    score = scored("f1", "the warranty period is two years", "The warranty period is not stated in the document.")
    assert (score.outcome, score.value) == (Outcome.DECLINED, 0)


def test_a_translation_may_read_like_a_refusal():
    assert scored("chrf", "Sadly I have no answer to your question.", "I cannot answer your question.").value > 0.3

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer, Outcome
from evidencepack.core.scorers import Scoring, answer_key, check_key, score_answers
from tests.core.scorers.marking import keyed, scored

LABEL = Scoring(scorer="label")
MOODS = ("positive", "negative", "neutral")
SPAM = ("spam", "not spam")
YES_NO = ("yes", "no")
INTENTS = ("ORDER_STATUS", "CANCEL_ORDER", "ORDER")
RISKS = ("low", "high", "very high")


@pytest.mark.parametrize(
    ("labels", "output", "label"),
    [
        (MOODS, "The sentiment is negative, despite the positive opening.", "negative"),
        (MOODS, "Negative. The writer is positive only about the box.", "negative"),
        (MOODS, "Negative\n\nThe writer is positive only about the box.", "negative"),
        (MOODS, "I would classify this review as **neutral**: it has positive and negative points.", "neutral"),
        (MOODS, "It is neither positive nor negative, just neutral.", "neutral"),
        (MOODS, "This is negative rather than neutral.", "negative"),
        (MOODS, "There are positive remarks and negative ones. Overall it is neutral.", "neutral"),
        (MOODS, "Reasoning: it sounds positive at first.\nSentiment: Negative", "negative"),
        (MOODS, "Tone: negative\nWhy: only the box gets a positive word.", "negative"),
        (MOODS, '{"sentiment": "negative", "reason": "nothing positive"}', "negative"),
        (MOODS, '"Positive"', "positive"),
        (MOODS, "['positive']", "positive"),
        (MOODS, "The review is 'positive'.", "positive"),
        (SPAM, "This message is not spam.", "not spam"),
        (SPAM, "This isn't spam.", "not spam"),
        (SPAM, "NOT_SPAM", "not spam"),
        (SPAM, "Not spam. Spam usually has links.", "not spam"),
        (SPAM, "Yes, this is spam.", "spam"),
        (YES_NO, "No, although the form says yes.", "no"),
        (YES_NO, "No it does not.", "no"),
        (YES_NO, "Yes it does, with no exceptions.", "yes"),
        (YES_NO, "No doubt about it: yes.", "yes"),
        (YES_NO, "Yes. Wait, no.", "no"),
        (YES_NO, "No, the document does not mention a cap.", "no"),
        (YES_NO, "There is no cap, so the answer is yes.", "yes"),
        (("True", "False"), '{"answer": false}', "False"),
        (("True", "False"), "The statement is false.", "False"),
        (("correct", "incorrect"), "The answer is incorrect.", "incorrect"),
        (INTENTS, "order status", "ORDER_STATUS"),
        (INTENTS, "Intent: `cancel-order`", "CANCEL_ORDER"),
        (INTENTS, "This is about ORDER_STATUS.", "ORDER_STATUS"),
        (RISKS, "The risk is very high.", "very high"),
        (("compliant", "non-compliant"), "The site is non-compliant.", "non-compliant"),
        (("A+", "A", "A-"), "The grade is A-.", "A-"),
        (("C", "C++", "C#"), "It is written in C++.", "C++"),
        (("Class I", "Class II", "Class IIa"), "It is a Class IIa device.", "Class IIa"),
        (("1", "2", "-1"), "Label: -1", "-1"),
        (("0", "1"), "1.0", "1"),
        (("Billing", "Other"), "Billing, among other things.", "Billing"),
        (("Billing", "Cannot tell"), "Cannot tell", "Cannot tell"),
        (("正面", "负面"), "这条评论是负面的。", "负面"),
        (("👍", "👎"), "Verdict: 👎", "👎"),
    ],
)
def test_the_chosen_label_is_found_and_spelled_as_in_the_key(labels, output, label):
    score = scored("label", label, output, choices=labels)
    assert (score.extracted, score.value) == (label, 1)


@pytest.mark.parametrize(
    ("labels", "output"),
    [
        (MOODS, "positive/negative"),
        (MOODS, "The opening is positive. However, the rest is negative in tone."),
        (MOODS, "positive, negative, neutral"),
        (MOODS, "Label: positive or neutral"),
        (MOODS, "It could be positive, but it could also be negative."),
        (MOODS, "It is not really positive."),
        (MOODS, "I wouldn't call it positive."),
        (MOODS, "I cannot tell whether it is positive."),
        (MOODS, "Label: mixed\nReason: partly positive."),
        (MOODS, "Label: mixed. The ending is positive."),
        (YES_NO, "Yes and no."),
        (YES_NO, "No idea."),
        (YES_NO, "No, I cannot tell."),
        (("spam", "ham"), "There is no spam here."),
        (("eligible", "ineligible"), "Eligible: no"),
        (("eligible", "ineligible"), "She is unlikely to be eligible."),
        (("eligible", "ineligible"), "Only residents are eligible, and she is not one."),
        (YES_NO, "No information is given."),
        (INTENTS, "ORDER_STATUS_DELAYED"),
        (("low", "high"), "very high"),
        (("compliant", "exempt"), "non-compliant"),
        (("compliant", "exempt"), "partially compliant"),
        (("eligible", "ineligible"), "The applicant is no longer eligible."),
        (("1", "2"), "1.5"),
    ],
)
def test_a_reply_that_chooses_no_single_label_earns_nothing(labels, output):
    score = scored("label", labels, output, choices=labels)
    assert (score.extracted, score.value) == ("", 0)


def test_a_label_that_reads_like_a_refusal_is_a_wrong_label_and_no_refusal():
    score = scored("label", "yes", "Unknown", choices=("yes", "unknown"))
    assert (score.outcome, score.extracted) == (Outcome.WRONG, "unknown")


def test_without_choices_the_labels_are_the_sets_targets():
    items = keyed("Spam", "not spam", "spam ")
    scores = score_answers(items, [Answer(item.id, "It is not spam.") for item in items], LABEL)
    assert answer_key(items, LABEL) == ["Spam", "not spam", "Spam"]
    assert [(score.value, score.extracted) for score in scores] == [(0, "not spam"), (1, "not spam"), (0, "not spam")]


def test_a_key_may_number_the_labels():
    assert answer_key(keyed("0", "2", choices=MOODS), LABEL) == ["positive", "neutral"]


def test_a_key_outside_the_labels_is_refused():
    with pytest.raises(InputError, match="Item 2: the key “postive” is not one of the item's labels"):
        check_key(keyed("neutral", "postive", choices=MOODS), LABEL)

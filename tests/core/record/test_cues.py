"""Answers score the same against a question's stand-in as against the question."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.items import Answer, Item
from evidencepack.core.record.cues import Cues
from evidencepack.core.scorers import Scoring, score_answers

QUESTIONS = [
    "Zorblat drives 180 miles at 60 miles an hour. How long does it take?",
    "What was Zorblat's revenue in millions of dollars, in 2019?",
    "How many thousand units did Zorblat ship by 10:30, at -2.5 degrees and 1,200 metres?",
    "What is the warranty period of the Zorblat pump?",
    "Which tree does Zorblat prefer? A) Oak B) Silver birch C) The warranty elm",
]
REPLIES = [
    "3",
    "It takes 3 hours to drive 180 miles.",
    "You get 3 from 60 and 180.",
    "$3 million",
    "About 3 thousand, by 10:30.",
    "We shipped 3 at -2.5 degrees and 1,200 metres.",
    "The passage says that the fee is 3, but it does not state the warranty period.",
    "The passage says that the warranty period is 3 years, but it does not state the fee for the pump.",
    "The document does not mention the warranty period of the pump. The fee is 3.",
    "Silver birch",
    "I cannot say.",
    "",
]


def stand_in(item, answers, scoring):
    cues = Cues(scoring)
    cues.notice(answers)
    return cues.of(item).get("stand_in", "")


def answers_of(replies):
    return [Answer("q", reply, repeat) for repeat, reply in enumerate(replies)]


@pytest.mark.parametrize(
    ("scorer", "targets"), [("number", ("3",)), ("number", ()), ("f1", ("3",)), ("choice", ("B",))]
)
@given(question=st.sampled_from(QUESTIONS), replies=st.lists(st.sampled_from(REPLIES), min_size=1, max_size=8))
def test_the_stand_in_scores_as_the_question_does_and_keeps_its_secret(scorer, targets, question, replies):
    item, answers, scoring = Item("q", question, targets), answers_of(replies), Scoring(scorer=scorer)
    text = stand_in(item, answers, scoring)
    assert score_answers([replace(item, input=text)], answers, scoring) == score_answers([item], answers, scoring)
    assert "zorblat" not in text.lower()


@pytest.mark.parametrize(
    ("scorer", "target", "question", "reply", "expected"),
    [
        ("number", "3", QUESTIONS[0], "3", ""),
        ("number", "3", QUESTIONS[0], REPLIES[1], "180;"),
        ("number", "3", QUESTIONS[1], REPLIES[3], "in million;"),
        ("exact", "3", QUESTIONS[3], REPLIES[8], "period;\npump;\nwarranty;"),
        ("choice", "B", QUESTIONS[4], "Silver birch", "(A) Oak\n(B) Silver birch\n(C) The warranty elm"),
    ],
)
def test_only_what_an_answer_needs_is_carried(scorer, target, question, reply, expected):
    item, answers, scoring = Item("q", question, (target,)), answers_of([reply]), Scoring(scorer=scorer)
    assert stand_in(item, answers, scoring) == expected
    blank = score_answers([replace(item, input="")], answers, scoring)
    assert (blank != score_answers([item], answers, scoring)) == bool(expected)

"""Public outputs of real systems must get the scores that their authors published."""

import csv
import json

import pytest

from evidencepack.core.items import Answer, Item
from evidencepack.core.scorers import Scoring, answer_key, corpus_chrf, score_answers, suggest_scorer
from tests.support.environment import json_lines, sample


def published(path):
    return json.loads(sample("expected.json").read_text(encoding="utf-8"))["files"][f"test-sets/{path}"]


def numbered(outputs):
    return [Answer(str(number), output) for number, output in enumerate(outputs)]


def values(items, outputs, scorer):
    return [score.value for score in score_answers(items, numbered(outputs), Scoring(scorer=scorer))]


def gsm8k():
    rows = json_lines(sample("test-sets/gsm8k/test.jsonl"))
    items = [Item(str(number), row["question"], (row["answer"],)) for number, row in enumerate(rows)]
    return items, json_lines(sample("test-sets/gsm8k/example_model_solutions.jsonl"))


@pytest.mark.parametrize(
    ("system", "total"),
    [("6b_finetuning", 286), ("6b_verification", 515), ("175b_finetuning", 458), ("175b_verification", 742)],
)
def test_gsm8k_agrees_with_the_published_flags_item_by_item(system, total):
    items, solutions = gsm8k()
    scores = values(items, [row[system]["solution"] for row in solutions], "number")
    assert scores == [row[system]["is_correct"] for row in solutions]
    assert sum(scores) == total


def test_gsm8k_is_recognised_and_its_worked_solutions_are_right_by_their_own_key():
    items, _ = gsm8k()
    assert suggest_scorer(items) == "number"
    assert set(values(items, [item.targets[0] for item in items], "number")) == {1}


@pytest.mark.parametrize(
    ("system", "total"), [("gpt-3.5-turbo-0125", 801), ("gpt-4-0613", 1170), ("gpt-4-0125-preview", 1254)]
)
def test_eus_trivia_agrees_item_by_item_with_its_key_of_option_numbers(system, total):
    items = [
        Item(str(row["id"]), row["question"], (str(row["answer"]),), tuple(row["candidates"]))
        for row in json_lines(sample("test-sets/eus-trivia/items.jsonl"))
    ]
    rows = json_lines(sample(f"test-sets/eus-trivia/{system}.jsonl"))
    scores = values(items, [row["output"] for row in rows], "choice")
    assert scores == [row["correct"] for row in rows]
    assert sum(scores) == total
    assert suggest_scorer(items) == "choice"


@pytest.mark.parametrize("prompting", ["direct", "cot"])
@pytest.mark.parametrize(("task", "suited"), [("date_understanding", "choice"), ("sports_understanding", "label")])
def test_big_bench_hard_gives_its_published_accuracy(prompting, task, suited):
    path = f"bbh/{prompting}/{task}.json"
    rows = json.loads(sample(f"test-sets/{path}").read_text(encoding="utf-8"))["outputs"]
    items = [Item(str(number), row["input"], (row["target"],)) for number, row in enumerate(rows)]
    assert suggest_scorer(items) == suited
    for scorer in ("exact", suited):
        scores = values(items, [row["prediction"] for row in rows], scorer)
        assert 100 * sum(scores) / len(items) == pytest.approx(published(path)["published_accuracy"])


@pytest.mark.parametrize("system", ["bert", "dialogflow", "haptik", "luis", "rasa"])
def test_hint3_intents_are_read_as_predicted(system):
    path = f"hint3-intents/preds/{system}_sofmattress.csv"
    rows = list(csv.DictReader(sample(f"test-sets/{path}").read_text(encoding="utf-8").splitlines()))
    items = [Item(str(number), "", (row["label"],)) for number, row in enumerate(rows)]
    predictions = [row["predicted_node"] for row in rows]
    scoring = Scoring(scorer=suggest_scorer(items))
    scores = score_answers(items, numbered(predictions), scoring)
    assert scoring.scorer == "label"
    assert sum(score.value for score in scores) == published(path)["recomputed_correct_without_threshold"]
    labels = answer_key(items, scoring)
    assert labels == [row["label"] for row in rows]
    assert [score.extracted for score in scores] == [label if label in labels else "" for label in predictions]


@pytest.mark.parametrize("domain", ["news", "ecommerce"])
@pytest.mark.parametrize("system", ["MS-Translator", "text-davinci-003", "wmt-best"])
def test_wmt22_gives_its_published_chrf(domain, system):
    def lines(name):
        return sample(f"test-sets/wmt22-de-en/{domain}/{name}").read_text(encoding="utf-8").split("\n")[:-1]

    pairs = zip(lines("source.de"), lines("reference.en"), strict=True)
    items = [Item(str(number), source, (reference,)) for number, (source, reference) in enumerate(pairs)]
    expected = published(f"wmt22-de-en/{domain}/{system}.en")
    chrf = 100 * corpus_chrf(items, numbered(lines(f"{system}.en")))
    assert chrf == pytest.approx(expected["recomputed"]["chrf"])
    assert round(chrf, 1) == expected["published"]["chrf"]
    assert suggest_scorer(items) == "rubric"

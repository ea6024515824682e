"""Published files, as they are, give their published totals."""

import pytest

from evidencepack.core.items import Item
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.items import read_items
from tests.support.environment import json_lines, sample


def file(path):
    return sample(path).read_bytes(), path


def right(answers, items):
    targets = {item.id: item.targets for item in items}
    return sum(answer.output in targets[answer.item_id] for answer in answers)


@pytest.mark.parametrize(("model", "total"), [("gpt-3.5-turbo-0125", 801), ("gpt-4-0125-preview", 1254)])
def test_eus_trivia_needs_no_mapping(model, total):
    test_set = read_items(*file("test-sets/eus-trivia/items.jsonl"))
    answers = read_answers(*file(f"test-sets/eus-trivia/{model}.jsonl"), test_set.items).answers
    assert test_set.slice_columns == ["category", "difficulty"]
    assert (right(answers, test_set.items), len(answers), answers[0].input_tokens) == (total, 1715, 456)


def test_gsm8k_solutions_join_by_question_from_a_nested_field():
    items = read_items(*file("test-sets/gsm8k/test.jsonl")).items
    path = "test-sets/gsm8k/example_model_solutions.jsonl"
    answers = read_answers(*file(path), items, {"6b_finetuning.solution": "output"}).answers
    assert [answer.item_id for answer in answers] == [str(number) for number in range(1, 1320)]
    assert answers[-1].output == json_lines(sample(path))[-1]["6b_finetuning"]["solution"]


def test_a_big_bench_hard_output_file_serves_as_items_and_as_answers():
    outputs = file("test-sets/bbh/direct/sports_understanding.json")
    items = read_items(*outputs).items
    assert right(read_answers(*outputs, items).answers, items) / len(items) == 0.728


def test_hint3_predictions_read_with_a_mapping():
    predictions = file("test-sets/hint3-intents/preds/rasa_sofmattress.csv")
    items = read_items(*predictions, {"row": "input"}).items
    mapping = {"predicted_node": "output", "predicted_node_score": "confidence"}
    answers = read_answers(*predictions, items, mapping).answers
    assert right(answers, items) / len(items) == pytest.approx(0.40302267002518893)


def test_real_batch_output_is_read_by_custom_id():
    items = [Item(f"request-{number}", "Question", ("4",)) for number in (1, 2, 3)]
    first, *others = read_answers(*file("batch-output/groq/batch_output.jsonl"), items).answers
    assert (first.item_id, first.output_tokens, len(others)) == ("request-2", 76, 2)
    assert "¿cómo estás hoy?" in first.output

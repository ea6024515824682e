import json

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer, Item
from evidencepack.core.readers.answers import read_answers

ITEMS = [Item("1", "First?", ("a",)), Item("2", "Second?", ("b",))]


def read(content, items=ITEMS):
    if isinstance(content, str):
        return read_answers(content.encode(), "a.csv", items)
    return read_answers("\n".join(map(json.dumps, content)).encode(), "a.jsonl", items)


def refusal(content, items=ITEMS):
    with pytest.raises(InputError) as refused:
        read(content, items)
    return str(refused.value)


def test_answers_join_by_id_and_not_by_row_order():
    file = read("ID,Response\n2, b\n1,None\n")
    assert file.answers == [Answer("2", " b"), Answer("1", "None")]
    assert file.warnings == []


def test_every_column_of_a_run_is_read_and_any_may_be_null():
    details = {
        "repeat": 2,
        "variant": "terse",
        "error": "Timed out",
        "cut_off": True,
        "confidence": 0.5,
        "latency_ms": 12.5,
        "input_tokens": 3,
        "output_tokens": 0,
        "cost": 1e-7,
        "finish_reason": "stop",
        "model": "m",
        "settings": {"temperature": 0.5, "seed": 1, "stop": ["x"]},
    }
    rows = [{"id": 1, "output": "a"} | details, {"id": "2", "output": None} | dict.fromkeys(details)]
    assert read(rows).answers == [Answer("1", "a", **details), Answer("2", "")]
    assert read(rows[:1]).answers == [Answer("1", "a", **details)]


def test_a_token_cap_as_finish_reason_marks_the_answer_as_cut_off():
    answers = read("id,output,finish_reason,error\n1,a,MAX_TOKENS,None\n2,b,stop,false\n").answers
    assert [(answer.cut_off, answer.error) for answer in answers] == [(True, ""), (False, "")]


@pytest.mark.parametrize("first", [0, 1])
def test_repeats_may_be_numbered_from_0_or_1(first):
    answers = read(f"id,output,repeat\n1,a,{first + 1}\n1,b,{first}\n").answers
    assert [answer.repeat for answer in answers] == [1, 0]


def test_a_second_answer_needs_another_repeat_or_variant():
    assert "row 4: item “1” was already answered in row 2" in refusal("id,output,variant\n1,a,\n1,b,terse\n1,c,\n")


def test_an_answer_to_no_item_is_refused():
    assert refusal("id,output\n1,a\n01,b\n") == "a.csv, row 3: no item has the id “01”. The test set has “1” and “2”."


def test_an_id_that_contradicts_its_question_is_refused():
    assert "the id is “1”, but the question is that of item “2”" in refusal("id,question,output\n1,Second?,b\n")


def test_missing_and_empty_answers_and_unused_columns_are_reported():
    assert read("id,output,variant,note\n1,,,x\n2,b,terse,\n").warnings == [
        "These columns are not used: “note”.",
        "1 item has no answer and will score 0: “2”.",
        "1 answer is empty: “1”.",
    ]


def test_without_ids_answers_join_by_question_where_that_is_unambiguous():
    assert [answer.item_id for answer in read("prompt,output\nSecond? ,b\nFirst?,a\n").answers] == ["2", "1"]
    assert "no item asks “Third?”" in refusal("prompt,output\nThird?,c\n")
    assert "several items ask “First?”" in refusal("prompt,output\nFirst?,a\n", [*ITEMS, Item("3", "First?", ("z",))])
    assert "no column was recognised as “id”" in refusal("output\na\nb\n")


def test_exact_copies_of_a_question_take_one_answer_each():
    items = [*ITEMS, Item("3", "First?", ("a",))]
    assert [answer.item_id for answer in read("prompt,output\nFirst?,a\nFirst?,x\n", items).answers] == ["1", "3"]


@pytest.mark.parametrize(
    ("column", "text", "value"),
    [
        ("cost", "$0.002", 0.002),
        ("cost", "0,002", 0.002),
        ("cost", "n/a", None),
        ("cost", "NaN", None),
        ("latency_ms", "1,250.5", 1250.5),
        ("latency_ms", "1.250,5", 1250.5),
        ("input_tokens", "1,250", 1250),
        ("input_tokens", "12.0", 12),
        ("confidence", "85%", 0.85),
    ],
)
def test_numbers_are_read_as_people_type_them(column, text, value):
    assert getattr(read(f"id;output;{column}\n1;a;{text}\n").answers[0], column) == value


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("cost", "cheap", "is not a number"),
        ("cost", "-1", "must lie between 0 and"),
        ("cost", "inf", "must lie between 0 and"),
        ("latency_ms", "1,250", "could have a decimal comma or a thousands separator"),
        ("input_tokens", "1.250", "could have decimals or a thousands separator"),
        ("repeat", "1.5", "is not a whole number"),
        ("confidence", "85", "must lie between 0 and 1"),
        ("settings", "hot", "is not a JSON object"),
    ],
)
def test_a_bad_value_is_refused_with_its_row_and_column(column, text, cause):
    assert f"a.csv, row 2: “{text}” in “{column}” {cause}" in refusal(f"id;output;{column}\n1;a;{text}\n")


def test_batch_output_is_read_with_its_failed_rows():
    reply = {
        "model": "m",
        "choices": [{"message": {"content": "a"}, "finish_reason": "length"}],
        "usage": {"prompt_tokens": 5, "completion_tokens": 1},
    }
    rows = [
        {"id": "b1", "custom_id": "1", "response": {"status_code": 200, "body": reply}, "error": None},
        {"id": "b2", "custom_id": "2", "response": None, "error": {"code": "batch_expired", "message": "Expired."}},
        {"id": "b3", "custom_id": "3", "response": {"status_code": 400, "body": {"error": {"message": "Too long."}}}},
    ]
    assert read(rows, [*ITEMS, Item("3", "Third?", ("c",))]).answers == [
        Answer("1", "a", cut_off=True, input_tokens=5, output_tokens=1, finish_reason="length", model="m"),
        Answer("2", "", error="Expired."),
        Answer("3", "", error="HTTP 400: Too long."),
    ]


def test_json_as_pandas_writes_it_by_default_is_read():
    content = b'{"id": {"0": 2, "1": 1}, "output": {"0": "b", "1": "a"}}'
    answers = read_answers(content, "answers.json", ITEMS).answers
    assert [(answer.item_id, answer.output) for answer in answers] == [("2", "b"), ("1", "a")]

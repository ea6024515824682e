import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evidencepack.core.items import Item
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.columns import ANSWER_ROLES, ITEM_ROLES
from evidencepack.core.readers.items import read_items
from evidencepack.core.readers.preview import preview_answers, preview_items
from evidencepack.core.readers.templates import template

ITEMS = b"question,answer,passage,topic\nWhy?,[],Proof,Audit\nHow?,So,Proof,Audit\nWho?,Us,More,Sales\n"


def test_a_preview_shows_what_must_be_asked_without_raising():
    preview = preview_items(ITEMS, "set.csv")
    assert [column.role for column in preview.columns] == ["input", "target", "", "slice"]
    assert preview.columns[2].examples == ["Proof", "More"]
    assert preview.rows == 3
    assert preview.sample[1] == {"input": "How?", "target": "So"}
    assert "could be “context”" in preview.problems[0]


def test_a_settled_preview_shows_rows_as_understood_and_its_roles_can_be_sent_back():
    preview = preview_items(ITEMS, "set.csv", {"passage": "source"})
    assert preview.sample[0] == {"id": "1", "input": "Why?", "target": "[cannot be answered]", "source": "Proof"}
    assert (preview.problems, preview.slice_columns) == ([], ["topic"])
    assert preview_items(ITEMS, "set.csv", {column.name: column.role for column in preview.columns}) == preview


def test_a_preview_of_answers_shows_which_item_each_belongs_to():
    items = read_items(ITEMS, "set.csv", {"passage": "ignore"}).items
    assert preview_answers(b"question,reply\nHow?,So\n", "a.csv", items).sample == [
        {"id": "2", "input": "How?", "output": "So"}
    ]
    assert "no item has the id “9”" in preview_answers(b"id,reply\n9,So\n", "a.csv", items).problems[0]


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_the_templates_read_back_cleanly(file_format):
    test_set = read_items(template("items", file_format), f"items.{file_format}")
    answers = read_answers(template("answers", file_format), f"answers.{file_format}", test_set.items)
    assert [len(item.targets) for item in test_set.items] == [1, 2, 1, 0]
    assert (test_set.slice_columns, test_set.warnings, answers.warnings) == (["topic"], [], [])
    assert answers.answers[0].latency_ms == 820


NAMES = st.sampled_from([*ITEM_ROLES, *ANSWER_ROLES, "a", "b", "", "body", "error.message", "response", "custom_id"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["1", "[", "['\\d']", "1,0"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(NAMES, inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.lists(st.dictionaries(NAMES, VALUES, max_size=4), min_size=1, max_size=3))
def test_any_readable_table_gets_a_preview(oddities):
    rows = [{"id": n, "input": "q", "target": "1", "output": "a"} | odd for n, odd in enumerate(oddities)]
    content = json.dumps(rows).encode()
    items = [Item(str(n), "q", ("1",)) for n in range(3)]
    for preview in (preview_items(content, "a.json"), preview_answers(content, "a.json", items)):
        assert json.loads(preview.model_dump_json())["rows"] == len(rows)

import json

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.readers.items import read_items


def read(content, mapping=None):
    if isinstance(content, str):
        return read_items(content.encode(), "set.csv", mapping)
    return read_items("\n".join(map(json.dumps, content)).encode(), "set.jsonl", mapping)


def problems(content, mapping=None):
    with pytest.raises(InputError) as refusal:
        read(content, mapping)
    return [problem.message for problem in refusal.value.problems]


def cell(text):
    return '"' + text.replace('"', '""') + '"'


def test_usual_header_spellings_are_recognised():
    file = read(" Item ID ,QUESTION:,Expected-Answer,Context,Source,Topic\n007, Why? ,NA,sent,kept,Audit\n")
    assert file.items == [Item("007", "Why?", ("NA",), (), "sent", "kept", {"Topic": "Audit"})]
    assert list(file.mapping.values()) == ["id", "input", "target", "context", "source", "slice"]
    assert file.warnings == []


def test_an_exact_name_beats_a_synonym_and_a_mapping_beats_both():
    text = "input,target,label\nWhy?,exact,synonym\n"
    assert read(text).items[0].targets == ("exact",)
    assert read(text, {"Label": "target"}).items[0].targets == ("synonym",)


@pytest.mark.parametrize(
    ("header", "mapping", "message"),
    [
        ("question,answer,label", None, "“answer” and “label” could each be “target”"),
        ("input,target,target", None, "“target” and “target (2)” could each be “target”"),
        ("input,target,Passage", None, "“Passage” could be “context”, which is sent to candidates, or “source”"),
        ("input,target,Source text", {"Source text": ""}, "“Source text” could be “context”"),
        ("input,Antwort,id", None, "no column was recognised as “target”"),
        ("input,target,x", {"y": "id"}, "the mapping names “y”"),
        ("input,target,x", {"x": "output"}, "“output” is not a role"),
        ("input,target,x", {"x": "input", "input": "input"}, "“input” and “x” are each mapped to “input”"),
    ],
)
def test_a_doubtful_column_is_asked_about(header, mapping, message):
    [problem] = problems(f"{header}\n1,2,3\n", mapping)
    assert message in problem


def test_a_passage_goes_only_where_the_mapping_says():
    [item] = read("input,target,passage\nWhy?,So,Proof\n", {"passage": "source"}).items
    assert (item.context, item.source, item.slices) == ("", "Proof", {})


def test_a_document_column_is_a_slice_only_while_it_holds_names():
    assert read("input,target,document\nWhy?,So,SOP-7\n").items[0].slices == {"document": "SOP-7"}
    assert "could be “context”" in problems("input,target,document\nWhy?,So," + "Long text. " * 20)[0]


def test_ids_equal_as_text_are_refused_with_both_rows_named():
    rows = [{"id": 8, "input": "a", "target": "x"}, {"id": "8", "input": "b", "target": "y"}]
    assert problems(rows) == ["set.jsonl, line 2: the id “8” is already used in line 1."]


def test_every_kind_of_fault_is_reported_at_once_up_to_a_cap():
    assert [problem[:31] for problem in problems("id,input,target\n,a,x\n2,,x\n3,c, \n")] == [
        "set.csv, row 2: the id is empty",
        "set.csv, row 3: “input” is empt",
        "set.csv, row 4: “target” is emp",
    ]
    assert problems("input,target\n" + "a,\n" * 25)[20:] == ["… and 5 more."]


def test_items_without_ids_are_numbered_whatever_lies_between_them():
    file = read("Title\ninput,target\na,x\n\nb,y\n")
    assert [item.id for item in file.items] == ["1", "2"]
    assert "numbered from 1" in file.warnings[-1]


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        ("None", ("None",)),
        ("00412", ("00412",)),
        ("yes | no", ("yes | no",)),
        ("unanswerable", ("unanswerable",)),
        ("[1] See the annex", ("[1] See the annex",)),
        ('{"a": 1}', ('{"a": 1}',)),
        ('["Oslo", 2.10]', ("Oslo", "2.10")),
        ("['Oslo', \"it's\"]", ("Oslo", "it's")),
        ("[]", ()),
        ("[Cannot be answered]", ()),
    ],
)
def test_targets_in_a_spreadsheet_cell(text, targets):
    assert read(f"input,target\nWhy?,{cell(text)}\n").items[0].targets == targets


@pytest.mark.parametrize("text", ["[“a”, “b”]", "['a' 'b']", '["a", "b"', '["a", ""]'])
def test_a_mistyped_list_is_not_taken_for_one_answer(text):
    [problem] = problems(f"input,target\nWhy?,{cell(text)}\n")
    assert "row 2" in problem
    assert "list" in problem or "empty entry" in problem


@pytest.mark.parametrize(
    ("value", "targets"),
    [(["a", 2], ("a", "2")), ([], ()), (0, ("0",)), ("[1, 2]", ("[1, 2]",)), ({"a": None}, ('{"a":null}',))],
)
def test_targets_in_json(value, targets):
    assert read([{"input": "Why?", "target": value}]).items[0].targets == targets


def test_a_column_can_mark_items_that_cannot_be_answered():
    file = read("id,input,target,Answerable\n1,a,,No\n2,b,n/a,FALSE\n3,c,x,yes\n4,d,y,\n")
    assert [item.targets for item in file.items] == [(), (), ("x",), ("y",)]
    assert file.warnings == ["1 item is marked as not answerable, so the text in “target” is not used there."]
    assert read([{"input": "a", "target": "", "is_impossible": True}]).items[0].targets == ()
    assert "marked as answerable" in problems("input,target,answerable\na,[],yes\n")[0]
    assert "neither yes nor no" in problems("input,target,answerable\na,x,maybe\n")[0]


@pytest.mark.parametrize(
    "text",
    [
        'input,target,choices\nq,B,"[""x, y"", ""z""]"',
        'input,target,A,B,C\nq,B,"x, y",z,',
        'input,target,Option B,Option A\nq,B,z,"x, y"',
        'input,target,choice_1,choice_2\nq,B,"x, y",z',
    ],
)
def test_options_come_from_a_list_or_from_columns(text):
    assert read(text).items == [Item("1", "q", ("B",), ("x, y", "z"))]


def test_options_are_never_split_or_shifted():
    assert "not a list of options" in problems("input,target,choices\nq,yes,yes | no\n")[0]
    assert "the option “B” is empty" in problems("input,target,A,B,C\nq,C,x,,z\n")[0]


def numbered(keys, choices):
    return [{"input": f"q{n}", "target": key, "choices": choices} for n, key in enumerate(keys)]


@pytest.mark.parametrize(
    ("keys", "choices", "targets"),
    [([0, 1], ["x", "y"], "AB"), ([1, 2], ["x", "y"], "AB"), ([0, 1], ["1", "0"], "01"), ([7, 9], [7, 9], "79")],
)
def test_option_numbers_become_letters_unless_they_are_the_options_themselves(keys, choices, targets):
    assert "".join(item.targets[0] for item in read(numbered(keys, choices)).items) == targets


def test_option_numbers_that_could_start_at_0_or_1_are_refused():
    assert "whether the first option is 0 or 1" in problems(numbered([1, 2], ["x", "y", "z"]))[0]


def test_only_sensible_columns_are_listed_as_slices_but_all_keep_their_values():
    topics = ["audit", "Audit", " Audit ", "AUDIT.", "Sales", ""]
    rows = [
        {"input": f"q{n}", "target": "x", "meta": {"topic": topic}, "patient": f"p{n}", "set": "v1", "tags": ["a"]}
        for n, topic in enumerate(topics)
    ]
    file = read(rows)
    assert file.slice_columns == ["meta.topic"]
    assert [item.slices.get("meta.topic") for item in file.items] == ["Audit"] * 4 + ["Sales", None]
    assert file.items[5].slices == {"patient": "p5", "set": "v1"}


def test_repeated_questions_are_reported_unless_their_context_differs():
    file = read("id,input,target,context\n1,Why?,a,\n2,why? ,b,\n3,Why?,c,Other\n")
    assert file.warnings == [
        "1 question repeats an earlier one: row 3 repeats row 2.",
        "1 question repeats an earlier one with a different right answer: row 3 repeats row 2.",
    ]

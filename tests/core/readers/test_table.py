import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.errors import InputError
from evidencepack.core.readers import limits
from evidencepack.core.readers.table import read_table

EXPECTED = ["id", "question", "answer"]
CLEAN = "id,question,answer\n007,“Größe” of the café?,NA\n8,How much?,2.10\n"
ROWS = [
    {"id": "007", "question": "“Größe” of the café?", "answer": "NA"},
    {"id": "8", "question": "How much?", "answer": "2.10"},
]


def read(content, name="set.csv"):
    return read_table(content.encode() if isinstance(content, str) else content, name, expected=EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_the_encoding_makes_no_difference(encoding):
    assert read(CLEAN.encode(encoding)).rows == ROWS
    assert read(json.dumps(ROWS, ensure_ascii=False).encode(encoding), "set.json").rows == ROWS


@pytest.mark.parametrize(
    ("encoding", "question"),
    [
        ("cp1250", "Kto zatwierdza nowego dostawcę usług i części?"),
        ("cp1251", "Кто утверждает нового поставщика?"),
        ("cp932", "新しい供給者を承認するのは誰ですか"),
    ],
)
def test_other_windows_code_pages_are_read_and_named(encoding, question):
    table = read(f"id,question\n1,{question}\n".encode(encoding))
    assert table.rows == [{"id": "1", "question": question}]
    assert "not UTF-8" in table.warnings[0]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n , ,\n"),
        "," + CLEAN.replace("\n", "\n,"),
        "sep=;\r\n" + CLEAN.replace(",", ";"),
        "Questions, answers, and more, 2024\n\n" + CLEAN.replace(",", ";"),
        "Owner,Quality team,v2\n" + CLEAN,
        CLEAN.replace("\n8", "\nid,question,answer\n8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text).rows == ROWS


def test_a_title_is_skipped_even_when_no_header_is_known():
    table = read("Our set, March;;\n\nNummer;Frage, kurz;Antwort\n1;Wie viel, etwa?;2,5\n")
    assert table.rows == [{"Nummer": "1", "Frage, kurz": "Wie viel, etwa?", "Antwort": "2,5"}]
    assert table.warnings == ["The header is in row 3. 1 row above it was left out."]


def test_places_are_those_that_a_person_sees():
    assert read('Title\nid,question\n1,"two\nlines"\n\n2,b\n').place(1) == "row 5"
    assert read('\n{"id": 1}\n\n{"id": 2}\n', "a.jsonl").place(1) == "line 4"
    assert read('[{"id": 1}, {"id": 2}]', "a.json").place(1) == "record 2"


def test_repeated_and_missing_headers_lose_no_cells():
    assert read(",id,answer,answer\n0,1,a,b\n").rows == [
        {"Unnamed column 1": "0", "id": "1", "answer": "a", "answer (2)": "b"}
    ]


def test_a_huge_cell_is_read_whole():
    assert len(read("id,question\n1," + "x" * 500_000).rows[0]["question"]) == 500_000


def test_json_values_stay_as_written():
    text = '{"a": 2.10, "b": 1e3, "c": true, "d": null, "e": {"x": [1.50, "é"]}, "f": 123456789012345678901234567890}'
    assert read(text, "a.jsonl").rows == [
        {"a": "2.10", "b": "1e3", "c": "true", "d": "", "e": '{"x":[1.50,"é"]}', "f": "123456789012345678901234567890"}
    ]


def test_a_line_separator_inside_a_string_does_not_split_the_record():
    assert read('{"id": "a\u2028b"}\n{"id": "c\x85d"}', "a.jsonl").rows == [{"id": "a\u2028b"}, {"id": "c\x85d"}]


def test_characters_that_cannot_be_stored_are_dropped():
    assert read(r'{"id": "a\ud83d\ude00b\ud83d\u0000 \\ud83d"}', "a.jsonl").rows == [{"id": r"a😀b \ud83d"}]


def test_the_rows_are_found_inside_a_wrapping_object():
    wrapped = {"authors": [{"name": "Example"}], "data": {"version": 1, "examples": ROWS}}
    assert read(json.dumps(wrapped, indent=2), "upload").rows == ROWS


def test_one_record_that_holds_a_list_of_objects_is_still_one_row():
    assert read('{"id": 1, "answer": [{"a": 1}]}', "a.jsonl").rows == [{"id": "1", "answer": '[{"a":1}]'}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "a.csv is empty"),
        ("a.csv", ",,\n,,\n", "a.csv is empty"),
        ("a.csv", "id,question\n", "no rows below its header"),
        ("a.csv", "id,question\n1,a\n2,b, or c\n", "a.csv, row 3: there are 3 cells, but the header has 2"),
        ("a.csv", 'id,question\n1,a\n2,"open\n3,c\n', "a.csv, row 3: a cell opens with a quotation mark"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "old XLS workbook or has a password"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        ("a.jsonl", '{"id": 1}\n{"id": 2\n{"id": 3}', "a.jsonl, line 2: this is not valid JSON"),
        ("a.jsonl", '{"id": 1}\n{"id": 2}, {"id": 3}', "a.jsonl, line 2: this is not valid JSON"),
        ("a.json", '[\n{"id": 1}\n]\n[\n{"id": 2}]', "a.json, line 4: this is not valid JSON"),
        ("a.json", '[{"id": 1}, "two"]', "a.json, record 2: each row must be an object"),
        ("a.json", "[]", "has no rows"),
        ("a.json", json.dumps({"train": ROWS, "test": ROWS}), "several lists of rows: “train” and “test”"),
        ("a.json", '[{"id": ' + "[" * 60 + "]" * 60 + "}]", "more than 50 deep"),
        pytest.param("a.json", "[" * 100_000, "more than 50 deep", id="very deep"),
        pytest.param("a.csv", "a," * 1_001 + "\n1", "more than 1,000 columns", id="wide"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause_named(name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_files_past_the_limits_are_refused(monkeypatch):
    with pytest.raises(InputError, match="larger than 100 MB"):
        read(bytes(limits.MAX_BYTES + 1))
    with pytest.raises(InputError, match="more than 30,000,000 cells"):
        read(b"id,answer\n" + b"," * limits.MAX_CELLS)
    with pytest.raises(InputError, match="more than 10,000,000 lists and objects"):
        read(b"[" + b"{}," * limits.MAX_JSON_OBJECTS, "a.json")
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    for content in ("id\n1\n2\n3\n", '{"id": 1}\n' * 3, json.dumps([{"id": 1}] * 3)):
        with pytest.raises(InputError, match="more than 2 rows"):
            read(content, "upload")


TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\x00\r") | st.sampled_from("\",;\t\n|'"))


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5), st.sampled_from(",;\t|"), st.booleans())
def test_any_text_survives_csv_and_json(cells, separator, escape):
    rows = [{"id": str(n), "question": question, "answer": answer} for n, (question, answer) in enumerate(cells)]
    text = io.StringIO()
    writer = csv.DictWriter(text, EXPECTED, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)
    assert read(text.getvalue()).rows == rows
    assert read("\n".join(json.dumps(row, ensure_ascii=escape) for row in rows), "a.jsonl").rows == rows


@given(st.binary(), st.sampled_from([b"", b"id,answer\n", b'{"id":', b"PK\x03\x04", b"\xff\xfe", b"sep=;\n"]))
def test_any_bytes_give_a_table_or_a_message(content, opening):
    with suppress(InputError):
        table = read(opening + content)
        assert len(table.rows) == len(table) > 0

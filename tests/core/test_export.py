import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.errors import InputError
from evidencepack.core.export import write_table
from evidencepack.core.readers.table import read_table

FORMULAS = ["=1+1", "+SUM(A1)", "-1+A1", "@A1", " =A1", "\t=A1", "＝A1"]


def csv_rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", FORMULAS)
def test_csv_never_holds_a_formula(text):
    assert csv_rows(write_table([text], [[text]], "csv")) == [[f"'{text}"], [f"'{text}"]]


def test_csv_leaves_numbers_and_ordinary_text_alone():
    row = ["-14", "-1,250.5", "-3%", -0.5, None, "yes | no", "a=b", "Größe"]
    content = write_table(list("abcdefgh"), [row], "csv")
    assert csv_rows(content)[1] == ["-14", "-1,250.5", "-3%", "-0.5", "", "yes | no", "a=b", "Größe"]
    assert content.startswith(b"\xef\xbb\xbf")


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, "{=A1}", "007", "https://example.com", "<r><t>markup & more</t></r>"]
    content = write_table(["text", "score"], [[text, 0.5] for text in texts], "xlsx")
    rows = list(openpyxl.load_workbook(io.BytesIO(content)).active.iter_rows(min_row=2))
    assert [(text.value, text.data_type, text.hyperlink, score.value) for text, score in rows] == [
        (text, "s", None, 0.5) for text in texts
    ]


def test_text_too_long_for_a_workbook_is_refused_and_not_cut():
    with pytest.raises(InputError, match="Row 2 does not fit in a workbook"):
        write_table(["text"], [["x" * 40_000]], "xlsx")


@given(st.text(st.characters(exclude_categories=["C"]) | st.sampled_from('\n",|')), st.sampled_from(["csv", "xlsx"]))
def test_what_is_written_reads_back(text, file_format):
    content = write_table(["id", "text"], [["007", f"yes | no{text}"]], file_format)
    assert read_table(content, "export").rows == [{"id": "007", "text": f"yes | no{text}"}]

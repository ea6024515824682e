import io
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.errors import InputError
from evidencepack.core.readers import workbook
from evidencepack.core.readers.items import read_items
from evidencepack.core.readers.table import read_table
from evidencepack.core.readers.templates import template

HEADER = ["id", "question", "answer"]


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def read(book):
    return read_table(saved(book), "set.xlsx", expected=HEADER)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (12, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (0.00001, "General", "0.00001"),
        (123456789012345, "General", "123456789012345"),
        (7, "000", "007"),
        (2.1, "0.00", "2.10"),
        (2.125, "0.00", "2.125"),
        (-1250, '#,##0.00 "%";[Red]-0', "-1250.00"),
        (0.35, "0%", "35%"),
        (1, "0%", "100%"),
        (0.07, "0.0%", "7.0%"),
        (1500, "0.00E+00", "1500"),
        ("007", "0%", "007"),
        (True, "General", "TRUE"),
        (date(2024, 3, 1), "dd/mm/yyyy", "2024-03-01"),
        (datetime.fromisoformat("2024-03-01T09:30"), "dd/mm/yyyy hh:mm", "2024-03-01 09:30:00"),
        (time(9, 30), "hh:mm", "09:30:00"),
        (timedelta(hours=26), "[h]:mm:ss", "26:00:00"),
    ],
)
def test_a_cell_reads_as_the_sheet_shows_it_but_unrounded(value, number_format, text):
    book = book_of(Items=[["Our questions"], [], [None, *HEADER], [None, 1, "What?", value]])
    book["Items"]["D4"].number_format = number_format
    table = read(book)
    assert table.rows == [{"id": "1", "question": "What?", "answer": text}]
    assert table.place(0) == "row 4"


@pytest.mark.parametrize(("cell", "cause"), [("=1+1", "formula that was never calculated"), ("#N/A", "error #N/A")])
def test_a_cell_without_a_value_is_refused_only_if_its_column_is_used(cell, cause):
    content = saved(book_of(Items=[[*HEADER, "check"], [1, "What?", "2", cell]]))
    with pytest.raises(InputError, match=f"set.xlsx, row 2: “check” holds .*{cause}"):
        read_items(content, "set.xlsx")
    assert read_items(content, "set.xlsx", {"check": "ignore"}).items[0].targets == ("2",)


def test_a_formula_gives_its_stored_result_but_not_a_placeholder_zero():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["calculated", "placeholder"])
        sheet.write_formula(1, 0, "=1+1", None, 2)
        sheet.write_formula(1, 1, "=1+1")
    table = read_table(content.getvalue(), "set.xlsx")
    assert list(table.texts("calculated")) == ["2"]
    with pytest.raises(InputError, match="never calculated"):
        table.texts("placeholder")


def test_a_cell_merged_down_belongs_to_each_of_its_rows():
    book = book_of(Items=[["id", "topic"], [1, "Audit"], [2, None], [3, None]])
    book["Items"].merge_cells("B2:B3")
    assert [row["topic"] for row in read(book).rows] == ["Audit", "Audit", ""]


def test_the_sheet_with_the_table_is_found_among_notes_and_hidden_sheets():
    book = book_of(
        Notes=[["Fill in each answer"]], Old=[HEADER, [0, "a", "b"]], Items=[HEADER, [1, "c", "d"]], Empty=[]
    )
    book["Old"].sheet_state = "hidden"
    table = read(book)
    assert table.rows == [{"id": "1", "question": "c", "answer": "d"}]
    assert table.warnings == ["Only the sheet “Items” was read, not “Notes”."]


def test_two_sheets_that_could_be_the_table_are_refused():
    with pytest.raises(InputError, match="several sheets that could be the table: “English” and “German”"):
        read(book_of(English=[HEADER, [1, "a", "b"]], German=[HEADER, [2, "c", "d"]]))


def test_one_far_off_cell_is_refused_before_it_fills_memory():
    book = book_of(Items=[HEADER, [1, "a", "b"]])
    book["Items"]["ZZ900000"] = "stray"
    with pytest.raises(InputError, match="more than 30,000,000 cells"):
        read(book)


def test_a_workbook_that_unzips_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNZIPPED_BYTES", 1_000)
    with pytest.raises(InputError, match="unzips to more than"):
        read(book_of(Items=[HEADER, [1, "a", "b"]]))


@given(st.floats(0, 1, exclude_max=True), st.binary(max_size=4))
def test_a_damaged_workbook_is_read_right_or_refused(where, damage):
    content = template("items", "xlsx")
    at = int(where * len(content))
    with suppress(InputError):
        damaged = read_items(content[:at] + damage + content[at + 1 :], "set.xlsx")
        assert damaged.items == read_items(content, "set.xlsx").items

"""XLSX. Calamine gives the values; the sheet's own XML says how numbers are shown and which formulas lack a result."""

import re
import zlib
from collections.abc import Iterator, Set
from datetime import datetime, time, timedelta
from decimal import Decimal
from io import BytesIO
from typing import Any
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from evidencepack.core.errors import InputError
from evidencepack.core.readers.cells import Cell, Table, Unreadable
from evidencepack.core.readers.headers import find_header, known_headers, table_below
from evidencepack.core.readers.limits import MAX_UNZIPPED_BYTES, MEGABYTE, check_shape
from evidencepack.core.readers.problems import listed, quoted

_BUILT_IN_FORMATS = {"2": "0.00", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
_UNCALCULATED = Unreadable(
    "holds a formula that was never calculated. Open the file in a spreadsheet and save it again."
)
_DAMAGE = (
    BadZipFile,
    CalamineError,
    ElementTree.ParseError,
    LookupError,
    ValueError,
    OverflowError,
    EOFError,
    RuntimeError,
    zlib.error,
)

Position = tuple[int, int]


def read_workbook(content: bytes, name: str, expected: Set[str]) -> Table:
    try:
        sheets = dict(_Workbook(content, name).visible_sheets())
    except _DAMAGE:
        raise InputError(f"{name} is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV.") from None
    headers = {title: index for title, rows in sheets.items() if (index := find_header(rows, expected)) is not None}
    if not headers:
        raise InputError(f"{name} is empty.")
    known = {title: known_headers(sheets[title][index], expected) for title, index in headers.items()}
    likely = [title for title in headers if known[title] >= min(max(known.values()), 3)]
    if len(likely) > 1:
        raise InputError(f"{name} has several sheets that could be the table: {listed(likely)}. Keep only one.")
    [title] = likely
    table = table_below(name, sheets[title], headers.pop(title))
    if headers:
        table.warnings.append(f"Only the sheet {quoted(title)} was read, not {listed(headers)}.")
    return table


class _Workbook:
    def __init__(self, content: bytes, name: str) -> None:
        self.name = name
        self.archive = ZipFile(BytesIO(content))
        if sum(member.file_size for member in self.archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise InputError(f"{name} unzips to more than {MAX_UNZIPPED_BYTES // MEGABYTE} MB, which is the limit.")
        if self.archive.testzip():
            # A size may be understated, and only Python's zip reader stops at the stated one.
            raise BadZipFile
        self.book = self._part("xl/workbook.xml")
        self.values = CalamineWorkbook.from_filelike(BytesIO(content))
        self.formats = self._number_formats()
        # Programs that cannot calculate write 0 for every formula and ask for a calculation on opening.
        self.zero_is_placeholder = self.book.find("{*}calcPr[@fullCalcOnLoad='1']") is not None

    def _part(self, path: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.archive.read(path))

    def _number_formats(self) -> dict[str, str]:
        if "xl/styles.xml" not in self.archive.namelist():
            return {}
        styles = self._part("xl/styles.xml")
        codes = _BUILT_IN_FORMATS | {
            entry.attrib["numFmtId"]: entry.attrib["formatCode"] for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        used = (codes.get(style.get("numFmtId", "")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
        # Literal text and colours say nothing about digits, and the first section serves both signs.
        return {
            str(index): re.sub(r'"[^"]*"|\[[^]]*]|[\\_*].', "", code[:255]).split(";")[0]
            for index, code in enumerate(used)
            if code
        }

    def visible_sheets(self) -> Iterator[tuple[str, list[list[Cell]]]]:
        targets = {link.get("Id"): link.attrib["Target"] for link in self._part("xl/_rels/workbook.xml.rels")}
        paths = {
            sheet.get("name"): targets[link]
            for sheet in self.book.iterfind("{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id")
        }
        for sheet in self.values.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                path = paths[sheet.name]
                yield sheet.name, self._rows(sheet.name, path[1:] if path.startswith("/") else f"xl/{path}")

    def _rows(self, title: str, path: str) -> list[list[Cell]]:
        formats, uncalculated, (height, width) = self._survey(path)
        sheet = self.values.get_sheet_by_name(title, load_merged_cells=True)
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        rows = [[value if isinstance(value, str) else _cell(value) for value in row] for row in values]
        rows += [[] for _ in range(height - len(rows))]
        for cells in rows:
            cells += [""] * (width - len(cells))
        for (row, column), code in formats.items():
            if rows[row][column] and isinstance(value := values[row][column], float):
                rows[row][column] = _number(value, code)
        for row, column in uncalculated:
            rows[row][column] = _UNCALCULATED
        for (top, left), (bottom, _) in sheet.merged_cell_ranges:
            for cells in rows[top + 1 : bottom + 1] if left < width else ():
                cells[left] = rows[top][left]
        return rows

    def _survey(self, path: str) -> tuple[dict[Position, str], list[Position], Position]:
        """Number formats, formulas without a result, and the size: one far-off cell would make calamine fill memory."""
        formats: dict[Position, str] = {}
        uncalculated: list[Position] = []
        height = width = 0
        for row, column, cell in _filled_cells(self.archive, path):
            if row >= height or column >= width:
                height, width = max(height, row + 1), max(width, column + 1)
            if code := self.formats.get(cell.get("s", "0")):
                formats[row, column] = code
            if cell[0].tag.endswith("}f"):
                result = cell.findtext("{*}v")
                if (not result and cell.get("t") != "str") or (result == "0" and self.zero_is_placeholder):
                    uncalculated.append((row, column))
        check_shape(self.name, rows=height - 1, columns=width)
        return formats, uncalculated, (height, width)


def _filled_cells(archive: ZipFile, path: str) -> Iterator[tuple[int, int, ElementTree.Element]]:
    row = -1
    with archive.open(path) as markup:
        for _, element in ElementTree.iterparse(markup):
            if element.tag.endswith("}row"):
                row = int(element.get("r", row + 2)) - 1
                column = -1
                for cell in element:
                    # Addresses are optional: without one, a cell follows the one before.
                    address = cell.get("r", "")
                    letters = address.rstrip("0123456789")
                    column = _column_index(letters) if letters else column + 1
                    if len(cell):
                        yield int(address[len(letters) :]) - 1 if address else row, column, cell
                element.clear()


def _column_index(letters: str) -> int:
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _cell(value: Any) -> Cell:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, CellError):
        return Unreadable(f"holds the spreadsheet error {value.value}. Correct the cell.")
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _number(value: float, code: str = "") -> str:
    """With the per cent sign and the zeros that the sheet shows (35%, 007, 2.10), but never rounded."""
    # Spreadsheets keep 15 digits; the rest is binary noise.
    exact = Decimal(f"{value:.15g}").scaleb(2 if "%" in code else 0)
    whole, _, decimals = f"{exact.copy_abs():f}".partition(".")
    whole_code, _, decimals_code = ("" if "E" in code.upper() else code).partition(".")
    decimals = decimals.ljust(decimals_code.count("0"), "0")
    digits = whole.zfill(whole_code.count("0")) + (f".{decimals}" if decimals else "")
    return ("-" if value < 0 else "") + digits + ("%" if "%" in code else "")

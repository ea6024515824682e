"""Spreadsheets: one claim a row, or a leaderboard with one column for each benchmark, model or metric."""

import re
from collections.abc import Iterator
from typing import Any

from evidencepack.core.claims import Direction, Scale
from evidencepack.core.documents import LINE_LIMIT
from evidencepack.core.imports import settings
from evidencepack.core.imports.archives import check_size
from evidencepack.core.imports.figures import figure_fields, is_placeholder, typed_figure, without_shots
from evidencepack.core.imports.files import File
from evidencepack.core.imports.formats import Format
from evidencepack.core.imports.formats.spreadsheet_columns import EXPECTED, NAMING_HEADERS, Columns, find_columns
from evidencepack.core.imports.limits import MAX_RESULTS, MAX_SPREADSHEET_BYTES
from evidencepack.core.imports.results import ImportedResult
from evidencepack.core.readers.headers import header_key
from evidencepack.core.readers.limits import check_count
from evidencepack.core.readers.problems import Problems, listed, quoted
from evidencepack.core.readers.table import Table, read_table
from evidencepack.core.readers.values import converted, whole_number, yes_or_no

_COPIED = (
    *("model", "benchmark", "version", "task", "split", "metric", "scoring_rule", "relevance", "source"),
    *("model_version", "quantisation", "hardware"),
)
_SCALES = {
    **dict.fromkeys(("%", "percent", "percentage", "0100", "0to100", "percentfrom0to100"), Scale.PERCENT),
    **dict.fromkeys(("fraction", "proportion", "01", "0to1", "fractionfrom0to1"), Scale.FRACTION),
    **dict.fromkeys(("other", "elo"), Scale.OTHER),
}
_DIRECTIONS = {
    **dict.fromkeys(("higher", "higherisbetter", "up", "↑"), Direction.HIGHER),
    **dict.fromkeys(("lower", "lowerisbetter", "down", "↓"), Direction.LOWER),
}
OFFICE_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_UNIT = re.compile(r"[(\[]?%[)\]]?$")
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum:?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"-?(\d+,\d\d?|0,\d+) ?%?")
_POINT_BEFORE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_RETYPE = "Write it without a thousands separator, or with a comma."
_TOP = 20_000


def recognises(file: File) -> bool:
    """A workbook, or text with a heading such as “model” near its top."""
    if file.content.startswith(OFFICE_OPENINGS):
        return True
    if file.data:
        records = [file.data.first, file.data, *(inside.first for inside in file.data.fields().values())]
        headings = [name for record in records for name in record.fields()]
    else:
        headings = re.split(r"[,;|\t\r\n]", file.text[:_TOP])
    return any(header_key(heading) in NAMING_HEADERS for heading in headings)


def read(file: File) -> Iterator[ImportedResult]:
    check_size(file.path, len(file.content), MAX_SPREADSHEET_BYTES)
    table = read_table(file.content, file.path, expected=EXPECTED)
    check_count(file.path, len(table), MAX_RESULTS, "rows")
    columns = find_columns(table)
    problems = Problems()
    rows = _shared_fields(table, columns, problems)
    totals = {index for index, row in enumerate(rows) if _TOTAL.fullmatch(row["model"] + row["benchmark"])}
    for column in columns.scores:
        cells = table.trimmed(column)
        has_decimal_commas = any(map(_DECIMAL_COMMA.fullmatch, cells))
        for index, (row, typed) in enumerate(zip(rows, cells, strict=True)):
            # A gap in a leaderboard, or a note below the table, is no claim.
            names_a_claim = not columns.heading_role and row["benchmark"] and (typed or row["metric"])
            if index in totals or (is_placeholder(typed) and not names_a_claim):
                continue
            figure = figure_fields(typed)
            if has_decimal_commas and _POINT_BEFORE_THOUSANDS.fullmatch(typed):
                figure = {"warnings": [f"The value “{typed}” has a point where others have a decimal comma. {_RETYPE}"]}
            if figure["warnings"] and not columns.heading_role and not is_placeholder(typed):
                problems.add(table.message(index, figure["warnings"][0]))
            yield _result(row, figure, columns, column, table.place(index))
    problems.raise_any()
    file.notes += [f"{file.path}: {warning}" for warning in table.warnings]
    file.notes += [table.message(index, "this total was left out.") for index in sorted(totals)]
    if columns.other_figures:
        file.notes.append(f"{file.path}: these columns were not read as scores: {listed(columns.other_figures)}.")


def _shared_fields(table: Table, columns: Columns, problems: Problems) -> list[dict[str, Any]]:
    """For each row, what holds for every score in it."""

    def texts(role: str) -> list[str]:
        return table.trimmed(columns.roles.get(role))

    fields: dict[str, Any] = {role: texts(role) for role in _COPIED}
    fields["configuration"] = [
        settings.phrases(
            configuration, f"{shots}-shot" if shots.isdecimal() else "" if is_placeholder(shots) else shots
        )
        for configuration, shots in zip(texts("configuration"), texts("shots"), strict=True)
    ]
    fields["decoding"] = [
        settings.phrases(decoding, settings.labelled("temperature", temperature))
        for decoding, temperature in zip(texts("decoding"), texts("temperature"), strict=True)
    ]
    fields["scale"] = [_SCALES.get(header_key(scale)) for scale in texts("scale")]
    answers = converted(table, columns.roles.get("higher_is_better"), yes_or_no, problems)
    fields["direction"] = [
        _DIRECTIONS.get(header_key(direction)) or settings.direction(answer)
        for direction, answer in zip(texts("direction"), answers, strict=True)
    ]
    # Beside several scores, nothing says which one these belong to.
    if len(columns.scores) == 1:
        fields["items"] = converted(table, columns.roles.get("items"), whole_number, problems)
        fields["stderr"] = converted(table, columns.roles.get("stderr"), _standard_error, problems)
        fields["uncertainty"] = ["" if is_placeholder(text) else text for text in texts("uncertainty")]
    return [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]


def _standard_error(typed: str) -> dict[str, Any]:
    return {} if is_placeholder(typed) else typed_figure(typed.removeprefix("±"))


def _result(row: dict[str, Any], figure: dict[str, Any], columns: Columns, column: str, place: str) -> ImportedResult:
    fields = row | {name: stated for name, stated in figure.items() if stated not in (None, "")}
    if column == columns.roles.get("value"):
        fields["metric"] = fields["metric"] or (column if columns.heading_role else "")
    else:
        fields[columns.heading_role] = _UNIT.sub("", column[:LINE_LIMIT]).strip()
        place = f"{place}, column {quoted(column)}"
    if "%" in column or fields["metric"].endswith(("%", "%)")):
        fields["scale"] = Scale.PERCENT
    fields["benchmark"], shots = without_shots(fields["benchmark"][:LINE_LIMIT])
    fields["configuration"] = settings.phrases(shots, fields["configuration"])
    stderr = fields.get("stderr") or {}
    fields["stderr"] = stderr.get("value")
    if stderr.get("scale") and fields["scale"] is not Scale.PERCENT:
        # It has a per cent sign and the value has none, so the two may be on different scales.
        fields |= {"stderr": None, "uncertainty": f"standard error {stderr['value']:g}%"}
    return ImportedResult(**fields, place=place)


FORMAT = Format("spreadsheet", recognises, read)

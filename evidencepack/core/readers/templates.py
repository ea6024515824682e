"""Files to download and fill in. Their rows are fictional, and the answers fit the items."""

from typing import Literal

from evidencepack.core.export import FileFormat, write_table
from evidencepack.core.readers.targets import CANNOT_BE_ANSWERED

_COLUMNS = {
    "items": ["id", "input", "target", "context", "source", "topic"],
    "answers": ["id", "output", "error", "latency_ms", "input_tokens", "output_tokens", "cost"],
}
_ROWS: dict[str, list[list[str | float | None]]] = {
    "items": [
        [
            "fictional-1",
            "How many days does a supplier have to answer a complaint?",
            "14",
            "",
            "Suppliers answer each complaint within 14 days.",
            "Suppliers",
        ],
        [
            "fictional-2",
            "Who approves a new supplier?",
            '["The quality manager", "Quality manager"]',
            "Purchasing proposes new suppliers, and the quality manager approves them.",
            "",
            "Suppliers",
        ],
        [
            "fictional-3",
            "Which form records a calibration?",
            "F-007",
            "",
            "Record each calibration on F-007.",
            "Equipment",
        ],
        [
            "fictional-4",
            "Who made the scales in room 2?",
            CANNOT_BE_ANSWERED,
            "The scales in room 2 are calibrated every month.",
            "",
            "Equipment",
        ],
    ],
    "answers": [
        ["fictional-1", "14", "", 820, 41, 2, 0.0004],
        ["fictional-2", "The quality manager", "", 910, 58, 4, 0.0006],
        ["fictional-3", "", "Timed out", None, None, None, None],
        ["fictional-4", "This cannot be answered from the text.", "", 1040, 55, 9, 0.0007],
    ],
}


def template(kind: Literal["items", "answers"], file_format: FileFormat) -> bytes:
    return write_table(_COLUMNS[kind], _ROWS[kind], file_format)

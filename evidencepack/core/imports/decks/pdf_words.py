"""A program that reads a PDF on standard input, and prints each page's words with their boxes as JSON.

It runs in a process of its own, because PDFium is not safe in threads and a small file can make it use any amount of
memory. It imports nothing of the application, so that it starts at once.
"""

import json
import re
import resource
import sys
from contextlib import suppress
from typing import Any

import pypdfium2  # type: ignore[import-untyped]

_MEMORY = 512 * 1024 * 1024


def _words(text: Any) -> list[tuple[str, float, float, float, float]]:
    codes = (pypdfium2.raw.FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    words = []
    for word in re.finditer(r"\S+", "".join(chr(code) if 32 < code < 0xD800 else " " for code in codes)):
        left, bottom, _, top = text.get_charbox(word.start(), loose=True)
        words.append((word[0], left, -top, text.get_charbox(word.end() - 1, loose=True)[2], -bottom))
    return words


def _read(content: bytes, most_pages: int, most_characters: int) -> dict[str, Any]:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        return {"fault": "password" if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD else "damaged"}
    if len(document) > most_pages:
        return {"fault": "pages"}
    pages = []
    for page in document:
        text = page.get_textpage()
        if (most_characters := most_characters - text.count_chars()) < 0:
            return {"fault": "characters"}
        pages.append(_words(text))
        page.close()
    return {"pages": pages}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit, and a lower one may be in force.
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    json.dump(_read(sys.stdin.buffer.read(), *map(int, sys.argv[1:])), sys.stdout)

"""The verdict on the page is the one in the pack document."""

import re
import unicodedata
from io import BytesIO
from itertools import islice

from pypdf import PdfReader

from evidencepack.core.pack.local import Local
from evidencepack.core.pack.verdict import decision_sentence, departure
from evidencepack.core.record.reading import FaultError

_PAGES_SEARCHED = 8
_UNPRINTABLE = re.compile(r"\[U\+([0-9A-F]{4,5})\]")
_NOT_COMPARED = re.compile(r"[^a-z0-9.%]")
# Text in these scripts, and whatever stands beside it, comes out of a PDF in no dependable order.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufeff]")


def check_printed_verdict(pdf: bytes, local: Local) -> None:
    headline = local.analysis.recommendation.headline if local.analysis else None
    missing = [sentence for sentence in (decision_sentence(local), departure(local), headline) if sentence]
    pages = (_skeleton(page.extract_text()) for page in islice(PdfReader(BytesIO(pdf)).pages, _PAGES_SEARCHED))
    printed = ""
    for page in pages:
        printed += page
        if not (missing := [sentence for sentence in missing if not _is_in(printed, sentence)]):
            return
    raise FaultError(f"The printed verdict does not agree with the pack document, which says “{missing[0]}”")


def _is_in(printed: str, sentence: str) -> bool:
    pieces = re.split(r"[\W_]+", sentence) if _SHAPED.search(sentence) else [sentence]
    return all(_skeleton(piece) in printed for piece in pieces)


def _skeleton(text: str) -> str:
    """What survives any typesetting: ligatures, hyphens, line breaks and capitals do not."""
    meant = _UNPRINTABLE.sub(lambda code: chr(int(code[1], 16)), text)
    return _NOT_COMPARED.sub("", unicodedata.normalize("NFKD", meant).casefold())

"""Small real packs: a WeasyPrint PDF with the two attachments, and ways to damage one."""

import json
import tempfile
from datetime import UTC, datetime, timedelta
from functools import cache
from io import BytesIO
from pathlib import Path

from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from weasyprint import HTML, Attachment

from evidencepack.core.chain import link, to_json_lines
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT
from evidencepack.core.signing.keys import SigningKeys
from evidencepack.core.signing.sign import sign_pdf

START = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


def chain_of(length, chain="procurement-1", summary="Rated a benchmark"):
    entries = []
    for number in range(length):
        entries.append(
            link(
                entries[-1] if entries else None,
                chain=chain,
                at=START + timedelta(minutes=number),
                actor="7",
                role="member",
                action="fit.rated",
                summary=f"{summary} “精度\u2028{number}”.",
                digests={"rating": f"{number:064x}"},
            )
        )
    return entries


ENTRIES = chain_of(5)
DOCUMENT = json.dumps({"format_version": 1, "chain_head": ENTRIES[-1].hash, "chain_length": 5, "title": "A"}).encode()
PUBLIC = json.dumps(json.loads(DOCUMENT) | {"edition": "public", "audit_fingerprint": "ab" * 32}).encode()
FILES = ((PACK_DOCUMENT, PUBLIC), (AUDIT_CHAIN, to_json_lines(ENTRIES)))


@cache
def keys_of(owner):
    with tempfile.TemporaryDirectory(prefix=owner) as folder:
        return SigningKeys.load_or_create(Path(folder), datetime.now(UTC))


@cache
def unsigned_pack(files=FILES, verdict="Candidate A is recommended."):
    attachments = [Attachment(file_obj=BytesIO(content), name=name, relationship="Data") for name, content in files]
    page = HTML(string=f"<html lang=en><title>Fictional pack</title><h1>Verdict</h1><p>{verdict}")
    return page.write_pdf(pdf_variant="pdf/a-3a", attachments=attachments)


@cache
def signed_pack(files=FILES, owner="buyer"):
    return sign_pdf(unsigned_pack(files), keys_of(owner), reason="Issued as the committee’s record")


def flipped(pdf, place, mask=1):
    return pdf[:place] + bytes([pdf[place] ^ mask]) + pdf[place + 1 :]


def with_blank_page(pdf):
    writer, output = IncrementalPdfFileWriter(BytesIO(pdf)), BytesIO()
    page, _ = writer.find_page_for_modification(0)
    del page.get_object()["/Contents"]
    writer.mark_update(page)
    writer.write(output)
    return output.getvalue()

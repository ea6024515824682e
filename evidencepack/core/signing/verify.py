"""An auditor's check of an issued pack. It uses no network, no clock and none of the machine's trusted roots."""

import zlib

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from pydantic import BaseModel, ValidationError

from evidencepack.core.chain import Entry, first_break
from evidencepack.core.digests import file_digest
from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT
from evidencepack.core.signing.keys import certificate_fingerprint
from evidencepack.core.signing.signature import NotIntactError, SignedPdf, open_intact

SIZE_LIMIT = 500_000_000
"""In bytes: of the PDF, and of each attachment once unpacked."""

_WHERE_TO_GET_IT = "Get the certificate from the page /trust/ of the installation that issued the pack"


class Check(Document):
    name: str
    ok: bool | None
    """None when this pack cannot support the check."""
    detail: str


class Report(Document):
    ok: bool
    checks: list[Check]
    fingerprint: str
    """The file's SHA-256."""


class _ChainEnd(BaseModel):
    """The keys of the pack document that tie it to its chain."""

    format_version: int
    chain_head: str
    chain_length: int


class _ChainError(Exception):
    pass


def verify_pack(pdf: bytes, trust_pem: bytes | None) -> Report:
    """Input that cannot be checked at all raises InputError, with the field `pack` or `trust`."""
    _refuse_other_files(pdf)
    authorities = [] if trust_pem is None else _read_authorities(trust_pem)
    try:
        signed = open_intact(pdf)
    except NotIntactError as fault:
        unconfirmed = "This cannot be confirmed, because the file is not intact."
        checks = [Check(name="intact", ok=False, detail=str(fault))]
        checks += [Check(name=name, ok=False, detail=unconfirmed) for name in ("signer", "chain", "recomputed")]
    else:
        checks = [
            # 1. Is every byte as it was signed?
            Check(name="intact", ok=True, detail="The signature covers the whole file, and nothing has changed since."),
            # 2. Was it signed by whom the auditor expected?
            _check_signer(signed, authorities),
            # 3. Is the history whole?
            _check_chain(signed),
            # 4. Do the figures follow from the evidence?
            Check(
                name="recomputed",
                ok=None,
                detail="This pack does not carry the per-item evidence, so its figures were not recomputed.",
            ),
        ]
    return Report(ok=all(check.ok is not False for check in checks), checks=checks, fingerprint=file_digest(pdf))


def _refuse_other_files(pdf: bytes) -> None:
    if len(pdf) > SIZE_LIMIT:
        raise InputError(f"This file is larger than the limit of {SIZE_LIMIT // 10**6} MB.", field="pack")
    # Either end is enough: a pack with a damaged start or a missing end is a finding, not a wrong file.
    if not (pdf.startswith(b"%PDF-") or b"%%EOF" in pdf[-10:]):
        cause = "is not a PDF" if pdf else "is empty"
        raise InputError(f"This file {cause}. Give the pack exactly as it was downloaded.", field="pack")


def _read_authorities(trust_pem: bytes) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(trust_pem)
    except (ValueError, x509.InvalidVersion):
        raise InputError(f"This is not a certificate in PEM format. {_WHERE_TO_GET_IT}.", field="trust") from None


def _check_signer(signed: SignedPdf, authorities: list[x509.Certificate]) -> Check:
    certificate = signed.certificate
    authority = next((authority for authority in authorities if _issued(authority, certificate)), None)
    when = f"{signed.signed_at:%Y-%m-%d at %H:%M} UTC"
    ok = False
    if not authorities:
        detail = f"The signer is unconfirmed: anyone can sign a PDF. {_WHERE_TO_GET_IT}, and give it with --trust."
    elif authority is None:
        detail = "The signer is not the one you trust. The pack is from someone else, or this is the wrong certificate."
    # Judged at the time of signing, so that a pack outlives its certificate.
    elif not certificate.not_valid_before_utc <= signed.signed_at <= certificate.not_valid_after_utc:
        detail = f"The signature is dated {when}, when the signer's certificate was not valid."
    else:
        ok = True
        detail = (
            f"Signed on {when}, by the signer's clock, under the certificate that you trust. "
            f"That certificate's fingerprint is {certificate_fingerprint(authority)}."
        )
    return Check(name="signer", ok=ok, detail=detail)


def _issued(authority: x509.Certificate, certificate: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(authority)
    except (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm):
        return False
    return True


def _check_chain(signed: SignedPdf) -> Check:
    try:
        end, entries = _read_chain_end(signed), _read_entries(signed)
    except _ChainError as fault:
        return Check(name="chain", ok=False, detail=str(fault))
    if problem := first_break(entries) or _wrong_end(entries, end):
        return Check(name="chain", ok=False, detail=problem)
    detail = (
        f"The audit chain is unbroken and ends at entry {len(entries):,}, as the pack says. "
        "Whoever holds the signing key could still have rewritten it before signing."
    )
    return Check(name="chain", ok=True, detail=detail)


def _wrong_end(entries: list[Entry], end: _ChainEnd) -> str | None:
    if not entries:
        return "The attached audit chain is empty."
    if len(entries) != end.chain_length:
        return f"The audit chain ends at entry {len(entries):,}, but the pack says entry {end.chain_length:,}."
    if entries[-1].hash != end.chain_head:
        return "The audit chain does not end at the entry that the pack names: it is another history."
    return None


def _read_chain_end(signed: SignedPdf) -> _ChainEnd:
    try:
        return _ChainEnd.model_validate_json(_attachment(signed, PACK_DOCUMENT), strict=True)
    except ValidationError:
        raise _ChainError(f"{PACK_DOCUMENT} is not a pack document that names the end of its audit chain.") from None


def _read_entries(signed: SignedPdf) -> list[Entry]:
    entries = []
    for number, line in enumerate(_attachment(signed, AUDIT_CHAIN).splitlines(), start=1):
        try:
            entries.append(Entry.model_validate_json(line, strict=True))
        except ValidationError:
            raise _ChainError(f"Line {number:,} of {AUDIT_CHAIN} is not an audit entry.") from None
    return entries


def _attachment(signed: SignedPdf, name: str) -> bytes:
    try:
        listing = signed.reader.root["/Names"]["/EmbeddedFiles"]["/Names"]
        files = [file.get_object() for file in list(listing)[1::2]]
        # With two files of one name, a reader might open one and this check the other.
        (stream,) = (file["/EF"]["/F"] for file in files if file["/UF"] == name)
        packed = stream.encoded_data
        content: bytes = zlib.decompressobj().decompress(packed, SIZE_LIMIT + 1) if "/Filter" in stream else packed
    except Exception as error:  # Anyone can sign a PDF, so it may have any shape.
        raise _ChainError(f"This is not an evidence pack: it does not carry exactly one readable {name}.") from error
    if len(content) > SIZE_LIMIT:
        raise _ChainError(f"{name} unpacks to more than the limit of {SIZE_LIMIT // 10**6} MB.")
    return content

"""An auditor's check of an issued pack. It uses no network, no clock and none of the machine's trusted roots."""

import re
import zlib
from collections.abc import Callable
from functools import partial

from cryptography import x509

from evidencepack.core.digests import file_digest
from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError
from evidencepack.core.record.findings import chain_finding, recomputed_finding
from evidencepack.core.record.reading import MALFORMED, FaultError, Record, UnsupportedError
from evidencepack.core.signing.keys import certificate_fingerprint, has_issued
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


def verify_pack(
    pdf: bytes,
    trust_pem: bytes | None,
    *,
    opening: str | None = None,
    recompute: bool = True,
    opens_strangers: bool = True,
) -> Report:
    """Input that cannot be checked at all raises InputError, with the field `pack`, `trust` or `opening`.

    A server passes `opens_strangers=False`, so that only a pack which it signed can set it to work.
    """
    _refuse_other_files(pdf)
    authorities = [] if trust_pem is None else _read_authorities(trust_pem)
    opening = None if opening is None else _read_opening(opening)
    try:
        signed = open_intact(pdf)
    except NotIntactError as fault:
        unconfirmed = "This cannot be confirmed, because the file is not intact."
        checks = [Check(name="intact", ok=False, detail=str(fault))]
        checks += [Check(name=name, ok=False, detail=unconfirmed) for name in ("signer", "chain", "recomputed")]
    else:
        # 1. Is every byte as it was signed?
        intact = Check(
            name="intact", ok=True, detail="The signature covers the whole file, and nothing has changed since."
        )
        # 2. Was it signed by whom the auditor expected?
        signer = _check_signer(signed, authorities)
        checks = [intact, signer]
        # 3. Is the history whole? 4. Do the figures follow from the evidence?
        if signer.ok or opens_strangers:
            checks += _check_record(signed, pdf, opening, recompute=recompute)
        else:
            skipped = "This is checked here only for packs that this installation signed. The command checks any pack."
            checks += [Check(name=name, ok=None, detail=skipped) for name in ("chain", "recomputed")]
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
    authority = next((authority for authority in authorities if has_issued(authority, certificate)), None)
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
        if signed.stamped_at:
            detail += (
                f" A timestamp service dated the signature {signed.stamped_at:%Y-%m-%d at %H:%M} UTC; "
                "a PDF reader can tell you whether to trust that service."
            )
    return Check(name="signer", ok=ok, detail=detail)


def _check_record(signed: SignedPdf, pdf: bytes, opening: str | None, *, recompute: bool) -> list[Check]:
    record = Record(partial(attachment, signed))
    recomputed = Check(name="recomputed", ok=None, detail="The figures were not recomputed.")
    if recompute:
        recomputed = _finding("recomputed", lambda: recomputed_finding(record, pdf))
    # A figure that does not follow from the evidence is one fault, so it is reported once.
    chain = _finding("chain", lambda: chain_finding(record, opening, with_results=recomputed.ok is not False))
    return [chain, recomputed]


def _finding(name: str, find: Callable[[], str]) -> Check:
    try:
        return Check(name=name, ok=True, detail=find())
    except UnsupportedError as reason:
        return Check(name=name, ok=None, detail=str(reason))
    except FaultError as fault:
        return Check(name=name, ok=False, detail=str(fault))
    except (InputError, *MALFORMED) as error:
        cause = f"{type(error).__name__}: {error}"
        return Check(name=name, ok=False, detail=f"The attachments are incomplete or malformed ({cause:.200}).")


def _read_opening(opening: str) -> str:
    """As it is copied from a page or a letter: in either case, and perhaps in groups."""
    digits = re.sub(r"[\s:-]", "", opening).lower()
    if not re.fullmatch("[0-9a-f]{64}", digits):
        raise InputError("An opening fingerprint has 64 characters, each 0 to 9 or a to f.", field="opening")
    return digits


def attachment(signed: SignedPdf, name: str) -> bytes:
    try:
        listing = signed.reader.root["/Names"]["/EmbeddedFiles"]["/Names"]
        files = [file.get_object() for file in list(listing)[1::2]]
        # With two files of one name, a reader might open one and this check the other.
        (stream,) = (file["/EF"]["/F"] for file in files if file["/UF"] == name)
        packed = stream.encoded_data
        content: bytes = zlib.decompressobj().decompress(packed, SIZE_LIMIT + 1) if "/Filter" in stream else packed
    except Exception as error:  # Anyone can sign a PDF, so it may have any shape.
        raise FaultError(f"This is not an evidence pack: it does not carry exactly one readable {name}.") from error
    if len(content) > SIZE_LIMIT:
        raise FaultError(f"{name} unpacks to more than the limit of {SIZE_LIMIT // 10**6} MB.")
    return content

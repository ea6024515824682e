"""Reading a pack's signature, and proving that not one byte of the file has changed since."""

from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO

from asn1crypto import cms
from cryptography import x509
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.validation.generic_cms import validate_sig_integrity
from pyhanko.sign.validation.pdf_embedded import EmbeddedPdfSignature
from pyhanko.sign.validation.status import SignatureCoverageLevel


class NotIntactError(Exception):
    """The file is not as it was signed. The message says how."""


@dataclass(frozen=True)
class SignedPdf:
    reader: PdfFileReader
    certificate: x509.Certificate
    signed_at: datetime
    """In UTC, by the signer's own clock."""


def open_intact(pdf: bytes) -> SignedPdf:
    try:
        return _open_intact(pdf)
    except NotIntactError:
        raise
    except Exception as error:  # Damage can surface as any error in the PDF and ASN.1 parsers.
        raise NotIntactError("The file is damaged, cut short or altered: its signature cannot be read.") from error


def _open_intact(pdf: bytes) -> SignedPdf:
    reader = PdfFileReader(BytesIO(pdf))
    if not reader.embedded_signatures:
        raise NotIntactError("The file has no signature. It may be a draft, or a copy that was printed or saved again.")
    signature, *others = reader.embedded_signatures
    matches, genuine = validate_sig_integrity(
        signature.signer_info, signature.signer_cert, "data", signature.compute_digest()
    )
    if not matches:
        raise NotIntactError("The file was changed after it was signed.")
    if not (genuine and _is_written_exactly(signature, pdf)):
        raise NotIntactError("The signature itself was changed, or was not made by Evidence Pack.")
    if others or signature.evaluate_signature_coverage() != SignatureCoverageLevel.ENTIRE_FILE:
        raise NotIntactError("Something was added to the file after it was signed, such as a comment, stamp or edit.")
    if (signed_at := signature.self_reported_timestamp) is None:
        raise NotIntactError("The signature has no date, so it was not made by Evidence Pack.")
    return SignedPdf(reader, x509.load_der_x509_certificate(signature.signer_cert.dump()), signed_at.astimezone(UTC))


def _is_written_exactly(signature: EmbeddedPdfSignature, pdf: bytes) -> bool:
    """A signature cannot cover the gap that holds it, so only one spelling of that gap is accepted."""
    _, start, end, _ = signature.byte_range
    expected = _envelope(signature).hex().upper().encode()
    return pdf[start:end] == b"<%s>" % expected.ljust(end - start - 2, b"0")


def _envelope(signature: EmbeddedPdfSignature) -> bytes:
    """The CMS structure, rebuilt from only those parts that the signature vouches for."""
    certificate = signature.signer_cert
    signer = {
        "version": "v1",
        "sid": {"issuer_and_serial_number": {"issuer": certificate.issuer, "serial_number": certificate.serial_number}},
        "digest_algorithm": {"algorithm": "sha256"},
        "signed_attrs": cms.CMSAttributes.load(signature.signer_info["signed_attrs"].untag().dump()),
        "signature_algorithm": {"algorithm": "sha256_rsa"},
        "signature": signature.signer_info["signature"].native,
    }
    content = {
        "version": "v1",
        "digest_algorithms": [signer["digest_algorithm"]],
        "encap_content_info": {"content_type": "data"},
        "certificates": [certificate],
        "signer_infos": [signer],
    }
    return bytes(cms.ContentInfo({"content_type": "signed_data", "content": content}).dump())

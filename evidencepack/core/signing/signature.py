"""Reading a pack's signature, and proving that not one byte of the file has changed since."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO

from asn1crypto import cms
from cryptography import x509
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.general import extract_certificate_info, find_unique_cms_attribute
from pyhanko.sign.validation.generic_cms import validate_sig_integrity
from pyhanko.sign.validation.pdf_embedded import EmbeddedPdfSignature
from pyhanko.sign.validation.status import SignatureCoverageLevel

SIGNING_CERTIFICATES = "signing_certificate_v2"
_TIMESTAMP = "signature_time_stamp_token"


class NotIntactError(Exception):
    """The file is not as it was signed. The message says how."""


@dataclass(frozen=True)
class SignedPdf:
    reader: PdfFileReader
    certificate: x509.Certificate
    signed_at: datetime
    """In UTC, by the signer's own clock."""
    stamped_at: datetime | None = None
    """By an RFC 3161 service's clock. Whether to trust that service is left to a PDF reader."""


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
    certificate = x509.load_der_x509_certificate(signature.signer_cert.dump())
    return SignedPdf(reader, certificate, signed_at.astimezone(UTC), _stamped_at(signature))


def _timestamp(signature: EmbeddedPdfSignature) -> cms.SignedData | None:
    attributes = signature.signer_info["unsigned_attrs"] or []
    return next((each["values"][0]["content"] for each in attributes if each["type"].native == _TIMESTAMP), None)


def _stamped_at(signature: EmbeddedPdfSignature) -> datetime | None:
    if (token := _timestamp(signature)) is None:
        return None
    content, stamper = token["encap_content_info"]["content"], token["signer_infos"][0]
    imprint, signed = content.parsed["message_imprint"], signature.signer_info["signature"].native
    digest = hashlib.new(stamper["digest_algorithm"]["algorithm"].native, bytes(content)).digest()
    matches, genuine = validate_sig_integrity(stamper, extract_certificate_info(token).signer_cert, "tst_info", digest)
    expected = hashlib.new(imprint["hash_algorithm"]["algorithm"].native, signed).digest()
    if not (matches and genuine and imprint["hashed_message"].native == expected):
        raise NotIntactError("The timestamp was changed, or belongs to another signature.")
    stamped_at: datetime = content.parsed["gen_time"].native
    return stamped_at


def _is_written_exactly(signature: EmbeddedPdfSignature, pdf: bytes) -> bool:
    """A signature cannot cover the gap that holds it, so only one spelling of that gap is accepted."""
    _, start, end, _ = signature.byte_range
    expected = _envelope(signature).hex().upper().encode()
    return pdf[start:end] == b"<%s>" % expected.ljust(end - start - 2, b"0")


def _envelope(signature: EmbeddedPdfSignature) -> bytes:
    """The CMS structure, rebuilt from only those parts that the signature vouches for, and its timestamp."""
    certificate, attributes = signature.signer_cert, signature.signer_info["signed_attrs"]
    named = {each["cert_hash"].native for each in find_unique_cms_attribute(attributes, SIGNING_CERTIFICATES)["certs"]}
    carried = {each.sha256: each for each in (certificate, *signature.other_embedded_certs)}
    signer = {
        "version": "v1",
        "sid": {"issuer_and_serial_number": {"issuer": certificate.issuer, "serial_number": certificate.serial_number}},
        "digest_algorithm": {"algorithm": "sha256"},
        "signed_attrs": cms.CMSAttributes.load(attributes.untag().dump()),
        "signature_algorithm": {
            "algorithm": "sha256_ecdsa" if certificate.public_key.algorithm == "ec" else "sha256_rsa"
        },
        "signature": signature.signer_info["signature"].native,
    }
    if (token := _timestamp(signature)) is not None:
        stamp = {"content_type": "signed_data", "content": token.untag()}
        signer["unsigned_attrs"] = [{"type": _TIMESTAMP, "values": [stamp]}]
    content = {
        "version": "v1",
        "digest_algorithms": [signer["digest_algorithm"]],
        "encap_content_info": {"content_type": "data"},
        "certificates": [carried[digest] for digest in named],
        "signer_infos": [signer],
    }
    return bytes(cms.ContentInfo({"content_type": "signed_data", "content": content}).dump())

"""Signing is the last thing done to a pack: any change afterwards fails verification."""

from io import BytesIO

from asn1crypto import keys as asn1_keys
from asn1crypto import x509
from cryptography.hazmat.primitives.serialization import Encoding
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign.fields import MDPPerm, SigFieldSpec, SigSeedSubFilter
from pyhanko.sign.signers import PdfSignatureMetadata, PdfSigner, SimpleSigner
from pyhanko_certvalidator.registry import SimpleCertificateStore

from evidencepack.core.signing.keys import SigningKeys

_FIELD = SigFieldSpec("Signature", readable_field_name="The signature of this evidence pack")


def sign_pdf(pdf: bytes, keys: SigningKeys, *, reason: str) -> bytes:
    """Add an invisible PAdES signature that certifies the file and allows no changes."""
    signer = SimpleSigner(
        signing_cert=x509.Certificate.load(keys.certificate.public_bytes(Encoding.DER)),
        signing_key=asn1_keys.PrivateKeyInfo.load(keys.key_der),
        # The authority's certificate stays out: a copy inside the pack would prove nothing.
        cert_registry=SimpleCertificateStore(),  # type: ignore[no-untyped-call]
    )
    terms = PdfSignatureMetadata(
        field_name=_FIELD.sig_field_name,
        reason=reason,
        md_algorithm="sha256",
        subfilter=SigSeedSubFilter.PADES,
        certify=True,
        docmdp_permissions=MDPPerm.NO_CHANGES,
    )
    signed = BytesIO()
    PdfSigner(terms, signer, new_field_spec=_FIELD).sign_pdf(IncrementalPdfFileWriter(BytesIO(pdf)), output=signed)
    return signed.getvalue()

"""Signing is the last thing done to a pack: any change afterwards fails verification."""

from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from asn1crypto import cms, x509
from asn1crypto import keys as asn1_keys
from cryptography.hazmat.primitives.asymmetric.padding import PKCS1v15
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, load_der_private_key
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign.fields import MDPPerm, SigFieldSpec, SigSeedSubFilter
from pyhanko.sign.general import as_signing_certificate_v2, simple_cms_attribute
from pyhanko.sign.signers import PdfSignatureMetadata, PdfSigner, SimpleSigner
from pyhanko.sign.timestamps import HTTPTimeStamper, TimestampRequestError
from pyhanko_certvalidator.registry import SimpleCertificateStore

from evidencepack.core.errors import InputError
from evidencepack.core.signing.keys import SigningKeys
from evidencepack.core.signing.signature import SIGNING_CERTIFICATES

_FIELD = SigFieldSpec("Signature", readable_field_name="The signature of this evidence pack")
TIMESTAMP_SECONDS = 20


class _ChainSigner(SimpleSigner):
    """Names the issuers' certificates among the signed attributes, so that they cannot be changed either."""

    def sign_raw(self, data: bytes, digest_algorithm: str) -> bytes:
        # The key was checked when it was loaded, and pyHanko would take a quarter of a second to check it again.
        key = load_der_private_key(self.signing_key.dump(), None, unsafe_skip_rsa_key_validation=True)
        if isinstance(key, RSAPrivateKey):
            return key.sign(data, PKCS1v15(), SHA256())
        return super().sign_raw(data, digest_algorithm)

    async def signed_attrs(self, *arguments: Any, **options: Any) -> cms.CMSAttributes:
        attributes = await super().signed_attrs(*arguments, **options)
        certificates = [self.signing_cert, *(self.cert_registry or ())]
        named = {"certs": [as_signing_certificate_v2(each)["certs"][0] for each in certificates]}
        others = [each for each in attributes if each["type"].native != SIGNING_CERTIFICATES]
        return cms.CMSAttributes([*others, simple_cms_attribute(SIGNING_CERTIFICATES, named)])  # type: ignore[no-untyped-call]


class _TimeStamper(HTTPTimeStamper):
    async def async_timestamp(self, *arguments: Any, **options: Any) -> cms.ContentInfo:
        try:
            return await super().async_timestamp(*arguments, **options)
        except (TimestampRequestError, TimeoutError, ValueError) as error:
            host = urlsplit(self.url).hostname
            raise InputError(f"The timestamp service at {host} gave no timestamp, so nothing was signed.") from error


def sign_pdf(pdf: bytes, keys: SigningKeys, *, reason: str, timestamp_url: str = "") -> bytes:
    """Add an invisible PAdES signature that certifies the file and allows no changes."""
    certificate, *chain = (
        x509.Certificate.load(each.public_bytes(Encoding.DER)) for each in (keys.certificate, *keys.chain)
    )
    signer = _ChainSigner(
        signing_cert=certificate,
        signing_key=asn1_keys.PrivateKeyInfo.load(keys.key_der),
        cert_registry=SimpleCertificateStore.from_certs(chain),  # type: ignore[no-untyped-call]
    )
    timestamper = _TimeStamper(timestamp_url, timeout=TIMESTAMP_SECONDS) if timestamp_url else None
    terms = PdfSignatureMetadata(
        field_name=_FIELD.sig_field_name,
        reason=reason,
        md_algorithm="sha256",
        subfilter=SigSeedSubFilter.PADES,
        certify=True,
        docmdp_permissions=MDPPerm.NO_CHANGES,
    )
    signed = BytesIO()
    signing = PdfSigner(terms, signer, timestamper=timestamper, new_field_spec=_FIELD)
    signing.sign_pdf(IncrementalPdfFileWriter(BytesIO(pdf)), output=signed)
    return signed.getvalue()

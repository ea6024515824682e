"""An installation's own authority, and the certificate that it issues for signing packs."""

import secrets
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, load_pem_private_key
from cryptography.x509.oid import NameOID

from evidencepack.core.errors import InputError
from evidencepack.core.secret_files import read_or_create

KEY_FILE = "signing.pem"
LIFETIME = timedelta(days=30 * 365)
_CLOCK_SLACK = timedelta(days=1)


def certificate_fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex()


@dataclass(frozen=True)
class SigningKeys:
    authority: x509.Certificate
    certificate: x509.Certificate
    key_der: bytes = field(repr=False)

    @classmethod
    def load_or_create(cls, folder: Path, now: datetime) -> Self:
        path = folder / KEY_FILE
        pem = read_or_create(path, lambda: _generate(now))
        try:
            certificate, authority = x509.load_pem_x509_certificates(pem)
            key = load_pem_private_key(pem, password=None)
        except ValueError:
            raise InputError(f"The signing keys in {path} are damaged. Restore that file from a backup.") from None
        return cls(authority, certificate, key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()))

    @property
    def trust_pem(self) -> bytes:
        """The authority's certificate, which auditors pass to `verify --trust`."""
        return self.authority.public_bytes(Encoding.PEM)

    @property
    def fingerprint(self) -> str:
        """The SHA-256 of the authority's certificate."""
        return certificate_fingerprint(self.authority)


def _generate(now: datetime) -> bytes:
    """The authority's key is used here and dropped, so nobody can issue a second signer under it."""
    authority_key, signer_key = (rsa.generate_private_key(public_exponent=65537, key_size=3072) for _ in range(2))
    # PDF readers file certificates by name, so each installation gets its own.
    installation = secrets.token_hex(4)

    def name(role: str) -> x509.Name:
        return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Evidence Pack {role} {installation}")])

    def issue(role: str, key: rsa.RSAPrivateKey) -> bytes:
        is_authority = key is authority_key
        usage = x509.KeyUsage(
            digital_signature=not is_authority,
            content_commitment=not is_authority,
            key_cert_sign=is_authority,
            crl_sign=is_authority,
            key_encipherment=False,
            data_encipherment=False,
            key_agreement=False,
            encipher_only=False,
            decipher_only=False,
        )
        return (
            x509.CertificateBuilder()
            .subject_name(name(role))
            .issuer_name(name("authority"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - _CLOCK_SLACK)
            .not_valid_after(now + LIFETIME)
            .add_extension(x509.BasicConstraints(is_authority, path_length=0 if is_authority else None), critical=True)
            .add_extension(usage, critical=True)
            .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
            .add_extension(
                x509.AuthorityKeyIdentifier.from_issuer_public_key(authority_key.public_key()), critical=False
            )
            .sign(authority_key, hashes.SHA256())
            .public_bytes(Encoding.PEM)
        )

    key_pem = signer_key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    return key_pem + issue("signer", signer_key) + issue("authority", authority_key)

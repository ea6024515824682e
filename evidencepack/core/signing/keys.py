"""The key that signs packs, and the authorities that auditors are given to trust."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
    pkcs12,
)
from cryptography.x509.oid import NameOID

from evidencepack.core.errors import InputError
from evidencepack.core.secret_files import read_or_create

KEY_FILE = "signing.pem"
AUTHORITIES = "authorities"
"""The folder of certificates under which packs have been signed."""
LIFETIME = timedelta(days=30 * 365)
_CLOCK_SLACK = timedelta(days=1)


def certificate_fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex()


@dataclass(frozen=True)
class SigningKeys:
    authority: x509.Certificate
    certificate: x509.Certificate
    key_der: bytes = field(repr=False)
    chain: tuple[x509.Certificate, ...] = ()
    """The issuers of an organisation's own certificate, which PDF readers need in the file."""
    earlier: tuple[x509.Certificate, ...] = ()
    """The authorities of keys that are no longer used."""

    @classmethod
    def load_or_create(cls, folder: Path, now: datetime) -> Self:
        path = folder / KEY_FILE
        pem = read_or_create(path, lambda: _generate(now))
        try:
            certificate, authority = x509.load_pem_x509_certificates(pem)
            key = load_pem_private_key(pem, password=None)
        except ValueError:
            raise InputError(f"The signing keys in {path} are damaged. Restore that file from a backup.") from None
        return cls(authority, certificate, _der(key), earlier=_kept(folder, but=authority))

    @classmethod
    def load_pkcs12(cls, path: Path, password: str, folder: Path) -> Self:
        """An organisation's own certificate. That is published, not its issuer, who may certify strangers too."""
        try:
            key, certificate, others = pkcs12.load_key_and_certificates(path.read_bytes(), password.encode() or None)
        except OSError as error:
            raise InputError(f"The signing certificate {path} cannot be read: {error.strerror}.") from None
        except ValueError:
            raise InputError(f"{path} is not a PKCS#12 file, or its password is wrong.") from None
        if not (certificate and isinstance(key, rsa.RSAPrivateKey | ec.EllipticCurvePrivateKey)):
            raise InputError(f"{path} must hold a certificate and its RSA or elliptic-curve key.")
        chain = _issuers(certificate, others)
        if not (chain or certificate.issuer == certificate.subject):
            raise InputError(f"{path} lacks the certificate of its issuer. Export it again with the whole chain.")
        _keep(folder, certificate)
        if (folder / KEY_FILE).exists():
            _keep(folder, cls.load_or_create(folder, certificate.not_valid_before_utc).authority)
        return cls(certificate, certificate, _der(key), chain, _kept(folder, but=certificate))

    @classmethod
    def rotate(cls, folder: Path, now: datetime) -> Self:
        """The old key is destroyed. Its authority is kept first, so an interruption loses nothing."""
        _keep(folder, cls.load_or_create(folder, now).authority)
        fresh = folder / f"{secrets.token_hex(8)}.new"
        read_or_create(fresh, lambda: _generate(now))
        fresh.replace(folder / KEY_FILE)
        return cls.load_or_create(folder, now)

    @property
    def trust_pem(self) -> bytes:
        """Every authority's certificate, the current one first. Auditors pass it to `verify --trust`."""
        return b"".join(each.public_bytes(Encoding.PEM) for each in (self.authority, *self.earlier))

    @property
    def fingerprint(self) -> str:
        """The SHA-256 of the current authority's certificate."""
        return certificate_fingerprint(self.authority)


def _der(key: PrivateKeyTypes) -> bytes:
    return key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())


def _keep(folder: Path, authority: x509.Certificate) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / AUTHORITIES / f"{certificate_fingerprint(authority)}.pem"
    read_or_create(path, lambda: authority.public_bytes(Encoding.PEM))


def _kept(folder: Path, *, but: x509.Certificate) -> tuple[x509.Certificate, ...]:
    kept = []
    for path in sorted((folder / AUTHORITIES).glob("*.pem")):
        try:
            kept.append(x509.load_pem_x509_certificate(path.read_bytes()))
        except ValueError:
            raise InputError(f"The certificate {path} is damaged. Restore that file from a backup.") from None
    return tuple(each for each in kept if each != but)


def _issuers(certificate: x509.Certificate, among: Sequence[x509.Certificate]) -> tuple[x509.Certificate, ...]:
    """From the nearest upwards. A PKCS#12 file lists them in any order."""
    others = [each for each in among if each != certificate]
    issuer = next((each for each in others if has_issued(each, certificate)), None)
    return (issuer, *_issuers(issuer, others)) if issuer else ()


def has_issued(authority: x509.Certificate, certificate: x509.Certificate) -> bool:
    """A certificate that is itself trusted needs no issuer."""
    if authority == certificate:
        return True
    try:
        certificate.verify_directly_issued_by(authority)
    except (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm):
        return False
    return True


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

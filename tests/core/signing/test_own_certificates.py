"""An organisation's own certificate, timestamps and rotation."""

import subprocess
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from asn1crypto import keys as asn1_keys
from asn1crypto import tsp
from asn1crypto import x509 as asn1_x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import BestAvailableEncryption, Encoding, pkcs12
from pyhanko.sign.timestamps import DummyTimeStamper

from evidencepack.core.errors import InputError
from evidencepack.core.signing.keys import KEY_FILE, SigningKeys
from evidencepack.core.signing.sign import sign_pdf
from evidencepack.core.signing.signature import NotIntactError, open_intact
from evidencepack.core.signing.verify import verify_pack
from tests.support.environment import evidencepack, program
from tests.support.signed_packs import keys_of, unsigned_pack

NOW = datetime.now(UTC)
STAMPED = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)


def certified(name, issuer=None):
    key, subject = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string(f"CN={name}")
    issuer_key, issuer_name = (issuer[0], issuer[1].subject) if issuer else (key, subject)
    period = NOW - timedelta(days=1), NOW + timedelta(days=1)
    builder = x509.CertificateBuilder(issuer_name, subject, key.public_key(), x509.random_serial_number(), *period)
    return key, builder.sign(issuer_key, hashes.SHA256())


ROOT = certified("Fictional root")
OFFICE = certified("Fictional issuing office", ROOT)
BUYER = certified("Fictional Buyer", OFFICE)


def own_keys(folder, owner=BUYER, chain=(ROOT, OFFICE), password="a phrase"):
    lock = BestAvailableEncryption(b"a phrase")
    (folder / "own.p12").write_bytes(
        pkcs12.serialize_key_and_certificates(b"own", *owner, [each for _, each in chain], lock)
    )
    return SigningKeys.load_pkcs12(folder / "own.p12", password, folder / "keys")


def signed(keys, **options):
    return sign_pdf(unsigned_pack(), keys, reason="Issued", **options)


def is_trusted(pdf, keys):
    return [check.ok for check in verify_pack(pdf, keys.trust_pem).checks[:2]] == [True, True]


def with_a_digit_changed(pdf, inside):
    """In the signature, which is written in hexadecimal."""
    place = pdf.index(inside.hex().upper().encode()) + len(inside) * 2 - 1
    return pdf[:place] + (b"1" if pdf[place : place + 1] == b"0" else b"0") + pdf[place + 1 :]


@pytest.fixture
def timestamp_service():
    keys = keys_of("clock")
    certificate = asn1_x509.Certificate.load(keys.certificate.public_bytes(Encoding.DER))
    stamper = DummyTimeStamper(certificate, asn1_keys.PrivateKeyInfo.load(keys.key_der), fixed_dt=STAMPED)

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            request = tsp.TimeStampReq.load(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(503 if self.path == "/down" else 200)
            self.send_header("Content-Type", "application/timestamp-reply")
            self.end_headers()
            self.wfile.write(stamper.request_tsa_response(request).dump() if self.path == "/" else b"No.")

    with HTTPServer(("127.0.0.1", 0), Service) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_an_own_certificate_signs_with_its_chain_and_poppler_agrees(tmp_path):
    keys = own_keys(tmp_path)
    pdf = signed(keys)
    assert is_trusted(pdf, keys)
    assert not is_trusted(pdf, keys_of("buyer"))
    (tmp_path / "stranger").mkdir()
    assert not is_trusted(signed(own_keys(tmp_path / "stranger", certified("Fictional Buyer", OFFICE))), keys)
    carried = open_intact(pdf).reader.embedded_signatures[0].other_embedded_certs
    assert {each.subject.native["common_name"] for each in carried} == {"Fictional root", "Fictional issuing office"}
    (tmp_path / "pack.pdf").write_bytes(pdf)
    report = subprocess.run(
        [program("pdfsig"), "-nocert", tmp_path / "pack.pdf"], capture_output=True, text=True
    ).stdout
    assert "Signature is Valid" in report
    assert "Fictional Buyer" in report


def test_a_change_to_an_issuers_certificate_is_found(tmp_path):
    with pytest.raises(NotIntactError):
        open_intact(with_a_digit_changed(signed(own_keys(tmp_path)), ROOT[1].signature))


def test_packs_verify_through_every_change_of_key(tmp_path):
    first = SigningKeys.load_or_create(tmp_path / "keys", NOW)
    second, third = own_keys(tmp_path), own_keys(tmp_path, certified("Self-signed"), ())
    assert all(is_trusted(signed(keys), third) for keys in (first, second, third))


def test_a_bad_certificate_file_is_refused_with_its_cause(tmp_path):
    with pytest.raises(InputError, match="password is wrong"):
        own_keys(tmp_path, password="another")
    with pytest.raises(InputError, match="lacks the certificate of its issuer"):
        own_keys(tmp_path, chain=[ROOT])
    with pytest.raises(InputError, match="cannot be read: No such file"):
        SigningKeys.load_pkcs12(tmp_path / "absent.p12", "", tmp_path)


def test_a_timestamp_is_attached_and_a_changed_one_is_found(timestamp_service):
    pdf = signed(keys_of("buyer"), timestamp_url=timestamp_service)
    assert open_intact(pdf).stamped_at == STAMPED
    assert is_trusted(pdf, keys_of("buyer"))
    with pytest.raises(NotIntactError, match="timestamp was changed"):
        open_intact(with_a_digit_changed(pdf, b"20260302"))


@pytest.mark.parametrize("path", ["down", "nonsense"])
def test_nothing_is_signed_when_the_timestamp_service_fails(timestamp_service, path):
    with pytest.raises(InputError, match="gave no timestamp"):
        signed(keys_of("buyer"), timestamp_url=timestamp_service + path)


def test_after_rotation_old_packs_verify_and_the_old_key_is_gone(tmp_path):
    folder = tmp_path / "keys"
    old, old_key = SigningKeys.load_or_create(folder, NOW), (folder / KEY_FILE).read_bytes()[:300]
    result = evidencepack("rotate-keys", "--data", tmp_path)
    new = SigningKeys.load_or_create(folder, NOW)
    assert new.fingerprint in result.stdout
    assert is_trusted(signed(old), new)
    assert is_trusted(signed(new), new)
    assert not is_trusted(signed(new), old)
    assert not any(old_key in path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert (folder / KEY_FILE).stat().st_mode & 0o777 == 0o600


def test_rotation_in_the_wrong_folder_makes_no_key(tmp_path):
    result = evidencepack("rotate-keys", "--data", tmp_path)
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "holds no signing key" in result.stderr

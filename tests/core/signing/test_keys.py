import hashlib
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.signing.keys import KEY_FILE, SigningKeys
from tests.support.signed_packs import START, keys_of


def test_racing_starts_agree_on_one_private_set_of_keys(tmp_path):
    folder = tmp_path / "data" / "keys"
    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(lambda _: SigningKeys.load_or_create(folder, START), range(3))
    assert [*others, SigningKeys.load_or_create(folder, START)] == [first] * 3
    assert {path.name: path.stat().st_mode & 0o777 for path in [folder, *folder.iterdir()]} == {
        "keys": 0o700,
        KEY_FILE: 0o600,
    }


def test_a_start_killed_half_way_does_not_spoil_the_next(tmp_path):
    dies_while_writing = (
        "import datetime, os, pathlib, sys; from evidencepack.core.signing.keys import SigningKeys;"
        "os.fsync = lambda _: os._exit(9);"
        "SigningKeys.load_or_create(pathlib.Path(sys.argv[1]), datetime.datetime.now(datetime.UTC))"
    )
    assert subprocess.run([sys.executable, "-c", dies_while_writing, tmp_path]).returncode == 9
    keys = SigningKeys.load_or_create(tmp_path, START)
    assert keys.certificate.issuer == keys.authority.subject


def test_damaged_keys_are_reported_and_never_replaced(tmp_path):
    (tmp_path / KEY_FILE).write_text("damaged")
    with pytest.raises(InputError, match="Restore that file from a backup"):
        SigningKeys.load_or_create(tmp_path, START)
    assert (tmp_path / KEY_FILE).read_text() == "damaged"


def test_what_is_published_is_one_certificate_and_its_sha256():
    keys = keys_of("buyer")
    assert keys.trust_pem.count(b"BEGIN") == 1
    assert keys.fingerprint == hashlib.sha256(ssl.PEM_cert_to_DER_cert(keys.trust_pem.decode())).hexdigest()


def test_keys_load_without_the_pdf_library():
    script = "import sys, evidencepack.core.signing.keys; sys.exit('pyhanko' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0

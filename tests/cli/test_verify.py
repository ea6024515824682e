import hashlib
import json
import os

import pytest

from tests.support.environment import evidencepack
from tests.support.signed_packs import keys_of, signed_pack


@pytest.fixture
def verify(tmp_path):
    (tmp_path / "pack.pdf").write_bytes(signed_pack())
    (tmp_path / "damaged.pdf").write_bytes(signed_pack().replace(b"/Type /Sig", b"/Type /Sig /Type /Sig"))
    (tmp_path / "trust.pem").write_bytes(keys_of("buyer").trust_pem)
    (tmp_path / "page.html").write_text("<html>Sign in</html>")
    (tmp_path / "empty").touch()
    return lambda *arguments, **options: evidencepack("verify", *arguments, cwd=tmp_path, **options)


def test_a_genuine_pack_is_reported_in_plain_words(verify):
    result = verify("pack.pdf", "--trust", "trust.pem")
    assert (result.returncode, result.stderr) == (0, "")
    assert [line for line in result.stdout.splitlines() if line and not line.startswith(" ")] == [
        "pack.pdf is verified.",
        "1. Intact: passed",
        "2. Signer: passed",
        "3. Chain: not checked",
        "4. Recomputed: not checked",
        "The file's fingerprint (SHA-256):",
        hashlib.sha256(signed_pack()).hexdigest(),
    ]


def test_a_damaged_pack_exits_with_1_and_no_noise(verify):
    result = verify("damaged.pdf", "--trust", "trust.pem")
    assert (result.returncode, result.stderr) == (1, "")
    assert result.stdout.startswith("damaged.pdf is NOT verified.")
    assert "passed" not in result.stdout


def test_json_says_where_to_get_the_missing_certificate(verify):
    result = verify("pack.pdf", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["ok"]) == (1, "", False)
    assert [check["ok"] for check in report["checks"]] == [True, False, None, None]
    assert "/trust/" in report["checks"][1]["detail"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.pdf"], "'absent.pdf' does not exist"),
        (["page.html", "--trust", "trust.pem"], "page.html: This file is not a PDF"),
        (["pack.pdf", "--opening", "abc"], "--opening: An opening fingerprint has 64"),
        (["empty"], "empty: This file is empty"),
        (["pack.pdf", "--trust", "page.html"], "page.html: This is not a certificate"),
        (["pack.pdf", "--trust", "empty"], "empty: This is not a certificate"),
    ],
)
def test_a_wrong_file_exits_with_2_and_is_named(verify, arguments, message):
    result = verify(*arguments, "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_verifying_loads_neither_django_nor_weasyprint(verify):
    result = verify("pack.pdf", "--trust", "trust.pem", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "pyhanko" in loaded
    assert not loaded & {"django", "weasyprint", "celery"}

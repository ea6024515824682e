import hashlib
import random
import re
from datetime import UTC, datetime

import pytest
from pyhanko.sign.signers import pdf_signer

from evidencepack.core.chain import to_json_lines
from evidencepack.core.errors import InputError
from evidencepack.core.signing import keys as key_module
from evidencepack.core.signing import verify
from evidencepack.core.signing.attachments import AUDIT_CHAIN, PACK_DOCUMENT
from evidencepack.core.signing.keys import SigningKeys
from evidencepack.core.signing.sign import sign_pdf
from evidencepack.core.signing.verify import verify_pack
from tests.support.signed_packs import (
    DOCUMENT,
    ENTRIES,
    chain_of,
    flipped,
    keys_of,
    signed_pack,
    unsigned_pack,
    with_blank_page,
)

NOTHING_CONFIRMED = {"intact": False, "signer": False, "chain": False, "recomputed": False}
WRONG_SIGNER = {"intact": True, "signer": False, "chain": None, "recomputed": None}


def checked(pdf):
    return verify_pack(pdf, keys_of("buyer").trust_pem)


def findings(report):
    return {check.name: check.ok for check in report.checks}


def signature_gap(pdf):
    return range(*map(int, re.search(rb"/ByteRange \[\s*0 (\d+) (\d+)", pdf).groups()))


def test_a_genuine_pack_is_verified():
    report = checked(signed_pack())
    assert report.ok
    assert list(findings(report).items()) == [("intact", True), ("signer", True), ("chain", None), ("recomputed", None)]
    assert report.fingerprint == hashlib.sha256(signed_pack()).hexdigest()
    assert keys_of("buyer").fingerprint in report.checks[1].detail
    assert all("public edition" in check.detail and "ab" * 32 in check.detail for check in report.checks[2:])


def with_lower_case_signature(pdf):
    gap = signature_gap(pdf)
    return pdf[: gap.start] + pdf[gap.start : gap.stop].lower() + pdf[gap.stop :]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        pytest.param(lambda pdf: flipped(pdf, 11), "changed after it was signed", id="flipped byte"),
        pytest.param(lambda pdf: flipped(pdf, 0), "cannot be read", id="flipped header"),
        pytest.param(lambda pdf: flipped(pdf, signature_gap(pdf)[-2]), "signature itself", id="flipped padding"),
        pytest.param(with_lower_case_signature, "signature itself", id="respelt signature"),
        pytest.param(lambda pdf: pdf[: len(pdf) // 2], "cut short", id="half a file"),
        pytest.param(lambda pdf: pdf[:-1], "changed after it was signed", id="last byte lost"),
        pytest.param(lambda pdf: pdf + b"\n", "added to the file", id="appended newline"),
        pytest.param(lambda pdf: pdf + b"junk" * 1000, "added to the file|altered", id="appended junk"),
        pytest.param(lambda pdf: b"\n" + pdf, "altered", id="prefixed newline"),
        pytest.param(with_blank_page, "added to the file", id="page replaced by an update"),
        pytest.param(lambda _: unsigned_pack(), "no signature", id="unsigned"),
    ],
)
def test_a_damaged_pack_confirms_nothing(damage, cause):
    report = checked(damage(signed_pack()))
    assert not report.ok
    assert findings(report) == NOTHING_CONFIRMED
    assert re.search(cause, report.checks[0].detail)


def test_a_flipped_bit_anywhere_is_found():
    pdf, generator = signed_pack(), random.Random(2)
    places = [*generator.sample(range(len(pdf)), 300), *range(10), *range(len(pdf) - 10, len(pdf))]
    flips = [(place, 1 << generator.randrange(8)) for place in places]
    assert [flip for flip in flips if findings(checked(flipped(pdf, *flip))) != NOTHING_CONFIRMED] == []


def test_a_changed_digit_in_the_signature_is_found():
    pdf, generator = signed_pack(), random.Random(3)
    digits = signature_gap(pdf)[1:-1]
    # The envelope's opening fields are not signed, and general-purpose validators ignore some of them.
    places = [*digits[:120], *generator.sample(digits, 200)]
    flips = [(place, pdf[place] ^ ord("1" if pdf[place] == ord("0") else "0")) for place in places]
    assert [flip for flip in flips if findings(checked(flipped(pdf, *flip))) != NOTHING_CONFIRMED] == []


def test_another_signer_is_refused():
    report = checked(signed_pack(owner="stranger"))
    assert (report.ok, findings(report)) == (False, WRONG_SIGNER)


def test_an_authority_with_the_same_name_but_another_key_is_refused(tmp_path, monkeypatch):
    genuine = keys_of("buyer").authority.subject
    monkeypatch.setattr(key_module.secrets, "token_hex", lambda _: genuine.rfc4514_string().split()[-1])
    namesake = SigningKeys.load_or_create(tmp_path, datetime.now(UTC))
    assert namesake.authority.subject == genuine
    report = checked(sign_pdf(unsigned_pack(), namesake, reason="Issued"))
    assert (report.ok, findings(report)) == (False, WRONG_SIGNER)


def test_without_a_certificate_the_signer_is_unconfirmed():
    report = verify_pack(signed_pack(), None)
    assert (report.ok, findings(report)) == (False, WRONG_SIGNER)
    assert "/trust/" in report.checks[1].detail


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda pem: b"\xef\xbb\xbf" + pem.replace(b"\n", b"\r\n"), id="by Notepad"),
        pytest.param(lambda pem: b"Here it is:\n\n" + pem.strip(), id="from a message"),
        pytest.param(lambda pem: keys_of("stranger").trust_pem + pem, id="with another"),
    ],
)
def test_the_certificate_is_read_however_it_was_saved(saved):
    assert verify_pack(signed_pack(), saved(keys_of("buyer").trust_pem)).ok


def test_a_pack_outlives_its_certificate_but_an_expired_certificate_signs_nothing(tmp_path, monkeypatch):
    long_ago = datetime(1990, 6, 1, tzinfo=UTC)
    keys = SigningKeys.load_or_create(tmp_path, long_ago)
    assert keys.certificate.not_valid_after_utc < datetime.now(UTC)
    signed_too_late = sign_pdf(unsigned_pack(), keys, reason="Issued")
    monkeypatch.setattr(pdf_signer, "datetime", type("Clock", (datetime,), {"now": lambda tz: long_ago}))
    signed_in_time = sign_pdf(unsigned_pack(), keys, reason="Issued")

    assert verify_pack(signed_in_time, keys.trust_pem).ok
    assert findings(verify_pack(signed_too_late, keys.trust_pem)) == WRONG_SIGNER


def carrying(entries=ENTRIES, document=DOCUMENT, extra=b""):
    return (PACK_DOCUMENT, document), (AUDIT_CHAIN, to_json_lines(entries) + extra)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (carrying([*ENTRIES[:2], *ENTRIES[3:]]), "Entry 3 is missing"),
        (carrying([ENTRIES[0].model_copy(update={"actor": "8"}), *ENTRIES[1:]]), "Entry 1 was changed"),
        (carrying(ENTRIES[:-1]), "ends at entry 4, but the pack says entry 5"),
        (carrying(chain_of(5, summary="Rewritten")), "another history"),
        (carrying([], b'{"format_version": 1, "chain_head": "", "chain_length": 0}'), "is empty"),
        (carrying(extra=b"{]\n"), "Line 6 of audit-chain.jsonl"),
        (carrying(document=b"[]"), "pack.json is not a pack document"),
        (carrying()[:1], "not an evidence pack"),
        (carrying(), "exactly one readable manifest.json"),
        ((*carrying(), (AUDIT_CHAIN, b"\n")), "exactly one readable audit-chain.jsonl"),
        ((), "not an evidence pack"),
    ],
)
def test_the_right_key_does_not_excuse_a_broken_chain(files, cause):
    report = checked(signed_pack(files))
    assert (report.ok, findings(report)) == (
        False,
        {"intact": True, "signer": True, "chain": False, "recomputed": False},
    )
    assert cause in report.checks[2].detail


def test_sizes_are_limited_packed_and_unpacked(monkeypatch):
    monkeypatch.setattr(verify, "SIZE_LIMIT", 1_000_000)
    with pytest.raises(InputError, match="limit of 1 MB"):
        checked(signed_pack() + bytes(1_000_000))
    report = checked(signed_pack(carrying(document=DOCUMENT + b" " * 1_000_000)))
    assert report.checks[2].detail == "pack.json unpacks to more than the limit of 1 MB."

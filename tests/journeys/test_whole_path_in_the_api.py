"""All four roles, from an empty database to a verified PDF, through the API alone and against real workers."""

import hashlib
import io
import json
import subprocess
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import pytest
import requests
from pypdf import PdfReader

from apps.files.models import Attachment
from evidencepack.core.signing.keys import SigningKeys
from tests.support.claim_documents import HIDDEN, claim_data, fit
from tests.support.environment import evidencepack, program
from tests.support.installation import PASSWORD, Api, running
from tests.support.procurements import PROVENANCE, WORKLOAD, answer_rows, item_rows, json_lines_file


@dataclass
class Audit:
    """What the auditor took away."""

    pdf: Path
    certificate: Path
    fingerprint: str
    document: dict
    trail: list


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole-path")
    with running(folder) as installation:
        chair = plan(installation.first_account())
        member, auditor = join(chair, "member"), join(chair, "auditor")
        northlight, harbor = join(chair, "vendor", "Northlight"), join(chair, "vendor", "Harbor")
        chair.post("open/")
        northlight_3 = bid(northlight, "Northlight 3", {"conditions.configuration": HIDDEN})
        harbor_70b = bid(harbor, "Harbor 70B", {"metric.value": 88.7})
        assert chair.get("candidates/")["results"] == []
        chair.post("start-evaluation/")
        for each in (chair, member):
            assert sorted(each.get("declaration/")["bidders"]) == ["Harbor", "Northlight"]
            each.post("declaration/", {"interest": "none"})
        rate(chair, member)
        evaluate(chair, {northlight_3: 70, harbor_70b: 87})
        member.put("passages/verdict/", {"text": "It did best on our sums.", "citations": [f"result:{harbor_70b}"]})
        chair.post("decision/", {"award": harbor_70b, "conditions": "A trial of three months."})
        member.post("approval/", {"stance": "approve", "fingerprint": member.get("approval/")["fingerprint"]})
        chair.post("pack/issue/")

        fingerprint = auditor.wait_for("pack/issue/", "fingerprint")
        pdf, certificate = folder / "pack.pdf", folder / "trust.pem"
        pdf.write_bytes(auditor.get("pack/pdf/"))
        certificate.write_bytes(requests.get(f"{installation.url}/trust/trust.pem", timeout=30).content)
        assert installation.log == ""
        return Audit(pdf, certificate, fingerprint, auditor.get("pack/"), auditor.get("audit/")["results"])


def plan(account):
    chair = account.within(account.post("procurements/", {"title": "Assistant", "buyer": "Fictional Buyer"})["id"])
    chair.put("plan/", {"workload": WORKLOAD})
    items = json_lines_file("items.jsonl", item_rows())
    chair.post("test-sets/preview/", {}, items)
    assert chair.post("test-sets/", {"scoring": {"scorer": "number"}}, items)["version"] == 1
    return chair


def join(chair, role, vendor=""):
    link = chair.post("invitations/", {"email": f"{vendor or role}@example.org", "role": role, "vendor": vendor})
    account = {"name": f"The {vendor or role} contact", "password": PASSWORD}
    joined = Api(chair.url).post("acceptances/", {"invitation": link["invitation"], "account": account})
    assert joined["role"] == role
    return Api(chair.url, joined["token"]).within(joined["procurement"])


def bid(vendor, name, changes):
    assert vendor.get("plan/")["plan"]["workload"] == WORKLOAD
    candidate = vendor.post("candidates/", {"name": name, "model": name.lower()})["id"]
    claim = vendor.post(f"candidates/{candidate}/claims/", claim_data(changes), Attachment("report.txt", name.encode()))
    assert vendor.get(f"claims/{claim['id']}/source/") == name.encode()
    return candidate


def rate(chair, member):
    (benchmark,) = member.get("benchmarks/")["results"]
    path = f"benchmarks/{benchmark['id']}/"
    member.post(f"{path}rating/", fit().as_json())
    chair.post(f"{path}rating/", fit("partial").as_json())
    assert chair.post(f"{path}agreed/", fit("partial").as_json())["fit_weight"] == 0.9


def evaluate(chair, right):
    for candidate, total in right.items():
        answers = json_lines_file("answers.jsonl", answer_rows(total))
        chair.post(f"candidates/{candidate}/answers/", {"provenance": PROVENANCE}, answers)
    analysis = chair.wait_for("results/", "analysis")
    assert {each["key"]: each["right"] for each in analysis["candidates"]} == right


def failed_checks(pdf, certificate):
    result = evidencepack("verify", pdf, "--trust", certificate, "--json")
    failed = [check["name"] for check in json.loads(result.stdout)["checks"] if check["ok"] is False]
    assert result.returncode == (1 if failed else 0)
    return failed


def test_the_verdict_gives_the_local_result_and_leaves_the_claims_to_later_pages(audit):
    pages = [" ".join(page.extract_text().split()) for page in PdfReader(audit.pdf).pages]
    (verdict,) = [page for page in pages if "It did best on our sums." in page]
    assert "The award goes to Harbor 70B" in verdict
    assert "right on 87 of 100" in verdict
    assert not any(words in verdict for words in ("92.4", "88.7", "Illuminate"))
    assert any("92.4%" in page for page in pages)


def test_the_pdf_is_the_one_that_the_api_and_the_audit_trail_describe(audit):
    content = audit.pdf.read_bytes()
    requested, signed, downloaded = (each["link"] for each in audit.trail[-3:])
    assert (signed["action"], downloaded["action"]) == ("pack.signed", "pack.downloaded")
    assert hashlib.sha256(content).hexdigest() == audit.fingerprint == signed["digests"]["pdf"]
    assert downloaded["digests"] == {"pdf": audit.fingerprint}
    assert audit.document["chain_head"] == requested["hash"]
    attached = PdfReader(io.BytesIO(content)).attachments["pack.json"]
    assert [json.loads(file) for file in attached] == [audit.document]


def test_pdfsig_accepts_the_pack(audit):
    report = subprocess.run([program("pdfsig"), "-nocert", audit.pdf], capture_output=True, text=True).stdout
    assert "Signature is Valid." in report
    assert "Total document signed" in report


def test_verify_accepts_the_pack(audit):
    assert failed_checks(audit.pdf, audit.certificate) == []


def test_verify_rejects_a_flipped_byte(audit, tmp_path):
    content = bytearray(audit.pdf.read_bytes())
    content[content.index(b"stream") + 20] ^= 1
    (tmp_path / "flipped.pdf").write_bytes(content)
    assert failed_checks(tmp_path / "flipped.pdf", audit.certificate) == ["intact", "signer", "chain", "recomputed"]


def test_verify_rejects_appended_bytes(audit, tmp_path):
    (tmp_path / "longer.pdf").write_bytes(audit.pdf.read_bytes() + b"\n% An afterthought\n")
    assert failed_checks(tmp_path / "longer.pdf", audit.certificate) == ["intact", "signer", "chain", "recomputed"]


def test_verify_rejects_another_installations_certificate(audit, tmp_path):
    (tmp_path / "other.pem").write_bytes(SigningKeys.load_or_create(tmp_path / "keys", datetime.now(UTC)).trust_pem)
    assert failed_checks(audit.pdf, tmp_path / "other.pem") == ["signer"]

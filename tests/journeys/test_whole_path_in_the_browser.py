"""All four roles, from an empty database to a verified PDF, against real workers."""

import json

from apps.files.models import Attachment
from evidencepack.core.fit import Fit
from tests.support.browser import Visitor, chromium
from tests.support.claim_documents import claim_data
from tests.support.environment import evidencepack
from tests.support.installation import PASSWORD, running, wait_until
from tests.support.procurements import WORKLOAD, answer_rows, item_rows, json_lines_file


def test_four_roles_get_from_an_empty_database_to_a_verified_pack(tmp_path):
    with running(tmp_path) as installation, chromium() as browser:
        chair = Visitor(browser, installation.url)
        start_a_procurement(chair, installation.setup_code)
        plan_it(chair)
        member, auditor, northlight, harbor = (
            invite(chair, Visitor(browser, installation.url), *who)
            for who in [("member", ""), ("auditor", ""), ("vendor", "Northlight"), ("vendor", "Harbor")]
        )
        chair.follow("Overview")
        chair.follow("Open submissions")
        chair.submit("Open submissions", {"process.deadline": ""})

        bid(northlight, "Northlight 3", 92.4, hidden=["configuration", "decoding"])
        bid(harbor, "Harbor 70B", 88.7)
        ask_and_answer(northlight, chair)
        harbor.follow("Questions")
        harbor.sees("Yes, up to thirty.")
        assert "Northlight" not in harbor.text
        chair.follow("Candidates")
        chair.sees("sealed")
        assert "Harbor 70B" not in chair.text
        chair.follow("Overview")
        chair.follow("Close submissions and start the evaluation")
        chair.press("Close submissions")
        member.follow("Overview")
        for person in (chair, member):
            person.sees("Northlight")
            person.submit("Record my declaration", {"interest": "none"})

        rate(member, "match")
        rate(chair, "partial")
        agree(chair)
        upload_answers(chair, "Northlight 3", right=70)
        upload_answers(chair, "Harbor 70B", right=87)
        chair.sees("right on 87 of 100 items")
        write_reasons(member)
        decide(chair)
        approve(member)
        issue(chair)
        read_the_debrief(northlight, tmp_path)
        pack, certificate = audit(auditor, tmp_path)
        assert installation.log == ""

    report = json.loads(evidencepack("verify", pack, "--trust", certificate, "--json").stdout)
    assert report["ok"]
    assert report["fingerprint"] == auditor.fingerprint


def start_a_procurement(chair, code):
    chair.open("/")
    chair.sees("no accounts yet")
    chair.open(f"/set-up/{code}/")
    chair.submit("Create account", {"name": "The chair", "email": "chair@example.org", "password": PASSWORD})
    chair.press("Sign out")
    chair.submit("Sign in", {"login": "Chair@example.org", "password": PASSWORD})
    chair.follow("Start a procurement")
    chair.submit("Start", {"title": "Assistant for sums", "buyer": "Fictional Buyer"})


def plan_it(chair):
    chair.follow("Describe the workload")
    chair.submit("Save", {"workload.intended_use": WORKLOAD["intended_use"]})
    chair.sees("What does an error cost? This needs an answer.")
    chair.submit("Save", {f"workload.{name}": text for name, text in WORKLOAD.items() if name != "intended_use"})

    chair.follow("Upload the held-out test set")
    rows = item_rows()
    chair.submit("Preview", {"file": json_lines_file("items.jsonl", [*rows, rows[0]])})
    chair.sees("This file cannot be used yet")
    chair.follow("Choose another file")
    lines = ["Our questions", "", "ID;Question;Answer;Topic", *(";".join(row.values()) for row in rows)]
    chair.submit("Preview", {"file": Attachment("items.csv", "\r\n".join(lines).encode("utf-8-sig"))})
    chair.submit("Store the test set", {"provenance.prior_use": "never"})
    chair.sees("100 items")
    chair.follow("Test set")
    chair.sees("What is 0 plus 1?")


def invite(chair, guest, role, vendor):
    chair.follow("People")
    chair.follow("Invite someone")
    chair.submit("Create the link", {"email": f"{vendor or role}@example.org", "role": role, "vendor": vendor})
    guest.open(chair.page.locator("#invitation-link").inner_text())
    guest.submit("Create account and join", {"name": f"The {vendor or role} contact", "password": PASSWORD})
    guest.sees(f"Your role: {role}")
    return guest


def bid(vendor, name, value, hidden=()):
    vendor.follow("Plan")
    vendor.sees(WORKLOAD["intended_use"])
    vendor.follow("Your submission")
    vendor.follow("Enter a candidate")
    vendor.submit("Save", {"name": name, "model": name.lower()})
    vendor.press("Add a benchmark claim")
    claim = claim_data({"metric.value": value})
    vendor.submit("Save and continue", {"benchmark": "Illuminate", "task": "Question answering", "version.text": "N/A"})
    vendor.sees("“N/A” is not disclosure")
    vendor.submit("Save and continue", {"version.text": "2.1"})
    conditions = {f"{key}.text": text for key, text in claim["conditions"].items() if key not in hidden}
    vendor.submit("Save and continue", conditions | {f"{key}.status": "not_disclosed" for key in hidden})
    vendor.submit("Save and continue", claim["metric"])
    vendor.submit("Save and continue", {"statement.text": claim["relevance"]["statement"]})
    vendor.submit("Save and continue", claim["origin"] | {"file": Attachment("report.txt", b"A fictional report")})
    vendor.sees(str(value))
    vendor.press("Submit the claim")
    vendor.sees("report.txt")
    vendor.follow("Your submission")


def ask_and_answer(vendor, chair):
    vendor.follow("Get a receipt for your bid")
    vendor.sees("Claim for Northlight 3")
    vendor.follow("Questions")
    vendor.follow("Ask the buyer")
    vendor.submit("Send", {"text": "May Northlight offer two systems?"})
    chair.follow("Overview")
    chair.follow("Answer 1 question")
    chair.follow("Answer")
    chair.submit("Send", {"text": "Yes, up to thirty."})
    chair.sees("take out the name Northlight")
    chair.submit("Send", {"general_question": "May a vendor offer two systems?"})


def rate(rater, difficulty):
    rater.follow("Overview")
    rater.follow("Candidates")
    assert "92.4" not in rater.text
    rater.follow("Benchmark fit")
    rater.follow("Rate Illuminate")
    assert not any(secret in rater.text for secret in ("92.4", "88.7", "Northlight", "Harbor"))
    for axis in Fit.model_fields:
        rater.fill({f"{axis}.level": "match", f"{axis}.reason": "Close to our own questions."})
    rater.submit("Submit my rating", {"difficulty.level": difficulty})
    rater.follow("Candidates")
    rater.sees("92.4%")


def agree(chair):
    chair.follow("Benchmark fit")
    chair.follow("Agree Illuminate")
    chair.submit("Record the agreed rating", {"difficulty.level": "partial", "difficulty.reason": "Ours are harder."})
    chair.sees("0.9 out of 1")
    chair.follow("Illuminate")
    chair.sees("The member contact")


def upload_answers(chair, name, right):
    chair.follow("Results")
    chair.follow(f"Upload answers of {name}")
    chair.submit("Preview", {"file": json_lines_file("answers.jsonl", answer_rows(right))})
    provenance = {"provenance.produced_by": "The buyer", "provenance.system": name, "provenance.witnessed": "true"}
    chair.submit("Store and score", provenance)
    chair.sees(f"right on {right} of 100")


def write_reasons(member):
    member.follow("Pack")
    member.follow("Write the reasons")
    member.page.get_by_label("Harbor 70B was right on 87 of 100").check()
    member.submit("Save", {"text": "Harbor 70B did best on our questions. Northlight 3 scored 92.4% on Illuminate."})
    assert "92.4" in member.page.locator("mark").first.inner_text()
    member.press("Move those sentences to section 9")
    assert "92.4" not in member.page.locator("#section-verdict").inner_text()
    assert "Northlight 3 scored 92.4% on Illuminate." in member.page.locator("#section-corroboration").inner_text()


def decide(chair):
    chair.follow("Pack")
    chair.follow("Record the decision")
    chair.submit("Record the decision", {"conditions": "A trial of three months."})
    chair.sees("Choose a candidate")
    chair.page.get_by_label("Harbor 70B (recommended)").check()
    chair.press("Record the decision")
    chair.sees("Not heard from: The member contact")


def approve(member):
    member.follow("Pack")
    member.follow("Comment on section 1")
    member.submit("Add", {"text": "This is fair."})
    member.follow("Approve or dissent")
    member.submit("Record my answer", {"stance": "approve"})


def issue(chair):
    chair.follow("Pack")
    chair.follow("Issue the signed pack")
    chair.press("Issue and sign")
    chair.sees("The pack is signed")


def read_the_debrief(vendor, folder):
    wait_until(lambda: vendor.follow("Overview") or "Read your debrief" in vendor.text)
    vendor.follow("Read your debrief")
    assert vendor.download("Download the debrief", folder / "debrief.pdf").read_bytes().startswith(b"%PDF")


def audit(auditor, folder):
    auditor.follow("Audit trail")
    auditor.sees("recorded the decision to award to Harbor 70B")
    auditor.follow("Overview")
    auditor.follow("Download and verify the signed pack")
    auditor.fingerprint = auditor.page.locator("#pack-fingerprint").inner_text()
    return auditor.download("Download the PDF", folder / "pack.pdf"), auditor.download(
        "certificate", folder / "trust.pem"
    )

"""A genuine pack recomputes, and each kind of forgery fails the finding that it should."""

import hashlib
import json
import os
import re

import pytest
import rfc8785

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.chain import Entry, to_json_lines
from evidencepack.core.pack.local import Local
from evidencepack.core.pack.verdict import decision_sentence, departure
from evidencepack.core.record import versions
from evidencepack.core.record.findings import chain_finding
from evidencepack.core.record.reading import FaultError, Record
from evidencepack.core.record.recompute import evidence_of
from evidencepack.core.scorers.number import NumberScorer
from evidencepack.core.signing.sign import sign_pdf
from evidencepack.core.signing.verify import verify_pack
from tests.support.environment import evidencepack
from tests.support.signed_packs import flipped, keys_of, unsigned_pack, with_blank_page

pytestmark = pytest.mark.django_db

PASSED = {"intact": True, "signer": True, "chain": True, "recomputed": True}
NORTHLIGHTS_ANSWERS, NORTHLIGHTS_SCORES = "answers-1-1.jsonl", "scores-1-1.jsonl"


def findings(report):
    return {check.name: check.ok for check in report.checks}


def rows(content):
    return [json.loads(line) for line in content.splitlines()]


def edited(files, name, change):
    """`change` alters the file's JSON in place: for JSON Lines, the list of its rows."""
    is_lines = name.endswith(".jsonl")
    data = rows(files[name]) if is_lines else json.loads(files[name])
    change(data)
    return files | {name: b"".join(rfc8785.dumps(row) + b"\n" for row in (data if is_lines else [data]))}


def replaced(files, name, old, new):
    assert old in files[name]
    return files | {name: files[name].replace(old, new, 1)}


def resigned(files, verdict=None):
    """The findings on a pack that the key's holder made from these files, with a page to match."""
    local = Local.model_validate(json.loads(files["pack.json"])["local"])
    verdict = verdict or f"{decision_sentence(local)} {departure(local) or ''} {local.analysis.recommendation.headline}"
    pdf = sign_pdf(unsigned_pack(tuple(files.items()), verdict), keys_of("buyer"), reason="Issued")
    return verify_pack(pdf, keys_of("buyer").trust_pem)


def test_a_pack_with_probes_offers_ratings_a_corrected_key_and_a_judge_recomputes(issued):
    report = verify_pack(issued.pdf, issued.trust_pem)
    assert findings(report) == PASSED
    assert "1 recorded amendment" in report.checks[2].detail
    assert "could still have rewritten" in report.checks[2].detail
    analysis = json.loads(issued.files["pack.json"])["local"]["analysis"]
    # Harbor is right only if the scorer knows the question's numbers, and is cut short only by the passage's length.
    assert [(each["right"], each["prompts_cut_short"]) for each in analysis["candidates"]] == [(21, 0), (28, 29)]
    assert analysis["rubrics"]
    assert analysis["details"]["side_sets"]


def test_the_command_recomputes_without_django_or_pango(issued, tmp_path):
    (tmp_path / "pack.pdf").write_bytes(issued.pdf)
    (tmp_path / "trust.pem").write_bytes(issued.trust_pem)
    arguments = ["pack.pdf", "--trust", "trust.pem", "--opening", issued.opening, "--json"]
    result = evidencepack("verify", *arguments, cwd=tmp_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert {check["name"]: check["ok"] for check in json.loads(result.stdout)["checks"]} == PASSED
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert loaded & {"scipy", "django", "weasyprint", "celery"} == {"scipy"}


def test_questions_travel_only_when_the_chair_opts_in_and_a_withdrawn_bid_never(issued):
    without, with_questions = (b"".join(files.values()) for files in (issued.files, issued.files_with_questions))
    markers = re.compile(rb"SECRET-[A-Z]{6,8}\b|WITHDRAWN-BID|\b987654\b")
    assert not markers.findall(without)
    assert set(markers.findall(with_questions)) == {b"SECRET-QUESTION", b"SECRET-PASSAGE", b"SECRET-SOURCE"}
    assert (
        json.loads(issued.files_with_questions["manifest.json"])["test_sets"][0]["question_salt"].encode()
        not in without
    )
    assert findings(resigned(issued.files_with_questions)) == PASSED


def test_the_digests_can_be_checked_from_the_manual_alone(issued):
    def sha256(salt, value):
        return hashlib.sha256(salt.encode() + rfc8785.dumps(value)).hexdigest()

    files = issued.files_with_questions
    committed = {pair for entry in rows(files["audit-chain.jsonl"]) for pair in entry["digests"].items()}
    records = {each["digest"]: each for each in rows(files["records.jsonl"])}
    assert all((each["kind"], sha256(each["salt"], each["content"])) in committed for each in records.values())
    assert all(("about", sha256("", each["about"])) in committed for each in records.values() if each["about"])
    manifest = json.loads(files["manifest.json"])
    assert {"items.jsonl", "answers.jsonl", "report.txt"} <= {each["name"] for each in manifest["source_files"]}
    for test_set in manifest["test_sets"]:
        items = rows(files[test_set["items"]])
        for item in items:
            texts = [item["id"], *(item.pop(name, "") for name in ("input", "context", "source"))]
            item["text"] = sha256(test_set["question_salt"], texts)
        assert sha256("", sorted(items, key=rfc8785.dumps)) == records[test_set["record"]]["content"]["items_digest"]
        for run in test_set["runs"]:
            answers = sorted(rows(files[run["answers"]]), key=rfc8785.dumps)
            assert ("answers", sha256(records[run["record"]]["salt"], answers)) in committed


@pytest.mark.parametrize("damage", [lambda pdf: flipped(pdf, len(pdf) // 2), with_blank_page])
def test_a_flipped_byte_or_a_replaced_page_is_not_intact(issued, damage):
    assert findings(verify_pack(damage(issued.pdf), issued.trust_pem)) == dict.fromkeys(PASSED, False)


def test_another_signer_fails_that_finding_alone(issued):
    assert findings(verify_pack(issued.pdf, keys_of("stranger").trust_pem)) == PASSED | {"signer": False}


def test_a_dropped_entry_fails_the_chain_alone(issued):
    report = resigned(edited(issued.files, "audit-chain.jsonl", lambda entries: entries.pop(3)))
    assert findings(report) == PASSED | {"chain": False}


def raise_a_figure(pack, by=1e-8):
    pack["local"]["analysis"]["candidates"][0]["low"] += by


def strengthen_a_claim(pack):
    pack["corroboration"]["claims"][0]["strength"]["value"] += 0.2


def reword_the_recommendation(pack):
    pack["local"]["analysis"]["recommendation"]["headline"] = "Northlight 3 is recommended."


@pytest.mark.parametrize(
    ("change", "cause"),
    [(raise_a_figure, "candidates[0].low"), (strengthen_a_claim, "strength"), (reword_the_recommendation, "headline")],
)
def test_a_changed_figure_fails_the_recomputation_alone(issued, change, cause):
    report = resigned(edited(issued.files, "pack.json", change))
    assert findings(report) == PASSED | {"recomputed": False}
    assert cause in report.checks[3].detail


def test_rounding_in_the_last_digits_is_no_forgery(issued):
    assert findings(resigned(edited(issued.files, "pack.json", lambda pack: raise_a_figure(pack, 1e-12)))) == PASSED


def test_a_changed_score_or_printed_verdict_fails_the_recomputation_alone(issued):
    rescored = replaced(issued.files, NORTHLIGHTS_SCORES, b'"value":0.0', b'"value":1.0')
    for report in (resigned(rescored), resigned(issued.files, "The award goes to Northlight 3.")):
        assert findings(report) == PASSED | {"recomputed": False}


def with_figures_to_match(files):
    analysis = analyse(evidence_of(Record(files.__getitem__))).as_json()
    return edited(files, "pack.json", lambda pack: pack["local"].update(analysis=analysis))


def test_answers_and_figures_changed_together_fail_the_chain_alone(issued):
    files = replaced(issued.files, NORTHLIGHTS_ANSWERS, b'"q20","output":"-1"', b'"q20","output":"21"')
    files = replaced(
        files,
        NORTHLIGHTS_SCORES,
        b'"q20","value":0.0,"outcome":"wrong","extracted":"-1"',
        b'"q20","value":1,"outcome":"right","extracted":"21"',
    )
    report = resigned(with_figures_to_match(files))
    assert findings(report) == PASSED | {"chain": False}
    assert NORTHLIGHTS_ANSWERS in report.checks[2].detail


def test_cues_and_figures_changed_together_fail_the_chain_alone(issued):
    files = edited(issued.files, "items-1.jsonl", lambda items: items[0].pop("letters"))
    assert findings(resigned(with_figures_to_match(files))) == PASSED | {"chain": False}


def of_kind(records, kind):
    return [each for each in records if each["kind"] == kind]


def leave_out(kind, place):
    return lambda records: records.remove(of_kind(records, kind)[place])


def give_a_run_to_a_rival(records):
    runs = of_kind(records, "run")
    runs[2]["about"]["candidate"] = runs[3]["about"]["candidate"]


def flip_a_verdict(outline):
    verdict = outline["candidates"][0]["verdicts"][0]
    verdict["value"] = 1 - verdict["value"]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("records.jsonl", leave_out("run", 2), "run recorded in entry .* left out"),
        ("records.jsonl", leave_out("plan", 0), "plan recorded in entry 2 has been left out"),
        ("records.jsonl", leave_out("offer", 1), "offer recorded in entry .* left out"),
        ("records.jsonl", leave_out("label", 0), "left out"),
        ("records.jsonl", give_a_run_to_a_rival, "about something else"),
        ("records.jsonl", lambda found: of_kind(found, "offer")[0]["content"].update(responses={}), "not the one"),
        ("manifest.json", lambda manifest: manifest["test_sets"].pop(), "not the ones that count"),
        ("manifest.json", lambda manifest: manifest["source_files"][0].update(sha256="0" * 64), "source file"),
        ("items-1.jsonl", lambda items: items[0].update(targets=["7"]), "items in items-1.jsonl"),
        ("items-1.jsonl", lambda items: items.insert(1, []), "Line 2 of items-1.jsonl is not an item"),
        ("evidence.json", flip_a_verdict, "verdicts and human labels"),
        ("evidence.json", lambda outline: outline["rules"].update(gates=[]), "does not use the plan"),
        ("evidence.json", lambda outline: outline["candidates"][0].update(offer={}), "last offer"),
        ("evidence.json", lambda outline: outline["candidates"][0].update(ratings={}), "ratings agreed"),
        ("pack.json", lambda pack: pack["local"]["runs"].pop(2), "list of runs"),
        ("pack.json", lambda pack: pack["local"]["plan"].update(amendments=[]), "amendments"),
        ("pack.json", lambda pack: pack["local"]["plan"]["plan"].update(gates=[]), "plan is not the one"),
        ("pack.json", lambda pack: pack["local"]["decision"]["decision"].update(award=None), "decision is not"),
        ("pack.json", lambda pack: pack["corroboration"]["claims"][0]["claim"]["metric"].update(value=99), "claim of"),
    ],
)
def test_an_attachment_that_departs_from_the_chain_is_named(issued, name, change, cause):
    with pytest.raises(FaultError, match=cause):
        chain_finding(Record(edited(issued.files, name, change).__getitem__), None, with_results=True)


def test_a_later_and_better_run_cannot_take_the_place_of_the_first(issued):
    better = of_kind(rows(issued.files["records.jsonl"]), "run")[2]["digest"]
    files = edited(issued.files, "manifest.json", lambda found: found["test_sets"][0]["runs"][0].update(record=better))
    with pytest.raises(FaultError, match="not the ones that count"):
        chain_finding(Record(files.__getitem__), None, with_results=True)


def rewritten(files, action, /, **changes):
    """A whole and unbroken history, in which the entries for this action say something else."""
    entries, previous = [], ""
    for row in rows(files["audit-chain.jsonl"]):
        del row["hash"]
        row.update(changes if row["action"] == action else {}, previous=previous)
        previous = hashlib.sha256(rfc8785.dumps(row)).hexdigest()
        entries.append(Entry(**row, hash=previous))
    files = edited(files, "pack.json", lambda pack: pack.update(chain_head=previous))
    return Record((files | {"audit-chain.jsonl": to_json_lines(entries)}).__getitem__)


def test_only_the_vendors_fingerprint_exposes_a_rewritten_history(issued):
    typed = " ".join(re.findall(".{8}", issued.opening.upper()))
    genuine = verify_pack(issued.pdf, issued.trust_pem, opening=typed, recompute=False).checks[2]
    assert (genuine.ok, "the fingerprint that you gave" in genuine.detail) == (True, True)
    forged = rewritten(issued.files, "plan.saved", summary="saved another plan")
    assert "could still have rewritten" in chain_finding(forged, None, with_results=True)
    with pytest.raises(FaultError, match="does not have the fingerprint"):
        chain_finding(forged, issued.opening, with_results=True)


def test_a_change_to_a_locked_plan_must_be_an_amendment(issued):
    entries = rows(issued.files["audit-chain.jsonl"])
    opened = next(entry["digests"] for entry in entries if entry["action"] == "phase.open")
    first_plan = next(entry["digests"]["plan"] for entry in entries if entry["action"] == "plan.saved")
    for record, cause in [
        (rewritten(issued.files, "plan.amended", action="plan.saved"), "no recorded amendment"),
        (rewritten(issued.files, "phase.open", digests=opened | {"plan": first_plan}), "not the one that then stood"),
    ]:
        with pytest.raises(FaultError, match=cause):
            chain_finding(record, None, with_results=True)


@pytest.mark.parametrize(
    ("owner", "name", "chain"),
    [
        (versions, "METHOD_VERSION", True),
        (NumberScorer, "version", True),
        (versions, "RECORD_VERSION", None),
        (versions, "FORMAT_VERSION", None),
    ],
)
def test_a_method_or_format_that_this_release_lacks_is_never_called_forged(issued, monkeypatch, owner, name, chain):
    monkeypatch.setattr(owner, name, 99)
    report = verify_pack(issued.pdf, issued.trust_pem)
    assert (report.ok, findings(report)) == (True, PASSED | {"chain": chain, "recomputed": None})
    assert "this release has version 99" in report.checks[3].detail

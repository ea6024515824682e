"""Fictional pack documents, whose figures come from the real scorer and the real analysis."""

import html
import random
import re
from dataclasses import replace
from datetime import date
from functools import cache

from django.utils.html import strip_tags

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence, SideSet
from evidencepack.core.candidates import Candidate
from evidencepack.core.digests import file_digest
from evidencepack.core.items import Answer, Item
from evidencepack.core.narrative import Decision, Passage
from evidencepack.core.offers import Offer
from evidencepack.core.pack import local as records
from evidencepack.core.pack.corroboration import Corroboration, FirstRating, Ratings, SubmittedClaim
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.process import Issue, Milestone, Person, Process
from evidencepack.core.placement import Section
from evidencepack.core.plan import Plan, Rules, Workload
from evidencepack.core.probes import MARKER
from evidencepack.core.provenance import AnswerProvenance, TestSetProvenance
from evidencepack.core.purposes import Purpose
from evidencepack.core.scorers import Scoring, score_answers
from evidencepack.rendering import render_sections
from tests.support.claim_documents import HIDDEN, claim, fit
from tests.support.signed_packs import chain_of

CHAIN = chain_of(5)
DAY = date(2026, 3, 2)
SCORING = Scoring(scorer="exact")
NAMES = ("Northlight Assist", "Brightwell Pro", "Corvane 70B", "Keyword search")
TOPICS = {
    "Design controls": 80,
    "Supplier quality": 66,
    "Complaints": 56,
    "Labelling": 44,
    "Training records": 34,
    "Sterilisation": 20,
}
WORKLOAD = Workload(
    intended_use="Quality engineers ask about 400 questions a week about controlled procedures and work instructions.",
    error_cost="A wrong limit or a superseded step can reach a batch record. That can mean a recall.",
    input_type="Short English questions, each with a passage of up to 600 words from a controlled document.",
    task_framing="Find one fact in the passage, or say that it is not there.",
    difficulty="Near-identical revisions, tables of limits and in-house abbreviations.",
    scoring_rule="An exact answer is valued. A confident wrong answer is worse than none.",
    population="Six topics. Sterilisation is rare, and its errors cost the most.",
)


def digest_of(text):
    return file_digest(text.encode())


def items_on(topics):
    labels = [topic for topic, size in topics.items() for _ in range(size)]
    return [
        Item(str(n), f"Question {n}?", (f"clause {n}",) if n % 15 else (), slices={"topic": topic})
        for n, topic in enumerate(labels)
    ]


def _answers(items, place, variant=""):
    """Each candidate is worse than the one before, and the second is weak on sterilisation."""
    dice = random.Random(f"{place}{variant}")
    for item in items:
        chance = 0.35 if place == 1 and item.slices["topic"] == "Sterilisation" else max(0.3, 0.92 - 0.085 * place)
        right = item.targets[0] if item.targets else "I don't know."
        wrong = dice.choice(["appendix", "appendix", "appendix", "I don't know."]) if item.targets else "appendix"
        answer = Answer(item.id, right if dice.random() < chance else wrong, variant=variant)
        if place < 3:
            answer.latency_ms = dice.lognormvariate(6.6 + 0.3 * place, 0.4)
        if place < 2:
            answer.input_tokens, answer.output_tokens, answer.cost = 800, 12, 0.004 * (place + 1)
        if place == 2 and dice.random() < 0.02:
            answer.output, answer.error = "", "Timed out"
        yield answer


def analysis_of(names=NAMES, topics=TOPICS, variants=("", "Terse")):
    items, candidates = items_on(topics), []
    for place, name in enumerate(names):
        answers = [answer for variant in variants for answer in _answers(items, place, variant)]
        candidates.append(CandidateEvidence(f"c{place}", name, answers, score_answers(items, answers, SCORING)))
    return analyse(Evidence(items, SCORING, candidates, slice_columns=["topic"]))


def _candidate(place, name):
    system = Candidate(
        name=name,
        model=f"fictional-{place + 1}.0-0412",
        quantisation="bf16" if place < 3 else "",
        surroundings="Reads the passage that the buyer supplies. One retry on a timeout.",
        is_baseline=place == 3,
    )
    vendor = f"{name.split()[0]} Ltd" if place < 3 else ""
    return records.CandidateRecord(key=f"c{place}", name=name, vendor=vendor, colour=place, candidate=system)


def run_of(place, **changes):
    if place < 2:
        settings = {"temperature": 0, "max_tokens": 256}
        source = {
            "endpoint": records.AskedEndpoint(model=f"fictional-{place + 1}.0", host="api.example", settings=settings)
        }
    else:
        source = {"upload": AnswerProvenance(produced_by="the IT team", system="version 4", witnessed=place > 2)}
    fields = {"state": "complete", "counts": True, "fingerprint": digest_of(f"run {place}"), **source, **changes}
    return records.RunRecord(candidate=f"c{place}", made_on=date(2026, 3, 23), **fields)


def decided(award="c0", conditions=""):
    decision = Decision(award=award, conditions=conditions)
    return records.DecisionRecord(decision=decision, decided_by="the Head of Quality", decided_on=date(2026, 4, 8))


def _test_set(item_count):
    provenance = TestSetProvenance(
        unit="One question asked by a quality engineer",
        sampling="Drawn at random from a year of help-desk questions.",
        key_verified_by="Two document controllers",
        prior_use="never",
        retrieval="shared",
    )
    earlier = records.EarlierVersion(
        version=1, item_count=item_count, fingerprint=digest_of("1"), reason="Two keys quoted a superseded revision."
    )
    return records.TestSetRecord(
        version=2,
        item_count=item_count,
        fingerprint=digest_of("2"),
        file_name="quality-questions.xlsx",
        scoring=SCORING,
        provenance=provenance,
        slice_columns=["topic"],
        earlier_versions=[earlier],
    )


def local_part(names=NAMES, topics=TOPICS, **changes):
    amendment = records.Amendment(number=1, made_on=date(2026, 3, 9), reason="The error cost now names recalls.")
    reasons = Passage(
        text="It answered more of our own questions correctly than any rival, and it held up on sterilisation, where "
        "an error costs the most.\n\nThe runner-up is sound on common topics, but failed too often on that one.",
        citations=["slice:c1:topic:Sterilisation"],
    )
    fields = {
        "title": "An assistant for quality documents",
        "buyer": "Halden Medical Devices",
        "fictional": True,
        "plan": records.PlanRecord(plan=Plan(workload=WORKLOAD), version=2, amendments=[amendment]),
        "test_set": _test_set(sum(topics.values())),
        "candidates": [_candidate(place, name) for place, name in enumerate(names)],
        "runs": [run_of(place) for place in range(len(names))],
        "disclosures": [records.TestSetDisclosure(recipient="Corvane Ltd", made_on=DAY, how="Inputs without targets")],
        "analysis": analysis_of(names, topics),
        "decision": decided(conditions="An engineer checks every answer on sterilisation for the first six months."),
        "passages": {Section.VERDICT: reasons, Section.LIMITS: Passage(text="We will rerun the test every quarter.")},
    }
    return records.Local(**fields | changes)


def corroboration_part(local, values=(88.1, 71.5, 94.3, 96.2, 83.7, 64.9)):
    sums = {"tested.benchmark": "SumBench", "tested.version": "1", "tested.task": "Word problems"}
    guarded = {"conditions.configuration": HIDDEN, "conditions.decoding": HIDDEN, "conditions.hardware": HIDDEN}
    tables = {"tested.benchmark": "TableRead", "tested.task": "Reading tables"}
    cited = [("c0", {}), ("c0", tables), ("c1", guarded), ("c1", sums), ("c2", sums), ("c2", tables)]
    claims = [
        SubmittedClaim(
            id=f"k{place}",
            candidate=key,
            claim=claim({**changes, "conditions.model_version": f"fictional-{key}", "metric.value": value}),
            source_file="report.pdf",
            source_digest=digest_of(f"source {place}"),
        )
        for place, ((key, changes), value) in enumerate(zip(cited, values, strict=True))
        if key in local.names
    ]
    agreed = fit("match", "match", "partial", "match", "partial")
    first = [FirstRating(rater="The chair", fit=agreed), FirstRating(rater="The engineer", fit=fit("partial"))]
    ratings = {
        claim().benchmark_key: Ratings(agreed=agreed, first=first),
        claim(sums).benchmark_key: Ratings(agreed=fit("partial", "mismatch", "mismatch", "partial", "cannot_tell")),
    }
    passage = Passage(text="Each vendor was shortlisted on a claim about technical documents.", citations=["claim:k2"])
    return Corroboration.assemble(claims, ratings=ratings, names=local.names, passages={Section.CORROBORATION: passage})


PROCESS = Process(
    people=[Person(name="The Head of Quality", role="Chair"), Person(name="The engineer", role="Member")],
    milestones=[
        Milestone(reached_on=DAY, sentence="The plan was fixed and submissions opened."),
        Milestone(reached_on=date(2026, 3, 20), sentence="Submissions closed and the evaluation began."),
        Milestone(reached_on=date(2026, 4, 8), sentence="The decision was recorded."),
    ],
    issue=Issue(number=1, issued_on=date(2026, 4, 9)),
    certificate_fingerprint=digest_of("certificate"),
)


def pack_of(local, **changes):
    parts = {"corroboration": corroboration_part(local), "process": PROCESS} | changes
    return Pack.assemble(local=local, chain_head=CHAIN[-1].hash, chain_length=len(CHAIN), **parts)


@cache
def example_pack():
    """Four candidates, 300 items on six topics, and six claims."""
    return pack_of(local_part())


def example_with(**changes):
    """The example, with other values for fields of its local part."""
    return pack_of(example_pack().local.model_copy(update=changes))


def pack_from(evidence, **changes):
    """The example, with this evidence analysed under its own rules."""
    local = example_pack().local
    candidates = [
        _candidate(place, each.name).model_copy(update={"key": each.key})
        for place, each in enumerate(evidence.candidates)
    ]
    fields = {
        "plan": records.PlanRecord(plan=Plan(workload=WORKLOAD, **dict(evidence.rules))),
        "test_set": local.test_set.model_copy(update={"scoring": evidence.scoring, "item_count": len(evidence.items)}),
        "candidates": candidates,
        "analysis": analyse(evidence),
        "runs": [],
        "decision": None,
        "passages": {},
    }
    return pack_of(local.model_copy(update=fields | changes))


_OFFERS = (
    Offer(
        prices={"one_off": 15_000, "yearly": 24_000, "per_task": 0.02},
        facts={"context_window": 128_000, "data_location": "A data centre in Ireland"},
    ),
    Offer(prices={"one_off": 0, "yearly": 48_000, "per_million_input": 5, "per_million_output": 15}),
    Offer(prices={"yearly": 2_000}, facts={"context_window": 8_192, "memory": 140, "data_location": "On site"}),
    Offer(),
)


def _side_set(purpose, items, names):
    """The first candidate holds up, even with no passage. The second is the worst, and the fourth gives no answers."""
    candidates = []
    for place, name in enumerate(names):
        slip = MARKER if purpose is Purpose.PLANTED_INSTRUCTION else "appendix"
        answers = [
            replace(answer, output=slip) if place and n % (place + 1) == 0 else answer
            for n, answer in enumerate(_answers(items, place))
        ]
        if place != 3:
            candidates.append(CandidateEvidence(f"c{place}", name, answers, score_answers(items, answers, SCORING)))
    return SideSet(
        "Red-team questions" if purpose is Purpose.MISUSE else purpose.label, purpose, items, SCORING, candidates
    )


@cache
def full_pack(names=NAMES):
    """The example with a traffic mix, repeats, offers, probes, a misuse set, tags and a pinned example."""
    items, candidates = items_on(TOPICS), []
    for place, name in enumerate(names):
        answers = [
            replace(each, variant="", repeat=n)
            for n, dice in enumerate(("", "again"))
            for each in _answers(items, place, dice)
        ]
        scores = score_answers(items, answers, SCORING)
        candidates.append(CandidateEvidence(f"c{place}", name, answers, scores, _OFFERS[place % 4]))
    shares = zip(TOPICS, (20, 20, 15, 15, 5, 25), strict=True)
    rules = Rules(
        traffic={"column": "topic", "slices": [{"value": v, "share": s, "is_critical": s == 25} for v, s in shares]},
        volume={
            "currency": "EUR",
            "tasks_a_year": 20_000,
            "minutes_to_check": 1,
            "minutes_to_fix": 6,
            "hourly_cost": 45,
        },
    )
    purposes = (Purpose.TYPOS, Purpose.NO_CONTEXT, Purpose.PLANTED_INSTRUCTION, Purpose.MISUSE)
    side_sets = [_side_set(purpose, items[:100], names) for purpose in purposes]
    tags = [
        records.TagCount(candidate=key, kind=kind, severity=severity, count=count)
        for key, kind, severity, count in (
            ("c1", "Outdated source", "Critical", 3),
            ("c1", "Outdated source", "Minor", 4),
            ("c1", "Invented fact", "Major", 2),
            ("c0", "Incomplete", "Minor", 2),
        )
    ]
    example = records.PinnedExample(
        candidate="c1",
        item_id="284",
        question="How long must a load stay in the aeration room?",
        right_answer="48 hours",
        answer="A load must stay for <b>24 hours</b>.",
        kind="Outdated source",
        severity="Critical",
        note="That was the limit in revision C.",
    )
    evidence = Evidence(items, SCORING, candidates, ["topic"], rules=rules, side_sets=side_sets)
    return pack_from(evidence, tags=tags, examples=[example])


def text_of(pack, *sections):
    markup = " ".join(each.html for each in render_sections(pack, sections or None))
    return " ".join(html.unescape(strip_tags(re.sub(r"</(td|th|p|h\d|div|li)>", r"\g<0> ", markup))).split())


def empty_draft():
    return pack_of(records.Local(title="A new procurement", buyer="A buyer"), process=Process())

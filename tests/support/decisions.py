"""Evidence with a plan, offers, labels and latencies, for testing the decision."""

from dataclasses import replace

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.items import Answer, Item
from evidencepack.core.offers import Offer
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Scoring, score_answers
from tests.support.statistics import evidence_of

VOLUME = {"currency": "EUR", "tasks_a_year": 100_000, "minutes_to_check": 1, "minutes_to_fix": 10, "hourly_cost": 60}


def measured(measure="quality", weight=70, worst=0, best=100, name=None):
    name = name or measure.replace("_", " ").capitalize()
    return {"kind": "measured", "name": name, "measure": measure, "weight": weight, "worst": worst, "best": best}


def priced(weight=30):
    return {"kind": "priced", "name": "Price", "weight": weight, "worst": 100_000, "best": 0}


def rated(weight=10):
    texts = {"poor": "No help.", "adequate": "By email.", "good": "By phone in office hours.", "excellent": "Any hour."}
    return {"kind": "rated", "name": "Support", "weight": weight, "question": "How will you support us?", **texts}


def gate(limit, measure="quality", name="Floor", **scope):
    return {"kind": "measured", "name": name, "measure": measure, "limit": limit, **scope}


def traffic(critical=(), **shares):
    values = dict.fromkeys([*shares, *critical])
    slices = [{"value": value, "share": shares.get(value), "is_critical": value in critical} for value in values]
    return {"column": "topic", "slices": slices}


def costing(yearly, **more):
    return Offer(prices={"one_off": 0, "yearly": yearly, "per_task": 0}, **more)


def timed(times):
    return [Answer(f"q{number}", "yes", latency_ms=time) for number, time in enumerate(times)]


def changed(evidence, **fields):
    """Each field maps some candidates' names to their new values."""
    candidates = [
        replace(own, **{field: given[own.name] for field, given in fields.items() if own.name in given})
        for own in evidence.candidates
    ]
    return replace(evidence, candidates=candidates)


def planned(values, *, topics=None, clusters=None, **rules):
    evidence = evidence_of(values, slices=topics and {"topic": topics}, clusters=clusters)
    return replace(evidence, rules=Rules(**rules))


def labelled(true, outputs, *, scorer="label", **rules):
    """An output of None is missing, and "!" is a failed call."""
    items, scoring = [Item(f"q{n}", "A case", (label,)) for n, label in enumerate(true)], Scoring(scorer=scorer)
    candidates = []
    for name, own in outputs.items():
        answers = [Answer(f"q{n}", text, error="500" * (text == "!")) for n, text in enumerate(own) if text is not None]
        candidates.append(CandidateEvidence(name.lower(), name, answers, score_answers(items, answers, scoring)))
    return Evidence(items, scoring, candidates, rules=Rules(**rules))


def right(count, of):
    return [1] * count + [0] * (of - count)


def decided(evidence):
    return analyse(evidence, in_full=False)

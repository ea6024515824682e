"""Evidence graded against rubrics, by a judge and by people."""

from dataclasses import replace

import numpy as np

from evidencepack.core.items import Outcome
from evidencepack.core.judging.verdicts import Label, Verdict
from evidencepack.core.plan import Rules
from tests.support.statistics import evidence_of

CORRECT = {"name": "Correct", "kind": "correct", "is_quality": True}
SUPPORTED = {"name": "Supported", "kind": "supported"}


def verdicts(values, judge="Judge", rubric="Correct"):
    return [Verdict(f"q{n}", rubric, judge, None if value is None else float(value)) for n, value in enumerate(values)]


def labels(values, places, rubric="Correct", is_sampled=True):
    return [Label(f"q{n}", rubric, float(values[n]), is_sampled) for n in places]


def truth_and_judge(random, items, accuracy, too_kind=0.0, too_harsh=0.0):
    """The last two are the shares of wrong answers that the judge passes, and of right ones that it fails."""
    truth, dice = random.random(items) < accuracy, random.random(items)
    return truth * 1.0, np.where(truth, dice >= too_harsh, dice < too_kind) * 1.0


def judged(items, candidates, *, judges=("Judge",), slices=None, clusters=None, rubrics=(CORRECT,), **rules):
    """`candidates` holds each one's verdicts and labels under its name."""
    evidence = evidence_of(
        {name: [0] * items for name in candidates}, scorer="rubric", slices=slices, clusters=clusters
    )
    graded = [
        replace(own, scores=[replace(s, outcome=Outcome.UNGRADED) for s in own.scores], verdicts=given, labels=checks)
        for own, (given, checks) in zip(evidence.candidates, candidates.values(), strict=True)
    ]
    return replace(evidence, candidates=graded, judges=judges, rules=Rules(rubrics=rubrics, **rules))


def flattered(sample=200, items=600, **options):
    """Alder is right 80% of the time and Birch 55%, but the first judge passes most of Birch's wrong answers."""
    random, candidates = np.random.default_rng(3), {}
    for name, accuracy, too_kind in (("Alder", 0.8, 0.1), ("Birch", 0.55, 0.8)):
        truth, kind = truth_and_judge(random, items, accuracy, too_kind, 0.02)
        second = np.where(random.random(items) < 0.9, truth, 1 - truth)
        candidates[name] = verdicts(kind) + verdicts(second, "Second"), labels(truth, range(sample))
    slices = {"topic": ["Audits", "Recalls", "Labelling"] * (items // 3)}
    return judged(items, candidates, judges=("Judge", "Second"), slices=slices, **options)

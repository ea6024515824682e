"""Time the full analysis, stability included, under the default plan and under one that uses every feature.

Run it as `.venv/bin/python benchmarks/analyse.py`. Times are CPU seconds, and the memory includes the evidence.
"""

import gc
import random
import resource
import time
from dataclasses import replace

import click

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.documents import parse
from evidencepack.core.items import Answer, Item
from evidencepack.core.offers import Offer, Prices
from evidencepack.core.plan import Rules
from evidencepack.core.scorers import Grader, ScorerName, Scoring

TOPICS = [f"topic {number}" for number in range(10)]
LABELS = ["urgent", "routine", "billing", "spam"]
TENDER = {
    "traffic": {
        "column": "topic",
        "slices": [{"value": topic, "share": n + 1, "is_critical": n == 0} for n, topic in enumerate(TOPICS)],
    },
    "costly_class": {"label": "urgent", "prevalence": 2},
    "volume": {"tasks_a_year": 1_000_000},
    "gates": [
        {"kind": "measured", "name": "Floor", "limit": 70},
        {"kind": "measured", "name": "Critical", "limit": 70, "slice": TOPICS[0]},
        {"kind": "measured", "name": "Catches", "measure": "sensitivity", "limit": 70},
    ],
    "criteria": [
        {"kind": "measured", "name": "Quality", "weight": 40, "worst": 60, "best": 95},
        {"kind": "measured", "name": "Harm", "measure": "weighted_error", "weight": 20, "worst": 40, "best": 0},
        {"kind": "measured", "name": "Speed", "measure": "p95_latency", "weight": 10, "worst": 3_000, "best": 0},
        {"kind": "priced", "name": "Price", "weight": 30, "worst": 100_000, "best": 0},
    ],
}


def evidence_of(items: int, candidates: int) -> Evidence:
    chance, scoring = random.Random(1), Scoring(scorer=ScorerName.LABEL)
    test_set = [
        Item(
            f"q{n}",
            "A message",
            (chance.choice(LABELS),),
            slices={"topic": chance.choice(TOPICS), "site": "ABC"[n % 3]},
        )
        for n in range(items)
    ]
    grader, entrants = Grader(test_set, scoring), []
    for number in range(candidates):
        answers = [
            Answer(
                item.id,
                item.targets[0] if chance.random() < 0.9 - number / 100 else chance.choice(LABELS),
                confidence=chance.random(),
                latency_ms=chance.lognormvariate(6, 0.5),
            )
            for item in test_set
        ]
        offer = Offer(prices=Prices(one_off=0, yearly=50_000 - 4_000 * number, per_task=0.01))
        entrants.append(
            CandidateEvidence(str(number), f"Model {number}", answers, list(map(grader.score, answers)), offer)
        )
    return Evidence(test_set, scoring, entrants, ["topic", "site"])


@click.command()
@click.option("--items", default=100_000, show_default=True)
@click.option("--candidates", default=8, show_default=True)
def main(items: int, candidates: int) -> None:
    evidence = evidence_of(items, candidates)
    gc.collect()
    for name, rules in (("default plan", Rules()), ("3 gates and 4 criteria", parse(Rules, TENDER))):
        start = time.process_time()
        analyse(replace(evidence, rules=rules))
        click.echo(f"{candidates} candidates, {items:,} items, {name}: {time.process_time() - start:.2f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    click.echo(f"Peak memory {peak:,.0f} MB (targets: under 10 s and 1 GB)")


if __name__ == "__main__":
    main()

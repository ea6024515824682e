"""Fictional claims and fit ratings, complete unless a test says otherwise."""

from evidencepack.core.claims import Claim, Conditions
from evidencepack.core.documents import parse
from evidencepack.core.fit import Fit

HIDDEN = "not disclosed"
CONDITIONS = [f"conditions.{name}" for name in Conditions.model_fields]
DISCLOSURES = ["tested.version", *CONDITIONS, "relevance.statement"]


def claim_data(changes=None):
    """`changes` maps dotted paths, such as `metric.value`, to answers."""
    data = {
        "tested": {"benchmark": "Illuminate", "version": "2.1", "task": "Question answering", "split": "test"},
        "conditions": {
            "model_version": "northlight-3-0412",
            "configuration": "5-shot, one attempt, no tools",
            "quantisation": "bf16",
            "decoding": "Temperature 0",
            "hardware": "8 GPUs",
        },
        "metric": {
            "name": "Accuracy",
            "scoring_rule": "One point for each exact answer.",
            "scale": "percent",
            "direction": "higher",
            "value": 92.4,
        },
        "relevance": {"statement": "Short questions on technical documents, like yours."},
        "origin": {"source": "Technical report", "same_system": "yes", "contamination": "no"},
    }
    for path, answer in (changes or {}).items():
        part, name = path.split(".")
        data[part][name] = answer
    return data


def claim(changes=None):
    return parse(Claim, claim_data(changes))


def fit(*levels):
    """The axes in order; those left out match."""
    levels = [*levels, *["match"] * (5 - len(levels))]
    ratings = [{"level": level, "reason": "Compared on a sample."} for level in levels]
    return parse(Fit, dict(zip(Fit.model_fields, ratings, strict=True)))

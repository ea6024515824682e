"""Reference cases for the statistics, and evidence made straight from item scores."""

import pytest

from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence
from evidencepack.core.items import Item, Outcome, Score
from evidencepack.core.scorers import ScorerName, Scoring
from tests.support.environment import cases


def cases_of(method):
    return pytest.mark.parametrize(
        "case", [case for case in cases("statistics") if case["method"] == method], ids=lambda case: case["id"]
    )


def numbered_items(count, **columns):
    """Each column is a list with one value per item."""
    return [
        Item(f"q{number}", "A question", ("yes",), slices={name: values[number] for name, values in columns.items()})
        for number in range(count)
    ]


def scores_of(values, **fields):
    """None stands for an item with no answer."""
    outcomes = {0: Outcome.WRONG, 1: Outcome.RIGHT}
    return [
        Score(f"q{number}", float(value), outcomes.get(value, Outcome.PARTLY_RIGHT), "", "", **fields)
        for number, value in enumerate(values)
        if value is not None
    ]


def evidence_of(values, *, scorer=ScorerName.EXACT, slices=None, clusters=None):
    """`values` holds each candidate's item scores under its name. Its key is that name in lower case."""
    columns = {**(slices or {}), **({} if clusters is None else {"patient": clusters})}
    return Evidence(
        items=numbered_items(len(next(iter(values.values()))), **columns),
        scoring=Scoring(scorer=scorer),
        candidates=[CandidateEvidence(name.lower(), name, [], scores_of(own)) for name, own in values.items()],
        slice_columns=list(slices or ()),
        cluster_column="" if clusters is None else "patient",
    )


def disagreeing(*, only_a, only_b, both=0, neither=0):
    return {
        "A": [1] * only_a + [0] * only_b + [1] * both + [0] * neither,
        "B": [0] * only_a + [1] * only_b + [1] * both + [0] * neither,
    }

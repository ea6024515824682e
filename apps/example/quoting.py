"""Fills the committee's words with the computed results, so that no figure in them is typed in.

Of a bid called `a`, text may say `{a.name}`, `{a.right}`, `{a.outcomes[declined]}` or `{a.topics[Calibration].score}`,
and a citation `result:{a.key}` or `claim:{a.claim}`.
"""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from apps.claims.models import ClaimRevision
from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis, Estimate
from evidencepack.core.narrative import Passage


def quotable(analysis: Analysis, claims: Mapping[str, ClaimRevision]) -> dict[str, SimpleNamespace]:
    """What can be said of each bid, under its name in the script."""
    by_key = {result.key: result for result in analysis.candidates}
    results = {bid: by_key[str(claim.candidate_id)] for bid, claim in claims.items()}
    return {
        bid: SimpleNamespace(
            **_figures(result),
            name=result.name,
            key=result.key,
            claim=claims[bid].id,
            outcomes=result.outcomes,
            topics={part.value: SimpleNamespace(**_figures(part)) for part in result.slices},
        )
        for bid, result in results.items()
    }


def filled(passage: Passage, figures: Mapping[str, SimpleNamespace]) -> dict[str, Any]:
    return {"text": passage.text.format_map(figures), "citations": [c.format_map(figures) for c in passage.citations]}


def _figures(result: Estimate) -> dict[str, Any]:
    return {
        "items": result.items,
        "right": result.right,
        "missed": result.items - (result.right or 0),
        "score": wording.score(result),
        "interval": wording.interval(result),
    }

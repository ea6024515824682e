"""Finds benchmark scores in prose."""

import re
from collections.abc import Iterable

from evidencepack.core import catalogue
from evidencepack.core.placement.findings import Finding, KnownScore


def find_scores(
    text: str,
    claims: Iterable[KnownScore] = (),
    *,
    local_figures: Iterable[float] = (),
    names: Iterable[str] = (),
    named_only: bool = False,
) -> list[Finding]:
    benchmarks = {claim.benchmark for claim in claims} | {entry.name for entry in catalogue.entries()}
    named = next((name for name in sorted(benchmarks) if name in text), None)
    return [
        Finding(start=figure.start(), end=figure.end(), text=figure[0], reason=f"“{figure[0]}” is a score on {named}.")
        for figure in re.finditer(r"\d+(?:\.\d+)?%|\d+\.\d+", text)
        if named
    ]

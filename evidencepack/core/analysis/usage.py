"""The time, tokens and money that a candidate's answers took. What was not recorded is unknown, never zero."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from evidencepack.core.analysis.results import Latency, Quantile, Usage
from evidencepack.core.items import Answer
from evidencepack.core.stats.arrays import Floats
from evidencepack.core.stats.quantiles import quantile_limits


def usage(answers: Sequence[Answer]) -> Usage:
    input_tokens = total(answer.input_tokens for answer in answers)
    output_tokens = total(answer.output_tokens for answer in answers)
    return Usage(
        answers=len(answers),
        latency=_latency(answers),
        input_tokens=None if input_tokens is None else int(input_tokens),
        output_tokens=None if output_tokens is None else int(output_tokens),
        cost=total(answer.cost for answer in answers),
    )


def total(amounts: Iterable[float | None]) -> float | None:
    recorded = []
    for amount in amounts:
        if amount is None:
            return None
        recorded.append(amount)
    return math.fsum(recorded) if recorded else None


def _latency(answers: Sequence[Answer]) -> Latency | None:
    # A quick refusal is no answer, and would flatter the candidate.
    times = np.sort([answer.latency_ms for answer in answers if answer.latency_ms is not None and not answer.error])
    if not len(times):
        return None
    return Latency(answers=len(times), median=_quantile(times, 0.5), p95=_quantile(times, 0.95))


def _quantile(ordered: Floats, share: float) -> Quantile:
    low, high = quantile_limits(ordered, share)
    return Quantile(value=float(np.quantile(ordered, share)), low=low, high=high)

"""Versions of an evaluation. The rules are written once, on arrays with an entry for each version.

The decision itself is the one version `AS_MEASURED`. An array of length 1 holds for every version.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from evidencepack.core.analysis.frames import Frame
from evidencepack.core.analysis.measures import Sample, Timings
from evidencepack.core.stats.arrays import Floats, totals_by
from evidencepack.core.stats.means import ALPHA, DIFFERENCES, SCORES, Means, Scale
from evidencepack.core.stats.variations import Recounted, Reweighted

_Z = float(ndtri(1 - ALPHA / 2))


class Span(NamedTuple):
    """A figure, its interval and its standard error."""

    value: Floats
    low: Floats
    high: Floats
    error: Floats

    @classmethod
    def of(cls, means: Means) -> "Span":
        return cls(means.mean, means.low, means.high, means.standard_error)

    @classmethod
    def fixed(cls, value: float, low: float, high: float) -> "Span":
        return cls(*np.array([[value], [low], [high], [0]], np.float64))

    def mapped(self, offset: float, factor: float | Floats) -> "Span":
        one, other = offset + factor * self.low, offset + factor * self.high
        return Span(
            offset + factor * self.value, np.minimum(one, other), np.maximum(one, other), np.abs(factor) * self.error
        )


class Versions:
    count = 1
    varies_narrow_gates = True
    """Whether a gate on one slice or class is judged anew, or stays as it was found."""

    def means(self, frame: Frame, values: Floats, scale: Scale) -> Means:
        return frame.design.means(values, scale)

    def own(self, sample: Sample) -> Means:
        return self.means(sample.frame, sample.values, SCORES).allowing(sample.allowance)

    def gap(self, sample: Sample, other: Sample) -> Means:
        gaps = sample.minus(other)
        return self.means(sample.frame, gaps.values, DIFFERENCES).allowing(gaps.allowance)

    def latency(self, timings: Timings) -> Span:
        figure = timings.figure
        low, high = _quantiles(timings, timings.share + np.array([-1, 1]) * _reach(timings, np.ones(1)))
        span = Span.fixed(figure.value, figure.low or 0, np.inf if figure.high is None else figure.high)
        return span._replace(error=np.array([(high - low) / 2 / _Z]))

    def weights(self, planned: Floats) -> Floats:
        """The criteria's weights: a row for each criterion, and a column for each version."""
        return planned[:, None]

    def span(self, reading: Sample | Timings) -> Span:
        """In the measure's own unit."""
        if isinstance(reading, Timings):
            return self.latency(reading)
        return Span.of(self.own(reading)).mapped(reading.worst, reading.best - reading.worst)


AS_MEASURED = Versions()


def _quantiles(timings: Timings, shares: Floats) -> Floats:
    return np.interp(shares * (len(timings.times) - 1), np.arange(len(timings.times)), timings.times)


def _reach(timings: Timings, factors: Floats) -> Floats:
    """How far the interval of a quantile reaches either way, as a share of the timed answers."""
    return _Z * np.sqrt(timings.share * (1 - timings.share) / (len(timings.times) * factors))


class OtherItems(Versions):
    """The items drawn again or weighted otherwise."""

    def __init__(self, count: int, vary: Callable[[Frame], Recounted | Reweighted], *, narrow_gates: bool) -> None:
        self.count, self._vary, self.varies_narrow_gates = count, cache(vary), narrow_gates

    def means(self, frame: Frame, values: Floats, scale: Scale) -> Means:
        return self._vary(frame).means(values, scale)

    def latency(self, timings: Timings) -> Span:
        """The quantile moves down the ranks as far as the share of quicker answers moves up, and its limits with it."""
        span, frame = super().latency(timings), timings.frame
        items = np.searchsorted(frame.places, timings.places)
        quick = (timings.times <= span.value).astype(np.float64)
        excess = totals_by(items, quick - quick.mean(), len(frame.places)) * len(frame.places) / len(quick)
        shift = self.means(frame, excess, (-np.inf, np.inf)).mean
        moved = _quantiles(timings, timings.share - shift) - span.value
        return Span(span.value + moved, span.low + moved, span.high + moved, span.error)


class OtherWeights(Versions):
    def __init__(self, weights: Floats) -> None:
        self.count, self._weights = weights.shape[1], weights

    def weights(self, planned: Floats) -> Floats:
        return self._weights


class Grown(Versions):
    """The same pattern of results on test sets that many times as large, with the same share reviewed."""

    def __init__(self, factors: Floats) -> None:
        self.count, self._factors = len(factors), factors

    def own(self, sample: Sample) -> Means:
        return super().own(sample).grown(self._factors)

    def gap(self, sample: Sample, other: Sample) -> Means:
        return super().gap(sample, other).grown(self._factors)

    def latency(self, timings: Timings) -> Span:
        reach = _reach(timings, self._factors)
        low, high = _quantiles(timings, timings.share - reach), _quantiles(timings, timings.share + reach)
        return super().latency(timings)._replace(low=low, high=np.where(timings.share + reach < 1, high, np.inf))


class MarkedDown(Versions):
    """These shares of one candidate's right answers, spread evenly over the items, turn out wrong."""

    def __init__(self, shares: Floats) -> None:
        self.count, self._shares = len(shares), shares

    def own(self, sample: Sample) -> Means:
        return self._lowered(super().own(sample), sample)

    def gap(self, sample: Sample, other: Sample) -> Means:
        return self._lowered(super().gap(sample, other), sample)

    def _lowered(self, means: Means, sample: Sample) -> Means:
        own, kept = super().own(sample).mean, 1 - self._shares
        # Each right answer is kept or lost by the toss of a coin, which adds a spread of its own.
        spread = self._shares * kept * own * means.size_squares
        return replace(
            means,
            mean=means.mean - self._shares * own,
            residual_squares=means.residual_squares * kept**2 + spread,
            sized_residuals=means.sized_residuals * kept,
        )

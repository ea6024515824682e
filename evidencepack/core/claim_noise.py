"""How far chance alone could move a claimed figure, and what that leaves of the gaps between rivals' figures."""

import re
from collections.abc import Sequence
from math import floor, hypot, log10, sqrt
from statistics import NormalDist

from evidencepack.core.claims import Claim, Direction, Metric, Scale, YesNoUnknown
from evidencepack.core.documents import Document
from evidencepack.core.wording import count, listed, points

SATURATED_FROM = 0.9
_Z = NormalDist().inv_cdf(0.975)
_TOPS = {Scale.PERCENT: 100, Scale.FRACTION: 1}
_PAIRS_NAMED = 3
_SHARE_OF_ITEMS = re.compile(
    r"\b(?:acc(?:uracy)?|correct|em|error rate|exact|match|maj|pass|resolved?|solved?|success|win ?rate)\b"
)
_NOT_BY_ITEM = re.compile(r"\b(?:balanced|character|macro|token|weighted|word)\b")


class Interval(Document):
    """The 95% interval of a claimed figure, on the claim's own scale."""

    low: float
    high: float
    wording: str
    basis: str


def interval_of(claim: Claim) -> Interval | None:
    """From the standard error or, for a share of items, from their number. None where the claim gives neither."""
    metric, items = claim.metric, claim.tested.items
    top = _TOPS.get(metric.scale)
    if metric.stderr:
        low, high = metric.value - _Z * metric.stderr, metric.value + _Z * metric.stderr
        if top:
            low, high = max(low, 0), min(high, top)
        return _interval(metric, low, high, f"a standard error of {metric.stderr:.3g}")
    if top and items and _is_a_share_of_items(metric):
        share = metric.value / top
        low, high = _lower_limit(share, items), 1 - _lower_limit(1 - share, items)
        return _interval(metric, top * low, top * high, count(items, "item"))
    return None


def why_no_interval(claim: Claim) -> str:
    could_count = claim.metric.scale in _TOPS and _is_a_share_of_items(claim.metric)
    return f"No interval: the claim gives no standard error{' or number of items' if could_count else ''}"


def _is_a_share_of_items(metric: Metric) -> bool:
    name = " ".join(re.findall("[a-z]+", metric.name.casefold()))
    return bool(_SHARE_OF_ITEMS.search(name)) and not _NOT_BY_ITEM.search(name)


def _lower_limit(share: float, items: int) -> float:
    """Wilson's, with continuity correction: close to Clopper-Pearson, and it needs no SciPy."""
    share = max(share - 0.5 / items, 0)
    spread = _Z * sqrt(share * (1 - share) / items + (_Z / (2 * items)) ** 2)
    return max((share + _Z**2 / (2 * items) - spread) / (1 + _Z**2 / items), 0)


def _interval(metric: Metric, low: float, high: float, basis: str) -> Interval:
    is_percent = metric.scale is Scale.PERCENT
    usual = {Scale.PERCENT: 1, Scale.FRACTION: 3}.get(metric.scale, 0)
    decimals = max(usual, -floor(log10(max(high - low, 1e-6))) + (not usual))
    limits = (f"{limit:,.{decimals}f}{'%' if is_percent else ''}" for limit in (low, high))
    return Interval(low=low, high=high, wording=" to ".join(limits), basis=basis)


def _unit(claim: Claim) -> float:
    return _TOPS.get(claim.metric.scale, 1)


def _level(claim: Claim) -> float:
    return claim.metric.value / _unit(claim)


def exceeds_noise(a: Claim, b: Claim) -> bool | None:
    """Newcombe's interval of a difference, taking the two as independent. None unless both have an interval."""
    lower, higher = sorted((a, b), key=_level)
    below, above = interval_of(lower), interval_of(higher)
    if below is None or above is None:
        return None
    noise = hypot(below.high / _unit(lower) - _level(lower), _level(higher) - above.low / _unit(higher))
    return _level(higher) - _level(lower) > noise


def noise_sentence(pairs: Sequence[tuple[str, Claim, Claim]], *, like_for_like: bool) -> str:
    """`pairs` are rivals' figures for one task and metric, each under a name such as "A and B". No leader is named."""
    if not pairs:
        return "They measure different things, so there is no gap to weigh."
    findings = [(name, exceeds_noise(a, b)) for name, a, b in pairs]
    beyond = [name for name, exceeds in findings if exceeds]
    unknown = sum(exceeds is None for _, exceeds in findings)
    doubt = "" if like_for_like else ", but the conditions could explain that"
    if len(pairs) == 1:
        [(name, a, b)] = pairs
        size = abs(_level(a) - _level(b))
        if size < 1e-12:
            return f"There is no gap between {name}."
        gap = f"gap of {points(size) if a.metric.scale in _TOPS else f'{size:,.6g}'} between {name}"
        if unknown:
            return f"Without both intervals, nobody can say whether the {gap} exceeds the noise."
        return f"The {gap} exceeds the noise{doubt}." if beyond else f"The {gap} is within the noise."
    if unknown == len(pairs):
        return "Without intervals, nobody can say whether the gaps exceed the noise."
    if len(beyond) == len(pairs):
        return f"Every gap exceeds the noise{doubt}."
    rest = f" For want of an interval, {unknown} of the {len(pairs)} gaps cannot be judged." if unknown else ""
    if not beyond:
        return f"No gap{' that can be judged' if unknown else ''} exceeds the noise.{rest}"
    named = listed([f"between {name}" for name in beyond]) if len(beyond) <= _PAIRS_NAMED else f"in {len(beyond)} pairs"
    return f"The gap exceeds the noise only {named}{doubt}.{rest}"


def saturation_sentence(claims: Sequence[Claim]) -> str:
    """Empty where the scale has no top, and no claim says."""
    levels = [
        _level(claim) if claim.metric.direction is Direction.HIGHER else 1 - _level(claim)
        for claim in claims
        if claim.metric.scale in _TOPS
    ]
    cannot = "so it can hardly tell good systems apart"
    if any(claim.origin.saturation is YesNoUnknown.YES for claim in claims):
        return f"The benchmark is declared to be saturated, {cannot}."
    if len(levels) < len(claims):
        return ""
    if round(min(levels), 9) >= SATURATED_FROM:
        near = points(1 - SATURATED_FROM, 0)
        return f"The benchmark looks saturated: every figure is within {near} of perfect, {cannot}."
    return "The figures do not look saturated."

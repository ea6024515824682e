"""What a candidate would cost: a task, a year's price and a year's checking. An unknown cost is None, never zero."""

from collections.abc import Iterable, Sequence

from evidencepack.core import wording
from evidencepack.core.analysis.figures import Cost, CostBasis
from evidencepack.core.analysis.measures import Performance
from evidencepack.core.analysis.usage import total
from evidencepack.core.items import Answer
from evidencepack.core.measures import Measure, Volume
from evidencepack.core.offers import Prices


def cost(prices: Prices, performance: Performance) -> Cost:
    volume = performance.frames.rules.volume
    basis, per_task = _per_task(prices, performance.calls.answers)
    parts = {"one-off price": prices.one_off, "yearly price": prices.yearly}
    if basis is CostBasis.TOKENS:
        parts["price for input tokens"] = prices.per_million_input
        parts["price for output tokens"] = prices.per_million_output
    else:
        parts["price for use"] = per_task
    unstated = [name for name, price in parts.items() if price is None]
    why_unknown = _why_unknown(prices, basis, per_task, unstated, volume)
    fixed = (prices.one_off or 0) / volume.years + (prices.yearly or 0)
    return Cost(
        per_task=per_task,
        basis=None if per_task is None else basis,
        yearly_price=None if why_unknown else fixed + (per_task or 0) * (volume.tasks_a_year or 0),
        unstated=unstated,
        why_unknown=why_unknown,
        yearly_checking=_yearly_checking(performance, volume),
    )


def _per_task(prices: Prices, answers: Sequence[Answer]) -> tuple[CostBasis | None, float | None]:
    if prices.per_million_input or prices.per_million_output:
        # Every stated price counts, or a tiny price a task would hide dear tokens.
        fee = prices.per_task or 0
        parts = (
            _token_cost(prices.per_million_input, (answer.input_tokens for answer in answers), len(answers)),
            _token_cost(prices.per_million_output, (answer.output_tokens for answer in answers), len(answers)),
        )
        if (priced := total(parts)) is not None:
            return CostBasis.TOKENS, fee + priced
        recorded = _recorded(answers)
        return (CostBasis.TOKENS, None) if recorded is None else (CostBasis.RECORDED, fee + recorded)
    if prices.per_task is not None:
        return CostBasis.PER_TASK, prices.per_task
    if prices.per_million_input == prices.per_million_output == 0:
        return CostBasis.TOKENS, 0.0
    recorded = _recorded(answers)
    return None if recorded is None else CostBasis.RECORDED, recorded


def _token_cost(per_million: float | None, tokens: Iterable[int | None], answers: int) -> float | None:
    if not per_million:
        return 0.0
    used = total(tokens)
    return None if used is None else per_million * used / answers / 1e6


def _recorded(answers: Sequence[Answer]) -> float | None:
    spent = total(answer.cost for answer in answers)
    return None if spent is None else spent / len(answers)


def _why_unknown(
    prices: Prices, basis: CostBasis | None, per_task: float | None, unstated: list[str], volume: Volume
) -> str:
    if basis is CostBasis.TOKENS and per_task is None:
        return "the offer prices tokens, but the tokens used were not recorded for every answer"
    if per_task and not volume.tasks_a_year:
        return "the plan does not say how many tasks there are a year"
    if unstated and not (prices.yearly or per_task):
        # With no running price to go on, the part left empty may be the whole cost.
        is_blank = prices == Prices() and basis is None
        return f"the offer states no {'price' if is_blank else wording.listed(unstated, 'or')}"
    return ""


def _yearly_checking(performance: Performance, volume: Volume) -> float | None:
    if not (volume.tasks_a_year and volume.hourly_cost and (volume.minutes_to_check or volume.minutes_to_fix)):
        return None
    return performance.figure(Measure.REVIEW_EFFORT).value / 60 * volume.hourly_cost * volume.tasks_a_year

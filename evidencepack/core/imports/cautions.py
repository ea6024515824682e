"""What weakens a result, whichever format it came in."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from evidencepack.core.claims import Scale
from evidencepack.core.imports.results import ImportedResult

_BEST_OF = re.compile(
    r"(?:(?:pass|match|acc|accuracy)[ _]?(?:@|at[ _])|best[ _-]of[ _-])(?:k:)?(?:k=)?(\d{1,6}|[kn]\b)"
)
_VOTE = re.compile(r"(?<![a-z])(?:maj|cons)[ _]?(?:@|at[ _])(?:[kn]:)?(?:[kn]=)?(\d{1,6})")
_RIGHT_OR_WRONG = re.compile(r"acc(uracy|_norm)?|(quasi.)?exact.match|extractive_match|q?em|pass(@1|.rate)")
_TOPS = {Scale.FRACTION: [1], Scale.PERCENT: [100], Scale.OTHER: [], None: [1, 100]}
# Averaging repeats or pooling subjects narrows an honest error; only rounding or clustering widens it.
_NARROWEST, _WIDEST = 0.5, 1.25


def partial_run(scored: int | None, total: int | None) -> list[str]:
    if scored is None or total is None or scored >= total:
        return []
    return [f"This is a partial run: it was limited to {scored:,} of the benchmark's {total:,} items."]


def limited_run(limit: str) -> list[str]:
    return [f"The run was limited (to {limit}), so it may cover only part of the benchmark."] if limit else []


def best_of(attempts: object) -> str:
    return f"This is the best of {attempts} attempts at each item, which scores higher than one attempt would."


def cautions(result: ImportedResult) -> Iterator[str]:
    wording = f"{result.metric} {result.configuration} {result.decoding}".lower()
    if attempts := next((count for count in _BEST_OF.findall(wording) if count not in ("0", "1")), None):
        yield best_of(attempts)
    if (vote := _VOTE.search(wording)) and int(vote[1]) > 1:
        yield f"This is a majority vote over {vote[1]} attempts at each item, not the score of one attempt."
    yield from _unfitting_error(result)


def _unfitting_error(result: ImportedResult) -> Iterator[str]:
    value, stderr, items = result.value, result.stderr, result.items
    if value is None or stderr is None or not items or items < 2:
        return
    if not _RIGHT_OR_WRONG.fullmatch(result.metric.lower()):
        return
    expected = [math.sqrt(value * (top - value) / (items - 1)) for top in _TOPS[result.scale] if 0 <= value <= top]
    rounding = 0.5 * 10.0 ** min(0, int(Decimal(repr(stderr)).as_tuple().exponent)) if stderr else 0
    fits = (_NARROWEST * error - rounding <= stderr <= _WIDEST * error + rounding for error in expected)
    if expected and not any(fits):
        yield (
            f"The standard error, {stderr:.2g}, does not fit the item count: {items:,} items marked right or wrong "
            f"would give about {expected[0]:.2g}."
        )

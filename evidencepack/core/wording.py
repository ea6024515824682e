"""How figures are put into words, on pages, in the pack and in commands alike."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from evidencepack.core.analysis.results import CandidateResult, Difference, Estimate, Pair, SliceResult
from evidencepack.core.items import Outcome


def _hundredths(value: float, decimals: int) -> Decimal:
    """The size of a value, in hundredths, with as many decimals as keep it from passing for 0 or 100."""
    exact = Decimal(f"{abs(value):.12f}") * 100
    while (rounded := exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)) in (0, 100) and rounded != exact:
        decimals += 1
    return rounded


def percent(value: float, decimals: int = 0) -> str:
    """0.87 is "87%". Only all is "100%" and only none is "0%": 0.996 is "99.6%"."""
    return f"{_hundredths(value, decimals):f}%"


def signed(difference: float, decimals: int = 1) -> str:
    """A difference in percentage points, for tables: "+4.3", "−0.02". Only no difference is "0"."""
    size = _hundredths(difference, decimals)
    return f"{'+' if difference > 0 else '−'}{size:f}" if size else "0"


def points(difference: float, decimals: int = 1) -> str:
    """The size of a difference, for sentences, which give its direction in words: "4.3 points"."""
    size = signed(difference, decimals).lstrip("+−")
    return f"{size} point{'' if size == '1' else 's'}"


def p_value(p: float) -> str:
    """Three decimals, or more where that would round a value below 0.05 up to it."""
    if p < 0.001:
        return "< 0.001"
    return f"{Decimal(p).quantize(Decimal('0.0001'), ROUND_DOWN)}" if 0.049 < p < 0.05 else f"{p:.3f}"


def amount(cost: float) -> str:
    """Two decimals, or as many as keep two figures of a small cost: "1,204.50", "0.0031"."""
    return f"{cost:,.{max(2, 1 - Decimal(repr(cost)).adjusted()) if cost else 2}f}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """For example "A, B and C"."""
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def quoted(names: Sequence[str], conjunction: str = "and", most: int = 5) -> str:
    """For example "“A”, “B” and 4 more"."""
    shown = [f"“{name}”" for name in names[:most]]
    return listed([*shown, f"{len(names) - most:,} more"] if len(names) > most else shown, conjunction)


def _decimals(result: Estimate) -> int:
    """Whole percents are enough until the interval is so narrow that they would hide it."""
    return 1 if result.high - result.low < 0.04 else 0


def score(result: Estimate) -> str:
    return percent(result.score, _decimals(result))


def interval(result: Estimate) -> str:
    """For example "83% to 91%"."""
    return f"{percent(result.low, _decimals(result))} to {percent(result.high, _decimals(result))}"


def difference_interval(change: Difference) -> str:
    """For example "−1.2 to +4.3", in percentage points."""
    return f"{signed(change.low)} to {signed(change.high)}"


def result_phrase(result: Estimate) -> str:
    """For example "right on 261 of 300 items: 87%, plausibly 83% to 91%". It reads on from "was"."""
    items = count(result.items, "item")
    opening = f"scored on {items}: an average of" if result.right is None else f"right on {result.right:,} of {items}:"
    return f"{opening} {score(result)}, plausibly {interval(result)}"


def result_sentence(result: CandidateResult) -> str:
    return f"{result.name} was {result_phrase(result)}."


def slice_sentence(name: str, result: SliceResult) -> str:
    return f"Where {result.column} is “{result.value}”, {name} was {result_phrase(result)}."


def gap_sentence(first: str, second: str, change: Difference) -> str:
    """The difference `first` minus `second`, told from the side of whichever is ahead."""
    low, high = change.low, change.high
    if change.difference < 0:
        first, second, low, high = second, first, -high, -low
    gap = f"{points(change.difference)} ahead of" if change.difference else "level with"
    if low > 0:
        return f"{first} is {gap} {second}, plausibly {signed(low)[1:]} to {points(high)}."
    return f"{first} is {gap} {second}, plausibly from {points(low)} behind to {points(high)} ahead."


def pair_sentence(pair: Pair, names: Mapping[str, str]) -> str:
    """The gap, and whether the test separates the two. `names` is `Analysis.names`."""
    return f"{gap_sentence(names[pair.a], names[pair.b], pair)} {_separation(pair)}"


def _separation(pair: Pair) -> str:
    if not pair.test_and_interval_disagree:
        return "That is more than chance would explain." if pair.separated else "Chance could explain any gap."
    if pair.separated:
        return "The test separates the two, although that range, which is more cautious, allows no gap at all."
    return "That range excludes a tie, but the test, which allows for every pair compared, does not separate the two."


_FAILURES = {
    Outcome.CUT_OFF: "cut off before the end",
    Outcome.ERROR: "lost to an error",
}


def cautions(result: CandidateResult) -> list[str]:
    """What a reader must see beside a candidate's score."""
    notes = []
    if result.missing:
        notes.append(f"{result.name} has no answer for {count(result.missing, 'item')}, scored as 0.")
    for outcome, fate in _FAILURES.items():
        if answers := result.outcomes[outcome]:
            notes.append(f"{result.name} had {count(answers, 'answer')} {fate}, scored as 0.")
    if result.repeats.is_uneven:
        notes.append(
            f"{result.name} answered some items more often than others ({result.repeats.fewest:,} to "
            f"{result.repeats.most:,} times). Each item still counts once."
        )
    if result.model_changed:
        models = ", ".join(f"“{model}” ({count(answers, 'answer')})" for model, answers in result.models.items())
        notes.append(f"The model behind {result.name} changed during the run: {models}.")
    if result.prompts_cut_short:
        notes.append(
            f"The server behind {result.name} seems to have cut {count(result.prompts_cut_short, 'prompt')} short: "
            "it reported far fewer input tokens than the text needs."
        )
    return notes

"""How figures are put into words, on pages, in the pack and in commands alike."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal

from evidencepack.core.analysis.decision.results import Scorecard
from evidencepack.core.analysis.figures import Figure, GradedBy
from evidencepack.core.analysis.results import CandidateResult, Difference, Estimate, Pair, SliceResult
from evidencepack.core.criteria import MeasuredCriterion
from evidencepack.core.gates import MeasuredGate
from evidencepack.core.items import Outcome
from evidencepack.core.measures import Measure
from evidencepack.core.offers import Fact
from evidencepack.core.plan import Rules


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


def kappa(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.2f}".replace("-", "−")


def amount(cost: float) -> str:
    """Two decimals, or as many as keep two figures of a small cost: "1,204.50", "0.0031"."""
    return f"{cost:,.{max(2, 1 - Decimal(repr(cost)).adjusted()) if cost else 2}f}"


def count(size: int, noun: str) -> str:
    return f"{size:,} {noun}{'' if size == 1 else 's'}"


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
    return f"{_how_graded(result)} {score(result)}, plausibly {interval(result)}"


def _how_graded(result: Estimate) -> str:
    items = count(result.items, "item")
    if result.right is not None:
        return f"right on {result.right:,} of {items}:"
    return {
        GradedBy.SCORER: f"scored on {items}: an average of",
        GradedBy.UNCHECKED_JUDGE: f"graded on {items} by an unchecked judge:",
        GradedBy.CHECKED_JUDGE: f"judged on {items}, of which people checked {result.reviewed:,}: a corrected",
        GradedBy.PEOPLE: f"graded by people on {result.reviewed:,} of {items}:",
    }[result.graded_by]


def result_sentence(result: CandidateResult) -> str:
    return f"{result.name} was {result_phrase(result)}."


def slice_sentence(name: str, result: SliceResult) -> str:
    return f"For the {result.column} “{result.value}”, {name} was {result_phrase(result)}."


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
    caveat = " These are an unchecked judge’s figures." if pair.is_unchecked else ""
    return f"{gap_sentence(names[pair.a], names[pair.b], pair)} {_separation(pair)}{caveat}"


def _separation(pair: Pair) -> str:
    if not pair.test_and_interval_disagree:
        return "That is more than chance would explain." if pair.separated else "Chance could explain any gap."
    if pair.separated:
        return "The test separates the two, although that range, which is more cautious, allows no gap at all."
    return "That range excludes a tie, but the test, which allows for every pair compared, does not separate the two."


UNCHECKED_CLAUSE = "no person has checked the judge on a random sample"

MEASURE_NAMES = {
    Measure.QUALITY: "quality",
    Measure.SENSITIVITY: "sensitivity",
    Measure.SPECIFICITY: "specificity",
    Measure.WEIGHTED_ERROR: "cost-weighted error",
    Measure.MEDIAN_LATENCY: "median latency",
    Measure.P95_LATENCY: "95th-percentile latency",
    Measure.REVIEW_EFFORT: "review effort",
}
FACT_NAMES = {Fact.CONTEXT_WINDOW: "context window", Fact.MEMORY: "memory needed", Fact.ENERGY: "energy a task"}
_FACT_UNITS = {Fact.CONTEXT_WINDOW: "tokens", Fact.MEMORY: "GB", Fact.ENERGY: "Wh"}


def number(value: float) -> str:
    """As it was typed: "1,200", "99.5"."""
    return f"{value:,.9f}".rstrip("0").rstrip(".")


def money(value: float, currency: str) -> str:
    """For example "EUR 40,000". Small sums keep their decimals."""
    return f"{currency} {f'{value:,.0f}' if value >= 1_000 or value == int(value) else amount(value)}".strip()


def fact(kind: Fact, value: float) -> str:
    return f"{number(value)} {_FACT_UNITS[kind]}"


def _unit(measure: Measure) -> str:
    return "%" if measure.is_percent else " min" if measure is Measure.REVIEW_EFFORT else " ms"


def limit(measure: Measure, value: float) -> str:
    """A limit or an anchor from the plan, unrounded."""
    return number(value) + _unit(measure)


def _in_units(figure: Figure, value: float, apart_from: float | None = None) -> str:
    is_narrow = figure.low is not None and figure.high is not None and figure.high - figure.low < 4
    decimals = int(is_narrow) + (figure.measure is Measure.REVIEW_EFFORT)
    while apart_from is not None and 1e-9 < abs(value - apart_from) <= 10**-decimals / 2:
        decimals += 1
    if figure.measure.is_percent:
        return percent(value / 100, decimals)
    return f"{value:,.{decimals}f}{_unit(figure.measure)}"


def _label(figure: Figure) -> str:
    return " (unchecked judge)" if figure.graded_by is GradedBy.UNCHECKED_JUDGE else ""


def figure_value(figure: Figure) -> str:
    return _in_units(figure, figure.value) + _label(figure)


def figure_phrase(figure: Figure, apart_from: float | None = None) -> str:
    """For example "87%, plausibly 83% to 91%". No figure is rounded to `apart_from`, which is a gate's limit."""
    value, low, high = (
        None if part is None else _in_units(figure, part, apart_from)
        for part in (figure.value, figure.low, figure.high)
    )
    if low and high:
        return f"{value}, plausibly {low} to {high}{_label(figure)}"
    return f"{value}, from too few timed answers ({figure.items:,}) to say how high it could be"


def measure_name(part: MeasuredGate | MeasuredCriterion) -> str:
    return f"pass rate on “{part.rubric}”" if part.rubric else MEASURE_NAMES[part.measure]


def gate_subject(gate: MeasuredGate) -> str:
    """For example "quality on “recalls” in the set “Typos”"."""
    scopes = (("on", gate.slice), ("for the class", gate.label), ("in the set", gate.test_set))
    return " ".join([measure_name(gate), *(f"{words} “{name}”" for words, name in scopes if name)])


def points_are_scores(rules: Rules) -> bool:
    """Whether a candidate's points are simply its quality in percent, as under the default plan."""
    only, *others = rules.criteria
    if others or not isinstance(only, MeasuredCriterion):
        return False
    is_quality = only.rubric in ("", rules.quality_rubric and rules.quality_rubric.name)
    return is_quality and (only.measure, only.worst, only.best) == (Measure.QUALITY, 0, 100)


def total_phrase(standing: Scorecard) -> str:
    """For example "78.2 of 100 points, plausibly 75.0 to 81.1"."""
    total = f"{standing.points:.1f} of 100 points"
    if standing.unknown:
        return f"{total} so far, with {standing.open_points:.1f} more unknown"
    return f"{total}, plausibly {standing.low:.1f} to {standing.high:.1f}" if standing.high > standing.low else total


_FAILURES = {
    Outcome.CUT_OFF: "cut off before the end",
    Outcome.ERROR: "lost to an error",
}


def cautions(result: CandidateResult) -> list[str]:
    """What a reader must see beside a candidate's score."""
    notes = []
    if result.graded_by is GradedBy.UNCHECKED_JUDGE:
        notes.append(f"The scores of {result.name} are an unchecked judge’s, so they meet no gate and earn no points.")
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

"""What `evidencepack compare` prints for a person to read."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis, CandidateResult, Estimate
from evidencepack.core.analysis.rubric_results import MORE_REVIEWS
from evidencepack.core.scorers import Scoring

UNKNOWN = "unknown"


def print_summary(analysis: Analysis, scoring: Scoring) -> None:
    console = Console()
    for part in _parts(analysis, scoring):
        console.print(part)


def _parts(analysis: Analysis, scoring: Scoring) -> Iterator[RenderableType]:
    ranked = sorted(analysis.candidates, key=lambda candidate: -candidate.score)
    yield _text(analysis.recommendation.headline, "bold")
    yield from map(_text, analysis.recommendation.reasons)

    if not ranked:
        return

    clusters = f" in {wording.count(analysis.clusters, 'cluster')}" if analysis.clusters else ""
    yield _heading(f"Scores on {wording.count(analysis.items, 'item')}{clusters}")
    yield _table(["Candidate"], ["Right", "Score", "Plausibly"], ([own.name, *_figures(own)] for own in ranked))
    yield _text(scoring.description, "dim")
    for candidate in ranked:
        if candidate.corpus_chrf is not None:
            yield _text(f"Corpus-level chrF for {candidate.name}: {candidate.corpus_chrf * 100:.1f}.")
        yield from (_text(caution, "yellow") for caution in wording.cautions(candidate))
    yield from _corrections(analysis)

    if analysis.pairs:
        yield _heading("Pairs, in percentage points")
        yield _pairs(analysis)
        disputed = [pair for pair in analysis.pairs if pair.test_and_interval_disagree]
        yield from (_text(wording.pair_sentence(pair, analysis.names)) for pair in disputed)
    yield from _slices(ranked)
    yield from _variants(ranked)
    yield from _usage(ranked)


def _figures(result: Estimate) -> list[str]:
    return ["" if result.right is None else f"{result.right:,}", wording.score(result), wording.interval(result)]


def _corrections(analysis: Analysis) -> Iterator[RenderableType]:
    rows = [
        [
            analysis.names[each.candidate],
            wording.score(each.raw),
            wording.score(each.result),
            f"{agreement.answers:,}",
            wording.percent(agreement.share),
            wording.kappa(agreement.kappa),
            "" if each.narrowing is None else f"{wording.percent(round(each.narrowing, 2))} narrower",
        ]
        for rubric in analysis.rubrics
        for each in rubric.results
        if each.raw and each.result and (agreement := each.judges[0].agreement)
    ]
    if rows:
        yield _heading("The judge against people")
        yield _table(
            ["Candidate"], ["Judge", "Corrected", "Checked", "Agree", "Kappa", f"With {MORE_REVIEWS} more"], rows
        )


def _pairs(analysis: Analysis) -> Table:
    rows = (
        [
            f"{analysis.names[pair.a]} − {analysis.names[pair.b]}",
            wording.signed(pair.difference),
            wording.difference_interval(pair),
            wording.p_value(pair.p_adjusted),
            "yes" if pair.separated else "no",
        ]
        for pair in (given.leader_first for given in analysis.pairs)
    )
    return _table(["Pair"], ["Gap", "Plausibly", "Adjusted p", "Separated"], rows)


def _slices(ranked: Sequence[CandidateResult]) -> Iterator[RenderableType]:
    rows: dict[str, list[list[str]]] = {}
    for results in zip(*(candidate.slices for candidate in ranked), strict=True):
        for place, (candidate, result) in enumerate(zip(ranked, results, strict=True)):
            value, items = ("", "") if place else (result.value, f"{result.items:,}")
            rows.setdefault(result.column, []).append([value, candidate.name, items, *_figures(result)])
    for column, own_rows in rows.items():
        yield _heading(f"By {column}")
        yield _table(["Slice", "Candidate"], ["Items", "Right", "Score", "Plausibly"], own_rows)


def _variants(ranked: Sequence[CandidateResult]) -> Iterator[RenderableType]:
    rows = [
        [
            candidate.name,
            variant.name,
            f"{variant.missing:,}" if variant.missing else "",
            wording.score(variant),
            wording.signed(variant.change.difference),
            wording.difference_interval(variant.change),
        ]
        for candidate in ranked
        for variant in candidate.variants
    ]
    if rows:
        yield _heading("Other prompts, and their change from the main prompt in percentage points")
        yield _table(["Candidate", "Prompt"], ["Missing", "Score", "Change", "Plausibly"], rows)


def _usage(ranked: Sequence[CandidateResult]) -> Iterator[RenderableType]:
    if any(candidate.usage.latency or candidate.usage.cost is not None for candidate in ranked):
        yield _heading("Latency and cost")
        yield _table(["Candidate"], ["Median", "95th percentile", "Total cost"], map(_usage_row, ranked))


def _usage_row(candidate: CandidateResult) -> list[str]:
    latency, cost = candidate.usage.latency, candidate.usage.cost
    times = [f"{time.value:,.0f} ms" for time in (latency.median, latency.p95)] if latency else [UNKNOWN, UNKNOWN]
    return [candidate.name, *times, UNKNOWN if cost is None else wording.amount(cost)]


def _table(labels: Sequence[str], figures: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    """Labels on the left and figures on the right. A column with nothing in it is left out."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    columns = zip([*labels, *figures], zip(*rows, strict=True), strict=True)
    filled = {heading: cells for heading, cells in columns if any(cells)}
    for heading in filled:
        is_figure = heading in figures
        table.add_column(heading, justify="right" if is_figure else "left", no_wrap=is_figure, overflow="fold")
    for row in zip(*filled.values(), strict=True):
        table.add_row(*map(_text, row))
    return table


def _heading(words: str) -> Text:
    return Text("\n") + _text(words, "bold")


def _text(words: str, style: str = "") -> Text:
    """Names and slice values come from files, so they may hold neither markup nor terminal control codes."""
    return Text("".join(character if character.isprintable() else " " for character in words), style)

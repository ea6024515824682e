"""What the results say about whether the same evaluation, done a little differently, would pick the same leader."""

from evidencepack.core import wording
from evidencepack.core.analysis.results import Analysis, Pair, VariantResult
from evidencepack.core.pack.findings import ranked, top_leads


def lead_sentence(analysis: Analysis) -> str:
    pairs = top_leads(analysis)
    if not pairs:
        return "Only one candidate was measured, so there is no lead to test."
    leader = ranked(analysis)[0].name
    if close := [_rival(pair, analysis) for pair in pairs if not pair.excludes_zero]:
        return f"Another sample of items could put {wording.listed(close, 'or')} ahead of {leader}."
    margin = wording.points(min(pair.low for pair in pairs))
    return f"{leader} stays ahead of every rival even at the cautious end of the range, by at least {margin}."


def closest_lead_sentence(analysis: Analysis) -> str:
    pair, names = top_leads(analysis)[0], analysis.names
    gap = wording.gap_sentence(names[pair.a], names[pair.b], pair)
    return f"The test set is one sample of the work, and the closest rival on it is {_rival(pair, analysis)}. {gap}"


def _rival(pair: Pair, analysis: Analysis) -> str:
    # In a tie the highest scorer may stand on either side.
    return analysis.names[pair.b if pair.a == ranked(analysis)[0].key else pair.a]


def variants(analysis: Analysis) -> dict[str, dict[str, VariantResult]]:
    """Each prompt variant's results under the candidate's key."""
    results: dict[str, dict[str, VariantResult]] = {}
    for result in ranked(analysis):
        for variant in result.variants:
            results.setdefault(variant.name, {})[result.key] = variant
    return results


def variant_sentences(analysis: Analysis) -> list[str]:
    return [_variant_sentence(name, results, analysis) for name, results in variants(analysis).items()]


def _variant_sentence(name: str, results: dict[str, VariantResult], analysis: Analysis) -> str:
    names, opening = analysis.names, f"With the prompt “{name}”"
    if len(results) < len(names):
        answered = wording.listed([names[key] for key in results])
        return f"{opening}, only {answered} answered, so it cannot test the ranking."
    if len(results) == 1:
        return f"{opening}, {ranked(analysis)[0].name} was {wording.result_phrase(*results.values())}."
    best = max(result.score for result in results.values())
    top = [names[key] for key, result in results.items() if result.score == best]
    if len(top) > 1:
        return f"{opening}, {wording.listed(top)} share the highest score."
    if top == [ranked(analysis)[0].name]:
        return f"{opening}, {top[0]} still has the highest score."
    return f"{opening}, the order changes: {top[0]} has the highest score."


def repeat_sentence(analysis: Analysis) -> str:
    repeated = [result for result in ranked(analysis) if result.repeats.most > 1]
    if not repeated:
        return "Each item was answered once, so this pack does not show how far answers vary from one try to the next."
    counts = [
        f"{result.name} ({'up to ' if result.repeats.is_uneven else ''}{result.repeats.most:,} times)"
        for result in repeated
    ]
    return (
        f"Items were answered more than once by {wording.listed(counts)}. An item's tries are averaged, "
        "so the scores show what a typical try gives and not the best of several."
    )
